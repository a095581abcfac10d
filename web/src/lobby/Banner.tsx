/** The picture across the top of the lobby: an imaginary front, drawn by the board's own painter. */
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Cell, Counter, Hexside, Sheet, SideStyle } from "../api/types";
import { CounterArt } from "../map/faces";
import { COUNTER, HEX, pairs } from "../map/geometry";
import { Grid } from "../map/grid";
import { landLayers } from "../map/paint/land";
import { drawLayers } from "../map/paint/pen";
import { FRONT, SCENES, type Scene } from "./scenes";

const VIEW = { left: 100, top: 30, right: 1550, bottom: 316 };
const [WIDTH, HEIGHT] = [VIEW.right - VIEW.left, VIEW.bottom - VIEW.top];
/** Pixels to a map length. */
const SCALE = 0.7;

const nameOf = (row: number, column: number) => `${"abcde"[row]}${column}`;

function imagine(scene: Scene, sides: readonly SideStyle[]): Grid {
  const { rows, terrains, border } = scene;
  const cells = rows.flatMap((line, row) =>
    [...line].map((letter, column): Cell => {
      const [x, y] = [column + (row % 2) / 2, (row * Math.sqrt(3)) / 2];
      const country = sides[column > (border?.[row] ?? 0) ? 0 : 1]?.name ?? "";
      const hex = nameOf(row, column);
      const features = Object.keys(scene.features).filter((feature) => scene.features[feature]?.includes(hex));
      return { hex, x, y, spot: [x, y], terrain: terrains[letter]?.[0] ?? "", country, features };
    }),
  );
  const bare: Sheet = {
    ...{ title: "", subtitle: "", km_per_hex: 0, north: 0, relief: "", credits: [], labels: [], hexsides: [] },
    orientation: "pointy",
    picture: { left: 0, top: 0, width: 17, height: 3.5 },
    colours: Object.fromEntries(Object.values(terrains)),
    cells,
    places: Object.entries(scene.places).map(([hex, kind]) => ({ hex, kind, name: "" })),
  };
  const { hexes } = new Grid(bare);
  const dividing = (kind: string, after: number[]): Hexside[] => {
    const west = new Set(
      rows.flatMap((line, row) => [...line].map((_, at) => at <= (after[row] ?? 0) && nameOf(row, at))),
    );
    return hexes
      .filter(({ id }) => west.has(id))
      .flatMap((hex) =>
        hex.around.flatMap((other) =>
          other && !west.has(other.id) ? [{ a: hex.id, b: other.id, kind, name: "" }] : [],
        ),
      );
  };
  const river = dividing("river", scene.river);
  const roads = Object.entries(scene.roads).flatMap(([kind, routes]) =>
    routes.flatMap((route) => pairs(route.split(" "))).map(([a, b]) => ({ a, b, kind, name: "" })),
  );
  const bridges = roads
    .filter((road) => river.some(({ a, b }) => a === road.a && b === road.b))
    .map((road) => ({ ...road, kind: "bridge" }));
  return new Grid({
    ...bare,
    hexsides: [...river, ...(border ? dividing("border", border) : []), ...roads, ...bridges],
  });
}

const BLANK: Counter = {
  ...{ id: "", side: "", name: "", hex: null, box: null, symbol: "", size: "", ratings: [], badge: null },
  ...{ boxed: false, reduced: false, spent: false, tags: [], detail: [] },
};

export function Banner({ game, sides }: { game: string; sides: readonly SideStyle[] }) {
  const scene = SCENES[game] ?? FRONT;
  const canvas = useRef<HTMLCanvasElement>(null);
  const pixels = SCALE * devicePixelRatio;
  useLayoutEffect(() => {
    const ctx = canvas.current?.getContext("2d");
    if (!ctx) return;
    ctx.reset();
    ctx.setTransform(pixels, 0, 0, pixels, -VIEW.left * pixels, -VIEW.top * pixels);
    drawLayers({ ctx, box: VIEW, scale: SCALE }, landLayers(imagine(scene, sides), sides).layers);
  }, [scene, sides, pixels]);
  return (
    <div class="lobby-banner" aria-hidden="true" style={{ width: `${WIDTH * SCALE}px`, height: `${HEIGHT * SCALE}px` }}>
      <canvas ref={canvas} width={Math.round(WIDTH * pixels)} height={Math.round(HEIGHT * pixels)} />
      <svg viewBox={`${VIEW.left} ${VIEW.top} ${WIDTH} ${HEIGHT}`} aria-hidden="true">
        {scene.units.map(({ hex, seat, ...face }) => {
          const row = "abcde".indexOf(hex.charAt(0));
          const [x, y] = [(Number(hex.slice(1)) + (row % 2) / 2) * HEX, (row * HEX * Math.sqrt(3)) / 2];
          const counter = { ...BLANK, ...face, side: sides[seat]?.name ?? "" };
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
