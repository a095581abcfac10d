import { useMemo } from "preact/hooks";
import type { Counter, SideStyle } from "../api/types";
import { Art, detailAt, liveryOf, Square } from "./stands/Art";
import { Badges, describe, Overlay } from "./stands/Badges";
import { paintOf } from "./stands/Stands";
import "./stands/stands.css";

export interface StandFaceProps {
  counter: Counter;
  sides: readonly SideStyle[];
  /** In pixels. */
  size?: number;
  /** What lies beside it names it. */
  silent?: boolean;
}

/** A stand by itself, facing up, for lists and panels. */
export function StandFace({ counter, sides, size = 44, silent }: StandFaceProps) {
  const livery = liveryOf(counter.side, sides);
  const { stance } = counter;
  return useMemo(
    () => (
      <svg
        class="stand-face"
        width={size}
        height={size}
        viewBox="-56 -60 112 112"
        style={paintOf(livery)}
        role="img"
        aria-hidden={silent}
        aria-label={describe(counter)}
      >
        <Art counter={counter} livery={livery} facing={0} detail={detailAt(Math.max(size, 20))} />
        {(counter.spent || stance?.destroyed) && <Square class="stand-veil" half={49} round={livery.round} />}
        {stance && <Overlay stance={stance} />}
        {stance && <Badges counter={counter} stance={stance} size={0.95} facing={0} />}
      </svg>
    ),
    [counter, sides, size],
  );
}
