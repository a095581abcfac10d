/** Where the keyboard's cursor goes next. */
import { distance, HEX, type Point } from "./geometry";
import type { Hex } from "./grid";
import { WIDE } from "./Highlights";
import type { MapViewProps } from "./props";
import type { Site, Tabletop } from "./tabletop";

/** A hex or a box, or the side of a hex. */
export interface Stop {
  site: Site;
  across?: string | null;
}

/** The neighbour that way. Against the grain there are two, and taking each in turn keeps the cursor on its line. */
function neighbour(hex: Hex, way: Point): Hex | undefined {
  const along = (point: Point) => point.x * way.x + point.y * way.y;
  const aside = (point: Point) => (way.x ? point.y : point.x);
  const lean = Math.round(along(hex) / (HEX * 0.866)) % 2 ? 0.1 : -0.1;
  const merit = (other: Hex) => along(other) + aside(other) * lean;
  const ahead = hex.around.flatMap((other) => (other && along(other) - along(hex) > HEX * 0.8 ? [other] : []));
  return ahead.sort((a, b) => merit(b) - merit(a))[0];
}

/** The next place that way: from the edge of a sheet or from a box, the nearest box or hex of another sheet. */
export function onward(table: Tabletop, from: Site, way: Point): Site {
  const hex = table.hex(from.id);
  const next = hex && neighbour(hex, way);
  if (next) return next;
  const elsewhere = [...table.boxes, ...table.grids.flatMap((grid) => (grid.get(from.id) ? [] : grid.hexes))];
  const along = ({ x, y }: Point) => (x - from.x) * way.x + (y - from.y) * way.y;
  const ahead = elsewhere.filter((site) => along(site) > distance(from, site) * 0.6);
  return ahead.sort((a, b) => distance(from, a) - distance(from, b))[0] ?? from;
}

/** Every place on offer, nearest first. A wide area counts only if there is nothing else. */
export function stopsOf(table: Tabletop, props: MapViewProps, from: Site | undefined): Stop[] {
  const { highlights = [], boxes = [], hexsides = [], canAct = [], counters } = props;
  const names = [
    ...highlights.flatMap(({ hex, style }) => (WIDE.has(style) ? [] : hex)),
    ...boxes.map(({ box }) => box),
    ...counters.flatMap(({ id, hex, box }) => (canAct.includes(id) && hexsides.length === 0 && (hex ?? box)) || []),
  ];
  const places = table.sites(names.length > 0 ? [...new Set(names)] : highlights.map(({ hex }) => hex));
  const stops: Stop[] = [
    ...hexsides.flatMap(({ hex, across }) => table.sites([hex]).map((site) => ({ site, across }))),
    ...places.map((site) => ({ site })),
  ];
  const gap = ({ site }: Stop) => (from ? Math.round(distance(from, site)) : 0);
  return stops.sort((a, b) => gap(a) - gap(b) || a.site.y - b.site.y || a.site.x - b.site.x);
}
