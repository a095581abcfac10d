/** Where each counter lies in its hex or box, which one tops a stack, and what a click on a stack means. */
import type { Counter } from "../api/types";
import { inBerth } from "./crowding";
import { COUNTER, groupBy, type Point } from "./geometry";
import type { HoldingBox, Site, Tabletop } from "./tabletop";

/** Of a deeper stack, only this many edges show. */
const EDGES = 4;
export const BOX_HEAD = 128;

export interface States {
  selected: string | null | undefined;
  canAct: readonly string[];
  picked: readonly string[];
}

/** Counters that lie one on another: a hex's land units, its ships, their cargo, its parked aircraft, or one side's aircraft in flight. */
export interface Pile {
  site: Site;
  /** From the top down. */
  counters: Counter[];
  /** The centre of the top one. */
  at: Point;
  /** As a share of a counter's full size. */
  size: number;
  flying: boolean;
  /** Of a laden ship: how far to the right of its centre its cargo reaches. */
  hull?: number;
}

const isOpen = ({ id }: Counter, { canAct, picked }: States) => canAct.includes(id) || picked.includes(id);

/** The most telling first: the one in hand, one that can act, a fighting unit, one not yet spent, the strongest. */
function sorted(counters: readonly Counter[], states: States): Counter[] {
  const merits = (counter: Counter) =>
    [
      counter.id === states.selected,
      states.picked.includes(counter.id),
      isOpen(counter, states),
      !counter.source,
      !counter.spent,
      counter.imprint?.ship && counter.ratings.length > 1,
      Number(counter.ratings[0]) || 0,
    ].map((merit) => Number(merit ?? 0));
  return [...counters].sort((a, b) => {
    const theirs = merits(a);
    return merits(b).reduce((lead, merit, index) => lead || merit - (theirs[index] ?? 0), 0);
  });
}

/** How far the counter at `depth` lies below and to the right of the top one. */
export function slip(pile: Pile, depth: number): number {
  const edges = Math.min(pile.counters.length - 1, EDGES);
  return depth && Math.min(depth, edges) * Math.min(7, 15 / edges) * pile.size;
}

function inHex(site: Site, here: readonly Counter[], sides: readonly string[]): Pile[] {
  const cargo = here.filter(({ aboard }) => aboard);
  const ships = here.filter(({ imprint }) => imprint?.ship);
  const land = here.filter(({ aircraft, aboard, imprint }) => !aircraft && !aboard && !imprint?.ship);
  const parked = here.filter(({ aircraft, aboard }) => aircraft === "parked" && !aboard);
  const flights = sides
    .map((name) => here.filter(({ aircraft, side }) => aircraft === "flying" && side === name))
    .filter((flight) => flight.length > 0);
  const pile = (counters: Counter[], x: number, y: number, size: number, flying = false): Pile[] => {
    const laid = { site, counters, at: site, size, flying };
    const back = slip(laid, counters.length - 1) * 0.6;
    return counters.length ? [{ ...laid, at: { x: site.x + x - back, y: site.y + y - back } }] : [];
  };
  const alone = flights.length === 1 && land.length + parked.length === 0;
  const inPort = ships.length > 0 && land.length + parked.length > 0;
  const sunk = inPort ? 14 : flights.length ? 7 : 0;
  const [berth, hold] = inPort
    ? [pile(ships, cargo.length ? -21 : 0, -37, 0.6), pile(cargo, 24, -36, 0.52)]
    : [cargo.length ? pile(ships, -12, -13, 0.88) : pile(ships, 0, 0, 1), pile(cargo, 27, 27, 0.6)];
  return [
    ...(land.length ? pile(parked, -41, 9 + sunk, 0.56) : pile(parked, 0, sunk, 0.86)),
    ...pile(land, parked.length ? 9 : 0, sunk, 1),
    ...berth,
    ...hold,
    ...flights.flatMap((flight, index) =>
      alone
        ? pile(flight, -2, -8, 0.88, true)
        : pile(flight, flights.length > 1 ? index * 54 - 27 : 20, -33, 0.66, true),
    ),
  ];
}

/** Side by side in rows, as large as they can be. */
function inBox(box: HoldingBox, here: readonly Counter[]): Pile[] {
  const { left, top, right, bottom } = box.frame;
  const [width, height] = [right - left - 40, bottom - top - BOX_HEAD - 16];
  let columns = 6;
  while (columns * Math.floor(height / (width / columns)) < here.length) columns++;
  const pitch = width / columns;
  return [...here.filter(({ aircraft }) => !aircraft), ...here.filter(({ aircraft }) => aircraft)].map(
    (counter, index) => ({
      site: box,
      counters: [counter],
      at: {
        x: left + 20 + ((index % columns) + 0.5) * pitch,
        y: top + BOX_HEAD + 8 + (Math.floor(index / columns) + 0.5) * pitch,
      },
      size: Math.min(1, (pitch * 0.8) / COUNTER),
      flying: counter.aircraft === "flying",
    }),
  );
}

/** Every pile on the table, in the order of drawing. */
export function piled(table: Tabletop, counters: readonly Counter[], states: States): Pile[] {
  const sides = table.board.sides.map(({ name }) => name);
  return [...groupBy(counters, (counter) => table.site(counter.hex ?? counter.box))]
    .flatMap(([site, here]) => {
      const box = table.box(site?.id);
      if (box?.kind)
        return inBerth(box, here, sides).map((pile) => ({ ...pile, counters: sorted(pile.counters, states) }));
      return box ? inBox(box, here) : site ? inHex(site, sorted(here, states), sides) : [];
    })
    .sort((a, b) => Number(a.flying) - Number(b.flying) || a.site.y - b.site.y || a.site.x - b.site.x);
}

/**
 * The counter that a click on these means, or "open" if the player must be shown them.
 * `aiming` is set while a destination is being asked for, when a click on strangers is an answer, if a wrong one.
 */
export function meant(counters: readonly Counter[], states: States, aiming: boolean): Counter | "open" | undefined {
  const open = counters.filter((counter) => isOpen(counter, states) || counter.id === states.selected);
  if (counters.length < 2 || (aiming && open.length === 0)) return counters[0];
  return open.length === 1 && open[0]?.id !== states.selected ? open[0] : "open";
}
