/** Lettering: regions and rivers, the names of places, and hex numbers. */
import type { Label } from "../../api/types";
import { type Box, boxAround, COUNTER, clamp, grow, HEX, holds, meets, type Point, step } from "../geometry";
import type { Grid, Hex } from "../grid";
import { type Layer, type Lettering, type Pen, setFont, write } from "./pen";
import { LABELS, PLACES, REGION, SANS, TERRAIN, TOWN } from "./styles";

const OUT_OF_PLAY = 0.45;
/** From afar, a name stops growing before it hides the front. */
const LARGEST = 64;
const LAST_RESORT = 1000;

/** A long name is spaced less widely than a short one. */
function letteringOf({ kind, text }: Label): Lettering {
  const style = LABELS[kind] ?? REGION;
  return { ...style, spacing: Math.min(style.spacing ?? 0, text.length > 9 ? 0.24 : 1) };
}

export const strengthOf = (hex: Hex) => (hex.cell.in_play === false ? OUT_OF_PLAY : 1);

export interface Name {
  raised: boolean;
  hex: Hex;
  text: string;
  at: Point;
  box: Box;
  style: Lettering;
}

export function labelLayer(labels: readonly Label[], point: (x: number, y: number) => Point): Layer {
  return (pen) => {
    for (const label of labels) {
      const style = letteringOf(label);
      const at = point(label.x, label.y);
      const reach = label.text.length * style.size * (0.5 + (style.spacing ?? 0));
      if (!meets(boxAround([at], reach), pen.box)) continue;
      pen.ctx.save();
      pen.ctx.translate(at.x, at.y);
      pen.ctx.rotate((label.angle * Math.PI) / 180);
      write(pen, label.text, { x: 0, y: 0 }, style);
      pen.ctx.restore();
    }
  };
}

const boxAt = ({ x, y }: Point, width: number, height: number): Box => ({
  left: x - width / 2,
  top: y - height / 2,
  right: x + width / 2,
  bottom: y + height / 2,
});

/** Roughly where each letter of the haloed labels lies. */
function letterBoxes(grid: Grid): Box[] {
  return grid.sheet.labels.flatMap((label) => {
    const { text, x, y, angle } = label;
    const { size, spacing = 0, halo } = letteringOf(label);
    const along = (index: number) => (index - (text.length - 1) / 2) * size * (0.5 + spacing);
    const centre = grid.point(x, y);
    return [...(halo ? text : "")].map((_, index) =>
      boxAround([step(centre, (angle * Math.PI) / 180, along(index))], size * 0.4),
    );
  });
}

/** Where a name may stand, best first. None is under a counter in its own hex; the first lie in the gaps between rows of counters. */
function stands(hex: Hex, width: number, size: number, gap: number): { at: Point; cost: number }[] {
  const clear = COUNTER / 2 + gap + size * 0.36;
  const aside = COUNTER / 2 + 4 + width / 2;
  const rows = [0, -0.25, 0.25, -0.45, 0.45].flatMap((shift) =>
    [1, -1].map((down) => ({
      at: { x: hex.x + shift * width, y: hex.y + down * clear - (down < 0 ? size * 0.06 : 0) },
      cost: Math.abs(shift) * 7 + (down * (hex.spot.y - hex.y + 4) < 0 ? 1.2 : 0),
    })),
  );
  return [...rows, ...[1, -1].map((hand) => ({ at: { x: hex.x + hand * aside, y: hex.spot.y }, cost: 14 }))];
}

