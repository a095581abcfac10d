/**
 * The hill shade: the only part of the map that comes from a picture. Enlarged, it would blur, so close up it is cut
 * into a few flat tones whose edges are found afresh for each pixel.
 */
import { clamp, polygons } from "../geometry";
import { type Grid, outline } from "../grid";
import { rectangle } from "./ground";
import { fill, type Layer } from "./pen";
import { PAPER } from "./styles";

/** What black becomes, which keeps shadows from looking sooty. */
const UMBER = [60, 42, 38];
/** Greys to a tone. */
const TONE = 28;

/** The colour of each grey, as a pixel. `cut` runs from smooth at 0 to flat tones at 1. */
function palette(cut: number, strength: number): Uint32Array {
  const bytes = new Uint8ClampedArray(256 * 4).fill(255);
  for (let grey = 0; grey < 256; grey++) {
    const tones = (255 - grey) / TONE;
    const flat = Math.floor(tones) + clamp(((tones % 1) - 0.6) * 9 + 0.5, 0, 1);
    // Cutting the faintest greys would only trace the marks of the picture's compression.
    const faint = clamp(tones - 0.9, 0, 1);
    const dark = ((tones + (flat - tones) * cut * faint) * TONE * strength) / 255;
    bytes.set(
      UMBER.map((deepest) => 255 - (255 - deepest) * dark),
      grey * 4,
    );
  }
  return new Uint32Array(bytes.buffer);
}

export function reliefLayer(grid: Grid, relief: ImageBitmap): Layer {
  const { left, top, right, bottom } = grid.picture;
  const rim = rectangle(grid.picture);
  rim.addPath(new Path2D(polygons(outline(grid.hexes))));
  const scratch = document.createElement("canvas").getContext("2d", { alpha: false, willReadFrequently: true });
  return (pen) => {
    const { ctx, scale } = pen;
    if (!scratch) return;
    const { width, height } = ctx.canvas;
    const enlarged = (ctx.getTransform().a * (right - left)) / relief.width;
    Object.assign(scratch.canvas, { width, height });
    scratch.fillStyle = "#fff";
    scratch.fillRect(0, 0, width, height);
    scratch.setTransform(ctx.getTransform());
    scratch.imageSmoothingQuality = enlarged > 3 ? "high" : "low";
    scratch.drawImage(relief, left, top, right - left, bottom - top);

    const shade = scratch.getImageData(0, 0, width, height);
    const pixels = new Uint32Array(shade.data.buffer);
    const colours = palette(clamp((enlarged - 1.2) / 1.5, 0, 0.9), clamp(1.15 - scale * 0.2, 0.7, 1));
    for (let index = 0; index < pixels.length; index++) pixels[index] = colours[shade.data[index * 4] ?? 0] ?? 0;
    scratch.putImageData(shade, 0, 0);

    ctx.save();
    ctx.resetTransform();
    ctx.globalCompositeOperation = "multiply";
    ctx.drawImage(scratch.canvas, 0, 0);
    ctx.restore();
    ctx.globalAlpha = 0.6;
    fill(pen, rim, PAPER, "evenodd");
  };
}
