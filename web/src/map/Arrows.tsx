/** Arrows for moves, flights, attacks and retreats. */
import { styleOf } from "./faces";
import { bearing, between, coords, distance, type Point, polygons, rounded, step } from "./geometry";
import type { Arrow, PathPreview } from "./props";
import type { Tabletop } from "./tabletop";

const HEAD = 25;

/** How far from the centres of its first and last hexes an arrow starts and stops. */
const CLEARANCE = { attack: [38, 36], move: [0, 33], retreat: [0, 33], path: [36, 0], flight: [30, 52] } as const;

interface ArrowProps {
  points: readonly Point[];
  kind: Arrow["kind"] | "path";
  colour?: string | undefined;
}

function headAt(tip: Point, heading: number): string {
  const wing = (hand: number) => step(step(tip, heading, -HEAD), heading + Math.PI / 2, hand * HEAD * 0.62);
  return polygons([[tip, wing(1), step(tip, heading, 5 - HEAD), wing(-1)]]);
}

function ArrowArt({ points, kind, colour }: ArrowProps) {
  const [first, second] = points;
  const [before, last] = points.slice(-2);
  if (!first || !second || !before || !last || distance(first, second) === 0) return null;
  const [skipped, short] = CLEARANCE[kind];
  const heading = bearing(before, last);
  const tip = step(last, heading, -short);
  const neck = step(tip, heading, 6 - HEAD);
  const shaft = rounded([between(first, second, skipped / distance(first, second)), ...points.slice(1, -1), neck], 0.4);
  return (
    <g class="map-arrow" data-arrow={kind} style={colour ? { color: colour } : undefined}>
      <path class="map-arrow-edge" d={shaft} />
      <path class="map-arrow-head" d={headAt(tip, heading)} />
      <path class="map-arrow-shaft" d={shaft} />
    </g>
  );
}

/** An arc that bows up the map, over its own shadow on the ground. */
function Flight({ points, colour }: Partial<ArrowProps> & Pick<ArrowProps, "points">) {
  const [from, to] = [points[0], points.at(-1)];
  if (!from || !to || from === to) return null;
  const bow = Math.min(distance(from, to) * 0.22, 420) * (to.x >= from.x ? -1 : 1);
  const crest = step(between(from, to), bearing(from, to) + Math.PI / 2, bow);
  const [skipped, short] = CLEARANCE.flight.map((gap) => Math.min(gap, distance(from, to) * 0.25)) as [number, number];
  const start = step(from, bearing(from, crest), skipped);
  const heading = bearing(crest, to);
  const tip = step(to, heading, -short);
  const shaft = `M${coords(start)}Q${coords(crest)} ${coords(step(tip, heading, 6 - HEAD))}`;
  return (
    <g class="map-arrow" data-arrow="flight" style={colour ? { color: colour } : undefined}>
      <path class="map-arrow-shadow" d={`M${coords(start)}L${coords(tip)}`} />
      <path class="map-arrow-edge" d={shaft} />
      <path class="map-arrow-head" d={headAt(tip, heading)} />
      <path class="map-arrow-shaft" d={shaft} />
    </g>
  );
}

/** Attacks, flights and advice are `raised` over the counters; the rest lie under them. */
export function Arrows({ table, arrows, raised }: { table: Tabletop; arrows: readonly Arrow[]; raised: boolean }) {
  return (
    <g>
      {arrows.map(({ hexes, kind, side, advised }, index) => {
        if (raised !== (advised || kind === "attack" || kind === "flight")) return null;
        const own =
          side && (kind === "move" || kind === "flight") ? styleOf(table.board.sides, side).colour : undefined;
        const colour = advised && kind !== "attack" ? "var(--advice)" : own;
        const Art = kind === "flight" ? Flight : ArrowArt;
        return (
          <Art
            key={index}
            points={table.sites(hexes)}
            kind={advised && kind === "move" ? "path" : kind}
            colour={colour}
          />
        );
      })}
    </g>
  );
}

/** Rings round the hexes and boxes that some advice is about. */
export function AdviceRings({ table, places }: { table: Tabletop; places: readonly string[] }) {
  return (
    <g class="map-advice">
      {places.flatMap((place) =>
        table.sites([place]).map(({ x, y }) => <circle key={place} data-advised={place} cx={x} cy={y} r="52" />),
      )}
    </g>
  );
}

export function PathArrow({ table, path }: { table: Tabletop; path: PathPreview }) {
  const points = table.sites(path.hexes);
  const [before, last] = points.slice(-2);
  const width = 20 + (path.cost?.length ?? 0) * 13;
  return (
    <g>
      {path.flight ? <Flight points={points} /> : <ArrowArt points={points} kind="path" />}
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
