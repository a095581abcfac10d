import type { SideStyle } from "../../api/types";
import type { Point } from "../geometry";
import type { Grid } from "../grid";
import type { Scan } from "../scans";
import { beachLayers } from "./beaches";
import { featureLayer } from "./features";
import { areaLayers, gridLayer, terrainLayer } from "./ground";
import { lineLayers, ribbonLayers } from "./lines";
import type { Layer } from "./pen";
import { placeLayers } from "./places";
import { reliefLayer } from "./relief";
import { scanLayers } from "./scan";
import { scatterLayers } from "./scatter";
import { waters } from "./sea";

/** Everything on a sheet but its lettering, lowest first. The map and the key's swatches share it. */
export function landLayers(
  grid: Grid,
  sides: readonly SideStyle[],
  relief?: ImageBitmap,
  scans: readonly Scan[] = [],
): { layers: Layer[]; trace: Point[] } {
  const sea = waters(grid);
  const lines = lineLayers(grid, sea.keepAshore);
  const layers = [
    terrainLayer(grid),
    ...(relief ? [reliefLayer(grid, relief)] : []),
    ...scatterLayers(grid),
    ...areaLayers(grid),
    ...ribbonLayers(grid, sides),
    sea.layer,
    ...beachLayers(grid, sea),
    ...scanLayers(grid, scans),
    gridLayer(grid),
    ...lines.layers,
    ...placeLayers(grid),
    featureLayer(grid),
  ];
  return { layers, trace: lines.trace };
}
