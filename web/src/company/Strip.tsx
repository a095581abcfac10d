/** The band under the prompt bar, for what passes between the players: a proposal, its answer, or a win to claim. */
import { useEffect, useState } from "preact/hooks";
import type { Proposal } from "../api/types";
import type { Sheet } from "../game/Sheets";
import type { Session } from "../game/session";
import { useRequest } from "../lobby/useRequest";
import { once } from "../parts/hooks";
import { IconButton } from "../parts/Icon";
import { dated, Failure, opponentOf, Who } from "./parts";
import type { Talk } from "./useChat";

const KINDS = { take_back: "take-back", correction: "correction" };
const MINUTE_MS = 60_000;
const WARNING_MS = 4 * 24 * 60 * MINUTE_MS;
/** The band comes unbidden, where the question's buttons were: a click meant for one of those must not answer it. */
const SETTLING_MS = 600;

function Proposed({ session, proposal }: { session: Session; proposal: Proposal }) {
  const { snapshot } = session.state;
  const { busy, failure, run } = useRequest();
  const [settled, setSettled] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(true), SETTLING_MS);
    return () => clearTimeout(timer);
  }, []);
  const own = snapshot.held.includes(proposal.side);
  const asked = !own && snapshot.held.length > 0;
  const answer = (what: "accept" | "decline" | "withdraw", label: string) => (
    <button
      type="button"
      class={what === "accept" ? "button primary" : "button"}
      disabled={busy || !settled}
      onClick={once(() => run(() => session.send({ do: what, answer: String(proposal.number) })))}
    >
      {label}
    </button>
  );
  return (
    <section class="strip" aria-label="Proposal" data-asked={asked}>
      <div role={asked ? "alert" : "status"}>
        <b>
          {own ? (
            "You have proposed"
          ) : (
            <>
              <Who snapshot={snapshot} side={proposal.side} /> asks for
            </>
          )}{" "}
          a {KINDS[proposal.kind]}.
        </b>{" "}
        {proposal.text}
        <Failure>{failure}</Failure>
      </div>
      {own && answer("withdraw", "Withdraw")}
      {asked && answer("decline", "Decline")}
      {asked && answer("accept", "Accept")}
    </section>
  );
}

/** Whether the moment has come, or is as near as `withinMs`. The server has the last word. */
function useHasCome(moment: string | null, withinMs = 0): boolean {
  const [, tick] = useState(0);
  useEffect(() => {
    if (!moment) return;
    const timer = setInterval(() => tick(Date.now()), MINUTE_MS);
    return () => clearInterval(timer);
  }, [moment]);
  return moment !== null && Date.parse(moment) <= Date.now() + withinMs;
}

export function Strip({ session, talk, onSheet }: { session: Session; talk: Talk; onSheet(sheet: Sheet): void }) {
  const { snapshot } = session.state;
  const { proposal, claim_from, move_by, view } = snapshot;
  const other = opponentOf(snapshot);
  const abandoned = useHasCome(claim_from);
  const late = useHasCome(move_by, WARNING_MS);
  if (view.result) return null;
  return (
    <>
      {proposal && <Proposed key={proposal.number} session={session} proposal={proposal} />}
      {talk.outcome && !talk.open && (
        <section class="strip" aria-label="The answer to the proposal">
          <div role="status">
            <b>
              <Who snapshot={snapshot} side={talk.outcome.side} />:
            </b>{" "}
            {talk.outcome.text}
          </div>
          {talk.unread > 0 ? (
            <button type="button" class="button" onClick={() => talk.setOpen(true)}>
              Read the chat
            </button>
          ) : (
            <IconButton icon="close" label="Dismiss" onClick={talk.markRead} />
          )}
        </section>
      )}
      {late && move_by && other && (
        <section class="strip" aria-label="Time is short">
          <div role="status">
            <b>Time is short.</b> From {dated(move_by)}, <Who snapshot={snapshot} side={other.side} /> may claim the win
            for as long as the game still waits on you.
          </div>
        </section>
      )}
      {abandoned && other && (
        <section class="strip" aria-label="Abandoned game">
          <div role="status">
            The game has waited {session.service.patience_days} days or more for{" "}
            <Who snapshot={snapshot} side={other.side} />. You may go on waiting.
          </div>
          <button type="button" class="button" onClick={() => onSheet({ name: "claim" })}>
            Claim the win…
          </button>
        </section>
      )}
    </>
  );
}
