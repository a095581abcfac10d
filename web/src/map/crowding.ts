/** How counters lie in a box of a display: side by side while there is room, and stacked by formation when there is not. */
import type { Counter } from "../api/types";
import { groupBy, PITCH } from "./geometry";
import type { Pile } from "./stacks";
import type { HoldingBox } from "./tabletop";

export const BERTH_HEAD = 46;
const EDGE = 12;
/** The size of cargo beside its ship's, and the room that a bow and a stack's count take. */
const [CARGO, BOW, COUNT] = [0.82, 0.22, 0.2];

/** What is stacked: nothing; formations; each ship's cargo too; ships of a type too; all that a side has. */
type Crowding = 0 | 1 | 2 | 3 | 4;
/** The roomiest first, each with the size of a counter. */
const TRIES: readonly (readonly [Crowding, number])[] = [
  [0, 1],
  [0, 0.88],
  [1, 1],
  [1, 0.88],
  [2, 1],
  [2, 0.88],
  [2, 0.76],
  [3, 0.88],
  [3, 0.76],
  [4, 0.88],
  [4, 0.6],
];

/** A chart that is seen from afar would rather stack its counters than shrink them much. */
function enlarged(largest: number): (readonly [Crowding, number])[] {
  if (largest <= 1) return [];
  const sizes = [largest, (largest + 1) / 2, Math.max(1, largest * 0.75)];
  return ([0, 1, 2] as const).flatMap((crowding) => sizes.map((size) => [crowding, size] as const));
}

/** A stack, and the cargo that stays beside it. */
interface Party {
  counters: Counter[];
  cargo: Counter[][];
}

const isShip = (counter: Counter | undefined) => counter?.imprint?.ship === true;

function parties(here: readonly Counter[], crowding: Crowding): Party[] {
  const holds = groupBy(here, ({ aboard }) => aboard ?? null);
  const stackOf = (counter: Counter) => {
    const { id, side, imprint } = counter;
    if (crowding === 4) return `${side} ${isShip(counter)}`;
    if (crowding < (isShip(counter) ? 3 : 1)) return id;
    return `${imprint?.nation} ${imprint?.formation} ${holds.has(id)}`;
  };
  return [...groupBy(holds.get(null) ?? [], stackOf).values()].map((counters) => {
    const cargo = counters.flatMap(({ id }) => holds.get(id) ?? []);
    return { counters, cargo: crowding < 2 || !cargo.length ? cargo.map((each) => [each]) : [cargo] };
  });
}

/** In rows from the top left. `apart`: each side's ships, and its troops, begin a row. Nothing, if they do not fit. */
function flow(box: HoldingBox, all: readonly Party[], size: number, apart: boolean): Pile[] | undefined {
  const { left, top, right, bottom } = box.frame;
  const pitch = PITCH * size;
  const piles: Pile[] = [];
  let [x, y] = [left + EDGE, top + BERTH_HEAD];
  for (const [index, { counters, cargo }] of all.entries()) {
    const extra = (cargo.length ? BOW : 0) + ([counters, ...cargo].some((stack) => stack.length > 1) ? COUNT : 0);
    const width = pitch * (1 + cargo.length * CARGO + extra);
    const [first, before] = [counters[0], all[index - 1]?.counters[0]];
    const parted = apart && (isShip(first) !== isShip(before) || first?.side !== before?.side);
    if (index > 0 && (parted || x + width > right - EDGE)) [x, y] = [left + EDGE, y + pitch];
    if (x + width > right - EDGE || y + pitch > bottom) return undefined;
    const at = { x: x + pitch / 2, y: y + pitch / 2 };
    piles.push({ site: box, counters, at, size, flying: false, hull: cargo.length ? width - pitch / 2 : 0 });
    cargo.forEach((stack, place) => {
      const along = { x: x + pitch * (1 + (place + 0.5) * CARGO), y: at.y };
      piles.push({ site: box, counters: stack, at: along, size: size * CARGO, flying: false });
    });
    x += width;
  }
  return piles;
}

/** Ships, then helicopters, then troops, a side at a time. */
export function inBerth(box: HoldingBox, here: readonly Counter[], sides: readonly string[]): Pile[] {
  const rank = (counter: Counter) => (isShip(counter) ? 0 : counter.aircraft ? 2 : 4) + sides.indexOf(counter.side);
  const ordered = [...here].sort((a, b) => rank(a) - rank(b));
  for (const [crowding, size] of [...enlarged(box.largest ?? 1), ...TRIES]) {
    const all = parties(ordered, crowding);
    const piles = flow(box, all, size, true) ?? flow(box, all, size, false);
    if (piles) return piles;
  }
  return [{ site: box, counters: ordered, at: { x: box.x, y: box.y + BERTH_HEAD / 2 }, size: 1, flying: false }];
}
