/** Where a coast can be assaulted, and the waters that nothing may enter. */
import { bearing, between, polygons, polyline, step } from "../geometry";
import { type Grid, type Hex, inset, outline } from "../grid";
import { hatch } from "./ground";
import { fill, type Layer, type Pen, Pieces, stroke } from "./pen";
import type { Waters } from "./sea";
import { ASSAULT, BEACH, UNPLAYABLE } from "./styles";

const DEEP = "#1f4f9a";

const has = (hex: Hex | undefined, feature: string): hex is Hex => hex?.cell.features.includes(feature) === true;

function region(hexes: readonly Hex[]): Pieces {
  const pieces = new Pieces();
  for (const ring of outline(hexes)) pieces.add(() => polygons([ring]), ring);
  return pieces;
}

/** Sand behind the shore, and surf before it. */
function drawSand(pen: Pen, shore: Path2D, keepAshore: Layer): void {
  stroke(pen, shore, { colour: "rgb(128 226 232 / 0.55)", width: 52 });
  stroke(pen, shore, { colour: "rgb(190 244 242 / 0.9)", width: 26 });
  stroke(pen, shore, { colour: "#fff", width: 9 });
  keepAshore(pen);
  stroke(pen, shore, { colour: "#d9c98c", width: 54 });
  stroke(pen, shore, { colour: "#f8e29c", width: 49 });
  stroke(pen, shore, { colour: "#b48f48", width: 3, least: 1.2 });
}

export function beachLayers(grid: Grid, sea: Waters): Layer[] {
  const having = (feature: string) => grid.hexes.filter((hex) => has(hex, feature));
  const strand = region([...having(BEACH), ...having(ASSAULT)]);
  const barred = region(having(UNPLAYABLE));
  const [rims, darts] = [new Pieces(), new Pieces()];
  for (const hex of having(ASSAULT)) {
    rims.add(() => polygons([inset(hex, 0.9).map(({ x, y }) => ({ x: hex.x + x, y: hex.y + y }))]), hex.corners);
    for (const beach of hex.around.filter((other) => has(other, BEACH))) {
      const [tip, heading] = [between(hex, beach, 0.6), bearing(hex, beach)];
      darts.add(() => `${polyline([tip, step(tip, heading + 2.55, 19), step(tip, heading - 2.55, 19)])}Z`, [tip]);
    }
  }
  return [
    (pen) => {
      const [area, shore] = [strand.within(pen.box), sea.shore.within(pen.box)];
      if (!area || !shore) return;
      pen.ctx.clip(area, "evenodd");
      drawSand(pen, shore, sea.keepAshore);
    },
    (pen) => {
      const [rim, dart] = [rims.within(pen.box), darts.within(pen.box)];
      if (rim) {
        fill(pen, rim, "rgb(40 110 200 / 0.1)");
        stroke(pen, rim, { colour: DEEP, width: 3.6, least: 1.2 });
      }
      if (!dart) return;
      stroke(pen, dart, { colour: "#fffaf0", width: 3 });
      fill(pen, dart, DEEP);
    },
    (pen) => {
      const area = barred.within(pen.box);
      if (!area) return;
      fill(pen, area, "rgb(34 58 96 / 0.5)", "evenodd");
      pen.ctx.clip(area, "evenodd");
      hatch(pen, { colour: "rgb(20 36 64 / 0.55)", width: 2.4, least: 0.7 }, 16);
    },
  ];
}
