/** The picture across the top of the lobby for a miniatures game: an imaginary table, by the table's own painter. */
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Counter, Patch, SideStyle, Tabletop } from "../api/types";
import { pictureOf } from "../tabletop/paint/picture";
import { Art, liveryOf } from "../tabletop/stands/Art";
import { paintOf } from "../tabletop/stands/Stands";

type Spot = [number, number];

/** In metres, with y running down from the table's south edge as it does for the painter. */
const VIEW = { left: 500, top: -1700, right: 6600, bottom: -497 };
const [WIDTH, HEIGHT] = [VIEW.right - VIEW.left, VIEW.bottom - VIEW.top];
const SCALE = 1 / 6;
const STAND = 250;

function patch(kind: string, centre: Spot, width: number, depth: number, levels = 0): Patch {
  const town = kind === "BUA";
  const ring = (share: number) =>
    Array.from({ length: town ? 4 : 12 }, (_, n): Spot => {
      const turn = (town ? (n + 0.5) / 4 : n / 12) * 2 * Math.PI;
      const out = town ? Math.SQRT1_2 : (share / 2) * (1 + 0.07 * Math.sin(3 * turn + width));
      return [centre[0] + Math.cos(turn) * width * out, centre[1] + Math.sin(turn) * depth * out];
    });
  return {
    ...{ number: centre[0], kind, name: kind, major: false, centre, width, depth, angle: 0, town, crest: null },
    outline: ring(1),
    contours: Array.from({ length: levels }, (_, level) => ring(1 - level / (levels + 0.4))),
    trees: kind === "wood" ? "wood" : null,
  };
}

const line = (...figures: number[]) => figures.flatMap((x, at): Spot[] => (at % 2 ? [] : [[x, figures[at + 1] ?? 0]]));

const TABLE: Tabletop = {
  ...{ key: "banner", width: 7000, depth: 2200, zone: "temperate", square: 3000, kinds: {}, scales: [] },
  ...{ stand_size: STAND, road_width: 100, river_width: 250 },
  patches: [
    patch("H", [5750, 1550], 1500, 1000, 4),
    patch("rise", [2500, 720], 750, 420, 2),
    patch("wood", [2250, 1520], 750, 480),
    patch("wood", [5450, 600], 720, 430),
    patch("BUA", [4420, 1130], 560, 520),
  ],
  roads: [line(0, 1250, 1800, 1130, 3400, 1100, 4420, 1100, 5300, 980, 7000, 800), line(4420, 1100, 4560, 0)],
  river: line(3500, 0, 3650, 500, 3800, 900, 3800, 1300, 3950, 1700, 3900, 2200),
  bridges: [line(3675, 1100, 3925, 1100) as [Spot, Spot]],
};

const STANDS = [
  { side: 0, symbol: "tank", x: 3230, y: 1440, facing: 100 },
  { side: 0, symbol: "tank", x: 3150, y: 740, facing: 75 },
  { side: 0, symbol: "micv", x: 2900, y: 1110, facing: 90 },
  { side: 0, symbol: "helicopter", x: 2500, y: 800, facing: 80 },
  { side: 1, symbol: "infantry-atgw", x: 4250, y: 720, facing: 280 },
  { side: 1, symbol: "tank", x: 4950, y: 1400, facing: 260 },
  { side: 1, symbol: "tank", x: 5050, y: 1010, facing: 275 },
];
const BLANK = { id: "", name: "", hex: null, box: null, size: "", boxed: false, reduced: false, badge: null };

export function TableBanner({ sides }: { sides: readonly SideStyle[] }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const pixels = SCALE * devicePixelRatio;
  useLayoutEffect(() => {
    const ctx = canvas.current?.getContext("2d", { willReadFrequently: true });
    if (!ctx) return;
    ctx.setTransform(pixels, 0, 0, pixels, -VIEW.left * pixels, -VIEW.top * pixels);
    pictureOf(TABLE, { light: "day", adverse: false })({ ctx, box: VIEW, scale: SCALE });
  }, [pixels]);
  return (
    <div class="lobby-banner" aria-hidden="true" style={{ width: `${WIDTH * SCALE}px`, height: `${HEIGHT * SCALE}px` }}>
      <canvas ref={canvas} width={Math.round(WIDTH * pixels)} height={Math.round(HEIGHT * pixels)} />
      <svg viewBox={`${VIEW.left} ${VIEW.top} ${WIDTH} ${HEIGHT}`} aria-hidden="true">
        {STANDS.map(({ side, symbol, x, y, facing }) => {
          const livery = liveryOf(sides[side]?.name ?? "", sides);
          const counter: Counter = {
            ...BLANK,
            side: livery.name,
            symbol,
            spent: false,
            ratings: [],
            tags: [],
            detail: [],
          };
          return (
            <g
              key={x}
              class="stand-face"
              style={paintOf(livery)}
              transform={`translate(${x} ${-y}) rotate(${facing}) scale(${STAND / 90})`}
            >
              <Art counter={counter} livery={livery} facing={facing} detail="middle" />
            </g>
          );
        })}
      </svg>
    </div>
  );
}
