import { type Box, boxAround, meets, type Point } from "../geometry";

/** A canvas whose transform is set to map lengths. */
export interface Pen {
  ctx: CanvasRenderingContext2D;
  /** The part of the map that the canvas shows. */
  box: Box;
  /** CSS pixels to a map length. */
  scale: number;
}

/** One pass of the picture. Making a layer works out its geometry; calling it only draws. */
export type Layer = (pen: Pen) => void;

export interface Stroke {
  colour: string;
  width: number;
  /** The narrowest that it gets on screen, in pixels. */
  least?: number;
  dash?: number[];
}

export function stroke({ ctx, scale }: Pen, path: Path2D, { colour, width, least = 0, dash }: Stroke): void {
  ctx.strokeStyle = colour;
  ctx.lineWidth = Math.max(width, least / scale);
  ctx.lineCap = dash ? "butt" : "round";
  ctx.lineJoin = "round";
  ctx.setLineDash(dash ?? []);
  ctx.stroke(path);
}

export function fill({ ctx }: Pen, path: Path2D, colour: string, rule: CanvasFillRule = "nonzero"): void {
  ctx.fillStyle = colour;
  ctx.fill(path, rule);
}

export function drawLayers(pen: Pen, layers: readonly Layer[]): void {
  for (const layer of layers) {
    pen.ctx.save();
    layer(pen);
    pen.ctx.restore();
  }
}

/** Many small paths, of which a tile draws only those that reach it. None is worked out until then. */
export class Pieces {
  private readonly pieces: { box: Box; data: () => string; path?: Path2D }[] = [];

  add(data: () => string, extent: readonly Point[], margin = 30): void {
    this.pieces.push({ box: boxAround(extent, margin), data });
  }

  within(box: Box): Path2D | undefined {
    let joined: Path2D | undefined;
    for (const piece of this.pieces) {
      if (!meets(piece.box, box)) continue;
      joined ??= new Path2D();
      piece.path ??= new Path2D(piece.data());
      joined.addPath(piece.path);
    }
    return joined;
  }
}

export interface Lettering {
  /** A CSS font in which `#` stands for the size. */
  font: string;
  size: number;
  colour: string;
  halo?: string;
  /** Between letters, as a share of the size. */
  spacing?: number;
  capitals?: boolean;
}

/** As shares of a font's size: from the middle of its capitals to the baseline, and the stroke of a halo. */
export const MIDLINE = 0.33;
export const HALO_WIDTH = 0.24;

export function setFont(ctx: CanvasRenderingContext2D, { font, size, spacing = 0 }: Lettering): void {
  ctx.font = font.replace("#", `${size.toFixed(2)}px`);
  ctx.letterSpacing = `${(size * spacing).toFixed(2)}px`;
  ctx.textRendering = "geometricPrecision";
}

/** Writes with the middle of the capitals at `at.y`. */
export function write(
  { ctx }: Pen,
  text: string,
  at: Point,
  style: Lettering,
  align: CanvasTextAlign = "center",
): void {
  const shown = style.capitals ? text.toUpperCase() : text;
  const baseline = at.y + style.size * MIDLINE;
  setFont(ctx, style);
  ctx.textAlign = align;
  if (style.halo) {
    ctx.setLineDash([]);
    ctx.lineJoin = "round";
    ctx.lineWidth = style.size * HALO_WIDTH;
    ctx.strokeStyle = style.halo;
    ctx.strokeText(shown, at.x, baseline);
  }
  ctx.fillStyle = style.colour;
  ctx.fillText(shown, at.x, baseline);
}
