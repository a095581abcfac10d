/** Towns: a paved base whose rim is the rule's boundary, with streets, gardens and roofs. */
import { type Box, centreOf, holds, type Point, seeded } from "../../map/geometry";
import { fill, type Layer, stroke } from "../../map/paint/pen";
import { ahead, oblong, turned } from "../plane";
import { type Area, each, type Land, near } from "./land";
import { Batch, byScale, cast, mix, pick, SHADOW, sketch, tileWith, trace } from "./textures";
import type { Stamp } from "./woods";

/** A house's plot, and a street, in metres. Houses are far larger than life, as models are. */
const PLOT = 72;
const STREET = 24;
/** Below this scale a town is filled with a pattern instead of being built. */
const SINGLE_HOUSES = 0.058;
const CONCRETE = ["#c9c6bd", "#9a9c9c", "#dcd6c6"];

class Buildings {
  readonly gardens = new Batch();
  readonly shadows = new Path2D();
  readonly walls = new Path2D();
  readonly roofs = new Batch();
  readonly details = new Batch();

  private raise(at: Point, long: number, wide: number, angle: number, height: number): Point[] {
    const walls = oblong(at, long, wide, angle);
    trace(this.walls, walls);
    for (const share of [0.5, 1]) {
      const shift = ({ x, y }: Point) => ({ x: x + SHADOW.x * height * share, y: y + SHADOW.y * height * share });
      trace(this.shadows, walls.map(shift));
    }
    return walls;
  }

  /** With its ridge along its length, and its ends cut back by `hip`. */
  pitched(at: Point, long: number, wide: number, angle: number, colour: string, hip = 0, height = 13): void {
    const [a = at, b = at, c = at, d = at] = this.raise(at, long, wide, angle, height);
    const [west, east] = [turned(at, angle, hip - long / 2, 0), turned(at, angle, long / 2 - hip, 0)];
    const slopes = [
      [a, b, east, west],
      [b, c, east],
      [c, d, west, east],
      [d, a, west],
    ];
    slopes.forEach((slope, quarter) => {
      if (!hip && quarter % 2) return;
      const way = ahead({ x: 0, y: 0 }, angle + quarter * 90, 1);
      const lit = Math.round(-(way.x * SHADOW.x + way.y * SHADOW.y) * 2) / 2;
      this.roofs.add(lit < 0 ? mix(colour, "#20161a", -lit * 0.36) : mix(colour, "#fff1d6", lit * 0.28), slope);
    });
  }

  flat(at: Point, long: number, wide: number, angle: number, colour: string, height: number): void {
    this.roofs.add(colour, this.raise(at, long, wide, angle, height));
    this.details.add(mix(colour, "#4a3c2c", 0.16), oblong(at, long - 10, wide - 10, angle));
    this.details.add("#f6f2e6", oblong(turned(at, angle, long * 0.16, -wide * 0.1), 11, 9, angle));
  }
}

/** Cuts streets through a town, each from one street to another, until only blocks are left. */
function blocks(box: Box, random: () => number): Box[] {
  const [wide, deep] = [box.right - box.left, box.bottom - box.top];
  if (Math.max(wide, deep) < PLOT * 3.7 && Math.min(wide, deep) < PLOT * 2.9) return [box];
  const share = 0.4 + random() * 0.2;
  const [x, y] = [box.left + wide * share, box.top + deep * share];
  const halves =
    wide > deep
      ? [
          { ...box, right: x },
          { ...box, left: x },
        ]
      : [
          { ...box, bottom: y },
          { ...box, top: y },
        ];
  return halves.flatMap((half) => blocks(half, random));
}

