/** The whole table, from the cloth up. */
import type { Field, Tabletop } from "../../api/types";
import { type Box, grow, seeded } from "../../map/geometry";
import { drawLayers, type Layer } from "../../map/paint/pen";
import { matOf, rimOf } from "../plane";
import { buriedContours, crests, hills, terracing } from "./hills";
import { Land } from "./land";
import { cloth, drifts, fields, flock } from "./mat";
import { cover, lazy, sketch, tileWith } from "./textures";
import { townscape } from "./towns";
import { bridges, river, roads } from "./ways";
import { woodland } from "./woods";

export type Sky = Pick<Field, "light" | "adverse">;

const TINTS = { day: "", twilight: "#d9b0a6", night: "#7686bd" };
const RAIN_PIXELS = 200;

/** Only the ground is tinted, so stands and overlays stay as clear as by day. */
function sky({ light, adverse }: Sky, zone: string): Layer {
  const rain = lazy(() =>
    sketch(RAIN_PIXELS, (ctx) => {
      const random = seeded("rain");
      const [across, down] = zone === "desert" ? [18, 3] : zone === "cold" ? [1, 1.5] : [-5, 13];
      ctx.fillStyle = zone === "desert" ? "#d9b98255" : "#aab4bc55";
      ctx.fillRect(0, 0, RAIN_PIXELS, RAIN_PIXELS);
      ctx.strokeStyle = zone === "cold" ? "#ffffffd0" : "#ffffff48";
      ctx.lineWidth = zone === "cold" ? 2 : 1;
      for (let drop = 0; drop < 70; drop++) {
        const [x, y] = [random() * RAIN_PIXELS, random() * RAIN_PIXELS];
        ctx.moveTo(x, y);
        ctx.lineTo(x + across, y + down);
      }
      ctx.stroke();
    }),
  );
  return (pen) => {
    if (adverse) {
      tileWith(pen, rain());
      cover(pen);
    }
    if (!TINTS[light]) return;
    pen.ctx.globalCompositeOperation = "multiply";
    pen.ctx.fillStyle = TINTS[light];
    cover(pen);
  };
}

const oblongOf = ({ left, top, right, bottom }: Box) => [left, top, right - left, bottom - top] as const;

/** The wooden rim, with a brass pin at every kilometre. */
function rim(table: Tabletop): Layer {
  const [mat, wide] = [matOf(table), rimOf(table)];
  return ({ ctx, box, scale }) => {
    const inner = grow(mat, -wide);
    if (box.left > inner.left && box.right < inner.right && box.top > inner.top && box.bottom < inner.bottom) return;
    const band = (from: number, to: number, colour: string) => {
      ctx.beginPath();
      ctx.rect(...oblongOf(grow(mat, wide * to)));
      ctx.rect(...oblongOf(grow(mat, wide * from)));
      ctx.fillStyle = colour;
      ctx.fill("evenodd");
    };
    for (const shade of [14, 30]) band(-shade / wide, 0, "#140e0626");
    band(0, 1.2, "#68452a");
    const random = seeded("grain");
    for (let at = 0; at < 1; at += 0.06) band(at, at + random() * 0.05, random() < 0.5 ? "#2c180a30" : "#c0905420");
    band(0, 0.05, "#2a1a0e");
    band(0.05, 0.1, "#96693f");
    band(0.88, 0.94, "#835a36");
    band(0.94, 1.2, "#1f150c");
    if (scale < 0.03) return;
    ctx.fillStyle = "#dcb964";
    const pin = (x: number, y: number) => {
      ctx.beginPath();
      ctx.arc(x, y, Math.max(wide * 0.05, 1.2 / scale), 0, 7);
      ctx.fill();
    };
    for (let x = 0; x <= table.width; x += 1000) for (const y of [mat.top - wide * 0.68, wide * 0.68]) pin(x, y);
    for (let y = 0; y <= table.depth; y += 1000) for (const x of [-wide * 0.5, mat.right + wide * 0.5]) pin(x, -y);
  };
}

export function pictureOf(table: Tabletop, overhead: Sky): Layer {
  const layers = lazy(() => {
    const land = new Land(table);
    const terracesOf = terracing(land);
    const woods = woodland(land, terracesOf);
    const towns = townscape(land, woods.inGardens);
    return [
      cloth(land),
      fields(land),
      drifts(land),
      woods.forests,
      hills(land, terracesOf, woods.undergrowth),
      woods.copses,
      woods.rims,
      towns.bases,
      buriedContours(land, terracesOf),
      river(land),
      roads(land),
      flock(land),
      bridges(land),
      towns.houses,
      woods.trees,
      crests(land),
      sky(overhead, table.zone),
      rim(table),
    ];
  });
  return (pen) => drawLayers(pen, layers());
}
