/** Asking the computer for a move, or for the rest of the phase. */
import "./computer.css";
import type { Session } from "../game/session";
import type { Screen } from "../game/useScreen";
import { Confirm } from "../parts/Dialog";
import { once } from "../parts/hooks";
import { FinalMark, Icon, IconButton } from "../parts/Icon";
import { Cited } from "../parts/Rule";

const FINISH = "Finish this phase for me";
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
      <button
        type="button"
        class="button finish"
        aria-label={FINISH}
        title={FINISH}
        onClick={once(() => setSheet({ name: "finish" }))}
      >
        <Icon name="finish" /> <span>{FINISH}</span>
      </button>
    </div>
  );
}

export function AdviceCard({ screen }: { screen: Screen }) {
  const { advice, follow, dismiss } = screen.advising;
  if (!dismiss) return null;
  return (
    <section class="card advice" aria-label="Advice" aria-live="polite">
      <header>
        <b>{advice?.text ?? "The computer is weighing plans…"}</b>
        <IconButton icon="close" label="Dismiss the advice" hint="Esc" onClick={dismiss} />
      </header>
      {advice && follow ? (
        <>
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
          <button type="button" class="button" title="Make this move (I)" onClick={once(follow)}>
            Play it {advice.final && <FinalMark />}
          </button>
        </>
      ) : (
        <progress aria-label="Advice is on its way" />
      )}
    </section>
  );
}

export function FinishPhase({ session, onClose }: { session: Session; onClose(): void }) {
  const { view, apart } = session.state.snapshot;
  return (
    <Confirm title={FINISH} yes="Finish it" onYes={() => session.act("finish_phase")} onClose={onClose}>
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
