/** What covers whole hexes: terrain colours, special areas, the grid and the veil outside play. */
import {
  type Box,
  bearing,
  between,
  chains,
  clamp,
  coords,
  groupBy,
  type Point,
  pairs,
  polygons,
  polyline,
  seeded,
  step,
} from "../geometry";
import { endsOf, type Grid, type Hex, outline } from "../grid";
import { fill, type Layer, type Pen, Pieces, type Stroke, stroke } from "./pen";
import { AREAS, GROUND, INK, PAPER, SEA, TERRAIN } from "./styles";

/** A hexside as an uneven line, the same whichever way it is walked, so that neighbouring terrains fit. */
function ragged(a: Point, b: Point): Point[] {
  if (a.x + a.y * 3 > b.x + b.y * 3) return ragged(b, a).reverse();
  const random = seeded(coords(between(a, b)));
  const square = bearing(a, b) + Math.PI / 2;
  let line = [a, b];
  for (const sway of [9, 6.5, 4, 2.2]) {
    line = [a, ...pairs(line).flatMap(([from, to]) => [step(between(from, to), square, (random() - 0.5) * sway), to])];
  }
  return line;
}

export const rectangle = ({ left, top, right, bottom }: Box): Path2D =>
  new Path2D(`M${left} ${top}H${right}V${bottom}H${left}Z`);

export const raggedOutline = (hexes: readonly Hex[]): Point[][] =>
  outline(hexes).map((ring) => [...ring.slice(0, 1), ...pairs(ring).flatMap(([a, b]) => ragged(a, b).slice(1))]);

/** The terrain whose colour a hex takes. What land a sea hex has belongs with the shore beside it. */
function groundOf(hex: Hex): string {
  const ashore = [hex, ...hex.around].find((each) => each && each.cell.terrain !== SEA);
  return ashore?.cell.terrain ?? "";
}

export function terrainLayer(grid: Grid): Layer {
  const whole = new Path2D(polygons(outline(grid.hexes)));
  const look = (terrain: string) => ({ colour: grid.sheet.colours[terrain] ?? GROUND, wash: TERRAIN[terrain]?.wash });
  const looks = groupBy(grid.hexes, (hex) => JSON.stringify(look(groundOf(hex))));
  const regions = [...looks.values()].map((hexes) => {
    const pieces = new Pieces();
    for (const ring of raggedOutline(hexes)) pieces.add(() => polygons([ring]), ring);
    return { ...look(groundOf(hexes[0] as Hex)), pieces };
  });
  return (pen) => {
    fill(pen, whole, GROUND, "evenodd");
    pen.ctx.clip(whole, "evenodd");
    for (const { colour, wash, pieces } of regions) {
      const path = pieces.within(pen.box);
      if (!path) continue;
      fill(pen, path, colour, "evenodd");
      if (wash) fill(pen, path, wash, "evenodd");
    }
  };
}

export function hatch(pen: Pen, style: Stroke, gap: number): void {
  const { left, top, right, bottom } = pen.box;
  const lines = new Path2D();
  for (let sum = Math.floor((left + top) / gap) * gap; sum < right + bottom + gap; sum += gap) {
    lines.moveTo(sum - top + gap, top - gap);
    lines.lineTo(sum - bottom - gap, bottom + gap);
  }
  stroke(pen, lines, style);
}

function drain(pen: Pen, area: Path2D, amount: number): void {
  pen.ctx.globalCompositeOperation = "saturation";
  fill(pen, area, `rgb(128 128 128 / ${amount})`, "evenodd");
  pen.ctx.globalCompositeOperation = "source-over";
}

export function areaLayers(grid: Grid): Layer[] {
  return Object.entries(AREAS).map(([name, style]) => {
    const pieces = new Pieces();
    const hexes = grid.hexes.filter(({ cell }) => cell.terrain === name || cell.features.includes(name));
    for (const ring of outline(hexes)) pieces.add(() => polygons([ring]), ring);
    return (pen) => {
      const area = pieces.within(pen.box);
      if (!area) return;
      if (style.grey) drain(pen, area, 0.85);
      if (style.wash) fill(pen, area, style.wash, "evenodd");
      if (style.hem) {
        pen.ctx.clip(area, "evenodd");
        stroke(pen, area, style.hem);
      }
      if (style.edge) stroke(pen, area, style.edge);
      if (!style.hatch) return;
      pen.ctx.clip(area, "evenodd");
      hatch(pen, style.hatch, pen.scale < 0.3 ? 25 : 16);
    };
  });
}

const isBusy = (hex: Hex | undefined) => hex !== undefined && TERRAIN[hex.cell.terrain]?.busy === true;

export function gridLayer(grid: Grid): Layer {
  const [plain, busy] = [new Pieces(), new Pieces()];
  for (const hex of grid.hexes) {
    const own = hex.around.flatMap((other, side) => (side < 3 || !other ? [side] : []));
    for (const [pieces, sides] of groupBy(own, (side) => (isBusy(hex) || isBusy(hex.around[side]) ? busy : plain))) {
      pieces.add(() => sides.map((side) => polyline(endsOf(hex, side))).join(""), hex.corners, 4);
    }
  }
  return ({ ctx, box, scale }) => {
    ctx.lineWidth = clamp(scale, 0.8, 1.3) / scale;
    ctx.globalAlpha = clamp(0.35 + scale, 0.5, 1);
    for (const [pieces, ink] of [
      [plain, "rgb(74 60 36 / 0.42)"],
      [busy, "rgb(52 34 18 / 0.62)"],
    ] as const) {
      const lines = pieces.within(box);
      ctx.strokeStyle = ink;
      if (lines) ctx.stroke(lines);
    }
  };
}

export function veilLayer(grid: Grid): Layer {
  const outside = grid.hexes.filter((hex) => hex.cell.in_play === false);
  const veil = new Pieces();
  for (const ring of outline(outside)) veil.add(() => polygons([ring]), ring);
  const limit = new Pieces();
  const sides = outside.flatMap((hex) =>
    hex.around.flatMap((other, side) => (other && other.cell.in_play !== false ? [endsOf(hex, side)] : [])),
  );
  for (const line of chains(sides)) limit.add(() => polyline(line), line);
  return (pen) => {
    const area = veil.within(pen.box);
    if (area) fill(pen, area, "rgb(226 220 204 / 0.62)", "evenodd");
    const line = limit.within(pen.box);
    if (!line) return;
    stroke(pen, line, { colour: INK, width: 6, least: 2.6 });
    stroke(pen, line, { colour: PAPER, width: 3, least: 1.2, dash: [14.4, 14.4] });
  };
}
