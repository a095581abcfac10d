import { useEffect } from "preact/hooks";
import { api } from "../api/client";
import { keyring } from "../api/keyring";
import type { Session } from "../game/session";
import { useRequest } from "../lobby/useRequest";
import { Dialog } from "../parts/Dialog";
import { LuckTable } from "./Luck";
import { Failure, type SheetProps, useFetched } from "./parts";

/** A hash proves nothing unless it was kept before the dice were rolled, so this browser keeps the first it sees. */
export function useKeptSeal(session: Session): void {
  useEffect(() => {
    const { ticket } = session;
    const { hash, seed } = session.state.snapshot.seal;
    if (ticket && !ticket.seal && !seed) keyring.amend(ticket, { seal: hash });
  }, [session]);
}

/** At a shared screen, it leaves out the rolls that only one side saw. */
const fetchDice = (session: Session) => (id: string, seat: string | null) =>
  api.dice(id, session.state.viewer.discreet ? null : seat);

const LEFT_TO_PROGRAM = {
  nothing: "I type in every die",
  phase: "The program rolls for me in this phase",
  computer: "The program rolls in the computer's turns",
  everything: "The program rolls for me, until I say otherwise",
};

function TypedDice({ session }: { session: Session }) {
  const { rolling, view, summary, held } = session.state.snapshot;
  const alone = Object.values(summary.seats).some((player) => player !== "human");
  const ways = Object.entries(LEFT_TO_PROGRAM).filter(
    ([id]) => (id !== "phase" || rolling === id) && (id !== "computer" || alone),
  );
  return (
    <>
      <h3>Typed in by hand</h3>
      <p>
        This game's dice are typed in by the players, so no seed vouches for them. The program makes the secret rolls,
        and those that are left to it. In the log, each roll says which it was.
      </p>
      {held.length > 0 && !view.result && (
        <div class="form">
          <fieldset class="options" aria-label="Who rolls">
            {ways.map(([id, label]) => (
              <label key={id}>
                <input type="radio" name="rolling" checked={rolling === id} onChange={() => session.act("roll", id)} />
                {label}
              </label>
            ))}
          </fieldset>
        </div>
      )}
    </>
  );
}

export function DiceSheet({ session, onClose }: SheetProps) {
  const { seal, summary } = session.state.snapshot;
  const { fetched, trouble } = useFetched(session, fetchDice(session));
  const { failure, run } = useRequest();
  const kept = session.ticket?.seal;
  const typed = summary.dice === "manual";
  const luck = (
    <>
      <h3>Luck</h3>
      <Failure>{trouble}</Failure>
      {fetched ? <LuckTable luck={fetched.luck} /> : !trouble && <p class="aside">Counting the rolls…</p>}
    </>
  );
  return (
    <Dialog title="Dice and luck" size="medium" onClose={onClose}>
      <div class="dice-sheet">
        {typed && <TypedDice session={session} />}
        {!seal.seed && luck}
        <h3>The seed</h3>
        <p>
          {typed ? "The program's own rolls follow" : "Every roll follows"} from one secret number, the seed. Its hash
          is shown from the start and the seed itself at the end, so anybody can check that{" "}
          {typed ? "none of those" : "no roll"} was changed.
        </p>
        <dl class="seal">
          <dt>Hash</dt>
          <dd>
            <code>{seal.hash}</code>
            {kept === seal.hash && <small>It is the hash that this browser first saw.</small>}
            {kept && kept !== seal.hash && <Failure>{`This browser first saw another hash: ${kept}`}</Failure>}
          </dd>
          <dt>Seed</dt>
          <dd>{seal.seed ? <code>{seal.seed}</code> : <i>Secret until the game is over</i>}</dd>
        </dl>
        {seal.seed && (
          <>
            <div class="field-row">
              <p>To check {typed ? "them" : "every roll"}, export the game and run this, with its file's name:</p>
              <button type="button" class="button" onClick={() => run(() => api.exportSave(summary))}>
                Export the game
              </button>
            </div>
            <code class="command">wartable replay FILE --verify{!typed && ` --hash ${kept ?? seal.hash}`}</code>
            <Failure>{failure}</Failure>
          </>
        )}
        {seal.seed && luck}
        <h3>Second tries</h3>
        <p>
          Reloading never rolls again, even against the computer, and Undo stops at a roll. After a take-back or a
          correction the dice are fresh; the log says which rolls were struck out, and they still count above.
        </p>
      </div>
    </Dialog>
  );
}
