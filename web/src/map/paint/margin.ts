/** The sheet's frame and the cartouche above it: title, key, scale and credits. */
import type { Board } from "../../api/types";
import { type Box, grow, HEX, meets, type Point, polygons, step } from "../geometry";
import type { Grid } from "../grid";
import { rectangle } from "./ground";
import { fill, type Layer, type Lettering, type Pen, stroke, write } from "./pen";
import { INK, PAPER, SANS, SERIF } from "./styles";
import { swatchLayer } from "./swatch";

const MARGIN = 56;
const CARTOUCHE = 300;
const SCALE_LENGTH = 4 * HEX;
const SMALL: Lettering = { font: `400 # ${SANS}`, size: 19, colour: "#5b4a36" };

/** The room that the title and the credits take, and the least that a line of the key needs. */
const [TITLE, CREDITS, ENTRY] = [1020, 700, 130];
const KEY_ROW = 120;

/** Over a narrow sheet the cartouche is set at the width that it needs, and then shrunk. */
const shrinkage = ({ picture }: Grid) => Math.min(1, (picture.right - picture.left) / (TITLE + CREDITS));

/** The lines of the key that a sheet uses. They lie between title and credits or, if too many, in rows of their own below. */
function keyOf(grid: Grid, board: Board) {
  const { sheet, picture } = grid;
  const drawn = new Set([
    ...sheet.cells.flatMap((cell) => [cell.terrain, ...cell.features]),
    ...sheet.hexsides.map((side) => side.kind),
  ]);
  const entries = board.terrain.filter((entry) => drawn.has(entry.terrain));
  const width = (picture.right - picture.left) / shrinkage(grid);
  const fits = Math.ceil(entries.length / 2) * ENTRY <= width - TITLE - CREDITS;
  const below = fits ? 0 : Math.ceil((entries.length * ENTRY) / (width - 60));
  return { entries, below, width, height: CARTOUCHE + below * KEY_ROW };
}

/** The whole printed sheet. */
export function paperOf(grid: Grid, board: Board): Box {
  const box = grow(grid.picture, MARGIN);
  return { ...box, top: box.top - keyOf(grid, board).height * shrinkage(grid) };
}

function frame(pen: Pen, box: Box): void {
  pen.ctx.lineJoin = "miter";
  pen.ctx.strokeStyle = INK;
  for (const [out, width] of [
    [0, 1.6],
    [10, 5],
  ] as const) {
    pen.ctx.lineWidth = Math.max(width, 0.6 / pen.scale);
    pen.ctx.stroke(rectangle(grow(box, out)));
  }
}

function scaleBar(pen: Pen, { x, y }: Point, kilometres: number, hex: number): void {
  const hexes = Math.floor(SCALE_LENGTH / hex);
  for (let mark = 0; mark <= hexes; mark++) {
    const left = x + mark * hex;
    const last = mark === hexes;
    write(pen, `${Math.round(mark * kilometres * 10) / 10}${last ? " km" : ""}`, { x: left, y: y - 18 }, SMALL);
    if (last) return;
    const bar = rectangle({ left, top: y, right: left + hex, bottom: y + 10 });
    fill(pen, bar, mark % 2 ? PAPER : INK);
    stroke(pen, bar, { colour: INK, width: 1.5 });
  }
}

function compass(pen: Pen, at: Point, degrees: number): void {
  const north = ((degrees - 90) * Math.PI) / 180;
  for (let quarter = 0; quarter < 4; quarter++) {
    const angle = north + (quarter * Math.PI) / 2;
    for (const hand of [-1, 1]) {
      const tip = step(at, angle, quarter ? 32 : 48);
      const blade = new Path2D(polygons([[at, tip, step(at, angle + (hand * Math.PI) / 4, 11)]]));
      fill(pen, blade, hand > 0 ? INK : PAPER);
      stroke(pen, blade, { colour: INK, width: 1.2 });
    }
  }
  write(pen, "N", step(at, north, 64), { font: `700 # ${SERIF}`, size: 24, colour: INK });
}

export function marginLayer(grid: Grid, board: Board): Layer {
  const { sheet, picture } = grid;
  const { entries, below, width, height } = keyOf(grid, board);
  const size = shrinkage(grid);
  const band = { left: 0, right: width, top: -height, bottom: -36 };
  const key = entries.map((entry) => ({ name: entry.name, swatch: swatchLayer(sheet, board.sides, entry.terrain) }));
  const [keyLeft, keyRight] = below ? [band.left + 30, band.right - 30] : [band.left + TITLE, band.right - CREDITS];
  const keyTop = band.top + (below ? CARTOUCHE : 56);
  const columns = Math.ceil(key.length / (below || 2));
  return (pen) => {
    frame(pen, picture);
    if (!meets(grow({ ...picture, top: picture.top - height, bottom: picture.top - 36 }, 30), pen.box)) return;
    pen.ctx.translate(picture.left, picture.top - 20 * (1 - size));
    pen.ctx.scale(size, size);
    frame(pen, band);
    const left = band.left + 50;
    const title = { font: `700 # ${SERIF}`, size: Math.min(104, 1050 / sheet.title.length), colour: INK };
    write(pen, sheet.title, { x: left, y: band.top + 74 }, { ...title, spacing: 0.08, capitals: true }, "left");
    const subtitle = { font: `italic 600 # ${SERIF}`, size: 36, colour: "#7d2c24" };
    write(pen, sheet.subtitle, { x: left, y: band.top + 152 }, subtitle, "left");
    scaleBar(pen, { x: left + 4, y: band.top + 222 }, sheet.km_per_hex, HEX / size);
    write(pen, `${sheet.km_per_hex} km to the hex`, { x: left + 450, y: band.top + 227 }, SMALL, "left");
    compass(pen, { x: left + 840, y: band.top + 160 }, sheet.north);
    key.forEach(({ name, swatch }, index) => {
      const x = keyLeft + (((index % columns) + 0.5) * (keyRight - keyLeft)) / columns;
      const y = keyTop + Math.floor(index / columns) * KEY_ROW;
      write(pen, name, { x, y: y + 56 }, { ...SMALL, font: `600 # ${SANS}`, size: 21, colour: INK });
      pen.ctx.save();
      pen.ctx.translate(x, y);
      pen.ctx.scale(0.68, 0.68);
      swatch(pen);
      pen.ctx.restore();
    });
    sheet.credits.forEach((line, index) => {
      const y = band.top + 132 + (index - (sheet.credits.length - 1) / 2) * 29;
      write(pen, line, { x: band.right - 40, y }, SMALL, "right");
    });
  };
}
