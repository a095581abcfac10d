import type { Choice } from "../api/types";
import { useTable } from "../game/context";
import { TokenFace } from "../map/faces";
import { once } from "../parts/hooks";
import { FinalMark } from "../parts/Icon";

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
      title={choice.token ? choice.label : undefined}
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
