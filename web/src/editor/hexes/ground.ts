/** Changes to a draft's sheets. Each keeps the objects that it leaves alone, and gives the same draft if it changes nothing. */
import type { Cell, Hexside, Sheet } from "../../api/types";
import { SEA } from "../../map/paint/styles";
import type { Brush, Draft, DraftSheet, Palette } from "../api";

export type Pair = readonly [string, string];
export type Columns = Record<string, string>;

const isSide = ({ a, b }: Hexside, [one, other]: Pair) => (a === one && b === other) || (a === other && b === one);
const alike = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);
const laid = ([a, b]: Pair, kind: string, name = ""): Hexside =>
  a < b ? { a, b, kind, name } : { a: b, b: a, kind, name };

export const sheetWith = (draft: Draft, hex: string | null | undefined): DraftSheet | undefined =>
  draft.sheets?.find(({ sheet }) => sheet.cells.some((cell) => cell.hex === hex));

export const brushesOf = (palette: Palette, ...layers: Brush["layer"][]): Brush[] =>
  palette.brushes.filter(({ layer }) => layers.includes(layer));

export function onSheet(draft: Draft, hex: string | undefined, edit: (sheet: DraftSheet) => DraftSheet): Draft {
  const before = sheetWith(draft, hex);
  const after = before && edit(before);
  return after && after !== before
    ? { ...draft, sheets: draft.sheets?.map((each) => (each === before ? after : each)) }
    : draft;
}

export function amended(each: DraftSheet, parts: Partial<Sheet>): DraftSheet {
  const changed = Object.entries(parts).filter(([key, value]) => !alike(each.sheet[key as keyof Sheet], value));
  return changed.length ? { ...each, sheet: { ...each.sheet, ...Object.fromEntries(changed) } } : each;
}

function withCells(each: DraftSheet, hexes: readonly string[], edit: (cell: Cell) => Partial<Cell>): DraftSheet {
  const chosen = new Set(hexes);
  const cells = each.sheet.cells.map((cell) => {
    const next = chosen.has(cell.hex) ? { ...cell, ...edit(cell) } : cell;
    return next === cell || alike(next, cell) ? cell : next;
  });
  return amended(each, { cells });
}

/** An empty text takes its column away. */
function withColumns(
  each: DraftSheet,
  table: "hex_details" | "place_details",
  hexes: readonly string[],
  columns: Columns,
) {
  const rows: Record<string, Columns> = { ...each[table] };
  for (const hex of hexes) {
    const row = Object.entries({ ...rows[hex], ...columns }).filter(([, text]) => text);
    if (row.length) rows[hex] = Object.fromEntries(row);
    else delete rows[hex];
  }
  return alike(rows, each[table] ?? {}) ? each : { ...each, [table]: rows };
}

const emptied = (ids: readonly string[]): Columns => Object.fromEntries(ids.map((id) => [id, ""]));

/** A drawn coast no longer holds once land has become sea, or sea land: the shore then follows the hexes. */
export function paintTerrain(
  each: DraftSheet,
  palette: Palette,
  hexes: readonly string[],
  terrain: string,
): DraftSheet {
  const shifts = ({ terrain: was }: Cell) => (was === SEA) !== (terrain === SEA);
  const bound = brushesOf(palette, "place").filter(
    (brush) => terrain === SEA || (brush.terrain ?? terrain) !== terrain,
  );
  const razed = each.sheet.places.filter(({ hex, kind }) => hexes.includes(hex) && bound.some(({ id }) => id === kind));
  const cleared = razed.reduce((sheet, { hex }) => removePlace(sheet, palette, hex), each);
  const ashore = palette.countries?.[0] ?? "";
  const painted = withCells(cleared, hexes, (cell) =>
    shifts(cell) ? { terrain, country: terrain === SEA ? "" : cell.country || ashore } : { terrain },
  );
  const coastal = each.sheet.cells.some((cell) => shifts(cell) && hexes.includes(cell.hex));
  return coastal ? amended(painted, { land: null }) : painted;
}

export function paintFeature(each: DraftSheet, hexes: readonly string[], brush: Brush, columns: Columns | "erase") {
  const having = each.sheet.cells.filter(({ features }) => features.includes(brush.id)).map(({ hex }) => hex);
  if (columns === "erase") {
    const bared = hexes.filter((hex) => having.includes(hex));
    const wiped = withCells(each, bared, ({ features }) => ({ features: features.filter((id) => id !== brush.id) }));
    return withColumns(wiped, "hex_details", bared, emptied(brush.details?.map(({ id }) => id) ?? []));
  }
  const painted = withCells(each, hexes, ({ features }) => ({ features: [...new Set([...features, brush.id])] }));
  return withColumns(painted, "hex_details", hexes, columns);
}

