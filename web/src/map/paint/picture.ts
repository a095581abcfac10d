import "@fontsource/source-sans-3/latin-400.css";
import "@fontsource/source-sans-3/latin-600.css";
import "@fontsource/source-sans-3/latin-700.css";
import "@fontsource/source-serif-4/latin-600-italic.css";
import "@fontsource/source-serif-4/latin-700.css";
import type { Board } from "../../api/types";
import type { Grid } from "../grid";
import { rectangle, veilLayer } from "./ground";
import { landLayers } from "./land";
import { marginLayer } from "./margin";
import { labelLayer, type Name, nameLayer, nameLayout } from "./names";
import { drawLayers, fill, type Layer } from "./pen";
import { FONTS, PAPER } from "./styles";

export interface SheetPicture {
  /** Draws any part of the sheet at any scale, without its raised names. */
  draw: Layer;
  namesAt(scale: number): Name[];
}

/** A font or a relief that fails to load is done without: play needs neither. */
export async function loadPicture(grid: Grid, board: Board, reliefUrl: string): Promise<SheetPicture> {
  const relief = new Image();
  relief.src = reliefUrl;
  const decoded = relief.decode().then(() => createImageBitmap(relief));
  const [shade] = await Promise.allSettled([decoded, ...FONTS.map((font) => document.fonts.load(font))]);
  const land = landLayers(grid, board.sides, shade.status === "fulfilled" ? shade.value : undefined);
  const namesAt = nameLayout(grid, land.trace);
  const layers: Layer[] = [
    (pen) => fill(pen, rectangle(pen.box), PAPER),
    ...land.layers,
    labelLayer(grid),
    veilLayer(grid),
    nameLayer(grid, namesAt),
    marginLayer(grid, board),
  ];
  return { draw: (pen) => drawLayers(pen, layers), namesAt };
}
