import { contours } from "d3-contour";
import type { Handling, Reach } from "../../api/types";
import { type Box, between, clamp, coords, distance, type Point } from "../../map/geometry";
import { onMap } from "../plane";

/**
 * Costs for the points that cannot be reached, so that the outline falls in the right place beside them: where the
 * move runs out if the costs are rising to it, or else half way to the obstacle.
 */
function filled({ costs, columns }: Reach, level: number): number[] {
  const rows = costs.length / columns;
  const at = (x: number, y: number) =>
    x < 0 || x >= columns || y < 0 || y >= rows ? -1 : (costs[y * columns + x] ?? -1);
  return costs.map((cost, index) => {
    if (cost >= 0) return cost;
    const [x, y] = [index % columns, Math.floor(index / columns)];
    let guess = Infinity;
    for (const [dx, dy] of [
      [1, 0],
      [-1, 0],
      [0, 1],
      [0, -1],
    ] as const) {
      const [next, beyond] = [at(x + dx, y + dy), at(x + 2 * dx, y + 2 * dy)];
      if (next < 0 || next > level) continue;
      const rising = beyond < 0 ? 0 : 2 * next - beyond;
      guess = Math.min(guess, rising > level ? rising : 2 * level - next + 1);
    }
    return Math.min(guess, 2 * level + 1);
  });
}

function smooth(ring: readonly Point[]): string {
  const middle = (index: number) => coords(between(ring.at(index - 1) as Point, ring[index % ring.length] as Point));
  return `M${middle(0)}${ring.map((point, index) => `Q${coords(point)} ${middle(index + 1)}`).join("")}Z`;
}

/** Path data for the ground within each of the reach's levels, the nearest first. */
export function reachOutlines(reach: Reach, bans: NonNullable<Handling["bans"]>, mat: Box): string[] {
  const { origin, step, columns, costs, levels } = reach;
  if (!columns || !costs.length) return [];
  const tracer = contours().size([columns, costs.length / columns]);
  // The tracer puts each value in the middle of a cell.
  const place = ([column = 0, row = 0]: number[]): Point => {
    let point = onMap([origin[0] + (column - 0.5) * step, origin[1] + (row - 0.5) * step]);
    // The lattice is coarser than a ban's edge, which the outline must not seem to cross.
    for (const { centre, radius } of bans) {
      const apart = distance(onMap(centre), point);
      if (apart < radius && apart > Math.max(0, radius - step)) point = between(onMap(centre), point, radius / apart);
    }
    return { x: clamp(point.x, mat.left, mat.right), y: clamp(point.y, mat.top, mat.bottom) };
  };
  return levels
    .toSorted((a, b) => a - b)
    .map((level) => {
      const { coordinates } = tracer.contour(
        filled(reach, level).map((cost) => -cost),
        -level,
      );
      return coordinates
        .flat()
        .map((ring) => smooth(ring.slice(1).map(place)))
        .join("");
    });
}
