/** A display: a sea chart with the lanes between its boxes. The boxes themselves change in play, and are drawn over it. */
import type { Display } from "../../api/types";
import {
  type Box,
  bearing,
  between,
  boxAround,
  clamp,
  grow,
  HEX,
  meets,
  type Point,
  polygons,
  polyline,
  rounded,
  step,
} from "../geometry";
import { frameOf } from "../grid";
import { rectangle } from "./ground";
import { labelLayer } from "./names";
import { drawLayers, fill, type Layer, type Lettering, type Pen, Pieces, type Stroke, stroke, write } from "./pen";
import { INK, LABELS, PAPER, REGION, SANS } from "./styles";

const [WATER, LAND, NAVY] = ["#b4d0de", "#e6dab2", "#1b3f63"];
const MESH = 2.75 * HEX;
/** A lane keeps this far from a box's corners. */
const CORNER = 34;
const LANES: Record<Display["lanes"][number]["kind"], { meaning: string; strokes: Stroke[] }> = {
  sea: {
    meaning: "Ships sail between these",
    strokes: [
      { colour: "rgb(255 252 240 / 0.85)", width: 13 },
      { colour: NAVY, width: 6.5, least: 1.4 },
    ],
  },
  shore: {
    meaning: "An island and its inshore box",
    strokes: [
      { colour: "#6b5a34", width: 34 },
      { colour: "#f1dc9a", width: 28 },
    ],
  },
};

/** Where a lane starts within one box on its way to another: facing it squarely, if they overlap. */
function facing(from: Box, to: Box): Point {
  const { left, top, right, bottom } = grow(from, -CORNER);
  const middle = (low: number, high: number, least: number, most: number) =>
    clamp((Math.max(low, least) + Math.min(high, most)) / 2, low, high);
  const other = to.right > to.left ? grow(to, -CORNER) : to;
  return { x: middle(left, right, other.left, other.right), y: middle(top, bottom, other.top, other.bottom) };
}

/** Where the line from a point in a box leaves it. */
function leaving(box: Box, from: Point, to: Point): Point {
  const share = (start: number, end: number, low: number, high: number) =>
    start === end ? 1 : ((end > start ? high : low) - start) / (end - start);
  return between(
    from,
    to,
    Math.min(share(from.x, to.x, box.left, box.right), share(from.y, to.y, box.top, box.bottom)),
  );
}

function course(a: Box, b: Box | undefined, via: readonly Point[]): Point[] {
  const spot = (point: Point | undefined) => point && boxAround([point]);
  const start = facing(a, spot(via[0]) ?? b ?? a);
  const end = b && facing(b, spot(via.at(-1)) ?? a);
  const first = leaving(grow(a, -4), start, via[0] ?? end ?? start);
  return [first, ...via, ...(b && end ? [leaving(grow(b, -4), end, via.at(-1) ?? start)] : [])];
}

function laneLayer(display: Display, point: (x: number, y: number) => Point): Layer {
  const frames = new Map(display.berths.map(({ box, frame }) => [box, frameOf(frame, point(0, 0))]));
  const lanes = { sea: new Pieces(), shore: new Pieces() };
  const ends = new Pieces();
  for (const { a, b, kind, via = [] } of display.lanes) {
    const from = frames.get(a);
    if (!from) continue;
    const bends = via.map(([x = 0, y = 0]) => point(x, y));
    const line = course(from, b === null ? undefined : frames.get(b), bends);
    const [before, tip] = line.slice(-2);
    if (b === null && before && tip) {
      const heading = bearing(before, tip);
      line[line.length - 1] = step(tip, heading, -20);
      ends.add(() => polygons([[tip, step(tip, heading + 2.6, 38), step(tip, heading - 2.6, 38)]]), [tip], 50);
    }
    lanes[kind].add(() => rounded(line, 0.12), line);
  }
  return (pen) => {
    const heads = ends.within(pen.box);
    if (heads) stroke(pen, heads, { colour: "rgb(255 252 240 / 0.85)", width: 7 });
    for (const kind of ["shore", "sea"] as const) {
      const path = lanes[kind].within(pen.box);
      if (path) for (const style of LANES[kind].strokes) stroke(pen, path, { ...style, dash: [] });
    }
    if (heads) fill(pen, heads, NAVY);
  };
}

function graticule(pen: Pen, { left, top, right, bottom }: Box): void {
  const lines = new Path2D();
  for (let x = left + MESH; x < right; x += MESH) lines.addPath(new Path2D(`M${x} ${top}V${bottom}`));
  for (let y = top + MESH; y < bottom; y += MESH) lines.addPath(new Path2D(`M${left} ${y}H${right}`));
  stroke(pen, lines, { colour: "rgb(40 80 110 / 0.14)", width: 1.5, least: 0.6 });
}

function cartouche(pen: Pen, { title, subtitle }: Display, { x, y }: Point): void {
  const box = { left: x, top: y, right: x + 1080, bottom: y + 380 };
  if (!meets(grow(box, 20), pen.box)) return;
  fill(pen, rectangle(box), PAPER);
  stroke(pen, rectangle(box), { colour: INK, width: 5 });
  stroke(pen, rectangle(grow(box, -11)), { colour: INK, width: 1.6 });
  write(pen, title, { x: x + 540, y: y + 84 }, { ...(LABELS.title ?? REGION), size: 84 });
  write(pen, subtitle, { x: x + 540, y: y + 164 }, { ...(LABELS.subtitle ?? REGION), size: 40 });
  const small: Lettering = { font: `600 # ${SANS}`, size: 32, colour: INK };
  Object.values(LANES).forEach(({ meaning, strokes }, index) => {
    const at = { x: x + 270, y: y + 250 + index * 62 };
    const sample = new Path2D(polyline([at, step(at, 0, 90)]));
    for (const style of strokes) stroke(pen, sample, { ...style, dash: [] });
    write(pen, meaning, step(at, 0, 120), small, "left");
  });
}

export function displayLayer(display: Display, frame: Box): Layer {
  const point = (x: number, y: number) => ({ x: frame.left + x * HEX, y: frame.top + y * HEX });
  const coast = new Pieces();
  for (const ring of display.land.flat()) {
    const line = ring.map(([x = 0, y = 0]) => point(x, y));
    coast.add(() => polygons([line]), line);
  }
  const layers: Layer[] = [
    (pen) => {
      pen.ctx.clip(rectangle(frame));
      fill(pen, rectangle(frame), WATER);
      const land = coast.within(pen.box);
      if (land) {
        for (const width of [44, 18]) stroke(pen, land, { colour: "rgb(236 248 250 / 0.3)", width });
        fill(pen, land, LAND);
        stroke(pen, land, { colour: "#5d87a1", width: 2, least: 0.7 });
      }
      graticule(pen, frame);
    },
    labelLayer(display.labels, point),
    (pen) => {
      stroke(pen, rectangle(grow(frame, -3)), { colour: PAPER, width: 12 });
      for (const out of [3, -9]) stroke(pen, rectangle(grow(frame, out)), { colour: INK, width: 2.4, least: 0.6 });
    },
    laneLayer(display, point),
    (pen) => display.key && cartouche(pen, display, point(display.key[0] ?? 0, display.key[1] ?? 0)),
  ];
  return (pen) => drawLayers(pen, meets(grow(frame, 60), pen.box) ? layers : []);
}
