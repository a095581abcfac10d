/** Colours, and small pictures that repeat. */
import { clamp, type Point, seeded } from "../../map/geometry";
import type { Pen } from "../../map/paint/pen";

/** Shadows fall this way, for each metre of their length. */
export const SHADOW: Point = { x: 0.6, y: 0.8 };

const channels = (hex: string) => [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16));

const mixed = new Map<string, string>();

export function mix(one: string, other: string, share: number): string {
  const key = one + other + share;
  const known = mixed.get(key);
  if (known) return known;
  const to = channels(other);
  const blend = channels(one).map((from, index) => Math.round(from + ((to[index] ?? 0) - from) * share));
  const colour = `#${blend.map((value) => value.toString(16).padStart(2, "0")).join("")}`;
  mixed.set(key, colour);
  return colour;
}

export const pick = <T>(items: readonly T[], chance: number): T => items[Math.floor(chance * items.length)] as T;

export function lazy<T>(make: () => T): () => T {
  let made: { value: T } | undefined;
  return () => {
    made ??= { value: make() };
    return made.value;
  };
}

/** Keeps what was made for the last two scales: the sharp tiles' and the backdrop's. */
export function byScale<T>(make: (pixels: number) => T): (pen: Pen) => T {
  let kept: [number, T][] = [];
  return ({ ctx }) => {
    const pixels = ctx.getTransform().a;
    const found = kept.find(([scale]) => scale === pixels) ?? [pixels, make(pixels)];
    if (!kept.includes(found)) kept = [found, ...kept.slice(0, 1)];
    return found[1];
  };
}

export function sketch(side: number, draw: (ctx: CanvasRenderingContext2D) => void): HTMLCanvasElement {
  const canvas = document.createElement("canvas");
  canvas.width = canvas.height = side;
  // Like the tiles that it is copied to, it must stay off the graphics card.
  const ctx = canvas.getContext("2d", { willReadFrequently: true });
  if (ctx) draw(ctx);
  return canvas;
}

/** Smooth noise between 0 and 1 that repeats every `period`. */
export function noise(seed: string, period: number): (x: number, y: number) => number {
  const values = Float32Array.from({ length: period * period }, seeded(seed));
  const at = (x: number, y: number) => values[(y % period) * period + (x % period)] ?? 0;
  const ease = (t: number) => t * t * (3 - 2 * t);
  return (x, y) => {
    const [column, row] = [Math.floor(x), Math.floor(y)];
    const across = ease(x - column);
    const upper = at(column, row) * (1 - across) + at(column + 1, row) * across;
    const lower = at(column, row + 1) * (1 - across) + at(column + 1, row + 1) * across;
    return upper + (lower - upper) * ease(y - row);
  };
}

/** A cloudy square that repeats: between two colours, with blotches of a third. */
export function mottle(dark: string, light: string, blotch: string): HTMLCanvasElement {
  const side = 160;
  const octave = (period: number) => {
    const field = noise(`mottle ${period}`, period);
    return (x: number, y: number) => field((x * period) / side, (y * period) / side) - 0.5;
  };
  const [broad, middling, fine, finest, patches] = [octave(5), octave(13), octave(32), octave(80), octave(9)];
  const [from, to, third] = [channels(dark), channels(light), channels(blotch)];
  return sketch(side, (ctx) => {
    const image = ctx.createImageData(side, side);
    for (let y = 0, at = 0; y < side; y++) {
      for (let x = 0; x < side; x++, at += 4) {
        const rough = fine(x, y) * 0.4 + finest(x, y) * 0.3;
        const tone = clamp(0.5 + broad(x, y) * 0.7 + middling(x, y) * 0.55 + rough, 0, 1);
        const bare = clamp((patches(x, y) + rough * 0.8 - 0.18) * 3, 0, 0.7);
        for (let channel = 0; channel < 3; channel++) {
          const plain = (from[channel] ?? 0) * (1 - tone) + (to[channel] ?? 0) * tone;
          image.data[at + channel] = plain * (1 - bare) + (third[channel] ?? 0) * bare;
        }
        image.data[at + 3] = 255;
      }
    }
    ctx.putImageData(image, 0, 0);
  });
}

/** Fills with a picture repeated pixel for pixel, which is much quicker than scaling it. */
export function tileWith({ ctx }: Pen, picture: HTMLCanvasElement): void {
  const pattern = ctx.createPattern(picture, "repeat");
  if (!pattern) return;
  pattern.setTransform(new DOMMatrix().scale(1 / ctx.getTransform().a));
  ctx.imageSmoothingEnabled = false;
  ctx.fillStyle = pattern;
}

export function cover({ ctx, box }: Pen): void {
  // A little over, so that no edge pixel of a tile is only partly covered.
  const over = (box.right - box.left) / 100;
  ctx.fillRect(box.left - over, box.top - over, box.right - box.left + 2 * over, box.bottom - box.top + 2 * over);
}

export function trace(path: Path2D, points: readonly Point[], closed = true): Path2D {
  points.forEach(({ x, y }, index) => {
    if (index) path.lineTo(x, y);
    else path.moveTo(x, y);
  });
  if (closed) path.closePath();
  return path;
}

export const outline = (points: readonly Point[], closed = true): Path2D => trace(new Path2D(), points, closed);

/** Fills a path where its shadow would fall. */
export function cast({ ctx }: Pen, path: Path2D, length: number, colour: string): void {
  ctx.save();
  ctx.translate(SHADOW.x * length, SHADOW.y * length);
  ctx.fillStyle = colour;
  ctx.fill(path);
  ctx.restore();
}

/** Shapes gathered by colour, so that each colour is filled once. */
export class Batch {
  private readonly paths = new Map<string, Path2D>();

  add(colour: string, points: readonly Point[]): void {
    const path = this.paths.get(colour) ?? new Path2D();
    this.paths.set(colour, trace(path, points));
  }

  fill({ ctx }: Pen): void {
    for (const [colour, path] of this.paths) {
      ctx.fillStyle = colour;
      ctx.fill(path);
    }
  }
}