/** `sides` are all those of the hexes. The border is drawn afresh around each hex that changes hands. */
export function paintCountry(
  each: DraftSheet,
  palette: Palette,
  hexes: readonly string[],
  sides: readonly Pair[],
  country: string,
) {
  const painted = withCells(each, hexes, ({ terrain }) => (terrain === SEA ? {} : { country }));
  const { border } = palette;
  if (!border || painted === each) return painted;
  const countries = new Map(painted.sheet.cells.map((cell) => [cell.hex, cell.country]));
  const moved = new Set(
    each.sheet.cells.filter((cell) => cell.country !== countries.get(cell.hex)).map(({ hex }) => hex),
  );
  let { hexsides } = painted.sheet;
  for (const pair of sides.filter((ends) => ends.some((hex) => moved.has(hex)))) {
    const [one, other] = pair.map((hex) => countries.get(hex));
    hexsides = having(hexsides, pair, border, Boolean(one && other && one !== other));
  }
  return amended(painted, { hexsides });
}

function having(hexsides: Hexside[], pair: Pair, kind: string, wanted: boolean, name = ""): Hexside[] {
  const found = hexsides.find((side) => side.kind === kind && isSide(side, pair));
  if (wanted === Boolean(found)) return hexsides;
  return wanted ? [...hexsides, laid(pair, kind, name)] : hexsides.filter((side) => side !== found);
}

/** Erasing takes the brush's own kind or, failing that, another of its layer. A bridge comes and goes with its river and route. */
export function drawSides(each: DraftSheet, palette: Palette, pairs: readonly Pair[], brush: Brush, erase: boolean) {
  const { bridge } = palette;
  const kinds = (layer: Brush["layer"]) => brushesOf(palette, layer).flatMap(({ id }) => (id === bridge ? [] : id));
  let { hexsides } = each.sheet;
  for (const pair of pairs) {
    const before = hexsides;
    const on = (ids: readonly string[]) => hexsides.find((side) => ids.includes(side.kind) && isSide(side, pair));
    const old = on([brush.id]) ?? (brush.layer === "line" || brush.id === bridge ? undefined : on(kinds(brush.layer)));
    if (old && (erase || (brush.layer === "river" && old.kind !== brush.id)))
      hexsides = having(hexsides, pair, old.kind, false);
    if (!erase) hexsides = having(hexsides, pair, brush.id, true, brush.layer === "river" ? old?.name : "");
    if (bridge && brush.id !== bridge && brush.layer !== "line" && hexsides !== before) {
      hexsides = having(hexsides, pair, bridge, Boolean(on(kinds("river")) && on(kinds("route"))));
    }
  }
  return amended(each, { hexsides });
}

/** Takes every hexside of a layer off a sheet, and the bridges with them. */
export function withoutLayer(each: DraftSheet, palette: Palette, layer: Brush["layer"]): DraftSheet {
  const gone = [palette.bridge, ...brushesOf(palette, layer).map(({ id }) => id)];
  return amended(each, { hexsides: each.sheet.hexsides.filter(({ kind }) => !gone.includes(kind)) });
}

export function removePlace(each: DraftSheet, palette: Palette, hex: string): DraftSheet {
  const place = each.sheet.places.find((found) => found.hex === hex);
  if (!place) return each;
  const brush = brushesOf(palette, "place").find(({ id }) => id === place.kind);
  const bare = withCells(each, [hex], ({ terrain, features }) => ({
    terrain: terrain === brush?.terrain ? (brushesOf(palette, "terrain")[0]?.id ?? terrain) : terrain,
    features: features.filter((id) => id !== brush?.feature),
  }));
  const gone = amended(bare, { places: each.sheet.places.filter((other) => other !== place) });
  return withColumns(gone, "place_details", [hex], emptied(Object.keys(each.place_details?.[hex] ?? {})));
}

/** A place that is there already keeps its name, and takes the brush's kind. */
export function putPlace(each: DraftSheet, palette: Palette, hex: string, brush: Brush): DraftSheet {
  const old = each.sheet.places.find((place) => place.hex === hex);
  if (old?.kind === brush.id) return each;
  const built = withCells(removePlace(each, palette, hex), [hex], ({ terrain, features }) => ({
    terrain: brush.terrain ?? terrain,
    features: [...new Set([...features, ...(brush.feature ? [brush.feature] : [])])],
  }));
  const place = { name: old?.name ?? `${brush.name} ${hex}`, hex, kind: brush.id };
  const named = amended(built, { places: [...built.sheet.places, place] });
  return withColumns(named, "place_details", [hex], each.place_details?.[hex] ?? {});
}

export const namePlace = (each: DraftSheet, hex: string, name: string): DraftSheet =>
  amended(each, { places: each.sheet.places.map((place) => (place.hex === hex ? { ...place, name } : place)) });

export const detailPlace = (each: DraftSheet, hex: string, columns: Columns): DraftSheet =>
  withColumns(each, "place_details", [hex], columns);
