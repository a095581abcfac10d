/** The cloth: its colour, its fields and its flock. None of it has any effect on play, so all of it is quiet. */
import { between, clamp, distance, type Point, seeded } from "../../map/geometry";
import { type Layer, stroke } from "../../map/paint/pen";
import type { Land } from "./land";
import { Batch, byScale, cover, lazy, mottle, noise, pick, sketch, tileWith, trace } from "./textures";
import type { Zone } from "./zones";

const MOTTLE_METRES = 46;
const FLOCK_PIXELS = 256;

export function cloth({ zone }: Land): Layer {
  const picture = lazy(() => mottle(...zone.mat, zone.blotch));
  return (pen) => {
    const pattern = pen.ctx.createPattern(picture(), "repeat");
    if (!pattern) return;
    pattern.setTransform(new DOMMatrix().rotate(24).scale(MOTTLE_METRES * 1.3, MOTTLE_METRES));
    pen.ctx.fillStyle = pattern;
    cover(pen);
  };
}

type Quad = [Point, Point, Point, Point];

/** Cuts a plot across its longer way until the parts are fields. */
function divided([a, b, c, d]: Quad, size: number, random: () => number): Quad[] {
  const [wide, deep] = [distance(a, b), distance(b, c)];
  if (wide * deep < size * size * (1 + random() * 2.4)) return [[a, b, c, d]];
  if (deep > wide * 1.25) return divided([b, c, d, a], size, random);
  const share = 0.35 + random() * 0.3;
  const [top, bottom] = [between(a, b, share), between(d, c, share + (random() - 0.5) * 0.08)];
  return [...divided([a, top, bottom, d], size, random), ...divided([top, b, c, bottom], size, random)];
}

export function fields({ zone }: Land): Layer {
  const { share, size, crops, border } = zone.farms;
  const side = size * 4;
  const farmed = noise("farms", 16);
  const sway = noise("lanes", 16);
  const corner = (column: number, row: number): Point => {
    const random = seeded(`corner ${column} ${row}`);
    const lean = (x: number, y: number) => (sway(x / 2.5 + 4, y / 2.5 + 4) - 0.5) * 1.1 + (random() - 0.5) * 0.4;
    return { x: (column + lean(column, row)) * side, y: -(row + lean(row + 17, column + 5)) * side };
  };

  function plant(column: number, row: number) {
    const random = seeded(`farm ${column} ${row}`);
    const farm = { crops: new Batch(), borders: new Path2D(), furrows: new Path2D() };
    const plot: Quad = [
      corner(column, row),
      corner(column + 1, row),
      corner(column + 1, row + 1),
      corner(column, row + 1),
    ];
    for (const field of divided(plot, size, random)) {
      const [a, b, c, d] = field;
      const { x, y } = between(a, c);
      if (farmed(x / side / 1.3 + 8, 8 - y / side / 1.3) + (random() - 0.5) * 0.2 > 0.2 + share * 0.6) continue;
      farm.crops.add(pick(crops, random()), field);
      trace(farm.borders, field);
      const rows = random() < 0.65 ? Math.round(distance(a, b) / 24) : 0;
      for (let n = 1; n < rows; n++) {
        const [from, to] = [between(a, b, n / rows), between(d, c, n / rows)];
        trace(farm.furrows, [between(from, to, 0.04), between(from, to, 0.96)], false);
      }
    }
    return farm;
  }

  const farms = new Map<string, ReturnType<typeof plant>>();
  return (pen) => {
    const { ctx, box, scale } = pen;
    const strength = clamp((scale * size - 7) / 7, 0, 1);
    if (!share || !strength) return;
    const first = (metres: number) => Math.max(-2, Math.floor(metres / side - 0.75));
    for (let row = first(-box.bottom); row < -box.top / side + 0.75; row++) {
      for (let column = first(box.left); column < box.right / side + 0.75; column++) {
        const farm = farms.get(`${column} ${row}`) ?? plant(column, row);
        farms.set(`${column} ${row}`, farm);
        ctx.globalAlpha = 0.55 * strength;
        farm.crops.fill(pen);
        // Lines no wider than a pixel are drawn several times faster.
        const hair = 1 / ctx.getTransform().a;
        ctx.globalAlpha = clamp(scale * 4.5, 0, 0.5);
        if (scale > 0.05) stroke(pen, farm.borders, { colour: border, width: scale > 0.2 ? 7 : hair });
        ctx.globalAlpha = clamp(scale * 0.8, 0, 0.26);
        if (scale > 0.1) stroke(pen, farm.furrows, { colour: "#4a3c1c", width: hair });
      }
    }
  };
}

