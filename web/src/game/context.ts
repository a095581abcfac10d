import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Board, Line } from "../api/types";
import type { Places } from "./places";

/** What any part of the game screen may call on. It stays the same while a game is open. */
export interface Table {
  board: Board;
  places: Places;
  openRule(id: string): void;
  /** Shows these counters on the table where they are now, these hexes or boxes, and what happened in this line. */
  find(hexes: readonly string[], counters?: readonly string[], line?: Line): void;
}

export const TableContext = createContext<Table | null>(null);

export function useTable(): Table {
  const table = useContext(TableContext);
  if (!table) throw new Error("This component belongs inside the game screen.");
  return table;
}
