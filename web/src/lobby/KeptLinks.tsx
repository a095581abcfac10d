/** What a player needs on getting a seat: the invitation to send, and their own link to keep. */
import { keyring, type Ticket } from "../api/keyring";
import { replaceLink } from "../api/links";
import type { Player, SideStyle } from "../api/types";
import { Dialog } from "../parts/Dialog";
import { called } from "../parts/sides";
import { LinkField, LoopbackNote } from "./LinkField";
import { guestOf } from "./seats";
import { useRequest } from "./useRequest";

interface KeptLinksProps {
  ticket: Ticket;
  players: readonly Player[];
  sides: readonly SideStyle[];
  onClose(): void;
}

export function KeptLinks({ ticket, players, sides, onClose }: KeptLinksProps) {
  const { busy, failure, run } = useRequest();
  const { game, token, invitation } = keyring.fresh(ticket);
  const guest = guestOf(players);
  return (
    <Dialog title={guest ? "Invite your opponent" : "Keep your link"} size="medium" onClose={onClose}>
      <div class="kept-links">
        {guest && (
          <section>
            {invitation ? (
              <>
                <LinkField label="Invitation" game={game} token={invitation} primary />
                <p>
                  Send it to whoever will play {called(sides, guest.side)}. It works once, and they need no account.{" "}
                </p>
                <LoopbackNote />
              </>
            ) : (
              <>
                <p>The invitation was made in another browser. A new one stops that one working.</p>
                <button
                  type="button"
                  class="button"
                  disabled={busy}
                  onClick={() => run(() => replaceLink(ticket, "invitation"))}
                >
                  Make a new invitation
                </button>
              </>
            )}
            {failure && <p role="alert">{failure}</p>}
          </section>
        )}
        <section>
          <LinkField label="Your own link" game={game} token={token} secret primary={!guest} />
          <p>
            <b>This link is the only key to your seat.</b> Whoever has it plays as you, and nobody can give it back if
            it is lost.{" "}
            {keyring.lasts(ticket)
              ? "This browser keeps it until its data is cleared."
              : "This browser cannot keep it once the tab is closed."}{" "}
            Put a copy somewhere private, and open it on another device to play there too.
          </p>
        </section>
      </div>
      <div class="sheet-buttons">
        <button type="button" class="button" onClick={onClose}>
          Done
        </button>
      </div>
    </Dialog>
  );
}
