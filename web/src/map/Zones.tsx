/** The zones of an overlay. Each tone has a pattern as well as a colour. */
import type { Zone } from "../api/types";
import { coords, groupBy, polygons } from "./geometry";
import { outline } from "./grid";
import type { Tabletop } from "./tabletop";

const TONES: Record<Zone["tone"], { colour: string; wash: number; marks: string }> = {
  good: { colour: "#7b2fbe", wash: 0.2, marks: "" },
  fair: { colour: "#1d5fd0", wash: 0.14, marks: "M0 12H24" },
  poor: { colour: "#e07b00", wash: 0.24, marks: "M0 24L24 0M-2 2L2-2M22 26L26 22" },
  bad: { colour: "#c01f1f", wash: 0.26, marks: "M0 24L24 0M0 0L24 24" },
};

function Weave({ tone }: { tone: Zone["tone"] }) {
  const { colour, wash, marks } = TONES[tone];
  return (
    <>
      <rect width="24" height="24" fill={colour} fill-opacity={wash} />
      <path d={marks} stroke={colour} stroke-width="2.4" stroke-opacity="0.55" />
    </>
  );
}

export function ZoneSwatch({ tone }: { tone: Zone["tone"] }) {
  return (
    <svg width="15" height="15" viewBox="0 0 24 24" aria-hidden="true">
      <Weave tone={tone} />
      <rect width="24" height="24" fill="none" stroke={TONES[tone].colour} stroke-width="5" />
    </svg>
  );
}

export function Zones({ table, zones }: { table: Tabletop; zones: readonly Zone[] }) {
  return (
    <g class="map-zones">
      {[...groupBy(zones, ({ tone }) => tone)].map(([tone, alike]) => {
        const hexes = [...new Set(alike.flatMap((zone) => zone.hexes))];
        const edge = polygons(outline(table.hexes(hexes)));
        return (
          <g key={tone} data-zone={tone} data-hexes={hexes.length} stroke={TONES[tone].colour}>
            <pattern id={`map-zone-${tone}`} width="24" height="24" patternUnits="userSpaceOnUse" stroke="none">
              <Weave tone={tone} />
            </pattern>
            <path d={edge} fill={`url(#map-zone-${tone})`} fill-rule="evenodd" stroke="#fffaf0" stroke-width="10" />
            <path d={edge} fill="none" stroke-width="6" />
            {table.hexes([...new Set(alike.flatMap(({ centres }) => centres ?? []))]).map((hex) => (
              <g key={hex.id} transform={`translate(${coords(hex)})`} fill="none">
                <circle r="50" stroke="#fffaf0" stroke-width="11" />
                <circle r="50" stroke-width="6" />
              </g>
            ))}
          </g>
        );
      })}
    </g>
  );
}
