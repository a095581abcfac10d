import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Choice, Prompt } from "../api/types";
import { useTable } from "../game/context";
import { TokenFace } from "../map/faces";
import { once } from "../parts/hooks";
import { FinalMark } from "../parts/Icon";
import { Cited } from "../parts/Rule";
import { Risks, risksOf } from "./Risks";

interface ChoiceButtonProps {
  choice: Choice;
  primary?: boolean;
  onChoose(choice: Choice): void;
  onPoint?(choice: Choice | null): void;
}

export function ChoiceButton({ choice, primary, onChoose, onPoint }: ChoiceButtonProps) {
  const { sides } = useTable().board;
  const point = () => onPoint?.(choice);
  // What pointing would show, a finger's first tap shows.
  const previews = onPoint && !primary && Boolean(choice.odds ?? choice.across ?? choice.path?.length);
  const [armed, arm] = useState<Choice | null>(null);
  const button = useRef<HTMLButtonElement>(null);
  const touched = useRef(false);
  const leave = () => touched.current || onPoint?.(null);
  useLayoutEffect(() => {
    if (!armed) return;
    const disarm = ({ target }: Event) => {
      if (button.current?.contains(target as Node)) return;
      arm(null);
      if (!(target as Element).closest(".odds")) onPoint?.(null);
    };
    addEventListener("click", disarm, true);
    return () => removeEventListener("click", disarm, true);
  }, [armed]);
  const click = (event: MouseEvent) => {
    if (!(previews && touched.current && event.detail > 0)) return once(() => onChoose(choice))(event);
    if (armed === choice) return onChoose(choice);
    arm(choice);
    point();
  };
  return (
    <>
      <button
        ref={button}
        type="button"
        class={`button choice ${primary ? "primary" : ""} ${choice.token ? "with-token" : ""}`}
        data-choice={choice.id}
        data-armed={armed === choice || undefined}
        title={choice.token ? choice.label : primary ? `${choice.label} (Enter)` : undefined}
        onClick={click}
        onPointerEnter={({ pointerType }) => {
          touched.current = pointerType === "touch";
        }}
        onMouseEnter={point}
        onFocus={point}
        onMouseLeave={leave}
        onBlur={leave}
      >
        {choice.token ? <TokenFace token={choice.token} sides={sides} size={40} label={choice.label} /> : choice.label}
        {choice.final && <FinalMark />}
      </button>
      {armed === choice && (
        <b class="again" role="alert">
          Tap again to confirm
        </b>
      )}
    </>
  );
}

export function Note({ choice }: { choice: Choice }) {
  if (!choice.note) return null;
  return (
    <p class="aside">
      <Cited text={choice.note} />
    </p>
  );
}

interface ChoiceListProps extends Pick<ChoiceButtonProps, "onChoose" | "onPoint"> {
  choices: readonly Choice[];
  suggested?: Choice | null;
  /** Whose risks they share. */
  prompt?: Prompt;
}

/** Buttons, with each note under the last of those that share it. */
export function ChoiceList({ choices, suggested, prompt, ...handlers }: ChoiceListProps) {
  if (choices.length === 0) return null;
  return (
    <div class="choices">
      {choices.flatMap((choice, index) => [
        <ChoiceButton key={choice.id} choice={choice} primary={choice === suggested} {...handlers} />,
        choice.note !== choices[index + 1]?.note && <Note key={`${choice.id} note`} choice={choice} />,
        <Risks key={`${choice.id} risks`} risks={risksOf(prompt, choice)} />,
      ])}
    </div>
  );
}
