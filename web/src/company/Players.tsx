import { useState } from "preact/hooks";
import type { Player } from "../api/types";
import type { Session } from "../game/session";
import { useRequest } from "../lobby/useRequest";
import { Dialog } from "../parts/Dialog";
import { SideBadge } from "../parts/SideBadge";
import { Links } from "./Links";
import { dated, Failure, type SheetProps, submitting } from "./parts";

const MAX_NAME = 40;
const STATUS = { computer: "The computer", invited: "Nobody has taken this seat yet", left: "Has left", seated: "" };

export const playersTitle = ({ ticket }: Session) => (ticket?.role === "seat" ? "Players and links" : "Players");

function Rename({ session, player }: { session: Session; player: Player }) {
  const [typed, setTyped] = useState<string | null>(null);
  const { busy, failure, run } = useRequest();
  const name = typed ?? player.name;
  const rename = () =>
    run(async () => {
      await session.send({ do: "rename", answer: name, seat: player.side });
      setTyped(null);
    });
  return (
    <form onSubmit={submitting(rename)}>
      <div class="field-row">
        <input
          aria-label={`Your name as ${player.side}`}
          placeholder="Your name"
          maxLength={MAX_NAME}
          value={name}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
        <button type="submit" class="button" disabled={busy || name === player.name}>
          Rename
        </button>
      </div>
      <Failure>{failure}</Failure>
    </form>
  );
}

export function PlayersSheet({ session, onClose }: SheetProps) {
  const { players, held, claim_from } = session.state.snapshot;
  const { ticket } = session;
  return (
    <Dialog title={playersTitle(session)} size="medium" onClose={onClose}>
      <dl class="players">
        {players.flatMap((player) => [
          <dt key={player.side}>
            <SideBadge side={player.side} /> {player.side}
          </dt>,
          <dd key={`player of ${player.side}`}>
            {held.includes(player.side) ? (
              <Rename session={session} player={player} />
            ) : (
              <>
                <bdi>{player.name}</bdi> <i>{STATUS[player.status] || (!player.name && "No name given")}</i>
                {claim_from && (
                  <small>If the game still waits on them, you may claim the win from {dated(claim_from)}.</small>
                )}
              </>
            )}
          </dd>,
        ])}
      </dl>
      {ticket?.role === "seat" && (
        <Links ticket={ticket} invited={players.some(({ status }) => status === "invited")} />
      )}
    </Dialog>
  );
}
