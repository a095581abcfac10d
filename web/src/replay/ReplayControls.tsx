import { useLesson } from "../lesson/context";
import { once } from "../parts/hooks";
import { IconButton } from "../parts/Icon";
import { when } from "../question/PromptBar";
import type { Replay } from "./useReplay";

const SPEEDS = [0.5, 1, 2, 4, 8];

interface ReplayControlsProps {
  replay: Replay;
  /** From the step on show: a new game, and a scenario in the editor. */
  onStart(): void;
  onEdit(): void;
}

export function ReplayControls({ replay, onStart, onEdit }: ReplayControlsProps) {
  const lesson = useLesson();
  if (!replay.film) return null;
  const { steps, index, playing } = replay.film;
  const phases = steps
    .map((step, at) => ({ title: when(step.position), at }))
    .filter(({ title }, at, all) => title !== all[at - 1]?.title);
  return (
    <>
      {/* First, so that a late click on it does not land on the button that ends a phase. */}
      <button type="button" class="button primary" title="Go to the live position (Esc)" onClick={once(replay.stop)}>
        {replay.watching ? "Skip ahead" : "Skip replay"}
      </button>
      <select
        aria-label="Jump to a phase"
        value={phases.findLast(({ at }) => at <= index)?.at}
        onChange={(event) => replay.goTo(Number(event.currentTarget.value), playing)}
      >
        {phases.map(({ title, at }) => (
          <option key={at} value={at}>
            {title}
          </option>
        ))}
      </select>
      <div class="joined">
        <IconButton
          icon="first"
          label="Step back"
          hint="P"
          disabled={index === 0}
          onClick={() => replay.goTo(index - 1, false)}
        />
        <IconButton
          icon={playing ? "pause" : "play"}
          label={playing ? "Pause" : "Play"}
          hint="Space"
          onClick={() => replay.goTo(index, !playing)}
        />
        <IconButton icon="last" label="Step on" hint="N" onClick={() => replay.goTo(index + 1, false)} />
        <span class="replay-count">
          {index + 1} / {steps.length}
        </span>
      </div>
      <select
        aria-label="Replay speed"
        value={replay.speed}
        onChange={({ currentTarget: { value } }) =>
          value === "off" ? replay.setAutomatic(false) : replay.setSpeed(Number(value))
        }
      >
        {SPEEDS.map((speed) => (
          <option key={speed} value={speed}>
            {speed}×
          </option>
        ))}
        {replay.held && !replay.watching && <option value="off">Off</option>}
      </select>
      {!lesson && (
        <div class="joined branching">
          <button type="button" class="button" title="Start a new game from this position" onClick={once(onStart)}>
            Start here…
          </button>
          <button
            type="button"
            class="button"
            aria-label="Edit this position"
            title="Edit this position"
            onClick={once(onEdit)}
          >
            Edit
          </button>
        </div>
      )}
    </>
  );
}
