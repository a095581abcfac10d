/** What a drag over a grid passes through. */
import { between, boxAround, distance, HEX, type Point, pairs } from "../../map/geometry";
import { endsOf, type Grid, type Hex } from "../../map/grid";
import type { Pair } from "./ground";

/** How much nearer the pointer must be to the next stop than to the last, so that an unsteady hand draws no spurs. */
const LEAD = HEX * 0.15;

export const neighbours = (hex: Hex): Hex[] => hex.around.flatMap((other) => other ?? []);

/** The hexes under a brush that reaches so far beyond its middle one. */
export function dab(hex: Hex, reach: number): Hex[] {
  return reach > 0 ? [...new Set(dab(hex, reach - 1).flatMap((each) => [each, ...neighbours(each)]))] : [hex];
}

export function hexesAlong(grid: Grid, from: Point, to: Point): Hex[] {
  const steps = Math.ceil(distance(from, to) / (HEX / 4)) || 1;
  return Array.from({ length: steps + 1 }, (_, step) => grid.at(between(from, to, step / steps)) ?? []).flat();
}

export function nearest<T extends Point>(among: readonly T[], to: Point): T | undefined {
  return among.toSorted((a, b) => distance(a, to) - distance(b, to))[0];
}

/** Leads a path on towards a point, as straight as it can. Going back over its last step takes that step away. */
export function led<T extends Point>(path: readonly T[], goal: Point, onward: (stop: T) => T[]): T[] {
  const stops = [...path];
  for (let here = stops.at(-1); here; here = stops.at(-1)) {
    const next = nearest(onward(here), goal);
    if (!next || distance(next, goal) > distance(here, goal) - LEAD) break;
    if (next === stops.at(-2)) stops.pop();
    else stops.push(next);
  }
  return stops;
}

/** The hexsides that meet at a corner, each with its other end. */
function arms(grid: Grid, corner: Point): { end: Point; pair: Pair }[] {
  return grid.within(boxAround([corner], HEX)).flatMap((hex) => {
    const side = hex.corners.indexOf(corner);
    const other = hex.around[side];
    return other ? [{ end: endsOf(hex, side)[1], pair: [hex.id, other.id] as const }] : [];
  });
}

export const cornersFrom = (grid: Grid) => (corner: Point) => arms(grid, corner).map(({ end }) => end);

export const sidesAlong = (grid: Grid, corners: readonly Point[]): Pair[] =>
  pairs(corners).flatMap(([from, to]) => arms(grid, from).flatMap(({ end, pair }) => (end === to ? [pair] : [])));

export const sidesAcross = (hexes: readonly Hex[]): Pair[] => pairs(hexes.map(({ id }) => id));
