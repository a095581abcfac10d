/** Which part of the table must be painted again after an edit. */
import type { Sheet } from "../api/types";
import { type Box, boxAround, HEX } from "./geometry";
import type { Tabletop } from "./tabletop";

/** A route is eased, and a name moved, by what lies this far off. */
const REACH = HEX * 4;

/** The items that only one of two lists has. An edit keeps the objects that it leaves alone. */
function differing<T>(before: readonly T[], after: readonly T[]): T[] {
  const [was, now] = [new Set(before), new Set(after)];
  return [...before.filter((item) => !now.has(item)), ...after.filter((item) => !was.has(item))];
}

function changedHexes(before: Sheet | undefined, after: Sheet): string[] | undefined {
  const { cells, hexsides, places, ...rest } = after;
  if (!before || Object.entries(rest).some(([key, value]) => before[key as keyof Sheet] !== value)) return undefined;
  return [
    ...differing(before.cells, cells).map(({ hex }) => hex),
    ...differing(before.places, places).map(({ hex }) => hex),
    ...differing(before.hexsides, hexsides).map(({ a }) => a),
  ];
}

export function changedPart(before: Tabletop, after: Tabletop): Box {
  const hexes = after.board.sheets.map((sheet, index) => changedHexes(before.board.sheets[index], sheet));
  if (hexes.includes(undefined) || before.board.terrain !== after.board.terrain) return after.extent;
  return boxAround(after.hexes(hexes.flatMap((each) => each ?? [])), REACH);
}