export function townscape(land: Land, stamp: Stamp) {
  const { zone } = land;

  const built = each((town: Area) => {
    const { patch, centre } = town;
    const random = seeded(`town ${patch.number}`);
    const clearance = land.clearance(town.box);
    const later = near(land.towns.slice(land.towns.indexOf(town) + 1), town.box);
    const free = (spot: Point, room: number) =>
      town.depth(spot) > room + 4 &&
      clearance(spot) > room - 4 &&
      !later.some((other) => holds(other.box, spot) && other.depth(spot) > -room);
    const buildings = new Buildings();
    const streets = new Path2D();
    const trees: (Point & { chance: number })[] = [];
    const place = (x: number, y: number) => turned(centre, patch.angle, x, y);
    let landmark = true;

    function house(at: Point, wide: number, deep: number, downtown: boolean): void {
      // One that a road runs through steps aside if it can.
      const spot = [at, ...oblong(at, wide * 0.36, deep * 0.36, patch.angle)].find((point) => free(point, 25));
      if (!spot) return;
      const [chance, colour] = [random(), pick(zone.roofs, random())];
      if (!downtown && chance < 0.6 && free(at, 36))
        buildings.gardens.add(zone.garden, oblong(at, wide, deep, patch.angle));
      if (chance < 0.15 && free(at, 36)) {
        trees.push({ ...at, chance: random() });
        return;
      }
      const across = random() < 0.5;
      const angle = patch.angle + (across ? 90 : 0) + (random() - 0.5) * 9;
      const long = (across ? deep : wide) * (0.74 + random() * 0.2);
      const short = Math.min(long * 0.78, (across ? wide : deep) * (0.52 + random() * 0.14));
      if (zone.flatRoofs) buildings.flat(spot, long * 0.92, short * 1.15, angle, colour, 15);
      else buildings.pitched(spot, long, short, angle, colour, random() < 0.4 ? short * 0.4 : 0, 16);
    }

    const [wide, deep] = [patch.width / 2, patch.depth / 2];
    const all = blocks({ left: -wide, top: -deep, right: wide, bottom: deep }, random);
    const out = (block: Box) => Math.hypot(centreOf(block).x / wide, centreOf(block).y / deep);
    for (const block of all.sort((a, b) => out(a) - out(b))) {
      const { x, y } = centreOf(block);
      const middle = place(x, y);
      trace(streets, oblong(middle, block.right - block.left, block.bottom - block.top, patch.angle));
      const [across, down] = [block.right - block.left - STREET, block.bottom - block.top - STREET];
      const [long, short] = [Math.max(across, down), Math.min(across, down)];
      const angle = patch.angle + (across < down ? 90 : 0);
      const whole = short > 90 && free(middle, long * 0.48);
      const downtown = patch.major && out(block) < 0.55;
      if (whole && landmark) {
        landmark = false;
        buildings.gardens.add(zone.garden, oblong(middle, across, down, patch.angle));
        const roof = zone.flatRoofs ? "#5fa39c" : "#6b7885";
        buildings.pitched(middle, long * 0.8, 42, angle, roof, 0, 22);
        buildings.pitched(
          turned(middle, angle, long * 0.14, 0),
          short * 0.75,
          34,
          angle + 90,
          mix(roof, "#ffffff", 0.06),
          14,
          22,
        );
        buildings.pitched(turned(middle, angle, -long * 0.34, 0), 38, 38, angle, "#7fae9c", 19, 34);
      } else if (whole && random() < (downtown ? 0.6 : 0.06)) {
        const colour = pick(zone.flatRoofs ? zone.roofs : CONCRETE, random());
        if (random() < 0.3) buildings.flat(middle, long * 0.85, short * 0.75, angle, colour, 28);
        else
          for (const row of [-0.25, 0.25])
            buildings.flat(turned(middle, angle, 0, row * short), long * 0.88, short * 0.34, angle, colour, 22);
      } else {
        const [columns, rows] = [Math.max(1, Math.round(across / PLOT)), Math.max(1, Math.round(down / PLOT))];
        for (let n = 0; n < columns * rows; n++) {
          const [column, row] = [((n % columns) + 0.5) / columns - 0.5, (Math.floor(n / columns) + 0.5) / rows - 0.5];
          house(place(x + column * across, y + row * down), across / columns, down / rows, downtown);
        }
      }
    }
    return { buildings, streets, trees };
  });

  const rooftops = byScale((pixels) => {
    const [pitch, random] = [Math.max(3, Math.round(PLOT * pixels * 1.3)), seeded("roofs")];
    return sketch(pitch * 16, (ctx) => {
      ctx.fillStyle = zone.paving;
      ctx.fillRect(0, 0, pitch * 16, pitch * 16);
      for (let n = 0; n < 256; n++) {
        const [x, y] = [((n % 16) + random() * 0.3) * pitch, ((n >> 4) + random() * 0.3) * pitch];
        const [wide, deep] = random() < 0.5 ? [pitch * 0.85, pitch * 0.6] : [pitch * 0.6, pitch * 0.85];
        ctx.fillStyle = "#1e181470";
        ctx.fillRect(x + 0.7, y + 0.8, wide, deep);
        ctx.fillStyle = mix(pick([...zone.roofs, zone.garden, "#dcd6c6"], random()), zone.paving, 0.2);
        ctx.fillRect(x, y, wide, deep);
      }
    });
  });

  const bases: Layer = (pen) => {
    const { ctx, scale } = pen;
    for (const town of near(land.towns, pen.box)) {
      const path = town.path();
      if (scale < SINGLE_HOUSES) {
        tileWith(pen, rooftops(pen));
        ctx.fill(path);
        stroke(pen, path, { colour: "#40362ac0", width: 1 / ctx.getTransform().a });
        continue;
      }
      cast(pen, path, 14, "#1c181048");
      fill(pen, path, zone.paving);
      ctx.save();
      ctx.clip(path);
      stroke(pen, built(town).streets, { colour: zone.street, width: STREET - 6 });
      ctx.restore();
      built(town).buildings.gardens.fill(pen);
      stroke(pen, path, { colour: "#4c4234", width: 8, least: 1 });
    }
  };

  const houses: Layer = (pen) => {
    if (pen.scale < SINGLE_HOUSES) return;
    for (const town of near(land.towns, pen.box)) {
      const { shadows, walls, roofs, details } = built(town).buildings;
      fill(pen, shadows, "#1e181466");
      roofs.fill(pen);
      stamp(pen, built(town).trees);
      if (pen.scale < 0.12) continue;
      details.fill(pen);
      stroke(pen, walls, { colour: "#2c201866", width: 1 / pen.ctx.getTransform().a });
    }
  };

  return { bases, houses };
}
