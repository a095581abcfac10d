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
  const leave = () => onPoint?.(null);
  return (
    <button
      type="button"
      class={`button choice ${primary ? "primary" : ""} ${choice.token ? "with-token" : ""}`}
      data-choice={choice.id}
      title={choice.token ? choice.label : primary ? `${choice.label} (Enter)` : undefined}
      aria-label={choice.token ? choice.label : undefined}
      onClick={once(() => onChoose(choice))}
      onMouseEnter={point}
      onFocus={point}
      onMouseLeave={leave}
      onBlur={leave}
    >
      {choice.token ? <TokenFace token={choice.token} sides={sides} size={40} /> : choice.label}
      {choice.final && <FinalMark />}
    </button>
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
