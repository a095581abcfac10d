/** In a hosted game: a new seat's links, and reminders of an invitation not taken up or a link not kept. */
import { useState } from "preact/hooks";
import { keyring } from "../api/keyring";
import { useTable } from "../game/context";
import type { Session } from "../game/session";
import { IconButton } from "../parts/Icon";
import { called } from "../parts/sides";
import { KeptLinks } from "./KeptLinks";
import { guestOf } from "./seats";

export function SeatNotices({ session }: { session: Session }) {
  const { sides } = useTable().board;
  const { ticket } = session;
  const { players, view } = session.state.snapshot;
  const [open, setOpen] = useState(Boolean(ticket?.welcome));
  const [dismissed, setDismissed] = useState<string[]>([]);
  if (ticket?.role !== "seat") return null;
  const guest = !view.result && guestOf(players);
  const close = () => {
    keyring.amend(ticket, { welcome: false });
    setOpen(false);
  };
  const notice = (words: string, label: string) =>
    !dismissed.includes(label) && (
      <div class="notice">
        <p>{words}</p>
        <button type="button" class="button" onClick={() => setOpen(true)}>
          {label}
        </button>
        <IconButton icon="close" label="Dismiss" onClick={() => setDismissed([...dismissed, label])} />
      </div>
    );
  return (
    <>
      {guest && notice(`Nobody has come to play ${called(sides, guest.side)} yet.`, "Invite")}
      {!keyring.lasts(ticket) &&
        notice("This browser cannot keep your link. Copy it before you close the tab.", "My link")}
      {open && <KeptLinks ticket={ticket} players={players} sides={sides} onClose={close} />}
    </>
  );
}