/** Names keep a readable size on screen, so they are laid out afresh for each scale, cities first. */
function layOut(grid: Grid, trace: readonly Point[], ctx: CanvasRenderingContext2D, scale: number): Name[] {
  const names: Name[] = [];
  // Where counters stand in columns, a name between two of them is read as the upper one's.
  const flat = grid.sheet.orientation === "flat";
  const places = grid.sheet.places
    .flatMap((place) =>
      grid.all([place.hex]).map((hex) => ({ hex, text: place.name, look: PLACES[place.kind] ?? TOWN })),
    )
    .sort((a, b) => b.look.spread - a.look.spread);
  for (const { hex, text, look } of places) {
    if (scale < look.from) continue;
    const style = { ...look.name, size: clamp(look.least / scale, look.name.size, LARGEST) };
    setFont(ctx, style);
    const { width } = ctx.measureText(style.capitals ? text.toUpperCase() : text);
    const reach = boxAround([hex], width + HEX);
    const lines = trace.filter((point) => holds(reach, point));
    const others = places.filter((other) => other.hex !== hex && holds(reach, other.hex));
    const raised = look.raised === true;
    const options = stands(hex, width, style.size, flat ? 8 : 2.5).map(({ at, cost }) => {
      const box = boxAt(at, width + 4, style.size * 0.85);
      const crowding =
        // Below its hex, a raised name can touch only the tops of other counters, and never their ratings.
        (raised && at.y <= hex.y + COUNTER / 2 ? LAST_RESORT : 0) +
        (flat && at.y < hex.y - COUNTER / 2 ? 5 : 0) +
        lines.filter((point) => holds(grow(box, 5), point)).length * 0.6 +
        others.filter((other) => meets(box, boxAround([other.hex], COUNTER / 2))).length * 3 +
        others.filter((other) => meets(box, boxAround([other.hex.spot], other.look.spread || 13))).length * 30 +
        (grid.at({ x: at.x + 1, y: hex.y + (at.y - hex.y) * 1.8 })?.cell.in_play === hex.cell.in_play ? 0 : 6);
      return { hex, raised, text, at, box, style, cost: cost + crowding };
    });
    const free = options.filter(({ box }) => !names.some((name) => meets(grow(name.box, 3), box)));
    names.push(...free.sort((a, b) => a.cost - b.cost).slice(0, 1));
  }
  return names;
}

function writeNumbers(pen: Pen, grid: Grid, taken: readonly Box[]): void {
  const strength = clamp((pen.scale - 0.46) / 0.2, 0, 1);
  if (strength === 0) return;
  const size = clamp(8.6 / pen.scale, 8.5, 13);
  const { ctx } = pen;
  const cities = new Set(grid.sheet.places.flatMap(({ hex, kind }) => (PLACES[kind]?.spread ? [hex] : [])));
  setFont(ctx, { font: `600 # ${SANS}`, size, colour: "", spacing: 0.04 });
  ctx.textAlign = "center";
  ctx.fillStyle = "#34261a";
  // At the foot of a flat-topped hex, a number would touch the next one.
  const foot = grid.sheet.orientation === "flat" ? [] : [41];
  for (const hex of grid.within(grow(pen.box, HEX * 0.6))) {
    const spots = [-41, ...(cities.has(hex.id) ? [] : [-27]), ...foot].map((down) => ({ x: hex.x, y: hex.y + down }));
    const at = spots.find((spot) => !taken.some((box) => meets(box, boxAt(spot, size * 2.3, size))));
    if (!at) continue;
    ctx.globalAlpha = strength * strengthOf(hex) * (TERRAIN[hex.cell.terrain]?.busy ? 0.9 : 0.64);
    ctx.fillText(hex.id, at.x, at.y + size * 0.36);
  }
}

/** The names of places at a scale. */
export function nameLayout(grid: Grid, trace: readonly Point[]): (scale: number) => Name[] {
  const ruler = document.createElement("canvas").getContext("2d");
  const layouts = new Map<number, Name[]>();
  return (scale) => {
    const names = layouts.get(scale) ?? (ruler ? layOut(grid, trace, ruler, scale) : []);
    if (layouts.size > 4) layouts.clear();
    layouts.set(scale, names);
    return names;
  };
}

export function nameLayer(grid: Grid, namesAt: (scale: number) => Name[]): Layer {
  const lettered = letterBoxes(grid);
  return (pen) => {
    const near = namesAt(pen.scale).filter((name) => meets(grow(name.box, HEX * 1.5), pen.box));
    const taken = [...near.map(({ box }) => box), ...lettered];
    writeNumbers(
      pen,
      grid,
      taken.filter((box) => meets(grow(box, HEX * 1.5), pen.box)),
    );
    for (const { hex, text, at, style } of near.filter(({ raised }) => !raised)) {
      pen.ctx.globalAlpha = strengthOf(hex);
      write(pen, text, at, style);
    }
  };
}
