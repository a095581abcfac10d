/** The sea and lakes: whatever a sheet's coast leaves out or, if it has no coast, its sea hexes. */
import { between, boxAround, grow, meets, type Point, polygons, rounded } from "../geometry";
import { type Grid, outline } from "../grid";
import { raggedOutline, rectangle } from "./ground";
import { fill, type Layer, type Pen, Pieces, stroke } from "./pen";
import { SEA } from "./styles";

const SHALLOWS = [74, 52, 34, 20, 9];

function smooth(ring: readonly Point[]): string {
  const [first, second] = ring;
  if (!first || !second) return "";
  const start = between(first, second);
  return `${rounded([start, ...ring.slice(1, -1), first, start], 0.4)}Z`;
}

export interface Waters {
  layer: Layer;
  /** Confines the pen to dry land. */
  keepAshore(pen: Pen): void;
}

export function waters(grid: Grid): Waters {
  const coast = grid.sheet.land?.flat().map((ring) => ring.map(([x = 0, y = 0]) => grid.point(x, y)));
  const open = grid.hexes.filter(({ cell }) => cell.terrain === SEA);
  if (!coast && open.length === 0) return { layer() {}, keepAshore() {} };
  const rings = coast ?? raggedOutline(open);
  const inside = new Path2D(rings.map(smooth).join(""));
  const outside = rectangle(grow(boxAround(grid.hexes), 500));
  outside.addPath(inside);
  const [land, water] = coast ? [inside, outside] : [outside, inside];
  const whole = new Path2D(polygons(outline(grid.hexes)));
  const shore = new Pieces();
  for (const ring of rings) shore.add(smooth(ring), ring, 40);
  const wet = [...open, ...rings.flat()].map((point) => boxAround([point], 130));
  const isDry = (pen: Pen) => !wet.some((box) => meets(box, pen.box));
  return {
    keepAshore(pen) {
      if (!isDry(pen)) pen.ctx.clip(land, "evenodd");
    },
    layer(pen) {
      if (isDry(pen)) return;
      pen.ctx.clip(whole, "evenodd");
      pen.ctx.clip(water, "evenodd");
      fill(pen, rectangle(pen.box), grid.sheet.colours[SEA] ?? "#8db8d0");
      const line = shore.within(pen.box);
      if (!line) return;
      for (const width of SHALLOWS) stroke(pen, line, { colour: "rgb(226 244 248 / 0.15)", width });
      stroke(pen, line, { colour: "#35759f", width: 3.2, least: 1.6 });
    },
  };
}
