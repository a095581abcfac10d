/** The table is drawn in metres with y running down, so a wire point (e, n) is the map point (e, -n). */
import type { Mark, Tabletop } from "../api/types";
import { type Box, between, clamp, coords, distance, type Point, pairs } from "../map/geometry";
import type { Spot } from "./props";

export type Rectangle = Pick<Mark, "centre" | "width" | "depth" | "angle">;

export const onMap = ([x, y]: Readonly<Spot>): Point => ({ x, y: -y });

export const matOf = ({ width, depth }: Tabletop): Box => ({ left: 0, top: -depth, right: width, bottom: 0 });

/** The width of the wooden rim, which grows more slowly than the table. */
export const rimOf = ({ width, depth }: Tabletop): number =>
  Math.min(400, Math.round(2.7 * Math.sqrt(Math.max(width, depth))));

export const spotOf = ({ x, y }: Point, { width, depth }: Tabletop): Spot => [
  clamp(Math.round(x), 0, width),
  clamp(Math.round(-y), 0, depth),
];

export const radians = (degrees: number): number => (degrees * Math.PI) / 180;

/** In whole degrees clockwise from north. */
export const heading = (from: Point, to: Point): number =>
  (Math.round((Math.atan2(to.x - from.x, from.y - to.y) * 180) / Math.PI) + 360) % 360;

/** A point of a figure that has been turned clockwise about `centre`. */
export function turned(centre: Point, degrees: number, x: number, y: number): Point {
  const [sine, cosine] = [Math.sin(radians(degrees)), Math.cos(radians(degrees))];
  return { x: centre.x + x * cosine - y * sine, y: centre.y + x * sine + y * cosine };
}

export const ahead = (from: Point, facing: number, metres: number): Point => turned(from, facing, 0, -metres);

/** Where a point is in a turned figure's own terms. */
export const within = (centre: Point, degrees: number, { x, y }: Point): Point =>
  turned({ x: 0, y: 0 }, -degrees, x - centre.x, y - centre.y);

export function oblong(centre: Point, width: number, depth: number, degrees: number): Point[] {
  const [x, y] = [width / 2, depth / 2];
  return [
    turned(centre, degrees, -x, -y),
    turned(centre, degrees, x, -y),
    turned(centre, degrees, x, y),
    turned(centre, degrees, -x, y),
  ];
}

export const cornersOf = ({ centre, width, depth, angle = 0 }: Rectangle): Point[] =>
  oblong(onMap(centre), width, depth, angle);

export const sidesOf = (ring: readonly Point[]): [Point, Point][] => pairs([...ring, ...ring.slice(0, 1)]);

export const lengthOf = (points: readonly Point[]): number =>
  pairs(points).reduce((sum, [a, b]) => sum + distance(a, b), 0);

export function fromLine(point: Point, a: Point, b: Point): number {
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  const share = clamp(((point.x - a.x) * dx + (point.y - a.y) * dy) / (dx * dx + dy * dy || 1), 0, 1);
  return distance(point, between(a, b, share));
}

/** The same ring, running clockwise on the screen. */
export function clockwise(ring: readonly Point[]): Point[] {
  const area = sidesOf(ring).reduce((sum, [a, b]) => sum + a.x * b.y - b.x * a.y, 0);
  return area < 0 ? ring.toReversed() : [...ring];
}

/** For a convex ring: how far inside it a point lies. Outside, it is negative. */
export function depthIn(ring: readonly Point[]): (point: Point) => number {
  const sides = sidesOf(clockwise(ring)).flatMap(([a, b]) => {
    const length = distance(a, b);
    return length ? [{ a, x: (a.y - b.y) / length, y: (b.x - a.x) / length }] : [];
  });
  return (point) => {
    let least = sides.length ? Infinity : -Infinity;
    for (const { a, x, y } of sides) least = Math.min(least, (point.x - a.x) * x + (point.y - a.y) * y);
    return least;
  };
}

/** Points about `gap` apart along a line, each with the line's heading there. */
export function along(points: readonly Point[], gap: number): (Point & { facing: number })[] {
  const whole = lengthOf(points);
  const even = whole / Math.max(1, Math.round(whole / gap));
  const found = [];
  let next = even / 2;
  for (const [a, b] of pairs(points)) {
    const length = distance(a, b);
    for (; next < length; next += even) found.push({ ...between(a, b, next / length), facing: heading(a, b) });
    next -= length;
  }
  return found;
}

export const moveTo = (point: Point): string => `translate(${coords(point)})`;

export const circle = ({ x, y }: Point, r: number): string =>
  `M${x - r} ${y}a${r} ${r} 0 1 1 ${2 * r} 0a${r} ${r} 0 1 1 ${-2 * r} 0Z`;

/** Path data for part of a circle, clockwise between two headings. */
export const arc = (centre: Point, r: number, from: number, to: number): string =>
  `M${coords(ahead(centre, from, r))}A${r} ${r} 0 ${to - from > 180 ? 1 : 0} 1 ${coords(ahead(centre, to, r))}`;
