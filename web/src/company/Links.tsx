import { useState } from "preact/hooks";
import type { Ticket } from "../api/keyring";
import { replaceLink } from "../api/links";
import type { Role } from "../api/types";
import { LinkField } from "../lobby/LinkField";
import { useRequest } from "../lobby/useRequest";
import { once } from "../parts/hooks";
import { Failure } from "./parts";

const WORDS = {
  seat: {
    name: "Your own link",
    gives:
      "Whoever has it plays as you, sees your secrets and reads the chat. Keep it safe: it is your only way back in from another browser.",
    ends: "The old link stops working at once, on your other devices too.",
  },
  invitation: {
    name: "Invitation",
    gives: "The first person to accept it takes the free seat. After that it opens nothing.",
    ends: "An invitation that you have already sent stops working.",
  },
  spectator: {
    name: "Spectator link",
    gives:
      "Anybody may watch by it. It shows the board, the log and the players' names, never the chat, and no secret until the game is over.",
    ends: "Whoever watches by an earlier link of yours is shut out.",
  },
};

function Link({ ticket, kind, onChange }: { ticket: Ticket; kind: Role; onChange(ticket: Ticket): void }) {
  const { name, gives, ends } = WORDS[kind];
  const token = kind === "seat" ? ticket.token : ticket[kind];
  const [stage, setStage] = useState<"idle" | "asking" | "made">("idle");
  const { busy, failure, run } = useRequest();
  const replace = () =>
    run(async () => {
      onChange(await replaceLink(ticket, kind));
      setStage("made");
    });
  const asking = stage === "asking";
  return (
    <section class="game-link" aria-label={name}>
      {token ? <LinkField label={name} game={ticket.game} token={token} secret={kind === "seat"} /> : <b>{name}</b>}
      <div class="field-row">
        <p class="aside">{gives}</p>
        <button
          type="button"
          class="button"
          aria-expanded={asking}
          onClick={() => setStage(asking ? "idle" : "asking")}
        >
          {asking ? "Leave it" : token ? "Replace…" : "Make one…"}
        </button>
      </div>
      {asking && (
        <div class="field-row cue">
          <p>{ends}</p>
          <button type="button" class="button primary" disabled={busy} onClick={once(replace)}>
            Make a new link
          </button>
        </div>
      )}
      {stage === "made" && (
        <p class="aside" role="status">
          This link is new. Copy it in place of any earlier one.
        </p>
      )}
      <Failure>{failure}</Failure>
    </section>
  );
}

export function Links({ ticket: first, invited }: { ticket: Ticket; invited: boolean }) {
  const [ticket, setTicket] = useState(first);
  const kinds: Role[] = invited ? ["invitation", "seat", "spectator"] : ["seat", "spectator"];
  return kinds.map((kind) => <Link key={kind} ticket={ticket} kind={kind} onChange={setTicket} />);
}
