import type { ComponentChildren } from "preact";
import type { Choice, Position } from "../api/types";
import type { Asking } from "../game/Frame";
import { once } from "../parts/hooks";
import { FinalMark, IconButton } from "../parts/Icon";
import { SideBadge } from "../parts/SideBadge";
import type { Answering } from "./useAnswering";
import type { Roster } from "./useRoster";

export function when({ turn, phasing, stage, phase }: Position, date = ""): string {
  const step = stage ? `${stage}, ${phase}` : phase;
  return [turn > 0 && `Turn ${turn}`, date, phasing ? `${phasing}: ${step}` : step].filter(Boolean).join(" · ");
}

interface PromptBarProps {
  position: Position;
  /** Who acts. */
  side: string | null;
  words: ComponentChildren;
  /** The words change too fast to be read aloud. */
  hurried?: boolean;
  children?: ComponentChildren;
}

/** The one line that says when it is, who acts and what is wanted. */
export function PromptBar({ position, side, words, hurried, children }: PromptBarProps) {
  return (
    <div class="prompt-bar">
      <SideBadge side={side} />
      <p class="prompt" role="status" aria-live={hurried ? "off" : "polite"}>
        <span class="when">{when(position, position.date)}</span>
        <span class="wanted">{words}</span>
      </p>
      <div class="prompt-controls">{children}</div>
    </div>
  );
}

export function AnswerControls({ answering, roster }: { answering: Answering; roster: Roster | null }) {
  const { question, base, byWaypoint, company, ready, tapped } = answering;
  return (
    <>
      {company.length === 0 && question?.prompt.choices.some(({ waypoint }) => waypoint) && (
        <button
          type="button"
          class="button"
          aria-pressed={byWaypoint}
          title="Go to the next hex that you click and keep moving (W, or Shift-click)"
          onClick={() => answering.setByWaypoint(!byWaypoint)}
        >
          Waypoint
        </button>
      )}
      <PromptControls
        asking={answering}
        selecting={Boolean(question?.prompt.tentative || tapped)}
        roster={roster}
        ending={tapped ? null : (question?.ending ?? base?.ending ?? null)}
        ready={ready}
      />
      {tapped && (
        <button type="button" class="button primary" data-confirms onClick={once(() => answering.choose(tapped))}>
          Confirm {tapped.final && <FinalMark />}
        </button>
      )}
    </>
  );
}

interface PromptControlsProps {
  asking: Asking;
  /** Something is selected that can be dropped. */
  selecting: boolean;
  roster: Roster | null;
  ending: Choice | null;
  /** What Enter would send. */
  ready: Choice | null;
  children?: ComponentChildren;
}

export function PromptControls({ asking, selecting, roster, ending, ready, children }: PromptControlsProps) {
  return (
    <>
      {selecting && (
        <button
          type="button"
          class="button"
          data-cancels
          title="Drop the selection (Esc)"
          onClick={once(asking.cancel)}
        >
          Cancel
        </button>
      )}
      {roster && (
        <div class="joined roster">
          <IconButton icon="back" label="Previous" hint="P" onClick={() => roster.step(-1)} />
          <span>{roster.count}</span>
          <IconButton icon="forward" label="Next" hint="N" onClick={() => roster.step(1)} />
          <button
            type="button"
            class="button"
            title="Leave this one out of the round (S)"
            disabled={!roster.skip}
            onClick={() => roster.skip?.()}
          >
            Skip
          </button>
        </div>
      )}
      {children}
      {ending && (
        <button
          type="button"
          class={selecting || (ready && ready !== ending) ? "button" : "button primary"}
          data-ends-phase
          title={`${ending.note ?? ending.label} (${ready === ending ? "E or Enter" : "E"})`}
          onClick={once(asking.endPhase)}
        >
          {ending.label} {ending.final && <FinalMark />}
        </button>
      )}
    </>
  );
}
