/** One tree from above, with its shadow, as a small picture that is stamped many times. */
import { type Point, seeded } from "../../map/geometry";
import { mix, SHADOW, sketch } from "./textures";
import type { Species, Tree } from "./zones";

/** Draws a crown of radius 1 about the origin. `fine` says that it is large enough for single leaves. */
type Crown = (ctx: CanvasRenderingContext2D, tree: Tree, random: () => number, fine: boolean) => void;

const polar = (angle: number, length: number): Point => ({ x: Math.cos(angle) * length, y: Math.sin(angle) * length });

/** From -1, on the side away from the light, to 1. */
const litAt = ({ x, y }: Point) => -(x * SHADOW.x + y * SHADOW.y);

function toned([, shade, body, light]: Tree, lit: number): string {
  return mix(body, lit < 0 ? shade : light, Math.min(1, Math.abs(lit)));
}

function blob(ctx: CanvasRenderingContext2D, { x, y }: Point, radius: number, colour: string): void {
  ctx.fillStyle = colour;
  ctx.beginPath();
  ctx.arc(x, y, radius, 0, 2 * Math.PI);
  ctx.fill();
}

const leafy =
  (lobes: number, size: number): Crown =>
  (ctx, tree, random, fine) => {
    const clumps = Array.from({ length: lobes }, (_, n) =>
      polar(((n + random() * 0.6) / lobes) * 6.28, 1 - size - random() * 0.12),
    );
    for (const clump of clumps) blob(ctx, clump, size + 0.06, tree[1]);
    clumps.sort((a, b) => litAt(a) - litAt(b));
    for (const clump of [...clumps, polar(1, 0.15), polar(4, 0.22)]) {
      const lit = litAt(clump) * 0.9 + (Math.hypot(clump.x, clump.y) < 0.3 ? 0.25 : 0);
      const shifted = (by: number) => ({ x: clump.x - SHADOW.x * by, y: clump.y - SHADOW.y * by });
      blob(ctx, clump, size, toned(tree, lit - 0.3));
      blob(ctx, shifted(size * 0.22), size * 0.72, toned(tree, lit + 0.1));
      blob(ctx, shifted(size * 0.4), size * 0.4, toned(tree, lit + 0.42));
    }
    for (let leaf = 0; fine && leaf < 70; leaf++) {
      const at = polar(random() * 6.28, Math.sqrt(random()) * 0.92);
      blob(ctx, at, 0.04 + random() * 0.05, toned(tree, litAt(at) * 0.8 + (random() - 0.42) * 1.1));
    }
  };

function bough(ctx: CanvasRenderingContext2D, angle: number, length: number, spread: number, widest: number): void {
  ctx.beginPath();
  ctx.moveTo(0, 0);
  for (const { x, y } of [
    polar(angle - spread, length * widest),
    polar(angle, length),
    polar(angle + spread, length * widest),
  ])
    ctx.lineTo(x, y);
  ctx.fill();
}

const needled: Crown = (ctx, tree, random) => {
  blob(ctx, { x: 0, y: 0 }, 0.76, tree[1]);
  for (const [tier, length] of [1, 0.72, 0.42].entries()) {
    const boughs = 13 - tier * 3;
    for (let n = 0; n < boughs; n++) {
      const angle = ((n + random() * 0.5) / boughs) * 6.28;
      const frost = tree[0] === "snowy" ? 0.2 * tier - 0.25 : 0;
      ctx.fillStyle = toned(tree, litAt(polar(angle, 0.65)) + tier * 0.24 - 0.22 + frost);
      bough(ctx, angle, length * (0.9 + random() * 0.15), 3.3 / boughs, 0.66);
    }
  }
};

const fronded: Crown = (ctx, tree, random) => {
  blob(ctx, { x: 0, y: 0 }, 0.45, tree[1]);
  for (let n = 0; n < 9; n++) {
    const [angle, length] = [((n + random() * 0.5) / 9) * 6.28, 0.95 + random() * 0.2];
    ctx.fillStyle = toned(tree, litAt(polar(angle, 0.5)) - 0.25);
    bough(ctx, angle, length, 0.32, 0.62);
    ctx.fillStyle = toned(tree, litAt(polar(angle, 0.5)) + 0.4);
    bough(ctx, angle - 0.06, length * 0.94, 0.14, 0.62);
  }
  blob(ctx, { x: 0, y: 0 }, 0.11, "#6b5426");
};

const CROWNS: Record<Species, Crown> = {
  broadleaf: leafy(7, 0.44),
  scrub: leafy(5, 0.36),
  conifer: needled,
  snowy: needled,
  palm: fronded,
};

/** The trunk is in the middle of the picture. */
export function crown(tree: Tree, radius: number, seed: string): HTMLCanvasElement {
  const half = Math.ceil(radius * 1.45);
  return sketch(2 * half, (ctx) => {
    ctx.setTransform(radius, 0, 0, radius, half, half);
    const shadow = { x: SHADOW.x * 0.45, y: SHADOW.y * 0.45 };
    for (const size of [1, 0.82]) blob(ctx, shadow, size, "#0a140a30");
    CROWNS[tree[0]](ctx, tree, seeded(seed), radius > 8);
  });
}
