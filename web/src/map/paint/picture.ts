import "@fontsource/source-sans-3/latin-400.css";
import "@fontsource/source-sans-3/latin-600.css";
import "@fontsource/source-sans-3/latin-700.css";
import "@fontsource/source-serif-4/latin-600-italic.css";
import "@fontsource/source-serif-4/latin-700.css";
import type { Board } from "../../api/types";
import { meets } from "../geometry";
import type { Grid } from "../grid";
import type { Scan } from "../scans";
import type { Tabletop } from "../tabletop";
import { displayLayer } from "./display";
import { rectangle, veilLayer } from "./ground";
import { landLayers } from "./land";
import { marginLayer, paperOf } from "./margin";
import { labelLayer, type Name, nameLayer, nameLayout } from "./names";
import { drawLayers, fill, type Layer } from "./pen";
import { FONTS, PAPER, TABLE } from "./styles";

export interface Picture {
  /** Draws any part at any scale, without its raised names. */
  draw: Layer;
  namesAt(scale: number): Name[];
}

function sheetPicture(grid: Grid, board: Board, relief: ImageBitmap | undefined, scans: readonly Scan[]): Picture {
  const paper = paperOf(grid, board);
  const land = landLayers(grid, board.sides, relief, scans);
  const namesAt = nameLayout(grid, land.trace);
  const layers: Layer[] = [
    (pen) => fill(pen, rectangle(paper), PAPER),
    ...land.layers,
    labelLayer(grid.sheet.labels, (x, y) => grid.point(x, y)),
    veilLayer(grid),
    nameLayer(grid, namesAt),
    marginLayer(grid, board),
  ];
  return { draw: (pen) => drawLayers(pen, meets(paper, pen.box) ? layers : []), namesAt };
}

async function loadRelief(url: string): Promise<ImageBitmap> {
  if (url.startsWith("data:")) {
    const bytes = Uint8Array.from(atob(url.slice(url.indexOf(",") + 1)), (letter) => letter.charCodeAt(0));
    return createImageBitmap(new Blob([bytes]));
  }
  const relief = new Image();
  relief.src = url;
  await relief.decode();
  return createImageBitmap(relief);
}

export type Reliefs = readonly (ImageBitmap | undefined)[];

/** It waits for the fonts too. A font or a relief that fails to load is done without: play needs neither. */
export async function loadReliefs(urls: readonly string[]): Promise<Reliefs> {
  const [reliefs] = await Promise.all([
    Promise.all(urls.map((url) => (url ? loadRelief(url).catch(() => undefined) : undefined))),
    Promise.allSettled(FONTS.map((font) => document.fonts.load(font))),
  ]);
  return reliefs;
}

/** Every sheet on the table. */
export function pictureOf(
  { grids, displays, board }: Tabletop,
  reliefs: Reliefs,
  scans: readonly Scan[] = [],
): Picture {
  const sheets = grids.map((grid, index) => sheetPicture(grid, board, reliefs[index], scans));
  const charts = displays.map(({ about, frame }) => displayLayer(about, frame));
  let named = { scale: 0, names: [] as Name[] };
  return {
    draw(pen) {
      fill(pen, rectangle(pen.box), TABLE);
      for (const sheet of sheets) sheet.draw(pen);
      drawLayers(pen, charts);
    },
    namesAt(scale) {
      if (scale !== named.scale) named = { scale, names: sheets.flatMap((sheet) => sheet.namesAt(scale)) };
      return named.names;
    },
  };
}
