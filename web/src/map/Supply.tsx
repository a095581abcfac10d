/** Supply lines from units to their sources. */
import type { Counter } from "../api/types";
import { Tag } from "./Counters";
import { isCutOff } from "./faces";
import { chains, coords, pairs, rounded } from "./geometry";
import type { Tabletop } from "./tabletop";

interface SupplyProps {
  table: Tabletop;
  counters: readonly Counter[];
  traced: readonly string[];
}

const hexesOf = (table: Tabletop, counters: readonly Counter[]) =>
  table.hexes([...new Set(counters.flatMap(({ hex }) => hex ?? []))]);

/** The part that lies under the counters. A stretch that several lines share is drawn once. */
export function SupplyLines({ table, counters, traced }: SupplyProps) {
  const units = counters.filter(({ id }) => traced.includes(id));
  if (units.length === 0) return null;
  const lines = units.map(({ supply }) => table.sites(supply?.line ?? []));
  const links = new Map(
    lines.flatMap(pairs).map((link) => [
      link
        .map(({ id }) => id)
        .sort()
        .join(),
      link,
    ]),
  );
  const ends = new Set(lines.flatMap((line) => [line[0], line.at(-1)]));
  const course = chains([...links.values()], (site) => ends.has(site))
    .map((chain) => rounded(chain))
    .join("");
  const sources = counters.filter(({ source, side }) => source && units.some((unit) => unit.side === side));
  const ringed = new Set([...hexesOf(table, sources), ...lines.flatMap((line) => line.at(-1) ?? [])]);
  return (
    <g class="map-supply">
      <g class="map-supply-line">
        <path d={course} />
        <path d={course} />
        <path d={course} />
      </g>
      {[...ringed].map((site) => (
        <g key={site.id} class="map-source" data-source={site.id} transform={`translate(${coords(site)})`}>
          <circle r="58" />
          <circle r="58" />
        </g>
      ))}
      {hexesOf(table, units.filter(isCutOff)).map((hex) => (
        <circle key={hex.id} class="map-stranded" cx={hex.x} cy={hex.y} r="58" />
      ))}
    </g>
  );
}

/** The part that lies over them. */
export function SupplyFlags({ table, counters, traced }: SupplyProps) {
  const stranded = counters.filter((counter) => traced.includes(counter.id) && isCutOff(counter));
  return (
    <g class="map-supply-flags">
      {hexesOf(table, stranded).map((hex) => (
        <g key={hex.id} data-cut-off={hex.id} transform={`translate(${coords(hex)}) scale(1.1)`}>
          <Tag text="Cut off" x={0} y={43} />
        </g>
      ))}
    </g>
  );
}
