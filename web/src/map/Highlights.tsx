/** Hexes and hexsides that can be chosen. Each style has a shape of its own as well as a colour. */
import { CutOff } from "./faces";
import { boxAround, COUNTER, coords, groupBy, type Point, polygons, star } from "./geometry";
import { type Hex, inset, outline } from "./grid";
import type { HexHighlight, HexsideRef, HighlightStyle } from "./props";
import type { Tabletop } from "./tabletop";

const ORIGIN = { x: 0, y: 0 };

/** Drawn over the counters, around the centre of the hex. */
const SIGNS: Partial<Record<HighlightStyle, string>> = {
  target: "M-47 0a47 47 0 1 0 94 0a47 47 0 1 0-94 0M0-57V-38M0 57V38M-57 0H-38M57 0H38",
  strike: star(12, 44, 55),
  base: "M-50 0a50 50 0 1 0 100 0a50 50 0 1 0-100 0M-9-60L0-50L9-60M-9 60L0 50L9 60M-60-9L-50 0L-60 9M60-9L50 0L60 9",
};

/** Drawn in the upper half of an empty hex. */
const EMBLEMS: Partial<Record<HighlightStyle, string>> = {
  rail: "M-17-27H17M-17-17H17M-11-32V-12M0-32V-12M11-32V-12",
  sea: "M-18-24q4.5-7 9 0t9 0t9 0t9 0M-18-13q4.5-7 9 0t9 0t9 0t9 0",
};

/** These may cover whole sheets, so each is one shape and has nothing drawn hex by hex. */
export const WIDE: ReadonlySet<HighlightStyle> = new Set(["range", "drop"]);
const DOTTED: ReadonlySet<HighlightStyle> = new Set(["setup", "drop"]);

interface HighlightsProps {
  table: Tabletop;
  highlights: readonly HexHighlight[];
}

/** The tinted areas, which lie under the counters. */
export function Areas({ table, highlights }: HighlightsProps) {
  const hexesOf = (group: readonly HexHighlight[]) => table.hexes(group.map(({ hex }) => hex));
  const stranding = hexesOf(highlights.filter(({ unsupplied }) => unsupplied));
  return (
    <g>
      <pattern id="map-hatch" width="16" height="16" patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
        <rect width="4" height="16" fill="rgb(192 31 31 / 0.3)" />
      </pattern>
      {[...groupBy(highlights, ({ style }) => style)].map(([style, group]) => {
        const hexes = hexesOf(group);
        const edge = polygons(outline(hexes));
        // A hex in reach with no cost to show, as in a retreat, would be only a little paler than the next.
        const dotted = style === "reach" ? hexesOf(group.filter(({ cost }) => !cost)) : DOTTED.has(style) ? hexes : [];
        return (
          <g key={style} class={`map-area map-${style}`} data-area={style}>
            <path class="map-area-fill" d={edge} />
            {WIDE.has(style) && <path class="map-area-casing" d={edge} />}
            <path class="map-area-edge" d={edge} />
            {dotted.length > 0 && <path class="map-dots" d={dotted.map((hex) => `M${coords(hex)}h0.1`).join("")} />}
          </g>
        );
      })}
      {stranding.length > 0 && <path class="map-unsupplied" d={polygons(outline(stranding))} />}
    </g>
  );
}

/** The part of a hex that answers the pointer: all of it, or only the strip above a counter, which answers for itself. */
function reachable(hex: Hex, occupied: boolean): string {
  if (!occupied) return polygons([hex.corners]);
  const { left, top, right, bottom } = boxAround([{ x: hex.x, y: hex.y - COUNTER / 2 - 8 }], 6);
  return `M${left} ${top}H${right}V${bottom}H${left}Z`;
}

export function Signs({ table, highlights, occupied }: HighlightsProps & { occupied: ReadonlySet<string> }) {
  return (
    <g>
      {highlights.map(({ hex: id, style, cost, unsupplied }) => {
        const hex = WIDE.has(style) ? undefined : table.hex(id);
        if (!hex) return null;
        const taken = occupied.has(id);
        const sign = SIGNS[style] ?? (taken || unsupplied ? undefined : EMBLEMS[style]);
        return (
          <g key={`${id} ${style}`} class={`map-${style}`}>
            {sign && <Cased d={sign} at={hex} />}
            {unsupplied && <CutOff x={hex.x + (taken ? -34 : 0)} y={hex.y - (taken ? 34 : 18)} size={0.7} />}
            {cost && (
              <text class="map-cost" data-long={cost.length > 4 || undefined} x={hex.x} y={hex.y + (taken ? -32 : 30)}>
                {cost}
              </text>
            )}
            <path
              class="map-choice"
              d={reachable(hex, taken)}
              data-hex={id}
              data-style={style}
              data-unsupplied={unsupplied || undefined}
            />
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

interface HexsidesProps {
  table: Tabletop;
  hexsides: readonly HexsideRef[];
  /** The one that is being weighed. */
  pointed: HexsideRef | null | undefined;
}

export function Hexsides({ table, hexsides, pointed }: HexsidesProps) {
  return (
    <g>
      {hexsides.map(({ hex, across }) => {
        const side = table.side(hex, across);
        if (!side) return null;
        const size = hex === pointed?.hex && across === pointed.across ? 1.35 : 1;
        return (
          <path
            key={`${hex} ${across}`}
            class="map-choice map-hexside"
            d="M0-31L13-17V17L0 31L-13 17V-17Z"
            transform={`translate(${coords(side.middle)}) rotate(${(side.crossing * 180) / Math.PI}) scale(${size})`}
            data-hex={hex}
            data-across={across}
            data-pointed={size > 1 || undefined}
          />
        );
      })}
    </g>
  );
}

export function Outline({ hex, kind }: { hex: Hex | undefined; kind: string }) {
  if (!hex) return null;
  return (
    <g class={kind} data-at={hex.id}>
      <Cased d={polygons([inset(hex, 0.95)])} at={hex} />
    </g>
  );
}
