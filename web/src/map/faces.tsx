import type { Counter, SideStyle, Token } from "../api/types";

interface FaceProps {
  sides: readonly SideStyle[];
  /** In pixels. */
  size?: number;
}

export function CounterFace({ counter, size = 48 }: FaceProps & { counter: Counter }) {
  return <svg width={size} height={size} role="img" aria-label={counter.name} />;
}

export function TokenFace({ token, size = 40 }: FaceProps & { token: Token }) {
  return <svg width={size} height={size} role="img" aria-label={token.label} />;
}
