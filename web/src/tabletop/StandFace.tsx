import type { Counter, SideStyle } from "../api/types";

export interface StandFaceProps {
  counter: Counter;
  sides: readonly SideStyle[];
  /** In pixels. */
  size?: number;
}

/** A stand by itself, facing up, for lists and panels. */
export function StandFace({ counter, size = 44 }: StandFaceProps) {
  return <svg width={size} height={size} role="img" aria-label={counter.name} />;
}
