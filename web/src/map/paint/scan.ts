import type { Grid } from "../grid";
import { fit, type Scan } from "../scans";
import { rectangle } from "./ground";
import type { Layer } from "./pen";

/** A scan lies on the sheet that has its three hexes. */
export function scanLayers(grid: Grid, scans: readonly Scan[]): Layer[] {
  return scans.flatMap(({ picture, pins, opacity }): Layer[] => {
    const fitted = fit(pins, grid.all(pins.map(({ hex }) => hex)));
    if (!fitted || opacity === 0) return [];
    const { a, b, c, d, e, f } = fitted;
    return [
      ({ ctx }) => {
        ctx.clip(rectangle(grid.picture));
        ctx.transform(a, b, c, d, e, f);
        ctx.globalAlpha = opacity;
        ctx.imageSmoothingQuality = "medium";
        ctx.drawImage(picture, 0, 0);
      },
    ];
  });
}
