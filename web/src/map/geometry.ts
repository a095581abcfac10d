/** Map lengths are hundredths of the distance between neighbouring hex centres; y runs down. */
export const HEX = 100;
export const CORNER = HEX / Math.sqrt(3);
export const COUNTER = 70;
/** The room that a counter has in a box of a display. */
export const PITCH = COUNTER + 13;

export interface Point {
  x: number;
  y: number;
}

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export const distance = (a: Point, b: Point): number => Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);

export const bearing = (from: Point, to: Point): number => Math.atan2(to.y - from.y, to.x - from.x);

export const clamp = (value: number, low: number, high: number): number => Math.min(high, Math.max(low, value));

export function between(a: Point, b: Point, share = 0.5): Point {
  return { x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share };
}

export function step(from: Point, angle: number, length: number): Point {
  return { x: from.x + Math.cos(angle) * length, y: from.y + Math.sin(angle) * length };
}

export function grow(box: Box, by: number): Box {
  return { left: box.left - by, top: box.top - by, right: box.right + by, bottom: box.bottom + by };
}

export function boxAround(points: readonly Point[], margin = 0): Box {
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const { x, y } of points) {
    box.left = Math.min(box.left, x);
    box.top = Math.min(box.top, y);
    box.right = Math.max(box.right, x);
    box.bottom = Math.max(box.bottom, y);
  }
  return grow(box, margin);
}

export const union = (boxes: readonly Box[]): Box =>
  boxAround(
    boxes.flatMap(({ left, top, right, bottom }) => [
      { x: left, y: top },
      { x: right, y: bottom },
    ]),
  );

/** The median of some points, which a few stragglers do not move. */
export function thickOf(points: readonly Point[]): Point | undefined {
  const median = (axis: "x" | "y") => points.map((point) => point[axis]).sort((a, b) => a - b)[points.length >> 1] ?? 0;
  return points.length ? { x: median("x"), y: median("y") } : undefined;
}

export const centreOf = (box: Box): Point => ({ x: (box.left + box.right) / 2, y: (box.top + box.bottom) / 2 });

export function meets(a: Box, b: Box): boolean {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

export function holds(box: Box, { x, y }: Point): boolean {
  return x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
}

/** Each item with the one after it. */
export function pairs<T>(items: readonly T[]): [T, T][] {
  return items.slice(1).map((item, index) => [items[index] as T, item]);
}

export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** Joins links end to end. A chain stops at a loose end, a fork or a node for which `stops` holds; a ring repeats its first node. */
export function chains<T>(links: readonly (readonly [T, T])[], stops: (node: T) => boolean = () => false): T[][] {
  const ends = links.flatMap(([a, b], link) => [
    { from: a, to: b, link },
    { from: b, to: a, link },
  ]);
  const leaving = groupBy(ends, (end) => end.from);
  const isEnd = (node: T) => leaving.get(node)?.length !== 2 || stops(node);
  const used = new Set<number>();
  const found: T[][] = [];
  for (const first of [...ends.filter((end) => isEnd(end.from)), ...ends]) {
    if (used.has(first.link)) continue;
    const chain = [first.from];
    let next: typeof first | undefined = first;
    while (next) {
      used.add(next.link);
      chain.push(next.to);
      next = isEnd(next.to) ? undefined : leaving.get(next.to)?.find((end) => !used.has(end.link));
    }
    found.push(chain);
  }
  return found;
}

export const coords = ({ x, y }: Point): string => `${Math.round(x * 10) / 10} ${Math.round(y * 10) / 10}`;

/** SVG path data, which Path2D also reads. */
export const polyline = (points: readonly Point[]): string => `M${points.map(coords).join("L")}`;

export const polygons = (rings: readonly (readonly Point[])[]): string =>
  rings.map((ring) => `${polyline(ring)}Z`).join("");

/** Path data around (0, 0), with one point at the angle `turn`. */
export function star(points: number, inner: number, outer: number, turn = 0): string {
  const tips = Array.from({ length: points * 2 }, (_, index) =>
    step({ x: 0, y: 0 }, turn + (index * Math.PI) / points, index % 2 ? inner : outer),
  );
  return polygons([tips]);
}

/** A line through `points` whose bends begin `share` of the way along each leg. */
export function rounded(points: readonly Point[], share = 0.5): string {
  return points
    .map((point, index) => {
      const before = points[index - 1];
      const after = points[index + 1];
      if (!before) return `M${coords(point)}`;
      if (!after) return `L${coords(point)}`;
      return `L${coords(between(point, before, share))}Q${coords(point)} ${coords(between(point, after, share))}`;
    })
    .join("");
}

/** Numbers in [0, 1) that depend only on `seed`, so that the map is the same at every visit and in every tile. */
export function seeded(seed: string): () => number {
  let state = 2166136261;
  for (const letter of seed) state = Math.imul(state ^ letter.charCodeAt(0), 16777619);
  return () => {
    state = (state + 0x9e3779b9) | 0;
    let mixed = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return ((mixed ^ (mixed >>> 16)) >>> 0) / 2 ** 32;
  };
}
