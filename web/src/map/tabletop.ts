/** Where everything lies on the table: the sheets from left to right, the displays, and a column of other boxes after the first sheet. */
import type { Board, Display, Sheet } from "../api/types";
import type { Framing } from "./camera";
import { type Box, boxAround, centreOf, grow, HEX, holds, meets, type Point, union } from "./geometry";
import { frameOf, Grid, type Hex, type Side } from "./grid";
import { paperOf } from "./paint/margin";

const GAP = 70;
/** Room for the name of a place at the edge of the first view. */
const LETTERING = 90;
const BOX = { width: 600, height: 560 };

/** A hex or a holding box, at its centre. */
export interface Site extends Point {
  id: string;
}

export interface HoldingBox extends Site {
  about: NonNullable<Board["boxes"]>[number];
  frame: Box;
  /** Of a box on a display. */
  kind?: Display["berths"][number]["kind"];
  /** The largest size of a counter there. */
  largest?: number;
}

export const playArea = (grid: Grid): Box => boxAround(grid.inPlay.length ? grid.inPlay : grid.hexes, HEX * 0.95);

/** The middle of the hexes by which units leave a sheet, which is where its boxes belong. */
function wayOut(grid: Grid): Point | undefined {
  const exits = grid.hexes.filter(({ cell }) => cell.features.includes("exit_edge"));
  return exits.length ? centreOf(boxAround(exits)) : undefined;
}

export class Tabletop {
  readonly grids: Grid[] = [];
  readonly boxes: HoldingBox[] = [];
  readonly displays: { about: Display; frame: Box }[] = [];
  /** Boxes that are drawn a second time, without their counters. */
  readonly echoes: HoldingBox[] = [];
  /** Around every sheet and box. */
  readonly extent: Box;
  readonly playArea: Box;
  /** The first view, if the board names one. */
  readonly opening: Framing | undefined;

  constructor(readonly board: Board) {
    const [first, ...others] = board.sheets;
    for (const display of board.displays ?? []) this.spread(display);
    if (first) this.lay(first, others);
    const frames = [...this.boxes, ...this.displays].map(({ frame }) => grow(frame, GAP / 2));
    this.extent = union([...this.grids.map((grid) => paperOf(grid, board)), ...frames]);
    this.playArea = union([...this.grids.map(playArea), ...frames]);
    const named = this.around(board.opening ?? [], HEX * 1.1);
    const opening = named && { ...named, right: named.right + LETTERING };
    const charts = this.displays.filter(({ frame }) => opening && meets(frame, opening));
    this.opening = opening && { ...union([opening, ...charts.map(({ frame }) => grow(frame, 8))]), flush: true };
  }

  private spread(display: Display): void {
    const chart = frameOf(display.frame, { x: 0, y: 0 });
    this.displays.push({ about: display, frame: chart });
    for (const berth of display.berths) {
      const about = this.board.boxes?.find(({ name }) => name === berth.box);
      const frame = frameOf(berth.frame, { x: chart.left, y: chart.top });
      const list = berth.echo ? this.echoes : this.boxes;
      if (about)
        list.push({ id: about.name, ...centreOf(frame), about, frame, kind: berth.kind, largest: display.counters });
    }
  }

  private lay(first: Sheet, others: readonly Sheet[]): void {
    const grid = new Grid(first);
    const paper = paperOf(grid, this.board);
    const boxes = this.board.boxes?.filter(({ name }) => !this.box(name)) ?? [];
    const out = wayOut(grid) ?? { x: paper.right, y: centreOf(paper).y };
    const before = others.length === 0 && out.x < centreOf(paper).x;
    const left = before ? paper.left - GAP - BOX.width : paper.right + GAP;
    const pitch = BOX.height + GAP;
    const level = (y: number, height: number) => Math.max(paper.top, Math.min(y, paper.bottom - height));
    const top = level(out.y - BOX.height / 2, boxes.length * pitch - GAP);
    boxes.forEach((about, index) => {
      const y = top + index * pitch;
      const frame = { left, top: y, right: left + BOX.width, bottom: y + BOX.height };
      this.boxes.push({ id: about.name, ...centreOf(frame), about, frame });
    });
    this.grids.push(grid);
    let edge = boxes.length ? left + BOX.width : paper.right;
    for (const sheet of others) {
      const own = paperOf(new Grid(sheet), this.board);
      const height = own.bottom - own.top;
      const origin = { x: edge + GAP - own.left, y: level(out.y - height / 2, height) - own.top };
      this.grids.push(new Grid(sheet, origin));
      edge = origin.x + own.right;
    }
  }

  private first<T>(find: (grid: Grid) => T | undefined): T | undefined {
    for (const grid of this.grids) {
      const found = find(grid);
      if (found) return found;
    }
    return undefined;
  }

  hex(id: string | null | undefined): Hex | undefined {
    return this.first((grid) => grid.get(id));
  }

  hexes(ids: readonly string[]): Hex[] {
    return ids.flatMap((id) => this.hex(id) ?? []);
  }

  box(name: string | null | undefined): HoldingBox | undefined {
    return this.boxes.find(({ id }) => id === name);
  }

  site(name: string | null | undefined): Site | undefined {
    return this.hex(name) ?? this.box(name);
  }

  sites(names: readonly string[]): Site[] {
    return names.flatMap((name) => this.site(name) ?? []);
  }

  /** What must be in view for these hexes and boxes to be seen. */
  around(names: readonly string[], margin: number): Box | undefined {
    const each = this.sites(names).map((site) => this.box(site.id)?.frame ?? boxAround([site], margin));
    return each.length ? union(each) : undefined;
  }

  at(point: Point): Site | undefined {
    return this.boxes.find(({ frame }) => holds(frame, point)) ?? this.first((grid) => grid.at(point));
  }

  side(a: string, b: string): Side | undefined {
    return this.first((grid) => grid.side(a, b));
  }
}
