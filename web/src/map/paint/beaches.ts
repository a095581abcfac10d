/** Where a coast can be assaulted, and the waters that nothing may enter. */
import { bearing, between, polygons, step } from "../geometry";
import { type Grid, type Hex, inset, outline } from "../grid";
import { hatch } from "./ground";
import { fill, type Layer, Pieces, type Stroke, stroke } from "./pen";
import type { Waters } from "./sea";
import { ASSAULT, BEACH, UNPLAYABLE } from "./styles";

const DEEP = "#1f4f9a";

/** An arrow, as lengths back from its tip and out from its shaft. */
const DART = [
  [0, 0],
  [13, 8],
  [13, 3],
  [27, 3],
  [27, -3],
  [13, -3],
  [13, -8],
] as const;

const has = (hex: Hex | undefined, feature: string): hex is Hex => hex?.cell.features.includes(feature) === true;

function region(hexes: readonly Hex[]): Pieces {
  const pieces = new Pieces();
  for (const ring of outline(hexes)) pieces.add(() => polygons([ring]), ring);
  return pieces;
}

const SURF: Stroke[] = [
  { colour: "rgb(128 226 232 / 0.55)", width: 52 },
  { colour: "rgb(190 244 242 / 0.9)", width: 26 },
  { colour: "#fff", width: 9 },
];
const SAND: Stroke[] = [
  { colour: "#d9c98c", width: 54 },
  { colour: "#f8e29c", width: 49 },
  { colour: "#b48f48", width: 3, least: 1.2 },
];

export function beachLayers(grid: Grid, sea: Waters): Layer[] {
  const having = (feature: string) => grid.hexes.filter((hex) => has(hex, feature));
  const strand = region(having(BEACH));
  const alongShore =
    (strokes: readonly Stroke[], ashore: boolean): Layer =>
    (pen) => {
      const area = strand.within(pen.box);
      const shore = area && sea.shore.within(pen.box);
      if (!area || !shore) return;
      pen.ctx.clip(area, "evenodd");
      if (ashore) sea.keepAshore(pen);
      for (const style of strokes) stroke(pen, shore, style);
    };
  const barred = region(having(UNPLAYABLE));
  const [rims, darts] = [new Pieces(), new Pieces()];
  for (const hex of having(ASSAULT)) {
    rims.add(() => polygons([inset(hex, 0.9).map(({ x, y }) => ({ x: hex.x + x, y: hex.y + y }))]), hex.corners);
    for (const beach of hex.around.filter((other) => has(other, BEACH))) {
      const [tip, heading] = [between(hex, beach, 0.63), bearing(hex, beach)];
      const at = ([back, out]: readonly [number, number]) =>
        step(step(tip, heading, -back), heading + Math.PI / 2, out);
      darts.add(() => polygons([DART.map(at)]), [tip]);
    }
  }
  return [
    alongShore(SURF, false),
    alongShore(SAND, true),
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
      pen.ctx.clip(area, "evenodd");
      hatch(pen, { colour: "rgb(28 54 98 / 0.55)", width: 2, least: 0.5 }, 16);
      sea.keepAshore(pen);
      fill(pen, area, "rgb(44 76 128 / 0.8)", "evenodd");
    },
  ];
}
