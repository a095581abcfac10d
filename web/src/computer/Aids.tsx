/** Asking the computer for a move, or for the rest of the phase. */
import "./computer.css";
import type { Session } from "../game/session";
import type { Screen } from "../game/useScreen";
import { Confirm } from "../parts/Dialog";
import { once } from "../parts/hooks";
import { FinalMark, IconButton } from "../parts/Icon";
import { Cited } from "../parts/Rule";

const TOLD = "Your opponent is told.";

export function Aids({ screen: { session, advising, setSheet } }: { screen: Screen }) {
  const { apart } = session.state.snapshot;
  return (
    <div class="joined aids">
      <button
        type="button"
        class="button"
        title={`Show the move that the computer would make (I). ${apart ? TOLD : ""}`.trim()}
        aria-pressed={advising.dismiss !== null}
        onClick={once(advising.dismiss ?? advising.ask)}
      >
        Advise me
      </button>
      <IconButton icon="finish" label="Finish this phase for me" onClick={once(() => setSheet({ name: "finish" }))} />
    </div>
  );
}

export function AdviceNotice({ screen }: { screen: Screen }) {
  const { advice, follow, dismiss } = screen.advising;
  if (!dismiss) return null;
  return (
    <section class="notice advice" aria-label="Advice" aria-live="polite">
      {advice && follow ? (
        <>
          <div>
            <p>
              <b>{advice.text}</b>
            </p>
            <p class="reason">
              <Cited text={advice.reason} />
            </p>
            {advice.plan && <p class="aside">The plan: {advice.plan}</p>}
            {advice.fallback && <p class="aside">{advice.fallback}.</p>}
            {advice.warning && (
              <p class="caution">
                <Cited text={advice.warning} />
              </p>
            )}
          </div>
          <button type="button" class="button" title="Make this move (I)" onClick={once(follow)}>
            Play it {advice.final && <FinalMark />}
          </button>
        </>
      ) : (
        <>
          <p>The computer is weighing plans…</p>
          <progress aria-label="Advice is on its way" />
        </>
      )}
      <IconButton icon="close" label="Dismiss the advice" hint="Esc" onClick={dismiss} />
    </section>
  );
}

export function FinishPhase({ session, onClose }: { session: Session; onClose(): void }) {
  const { view, apart } = session.state.snapshot;
  return (
    <Confirm
      title="Finish this phase for me"
      yes="Finish it"
      onYes={() => session.act("finish_phase")}
      onClose={onClose}
    >
      Your staff will answer for you until {view.position.phase} ends. Undo takes it all back in one step, unless a die
      has been rolled, something has been revealed or the other side's turn has come. {apart && TOLD}
    </Confirm>
  );
}

export function StopFinishing({ session }: { session: Session }) {
  if (!session.state.snapshot.finishing) return null;
  return (
    <button
      type="button"
      class="button"
      title="Your staff is finishing this phase for you"
      onClick={once(() => session.act("stop_finishing"))}
    >
      Stop my staff
    </button>
  );
}
