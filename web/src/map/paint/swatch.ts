/** A sample of one line of the terrain key: a scrap of made-up sheet, drawn as the map is. */
import type { Cell, Hexside, Sheet, SideStyle } from "../../api/types";
import { boxAround, polygons } from "../geometry";
import { Grid, hexagon } from "../grid";
import { drawBadge, drawExit } from "./features";
import { landLayers } from "./land";
import { drawLayers, type Layer, stroke } from "./pen";
import { AREAS, ASSAULT, BADGES, BEACH, EXIT, HARDENED, HEXSIDES, PLACES, SEA, UNPLAYABLE } from "./styles";

/** A swatch is a hex around (0, 0), in a square of this side. */
export const SWATCH = 120;

const SHORE: Sheet["land"] = [
  [
    [
      [-0.1, -1],
      [1, -1],
      [1, 1],
      [0.05, 1],
      [-0.12, 0.2],
      [0, -0.25],
      [-0.1, -1],
    ],
  ],
];

function scrap(sheet: Sheet, sides: readonly SideStyle[], name: string): Sheet {
  const onSide = name in HEXSIDES || sheet.hexsides.some(({ kind }) => kind === name);
  const hemmed = AREAS[name]?.hem !== undefined;
  const signed = name in BADGES || name === EXIT;
  const terrain =
    name === SEA || name === ASSAULT || name === UNPLAYABLE
      ? SEA
      : name in sheet.colours
        ? name
        : (Object.keys(sheet.colours)[0] ?? "");
  const cell = (hex: string, across: number, down: number, country: number): Cell => {
    const [x, y] = [across + (onSide ? -0.5 : hemmed ? -0.3 : 0), (down * Math.sqrt(3)) / 2];
    return {
      hex,
      x,
      y,
      spot: [x, y],
      terrain,
      country: sides[country]?.name ?? "",
      features: (hemmed && country) || signed ? [] : [name],
      in_play: true,
    };
  };
  const cells = [
    cell("west", 0, 0, 0),
    cell("east", 1, 0, 1),
    ...[-1, 1].flatMap((down) => [
      cell(`a${down}`, -0.5, down, 0),
      cell(`b${down}`, 0.5, down, down < 0 ? 1 : 0),
      cell(`c${down}`, 1.5, down, 1),
    ]),
    cell("far", -1, 0, 0),
  ];
  const side = (a: string, b: string, kind: string): Hexside => ({ a, b, kind, name: "" });
  const along = (kind: string) => [side("west", "b-1", kind), side("west", "east", kind), side("b1", "east", kind)];
  const across = (kind: string) => [side("west", "east", kind)];
  const runs = HEXSIDES[name]?.runs;
  const bridge = [...along("river"), ...across("road"), ...across(name)];
  const hexsides = !onSide ? [] : runs === "bridge" ? bridge : runs === "route" ? across(name) : along(name);
  const places = name in PLACES ? [{ name: "", hex: "west", kind: name }] : [];
  const picture = { left: -1, top: -1, width: 2, height: 2 };
  return {
    ...sheet,
    orientation: "pointy",
    cells,
    hexsides,
    places,
    labels: [],
    land: name === BEACH ? SHORE : null,
    picture,
  };
}

export function swatchLayer(sheet: Sheet, sides: readonly SideStyle[], name: string): Layer {
  const { layers } = landLayers(new Grid(scrap(sheet, sides, name)), sides);
  const centre = { x: 0, y: 0 };
  const edge = new Path2D(polygons([hexagon(centre, sheet.orientation)]));
  return ({ ctx }) => {
    const pen = { ctx, box: boxAround([centre], SWATCH / 2), scale: 0.8 };
    ctx.save();
    ctx.clip(edge);
    drawLayers(pen, layers);
    drawBadge(pen, name, centre, 2.6);
    if (name === HARDENED) drawBadge(pen, "airbase", centre, 2.2, { hardened: true });
    if (name === EXIT) drawExit(pen, centre, 0);
    ctx.restore();
    stroke(pen, edge, { colour: "#7a6a4c", width: 2 });
  };
}
