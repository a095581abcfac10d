/** Arrows for moves, attacks and retreats. */
import { bearing, between, coords, distance, type Point, polygons, rounded, step } from "./geometry";
import type { Grid } from "./grid";
import type { Arrow, PathPreview } from "./props";

const HEAD = 25;

/** How far from the centres of its first and last hexes an arrow starts and stops. */
const CLEARANCE = { attack: [38, 36], move: [0, 33], retreat: [0, 33], path: [36, 0] } as const;

interface ArrowProps {
  points: readonly Point[];
  kind: Arrow["kind"] | "path";
  colour?: string | undefined;
}

export function ArrowArt({ points, kind, colour }: ArrowProps) {
  const [first, second] = points;
  const [before, last] = points.slice(-2);
  if (!first || !second || !before || !last || distance(first, second) === 0) return null;
  const [skipped, short] = CLEARANCE[kind];
  const heading = bearing(before, last);
  const tip = step(last, heading, -short);
  const neck = step(tip, heading, 6 - HEAD);
  const shaft = rounded([between(first, second, skipped / distance(first, second)), ...points.slice(1, -1), neck], 0.4);
  const wing = (hand: number) => step(step(tip, heading, -HEAD), heading + Math.PI / 2, hand * HEAD * 0.62);
  const head = polygons([[tip, wing(1), step(tip, heading, 5 - HEAD), wing(-1)]]);
  return (
    <g class="map-arrow" data-arrow={kind} style={colour ? { color: colour } : undefined}>
      <path class="map-arrow-edge" d={shaft} />
      <path class="map-arrow-head" d={head} />
      <path class="map-arrow-shaft" d={shaft} />
    </g>
  );
}

export function PathArrow({ grid, path }: { grid: Grid; path: PathPreview }) {
  const points = grid.all(path.hexes);
  const [before, last] = points.slice(-2);
  const width = 20 + (path.cost?.length ?? 0) * 13;
  return (
    <g>
      <ArrowArt points={points} kind="path" />
      {before && last && path.cost && (
        <g
          class="map-path-cost"
          transform={`translate(${coords({ x: last.x, y: last.y + (before.y > last.y + 1 ? -30 : 27) })})`}
        >
          <rect x={-width / 2} y="-16" width={width} height="32" rx="16" />
          <text y="8.5">{path.cost}</text>
        </g>
      )}
    </g>
  );
}
