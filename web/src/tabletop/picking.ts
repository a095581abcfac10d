/** What lies at a point of the table. */
import type { Mark } from "../api/types";
import { boxAround, distance, holds, type Point } from "../map/geometry";
import type { Scene } from "./overlays/parts";
import { knobsOf } from "./overlays/Tools";
import { cornersOf, depthIn, heading, matOf, onMap, spotOf, within } from "./plane";
import type { Drag, Grip, Held, TablePoint } from "./props";

/** In pixels: how near the pointer must come to the middle of something small. */
const NEAR = { mouse: 7, pen: 7, keyboard: 0, touch: 22 };

export interface Things extends Pick<Scene, "table" | "px" | "stands"> {
  marks: readonly Mark[];
  held: Held | null | undefined;
}

function standAt({ table, px, stands }: Things, point: Point, near: number): string | null {
  let found: string | null = null;
  let least = Math.max(table.stand_size, near * px);
  for (const [id, { at, facing }] of stands) {
    const apart = distance(at, point);
    if (apart >= least) continue;
    const { x, y } = within(at, facing, point);
    if (apart < near * px || Math.max(Math.abs(x), Math.abs(y)) <= table.stand_size / 2) [found, least] = [id, apart];
  }
  return found;
}

export function whatIsAt(things: Things, point: Point, pointer: TablePoint["pointer"]) {
  const { table, px, marks, held } = things;
  const near = NEAR[pointer];
  const patch = table.patches.findLast(
    ({ centre, width, depth, outline }) =>
      distance(onMap(centre), point) < width + depth && depthIn(outline.map(onMap))(point) >= 0,
  );
  const obstacle = marks.findLast(
    (mark) => mark.kind !== "smoke" && mark.kind !== "light" && depthIn(cornersOf(mark))(point) >= (-near * px) / 2,
  );
  return {
    at: spotOf(point, table),
    px,
    onTable: holds(matOf(table), point),
    counter: standAt(things, point, near),
    patch: patch?.number ?? null,
    obstacle: obstacle ? (obstacle.number ?? 0) : null,
    knob: (held && knobsOf(held, px).find(({ at }) => distance(at, point) < (near + 3) * px)?.knob) ?? null,
  };
}

/** `held` is the piece as it was at the press, and `pointer` may be beside the table, as a knob may. */
export function dragOf(
  { stands, held }: Things,
  grip: Grip,
  from: TablePoint,
  to: TablePoint,
  pointer: Point,
): Omit<Drag, "phase"> {
  const start = onMap(from.at);
  const box = boxAround([start, onMap(to.at)]);
  let shape: Drag["shape"] = null;
  if (held && from.knob) {
    const [centre, angle] = [onMap(held.centre), held.angle ?? 0];
    const { x, y } = within(centre, angle, pointer);
    const across = (half: number) => Math.max(1, Math.round(2 * Math.abs(half)));
    shape =
      from.knob === "size"
        ? { size: [across(x), across(y)], angle }
        : { size: [held.width, held.depth], angle: heading(centre, pointer) };
  }
  const boxed = grip === "box" ? [...stands].flatMap(([id, { at }]) => (holds(box, at) ? [id] : [])) : [];
  return { grip, from, to, bearing: heading(start, pointer), boxed, shape };
}