/** Ripples of sand or snow, each with a lit side and a shaded one. */
export function drifts({ zone }: Land): Layer {
  const side = 900;
  const windswept = noise("drifts", 16);
  return ({ ctx, box, scale }) => {
    if (!zone.dunes || scale < 0.04) return;
    for (let row = Math.floor(box.top / side - 0.4); row < box.bottom / side + 0.4; row++) {
      for (let column = Math.floor(box.left / side - 0.4); column < box.right / side + 0.4; column++) {
        const random = seeded(`drift ${column} ${row}`);
        for (let n = 0; n < 16; n++) {
          const [x, y, long] = [(column + random()) * side, (row + random()) * side, 90 + random() * 150];
          if (windswept(Math.abs(x) / 1500, Math.abs(y) / 1500) < 0.52) continue;
          for (const [colour, alpha, bulge] of [
            [zone.tufts[1], 0.4, -0.26],
            [zone.slope, 0.26, 0.2],
          ] as const) {
            ctx.beginPath();
            ctx.moveTo(x - long, y + long * 0.4);
            ctx.bezierCurveTo(
              x - long * 0.3,
              y + long * 0.35,
              x + long * 0.1,
              y - long * 0.45,
              x + long,
              y - long * 0.35,
            );
            const [lean, drop] = [long * bulge * 0.6, long * bulge];
            ctx.bezierCurveTo(
              x + lean,
              y - long * 0.45 + drop,
              x - long * 0.3 + lean,
              y + long * 0.35 + drop,
              x - long,
              y + long * 0.4,
            );
            ctx.globalAlpha = alpha;
            ctx.fillStyle = colour;
            ctx.fill();
          }
        }
      }
    }
  };
}

function flocking({ tufts }: Zone, pixels: number): HTMLCanvasElement {
  const random = seeded("flock");
  return sketch(FLOCK_PIXELS, (ctx) => {
    const image = ctx.createImageData(FLOCK_PIXELS, FLOCK_PIXELS);
    const depth = clamp(22 + pixels * 70, 0, 46);
    for (let at = 0; at < image.data.length; at += 4) {
      const grain = random() - random();
      image.data[at] = image.data[at + 1] = grain > 0 ? 255 : 30;
      image.data[at + 2] = grain > 0 ? 225 : 10;
      image.data[at + 3] = Math.abs(grain) * depth;
    }
    ctx.putImageData(image, 0, 0);
    if (pixels < 0.07) return;
    const size = clamp(pixels * 7, 0.7, 3);
    for (let n = 0; n < 130 / size; n++) {
      const [x, y] = [12 + random() * (FLOCK_PIXELS - 24), 12 + random() * (FLOCK_PIXELS - 24)];
      for (let blade = 0; blade < 6; blade++) {
        ctx.globalAlpha = 0.2 + random() * 0.25;
        ctx.fillStyle = tufts[blade < 4 ? 0 : 1];
        ctx.beginPath();
        ctx.arc(x + (random() - 0.5) * size * 5, y + (random() - 0.5) * size * 4, size * (0.3 + random() * 0.45), 0, 7);
        ctx.fill();
      }
    }
  });
}

export function flock({ zone }: Land): Layer {
  const picture = byScale((pixels) => flocking(zone, pixels));
  return (pen) => {
    tileWith(pen, picture(pen));
    cover(pen);
  };
}
