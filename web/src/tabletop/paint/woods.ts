/** Woods: a dark floor whose rim is the rule's boundary, and trees that keep inside it. */
import { grow, holds, type Point, seeded } from "../../map/geometry";
import { fill, type Layer, type Pen, stroke } from "../../map/paint/pen";
import { ahead, along } from "../plane";
import { crown } from "./crowns";
import type { Terrace, Undergrowth } from "./hills";
import { type Area, each, type Land, near } from "./land";
import { byScale, cast, mix, pick, sketch, tileWith } from "./textures";
import { JUNGLE, type Tree } from "./zones";

/** In metres, and far larger than life, as models are. */
const RADIUS = 46;
const SPACING = 72;
const SIZES = [0.78, 0.95, 1.14];
/** Below this scale a wood is filled with a pattern instead of being planted. */
const SINGLE_TREES = 0.075;
const CANOPY_PIXELS = 96;

/** `chance` picks the kind of tree. */
type Planting = readonly (Point & { chance: number })[];
export type Stamp = (pen: Pen, spots: Planting) => void;

/** Copies pictures pixel for pixel, which is much quicker than scaling them. */
function stamp({ ctx, box }: Pen, spots: Planting, crowns: readonly HTMLCanvasElement[]): void {
  const reach = grow(box, RADIUS * 2);
  const transform = ctx.getTransform();
  const { a: pixels, e, f } = transform;
  ctx.resetTransform();
  for (const spot of spots) {
    if (!holds(reach, spot)) continue;
    const picture = pick(crowns, spot.chance);
    const half = picture.width / 2;
    ctx.drawImage(picture, Math.round(spot.x * pixels + e) - half, Math.round(spot.y * pixels + f) - half);
  }
  ctx.setTransform(transform);
}

function nursery(trees: readonly Tree[], floor: string) {
  const grown = (radius: number) =>
    trees.flatMap((tree) => SIZES.map((size) => crown(tree, radius * size, `${tree} ${size}`)));
  const canopy = (pixels: number) =>
    sketch(CANOPY_PIXELS, (ctx) => {
      const radius = Math.max(2, RADIUS * pixels);
      const [crowns, random] = [grown(radius), seeded("canopy")];
      const count = Math.round(CANOPY_PIXELS / radius / 1.6);
      ctx.fillStyle = floor;
      ctx.fillRect(0, 0, CANOPY_PIXELS, CANOPY_PIXELS);
      for (let n = 0; n < count * count; n++) {
        const picture = pick(crowns, random());
        const place = (cell: number) => Math.floor(((cell + random() * 0.8) / count) * CANOPY_PIXELS);
        const [x, y] = [place(n % count), place(Math.floor(n / count))];
        const wrapped = (at: number) => (at + picture.width > CANOPY_PIXELS ? [at, at - CANOPY_PIXELS] : [at]);
        for (const left of wrapped(x)) for (const top of wrapped(y)) ctx.drawImage(picture, left, top);
      }
    });
  return { floor, crowns: byScale((pixels) => grown(RADIUS * pixels)), canopy: byScale(canopy) };
}

export function woodland(land: Land, terracesOf: (hill: Area) => Terrace[]) {
  const { zone } = land;
  const kinds = { wood: nursery(zone.trees, zone.floor), jungle: nursery(JUNGLE, "#244a2b") };
  const kindOf = ({ patch }: Area) => kinds[patch.trees ?? "wood"];

  function carpet(pen: Pen, wood: Area, path: Path2D, level: number): void {
    if (pen.scale >= SINGLE_TREES) {
      fill(pen, path, mix(kindOf(wood).floor, zone.levels[1] ?? zone.floor, Math.min(0.6, level * 0.1)));
      return;
    }
    tileWith(pen, kindOf(wood).canopy(pen));
    pen.ctx.fill(path);
    if (level) fill(pen, path, `rgb(235 235 170 / ${level * 0.045})`);
  }

  const woodAround = each((hill) =>
    hill.patch.trees
      ? hill
      : land.woods.find((wood) => holds(wood.box, hill.centre) && wood.depth(hill.centre) > 0 && wood.patch.major),
  );
  const undergrowth: Undergrowth = (pen, hill, top, level) => {
    const wood = woodAround(hill);
    if (wood) carpet(pen, wood, top, level + 1);
    return wood !== undefined;
  };

  /** Forests lie under the hills that stand in them, and small woods lie on the hills. */
  const floors =
    (major: boolean): Layer =>
    (pen) => {
      for (const wood of near(land.woods, pen.box)) {
        if (wood.patch.major !== major || wood.patch.contours.length > 0) continue;
        cast(pen, wood.path(), Math.max(14, 0.9 / pen.scale), "#141c0c48");
        carpet(pen, wood, wood.path(), 0);
      }
    };

  const rims: Layer = (pen) => {
    if (pen.scale < 0.03) return;
    for (const wood of near(land.woods, pen.box)) {
      stroke(pen, wood.path(), { colour: mix(kindOf(wood).floor, "#0c1408", 0.55), width: 9, least: 1 });
    }
  };

  const planted = each((wood) => {
    const random = seeded(`wood ${wood.patch.number}`);
    const clearance = land.clearance(wood.box);
    const [towns, hills] = [near(land.towns, wood.box), wood.patch.major ? near(land.hills, wood.box) : []];
    const onSlope = (spot: Point) => (terrace: Terrace) => {
      const depth = terrace.depth(spot);
      return depth > -RADIUS * 0.2 && depth < terrace.slope;
    };
    const free = (spot: Point) =>
      clearance(spot) > RADIUS * 0.75 &&
      !towns.some((town) => holds(town.box, spot) && town.depth(spot) > -RADIUS * 0.8) &&
      !hills.some((hill) => holds(hill.box, spot) && terracesOf(hill).some(onSlope(spot)));

    /** A row of trees inside a ring, so that an edge is well marked. */
    const lining = (ring: Point[], back: number): Point[] =>
      along([...ring, ...ring.slice(0, 1)], SPACING * 0.92).map((at) =>
        ahead(at, at.facing + 90, back + RADIUS * random() * 0.3),
      );
    const terraces = terracesOf(wood);
    const spots = terraces.length
      ? terraces.flatMap(({ ring, slope }) => lining(ring, slope + RADIUS * 0.3))
      : lining(wood.ring(), RADIUS * 0.95);
    const { left, top, right, bottom } = wood.box;
    for (let y = top, row = 0; y < bottom; y += SPACING * 0.87, row++) {
      for (let x = left + ((row % 2) * SPACING) / 2; x < right; x += SPACING) {
        const spot = { x: x + (random() - 0.5) * SPACING * 0.6, y: y + (random() - 0.5) * SPACING * 0.6 };
        if (random() > 0.04 && wood.depth(spot) > RADIUS * 1.65) spots.push(spot);
      }
    }
    return spots
      .filter(free)
      .map((spot) => ({ ...spot, chance: random() }))
      .sort((a, b) => a.y - b.y);
  });

  const trees: Layer = (pen) => {
    if (pen.scale < SINGLE_TREES) return;
    for (const wood of near(land.woods, pen.box)) stamp(pen, planted(wood), kindOf(wood).crowns(pen));
  };

  const gardenTrees = byScale((pixels) => zone.trees.map((tree) => crown(tree, RADIUS * 0.72 * pixels, "garden")));
  const inGardens: Stamp = (pen, spots) => stamp(pen, spots, gardenTrees(pen));

  return { undergrowth, forests: floors(true), copses: floors(false), rims, trees, inGardens };
}
