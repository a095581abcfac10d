/**
 * Keeps the sheet on screen as canvas tiles drawn for the present scale, one pixel to a pixel. A pan only moves
 * them and adds more; a zoom stretches them until it rests, and then a new set is drawn over the old, a little each frame.
 */
import { type Box, meets } from "./geometry";
import type { Layer } from "./paint/pen";

const TILE = 384;
const BACKDROP_SCALE = 0.3;
const BACKDROP_PIXELS = 2e6;
const KEPT_BEYOND_VIEW = 3;
const FRAME_BUDGET_MS = 10;

/** Where the paper's top left corner is in the window, and the scale. */
export interface Placement {
  x: number;
  y: number;
  scale: number;
}

interface Slot {
  column: number;
  row: number;
}

const keyOf = ({ column, row }: Slot) => `${column},${row}`;

class Level {
  readonly element = document.createElement("div");
  private readonly tiles = new Map<string, HTMLCanvasElement>();
  /** Those that stay on show only until they are drawn again. */
  private readonly outdated = new Set<string>();
  private readonly pixels: number;
  private readonly width: number;
  private readonly height: number;

  constructor(
    private readonly paper: Box,
    readonly scale: number,
    readonly density: number,
  ) {
    this.element.className = "map-level";
    this.pixels = scale * density;
    this.width = Math.ceil((paper.right - paper.left) * this.pixels);
    this.height = Math.ceil((paper.bottom - paper.top) * this.pixels);
  }

  place({ x, y, scale }: Placement): void {
    this.element.style.transform = `translate(${x}px, ${y}px) scale(${scale / this.pixels})`;
  }

  /** The slots that cover `view` and `extra` more on every side, the middle ones first. */
  private slots(view: Box, extra: number): Slot[] {
    const inTiles = (length: number) => (length * this.pixels) / TILE;
    const [left, right] = [inTiles(view.left - this.paper.left), inTiles(view.right - this.paper.left)];
    const [top, bottom] = [inTiles(view.top - this.paper.top), inTiles(view.bottom - this.paper.top)];
    const found: Slot[] = [];
    for (let row = Math.max(0, Math.floor(top) - extra); row < Math.min(bottom + extra, this.height / TILE); row++) {
      const end = Math.min(right + extra, this.width / TILE);
      for (let column = Math.max(0, Math.floor(left) - extra); column < end; column++) found.push({ column, row });
    }
    const far = ({ column, row }: Slot) =>
      Math.hypot(column + 0.5 - (left + right) / 2, row + 0.5 - (top + bottom) / 2);
    return found.sort((a, b) => far(a) - far(b));
  }

  missing(view: Box, extra = 0): Slot[] {
    return this.slots(view, extra).filter((slot) => !this.tiles.has(keyOf(slot)) || this.outdated.has(keyOf(slot)));
  }

  outdate(part: Box): void {
    if (meets(part, this.paper)) for (const slot of this.slots(part, 0)) this.outdated.add(keyOf(slot));
  }

  draw(slot: Slot, picture: Layer): void {
    const [x, y] = [slot.column * TILE, slot.row * TILE];
    const canvas = document.createElement("canvas");
    canvas.width = Math.min(TILE, this.width - x);
    canvas.height = Math.min(TILE, this.height - y);
    canvas.style.left = `${x}px`;
    canvas.style.top = `${y}px`;
    this.tiles.get(keyOf(slot))?.remove();
    this.outdated.delete(keyOf(slot));
    this.tiles.set(keyOf(slot), canvas);
    const ctx = canvas.getContext("2d", { alpha: false, willReadFrequently: true });
    if (!ctx) return;
    const [left, top, side] = [this.paper.left + x / this.pixels, this.paper.top + y / this.pixels, TILE / this.pixels];
    ctx.scale(this.pixels, this.pixels);
    ctx.translate(-left, -top);
    picture({ ctx, box: { left, top, right: left + side, bottom: top + side }, scale: this.scale });
    // Reading a pixel makes the browser do the drawing now, where the frame's budget can count it.
    ctx.getImageData(0, 0, 1, 1);
    this.element.append(canvas);
  }

  dropFarFrom(view: Box): void {
    const kept = new Set(this.slots(view, KEPT_BEYOND_VIEW).map(keyOf));
    for (const [key, canvas] of this.tiles) {
      if (kept.has(key)) continue;
      canvas.remove();
      this.tiles.delete(key);
    }
  }
}

export class Tiles {
  /** The whole sheet, coarsely, for wherever the sharp tiles have not yet come. */
  private readonly backdrop: Level;
  private sharp: Level | undefined;
  private stale: Level[] = [];
  private placement: Placement = { x: 0, y: 0, scale: 1 };
  private view: Box;
  private moving = false;
  private frame = 0;

  constructor(
    private readonly host: HTMLElement,
    private readonly paper: Box,
    private picture: Layer,
    private readonly onSharp: (sharp: boolean) => void,
    backdropPixels = BACKDROP_PIXELS,
  ) {
    this.view = paper;
    const area = (paper.right - paper.left) * (paper.bottom - paper.top);
    this.backdrop = new Level(paper, Math.min(BACKDROP_SCALE, Math.sqrt(backdropPixels / area)), 1);
    host.append(this.backdrop.element);
  }

  show(placement: Placement, view: Box, moving: boolean): void {
    this.placement = placement;
    this.view = view;
    this.moving = moving;
    if (!moving && (this.sharp?.scale !== placement.scale || this.sharp.density !== devicePixelRatio)) {
      if (this.sharp) this.stale.push(this.sharp);
      if (this.stale.length > 2) this.stale.shift()?.element.remove();
      this.sharp = new Level(this.paper, placement.scale, devicePixelRatio);
      this.host.append(this.sharp.element);
    }
    if (!moving) this.sharp?.dropFarFrom(view);
    for (const level of [this.backdrop, ...this.stale, this.sharp]) level?.place(placement);
    this.tidy();
    this.frame ||= requestAnimationFrame(() => this.work());
  }

  /** Takes a picture that differs from the last in one part. It is drawn from the next `show`. */
  repaint(picture: Layer, part: Box): void {
    this.picture = picture;
    for (const level of [this.backdrop, this.sharp]) level?.outdate(part);
  }

  private get current(): Level | undefined {
    return this.sharp?.scale === this.placement.scale ? this.sharp : undefined;
  }

  private tidy(): void {
    const covered = this.current?.missing(this.view).length === 0;
    if (covered) for (const level of this.stale.splice(0)) level.element.remove();
    this.backdrop.element.style.visibility = covered ? "hidden" : "";
    this.onSharp(covered);
  }

  private next(): [Level, Slot] | undefined {
    const wanted: [Level | undefined, Box, number][] = [
      [this.current, this.view, 0],
      [this.backdrop, this.paper, 0],
      [this.moving ? undefined : this.current, this.view, 1],
    ];
    for (const [level, box, extra] of wanted) {
      const slot = level?.missing(box, extra)[0];
      if (level && slot) return [level, slot];
    }
    return undefined;
  }

  private work(): void {
    const until = performance.now() + (this.moving ? 0 : FRAME_BUDGET_MS);
    let job = this.next();
    while (job) {
      job[0].draw(job[1], this.picture);
      job = this.next();
      if (performance.now() >= until) break;
    }
    this.tidy();
    this.frame = job ? requestAnimationFrame(() => this.work()) : 0;
  }

  dispose(): void {
    cancelAnimationFrame(this.frame);
    this.host.replaceChildren();
  }
}
