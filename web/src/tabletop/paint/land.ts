/** The terrain as shapes, and what lies near what. Nothing is worked out until a tile needs it. */
import type { Patch, Tabletop } from "../../api/types";
import { type Box, between, boxAround, distance, holds, meets, type Point, pairs } from "../../map/geometry";
import { clockwise, depthIn, fromLine, onMap } from "../plane";
import { lazy, outline } from "./textures";
import { type Zone, zoneNamed } from "./zones";

/** How far along each side a corner is eased, in metres. Little, because the outline is the rule's boundary. */
const EASED = 110;

export interface Area {
  patch: Patch;
  box: Box;
  centre: Point;
  ring: () => Point[];
  path: () => Path2D;
  /** How far inside it a point lies. */
  depth: (point: Point) => number;
}

/** A line or ring whose corners are curves that begin at most `reach` from them. */
export function eased(points: readonly Point[], reach: number, closed = true): Point[] {
  return points.flatMap((corner, index) => {
    const before = closed ? points.at(index - 1) : points[index - 1];
    const after = points[closed ? (index + 1) % points.length : index + 1];
    if (!before || !after) return [corner];
    const toward = (other: Point) => between(corner, other, Math.min(0.45, reach / (distance(corner, other) || 1)));
    const [from, to] = [toward(before), toward(after)];
    return [0, 0.33, 0.67, 1].map((t) => between(between(from, corner, t), between(corner, to, t), t));
  });
}

function areaOf(patch: Patch): Area {
  const corners = patch.outline.map(onMap);
  const ring = lazy(() => eased(clockwise(corners), patch.town ? 30 : EASED));
  const depth = lazy(() => depthIn(corners));
  return {
    patch,
    box: boxAround(corners, 90),
    centre: onMap(patch.centre),
    ring,
    path: lazy(() => outline(ring())),
    depth: (point) => depth()(point),
  };
}

export class Land {
  readonly zone: Zone;
  readonly areas: Area[];
  readonly hills: Area[];
  readonly woods: Area[];
  readonly towns: Area[];
  private readonly legs: { a: Point; b: Point; half: number; box: Box }[];

  constructor(readonly table: Tabletop) {
    this.zone = zoneNamed(table.zone);
    this.areas = table.patches.map(areaOf);
    this.hills = this.areas.filter(({ patch }) => patch.contours.length > 0);
    this.woods = this.areas.filter(({ patch }) => patch.trees);
    this.towns = this.areas.filter(({ patch }) => patch.town);
    const legsOf = (line: Tabletop["river"], half: number) =>
      pairs(line.map(onMap)).map(([a, b]) => ({ a, b, half, box: boxAround([a, b], half + 100) }));
    this.legs = [
      ...table.roads.flatMap((road) => legsOf(road, table.road_width * 0.4)),
      ...legsOf(table.river, table.river_width * 0.56),
    ];
  }

  /** For points in a box: how far each is from the side of the nearest road or river. */
  clearance(box: Box): (point: Point) => number {
    const legs = near(this.legs, box);
    return (point) => {
      let least = Infinity;
      for (const { a, b, half, box } of legs)
        if (holds(box, point)) least = Math.min(least, fromLine(point, a, b) - half);
      return least;
    };
  }
}

export const near = <T extends { box: Box }>(items: readonly T[], box: Box): T[] =>
  items.filter((item) => meets(item.box, box));

/** Remembers what is made for each area. */
export function each<T>(make: (area: Area) => T): (area: Area) => T {
  const made = new Map<Area, T>();
  return (area) => {
    if (!made.has(area)) made.set(area, make(area));
    return made.get(area) as T;
  };
}
