import { useLayoutEffect, useRef } from "preact/hooks";
import type { Patch, Tabletop } from "../api/types";
import { pictureOf } from "./paint/picture";
import type { Spot } from "./props";

/** In metres: the part that is shown of a small table with one feature in its middle. */
const SHOWN = 620;
const MIDDLE = 1000;

function sample(kind: string): Patch {
  const town = kind.endsWith("BUA");
  const levels = kind === "rise" ? 1 : kind === "H" || kind.startsWith("SFH") ? 2 : 0;
  const [width, depth] =
    kind === "rise" ? [540, 340] : kind === "wood" || kind === "BUA" ? [440, 400] : town ? [700, 700] : [700, 560];
  const ring = (share: number) =>
    Array.from({ length: town ? 4 : 12 }, (_, n): Spot => {
      const [angle, out] = town ? [(n + 0.5) / 4, Math.SQRT1_2] : [n / 12, share / 2];
      return [
        MIDDLE + Math.cos(angle * 2 * Math.PI) * width * out,
        MIDDLE + Math.sin(angle * 2 * Math.PI) * depth * out,
      ];
    });
  return {
    number: 1,
    kind,
    name: kind,
    major: false,
    centre: [MIDDLE, MIDDLE],
    width,
    depth,
    angle: 0,
    outline: ring(1),
    contours: [ring(1), ring(0.55)].slice(0, levels),
    crest: levels
      ? [
          [MIDDLE - width / 2, MIDDLE],
          [MIDDLE + width / 2, MIDDLE],
        ]
      : null,
    trees: kind.endsWith("jungle") ? "jungle" : ["wood", "LFA", "SFH"].includes(kind) ? "wood" : null,
    town,
  };
}

/** A kind of patch, or "road", "river" or "bridge", as this table paints it. Anything else is open ground. */
export function PatchSwatch({ tabletop, kind, size = 48 }: { tabletop: Tabletop; kind: string; size?: number }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const pixels = Math.round(size * devicePixelRatio);
  useLayoutEffect(() => {
    const ctx = canvas.current?.getContext("2d", { willReadFrequently: true });
    if (!ctx) return;
    const patch = sample(kind);
    const bank = tabletop.river_width / 2;
    const table: Tabletop = {
      ...tabletop,
      width: 2 * MIDDLE,
      depth: 2 * MIDDLE,
      patches: patch.town || patch.trees || patch.crest ? [patch] : [],
      roads:
        kind === "road" || kind === "bridge"
          ? [
              [
                [MIDDLE, 0],
                [MIDDLE, 2 * MIDDLE],
              ],
            ]
          : [],
      river:
        kind === "river" || kind === "bridge"
          ? [
              [0, MIDDLE],
              [2 * MIDDLE, MIDDLE],
            ]
          : [],
      bridges:
        kind === "bridge"
          ? [
              [
                [MIDDLE, MIDDLE - bank],
                [MIDDLE, MIDDLE + bank],
              ],
            ]
          : [],
    };
    const [left, top] = [MIDDLE - SHOWN / 2, -MIDDLE - SHOWN / 2];
    ctx.setTransform(new DOMMatrix().scale(pixels / SHOWN).translate(-left, -top));
    const box = { left, top, right: left + SHOWN, bottom: top + SHOWN };
    pictureOf(table, { light: "day", adverse: false })({ ctx, box, scale: Math.max(size / SHOWN, 0.08) });
  }, [tabletop.zone, kind, pixels]);
  return <canvas ref={canvas} width={pixels} height={pixels} style={{ width: `${size}px`, height: `${size}px` }} />;
}
