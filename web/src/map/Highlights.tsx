/** Hexes and hexsides that can be chosen. Each style has a shape of its own as well as a colour. */
import { boxAround, COUNTER, coords, groupBy, type Point, polygons, step } from "./geometry";
import { type Grid, type Hex, hexagon, outline } from "./grid";
import type { HexHighlight, HexsideRef, HighlightStyle } from "./props";

const ORIGIN = { x: 0, y: 0 };

export function star(points: number, inner: number, outer: number): string {
  const tips = Array.from({ length: points * 2 }, (_, index) =>
    step(ORIGIN, (index * Math.PI) / points, index % 2 ? inner : outer),
  );
  return polygons([tips]);
}

/** Drawn over the counters, around the centre of the hex. */
const SIGNS: Partial<Record<HighlightStyle, string>> = {
  target: "M-47 0a47 47 0 1 0 94 0a47 47 0 1 0-94 0M0-57V-38M0 57V38M-57 0H-38M57 0H38",
  strike: star(12, 44, 55),
};

interface HighlightsProps {
  grid: Grid;
  highlights: readonly HexHighlight[];
}

/** The tinted areas, which lie under the counters. */
export function Areas({ grid, highlights }: HighlightsProps) {
  return (
    <g>
      {[...groupBy(highlights, ({ style }) => style)].map(([style, group]) => {
        const hexes = grid.all(group.map(({ hex }) => hex));
        const edge = polygons(outline(hexes));
        return (
          <g key={style} class={`map-area map-${style}`}>
            <path class="map-area-fill" d={edge} />
            <path class="map-area-edge" d={edge} />
            {style === "setup" && <path class="map-dots" d={hexes.map((hex) => `M${coords(hex)}h0.1`).join("")} />}
          </g>
        );
      })}
    </g>
  );
}

/** The part of a hex that answers the pointer: all of it, or only the strip above a counter, which answers for itself. */
function reachable(hex: Hex, occupied: boolean): string {
  if (!occupied) return polygons([hex.corners]);
  const { left, top, right, bottom } = boxAround([{ x: hex.x, y: hex.y - COUNTER / 2 - 8 }], 6);
  return `M${left} ${top}H${right}V${bottom}H${left}Z`;
}

export function Signs({ grid, highlights, occupied }: HighlightsProps & { occupied: ReadonlySet<string> }) {
  return (
    <g>
      {highlights.map(({ hex: id, style, cost }) => {
        const hex = grid.get(id);
        if (!hex) return null;
        const sign = SIGNS[style];
        const taken = occupied.has(id);
        return (
          <g key={`${id} ${style}`} class={`map-${style}`}>
            {sign && <Cased d={sign} at={hex} />}
            {cost && (
              <text class="map-cost" data-long={cost.length > 4 || undefined} x={hex.x} y={hex.y + (taken ? -32 : 30)}>
                {cost}
              </text>
            )}
            <path class="map-choice" d={reachable(hex, taken)} data-hex={id} data-style={style} />
          </g>
        );
      })}
    </g>
  );
}

/** A coloured line with a pale edge, so that it shows on any terrain. */
export function Cased({ d, at = ORIGIN }: { d: string; at?: Point }) {
  return (
    <g class="map-cased" transform={`translate(${coords(at)})`}>
      <path d={d} />
      <path d={d} />
    </g>
  );
}

export function Hexsides({ grid, hexsides }: { grid: Grid; hexsides: readonly HexsideRef[] }) {
  return (
    <g>
      {hexsides.map(({ hex, across }) => {
        const side = grid.side(hex, across);
        if (!side) return null;
        return (
          <path
            key={`${hex} ${across}`}
            class="map-choice map-hexside"
            d="M0-31L13-17V17L0 31L-13 17V-17Z"
            transform={`translate(${coords(side.middle)}) rotate(${(side.crossing * 180) / Math.PI})`}
            data-hex={hex}
            data-across={across}
          />
        );
      })}
    </g>
  );
}

export function Outline({ grid, hex, kind }: { grid: Grid; hex: string | null | undefined; kind: string }) {
  const at = grid.get(hex);
  if (!at) return null;
  return (
    <g class={kind} data-at={at.id}>
      <Cased d={polygons([hexagon(ORIGIN, grid.sheet.orientation, 55)])} at={at} />
    </g>
  );
}
