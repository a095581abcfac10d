/** What each tool for an open table is made of. */
import type { ComponentChildren } from "preact";
import type { Counter, Tabletop } from "../../api/types";
import type { Keys } from "../../parts/hooks";
import type { Drag, Spot, TabletopViewProps } from "../../tabletop/props";
import type { Draft } from "../api";
import type { BenchProps } from "../Bench";

export interface Scene extends BenchProps {
  tabletop: Tabletop;
  counters: readonly Counter[];
  reveal(spots: readonly Spot[]): void;
}

export interface Hand {
  panel: ComponentChildren;
  view: Partial<TabletopViewProps>;
  keys?: Keys;
}

type Ground = NonNullable<Draft["table"]>;

export const onTable = (draft: Draft, edit: (table: Required<Ground>) => Ground): Draft => {
  const table = { patches: [], roads: [], river: [], ...draft.table };
  return { ...draft, table: { ...table, ...edit(table) } };
};

/** A point, moved as far as the drag has gone. */
export const dragged = ([east, north]: Spot, { from, to }: Drag): Spot => [
  east + to.at[0] - from.at[0],
  north + to.at[1] - from.at[1],
];

export const onBoard = ([east, north]: Spot, { width, depth }: Tabletop): Spot => [
  Math.round(Math.min(width, Math.max(0, east))),
  Math.round(Math.min(depth, Math.max(0, north))),
];
