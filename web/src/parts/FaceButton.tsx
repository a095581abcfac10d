import type { ComponentProps } from "preact";
import type { Counter } from "../api/types";
import { useTable } from "../game/context";
import { CounterFace } from "../map/faces";

interface FaceButtonProps extends Omit<ComponentProps<"button">, "label" | "size"> {
  counter: Counter;
  size?: number;
  /** What a click does, if not to choose the counter. */
  label?: string;
}

/** A counter, off the map, that can be clicked. */
export function FaceButton({ counter, size = 42, label, ...button }: FaceButtonProps) {
  const { sides } = useTable().board;
  return (
    <button
      type="button"
      class="face-button"
      title={[counter.id, counter.name, ...counter.detail].join("\n")}
      {...button}
    >
      <CounterFace counter={counter} sides={sides} size={size} label={label ?? `${counter.id}, ${counter.name}`} />
    </button>
  );
}
