/** The picture across the top of the lobby: an imaginary front, drawn by the board's own painter. */
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Cell, Counter, Hexside, Sheet, SideStyle } from "../api/types";
import { CounterArt } from "../map/faces";
import { COUNTER, HEX, pairs } from "../map/geometry";
import { Grid } from "../map/grid";
import { landLayers } from "../map/paint/land";
import { drawLayers } from "../map/paint/pen";

const TERRAINS: Record<string, string> = { ".": "clear", d: "desert", r: "rough", m: "mountain", f: "forest" };
const COLOURS = { clear: "#e7e4bd", desert: "#f2dba4", rough: "#dac795", mountain: "#d9bd96", forest: "#bcd09a" };
/** A letter a hex; a hex is named by its row's letter and its column. Odd rows sit half a hex to the right. */
const ROWS = ["ddd...ff...rrmmmm", "dd....f.....rrmmm", "ddd..........rrmm", "dd......f.....rmm", "ddd....ff...d.rrm"];
const RIVER_AFTER = [9, 8, 8, 8, 9];
const BORDER_AFTER = [11, 10, 10, 9, 10];
const ROADS = ["c0 c1 c2 c3 b3 b4 b5 c6 c7 c8 c9 c10 c11 c12 d12 d13 e14", "c6 d5 e5", "c12 b12 a13"];
const PLACES = { c6: "city", b3: "town", d13: "town" };
const UNITS = [
  { hex: "b9", side: 1, symbol: "infantry", ratings: [2, 4, 3] },
  { hex: "c10", side: 1, symbol: "armor", ratings: [6, 4, 6] },
  { hex: "d7", side: 1, symbol: "artillery", ratings: [3, 1, 3] },
  { hex: "b11", side: 0, symbol: "infantry", ratings: [3, 4, 3] },
  { hex: "c11", side: 0, symbol: "armor", ratings: [7, 5, 6] },
  { hex: "d10", side: 0, symbol: "mechanized", ratings: [5, 5, 6] },
];
const VIEW = { left: 100, top: 30, right: 1550, bottom: 316 };
const [WIDTH, HEIGHT] = [VIEW.right - VIEW.left, VIEW.bottom - VIEW.top];
/** Pixels to a map length. */
const SCALE = 0.7;

const nameOf = (row: number, column: number) => `${"abcde"[row]}${column}`;

function imagine(sides: readonly SideStyle[]): Grid {
  const cells = ROWS.flatMap((line, row) =>
    [...line].map((letter, column): Cell => {
      const [x, y] = [column + (row % 2) / 2, (row * Math.sqrt(3)) / 2];
      const country = sides[column > (BORDER_AFTER[row] ?? 0) ? 0 : 1]?.name ?? "";
      return { hex: nameOf(row, column), x, y, spot: [x, y], terrain: TERRAINS[letter] ?? "", country, features: [] };
    }),
  );
  const bare: Sheet = {
    ...{ title: "", subtitle: "", km_per_hex: 0, north: 0, relief: "", credits: [], labels: [], hexsides: [] },
    orientation: "pointy",
    picture: { left: 0, top: 0, width: 0, height: 0 },
    colours: COLOURS,
    cells,
    places: Object.entries(PLACES).map(([hex, kind]) => ({ hex, kind, name: "" })),
  };
  const { hexes } = new Grid(bare);
  const dividing = (kind: string, after: number[]): Hexside[] => {
    const west = new Set(
      ROWS.flatMap((line, row) => [...line].map((_, at) => at <= (after[row] ?? 0) && nameOf(row, at))),
    );
    return hexes
      .filter(({ id }) => west.has(id))
      .flatMap((hex) =>
        hex.around.flatMap((other) =>
          other && !west.has(other.id) ? [{ a: hex.id, b: other.id, kind, name: "" }] : [],
        ),
      );
  };
  const river = dividing("river", RIVER_AFTER);
  const roads = ROADS.flatMap((road) => pairs(road.split(" "))).map(([a, b]) => ({ a, b, kind: "road", name: "" }));
  const bridges = roads
    .filter((road) => river.some(({ a, b }) => a === road.a && b === road.b))
    .map((road) => ({ ...road, kind: "bridge" }));
  return new Grid({ ...bare, hexsides: [...river, ...dividing("border", BORDER_AFTER), ...roads, ...bridges] });
}

const BLANK = { id: "", name: "", hex: null, box: null, size: "division", reduced: false, badge: null, spent: false };

export function Banner({ sides }: { sides: readonly SideStyle[] }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const pixels = SCALE * devicePixelRatio;
  useLayoutEffect(() => {
    const ctx = canvas.current?.getContext("2d");
    if (!ctx) return;
    ctx.setTransform(pixels, 0, 0, pixels, -VIEW.left * pixels, -VIEW.top * pixels);
    drawLayers({ ctx, box: VIEW, scale: SCALE }, landLayers(imagine(sides), sides).layers);
  }, [sides, pixels]);
  return (
    <div class="lobby-banner" aria-hidden="true" style={{ width: `${WIDTH * SCALE}px`, height: `${HEIGHT * SCALE}px` }}>
      <canvas ref={canvas} width={Math.round(WIDTH * pixels)} height={Math.round(HEIGHT * pixels)} />
      <svg viewBox={`${VIEW.left} ${VIEW.top} ${WIDTH} ${HEIGHT}`} aria-hidden="true">
        {UNITS.map(({ hex, side, symbol, ratings }) => {
          const row = "abcde".indexOf(hex.charAt(0));
          const [x, y] = [(Number(hex.slice(1)) + (row % 2) / 2) * HEX, (row * HEX * Math.sqrt(3)) / 2];
          const owner = sides[side]?.name ?? "";
          const counter: Counter = {
            ...BLANK,
            side: owner,
            symbol,
            ratings,
            boxed: ratings[2] === 6,
            tags: [],
            detail: [],
          };
          return (
            <g key={hex} transform={`translate(${x} ${y}) scale(${COUNTER / 100}) translate(-50 -50)`}>
              <CounterArt counter={counter} sides={sides} />
            </g>
          );
        })}
      </svg>
    </div>
  );
}
