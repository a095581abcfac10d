import type { SideStyle } from "../../api/types";
import type { Point } from "../geometry";
import type { Grid } from "../grid";
import { areaLayers, gridLayer, terrainLayer } from "./ground";
import { lineLayers, ribbonLayers } from "./lines";
import type { Layer } from "./pen";
import { placeLayers } from "./places";
import { reliefLayer } from "./relief";
import { scatterLayers } from "./scatter";

/** Everything on a sheet but its lettering, lowest first. The map and the key's swatches share it. */
export function landLayers(
  grid: Grid,
  sides: readonly SideStyle[],
  relief?: ImageBitmap,
): { layers: Layer[]; trace: Point[] } {
  const lines = lineLayers(grid);
  const layers = [
    terrainLayer(grid),
    ...(relief ? [reliefLayer(grid, relief)] : []),
    ...scatterLayers(grid),
    ...areaLayers(grid),
    ...ribbonLayers(grid, sides),
    gridLayer(grid),
    ...lines.layers,
    ...placeLayers(grid),
  ];
  return { layers, trace: lines.trace };
}
