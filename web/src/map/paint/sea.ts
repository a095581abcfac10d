/** The sea and lakes: whatever a sheet's coast leaves out or, if it has no coast, its sea hexes. */
import { between, boxAround, coords, distance, grow, holds, meets, type Point, pairs, polygons } from "../geometry";
import { type Grid, outline } from "../grid";
import { raggedOutline, rectangle } from "./ground";
import { fill, type Layer, type Pen, Pieces, stroke } from "./pen";
import { PAPER, SEA, WATER } from "./styles";

const SHALLOWS = [96, 70, 48, 30, 16, 7];
const EASE = 14;

/** A line with its corners taken off. */
function smooth(line: readonly Point[]): string {
  const near = (from: Point, to: Point) => coords(between(from, to, Math.min(0.5, EASE / distance(from, to))));
  return line
    .map((point, index) => {
      const [before, after] = [line[index - 1], line[index + 1]];
      if (!before || !after) return `${before ? "L" : "M"}${coords(point)}`;
      return `L${near(point, before)}Q${coords(point)} ${near(point, after)}`;
    })
    .join("");
}

/** A ring without the parts that only follow the edge of the sheet. */
function shores(grid: Grid, ring: readonly Point[]): Point[][] {
  const within = grow(grid.picture, -2);
  const lines: Point[][] = [];
  for (const [from, to] of pairs(ring)) {
    if (!holds(within, between(from, to))) continue;
    const last = lines.at(-1);
    if (last?.at(-1) === from) last.push(to);
    else lines.push([from, to]);
  }
  return lines;
}

export interface Waters {
  layer: Layer;
  shore: Pieces;
  /** Confines the pen to dry land. */
  keepAshore(pen: Pen): void;
}

export function waters(grid: Grid): Waters {
  const coast = grid.sheet.land?.flat().map((ring) => ring.map(([x = 0, y = 0]) => grid.point(x, y)));
  const open = grid.hexes.filter(({ cell }) => cell.terrain === SEA);
  if (!coast && open.length === 0) return { layer() {}, shore: new Pieces(), keepAshore() {} };
  const rings = coast ?? raggedOutline(open);
  const inside = new Path2D(rings.map(smooth).join(""));
  const outside = rectangle(grow(boxAround(grid.hexes), 500));
  outside.addPath(inside);
  const [land, water] = coast ? [inside, outside] : [outside, inside];
  const sheet = rectangle(grid.picture);
  const rim = new Path2D(polygons(outline(grid.hexes)));
  rim.addPath(sheet);
  const shore = new Pieces();
  for (const line of rings.flatMap((ring) => shores(grid, ring))) shore.add(() => smooth(line), line, 50);
  const wet = [...open, ...rings.flat()].map((point) => boxAround([point], 130));
  const isDry = (pen: Pen) => !wet.some((box) => meets(box, pen.box));
  return {
    shore,
    keepAshore(pen) {
      if (!isDry(pen)) pen.ctx.clip(land, "evenodd");
    },
    layer(pen) {
      if (isDry(pen)) return;
      pen.ctx.clip(sheet);
      pen.ctx.clip(water, "evenodd");
      fill(pen, rectangle(pen.box), grid.sheet.colours[SEA] ?? WATER);
      const line = shore.within(pen.box);
      if (line) {
        for (const width of SHALLOWS) stroke(pen, line, { colour: "rgb(226 244 248 / 0.12)", width });
        stroke(pen, line, { colour: "#35759f", width: 3.2, least: 1.6 });
      }
      pen.ctx.globalAlpha = 0.55;
      fill(pen, rim, PAPER, "evenodd");
    },
  };
}
