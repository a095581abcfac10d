import type { Position } from "../api/types";
import { Cited, Rule } from "../parts/Rule";
import { headline } from "../parts/result";
import { PromptBar, PromptControls } from "../question/PromptBar";
import type { Answering } from "../question/useAnswering";
import type { Roster } from "../question/useRoster";
import { ReplayControls } from "../replay/ReplayControls";
import type { Replay } from "../replay/useReplay";
import type { Session } from "./session";

interface HeadlineProps {
  session: Session;
  position: Position;
  replay: Replay;
  answering: Answering;
  roster: Roster | null;
  onVerdict(): void;
}

/** The prompt bar, filled with whichever comes first: a replay, the question, the verdict or the wait. */
export function Headline({ session, position, replay, answering, roster, onVerdict }: HeadlineProps) {
  const { view, thinking } = session.state.snapshot;
  const prompt = answering.question?.prompt;
  if (replay.step) {
    const { lines } = replay.step;
    const line = lines.findLast(({ dice }) => dice?.length) ?? lines.find(({ path }) => path?.length) ?? lines[0];
    return (
      <PromptBar
        position={position}
        side={line?.side ?? position.phasing}
        words={`Replay${line ? `: ${line.text}` : ""}`}
      >
        <ReplayControls replay={replay} />
      </PromptBar>
    );
  }
  if (prompt) {
    const words = (
      <>
        <b>{view.side}:</b> <Cited text={prompt.text} /> <Rule id={prompt.rule} />
      </>
    );
    return (
      <PromptBar position={position} side={view.side} words={words}>
        <PromptControls answering={answering} roster={roster} />
      </PromptBar>
    );
  }
  if (view.result && !replay.held) {
    return (
      <PromptBar position={position} side={view.result.winner} words={<b>{headline(view.result)}</b>}>
        <button type="button" class="button primary" onClick={onVerdict}>
          The verdict
        </button>
      </PromptBar>
    );
  }
  const side = thinking?.side ?? view.waiting_on;

  const decisions = thinking?.decisions
    ? ` ${thinking.decisions} ${thinking.decisions === 1 ? "decision" : "decisions"} made`
    : "";
  const waiting = thinking ? `${side} is thinking…${decisions}` : `Waiting for ${side}`;
  const played = replay.held && side === view.side;
  return (
    <PromptBar
      position={position}
      side={played ? null : side}
      words={played || !side ? "Fetching the replay…" : waiting}
    >
      {(thinking || played) && <progress aria-label="The computer is playing" />}
    </PromptBar>
  );
}
