/** An owner's picture of the printed map, fitted to the grid by three hexes. */
import { distance, type Point } from "./geometry";

/** A hex's centre, in the picture's pixels. */
export interface Pin extends Point {
  hex: string;
}

export interface Scan {
  picture: ImageBitmap;
  pins: readonly Pin[];
  opacity: number;
}

/** A triangle's height over its longest side, below which its corners count as in a line. */
const FLATTEST = 0.05;

/** Takes (0, 0), (1, 0) and (0, 1) to the three points. */
function spanning([a, b, c]: readonly Point[]): DOMMatrix | undefined {
  if (!a || !b || !c) return undefined;
  const longest = Math.max(distance(a, b), distance(b, c), distance(c, a));
  const area = (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y);
  if (Math.abs(area) <= FLATTEST * longest ** 2) return undefined;
  return new DOMMatrix([b.x - a.x, b.y - a.y, c.x - a.x, c.y - a.y, a.x, a.y]);
}

/** The affine map that takes three points to three others. There is none if either three are in a line. */
export function fit(from: readonly Point[], to: readonly Point[]): DOMMatrix | undefined {
  const [before, after] = [spanning(from), spanning(to)];
  return before && after?.multiply(before.inverse());
}
