/** What each tool for a hex map is made of. */
import type { ComponentChildren } from "preact";
import type { Board } from "../../api/types";
import { polygons } from "../../map/geometry";
import { type Grid, type Hex, outline } from "../../map/grid";
import type { MapDrag, MapPoint } from "../../map/props";
import { TerrainSwatch } from "../../map/TerrainSwatch";
import type { Tabletop } from "../../map/tabletop";
import type { Keys } from "../../parts/hooks";
import type { Brush } from "../api";
import { type BenchProps, Choices } from "../Bench";
import type { Live } from "../live";

/** SVG that follows a drag. Once it is `dry` it stays only until the map is painted again. */
export interface Wet {
  art: ComponentChildren;
  dry?: boolean;
}

export interface Scene extends BenchProps {
  table: Tabletop;
  /** The board as the swatches need it, which edits leave alone. */
  key: Board;
  wet: Live<Wet | null>;
  reveal(place: string): void;
}

export interface Hand {
  panel: ComponentChildren;
  click?(point: MapPoint | null): void;
  grip?(point: MapPoint): boolean;
  drag?(drag: MapDrag): void;
  /** What a click there would touch, as SVG. */
  aim?(point: MapPoint): ComponentChildren;
  overlay?: ComponentChildren;
  keys?: Keys;
  /** The counters stay in sight. */
  counters?: boolean;
}

export const gridOf = (table: Tabletop, hex: string | null | undefined): Grid | undefined =>
  table.grids.find((grid) => grid.get(hex));

export function Region({ hexes, kind, colour }: { hexes: readonly Hex[]; kind: string; colour?: string }) {
  return <path class={kind} d={polygons(outline(hexes))} fill={colour} />;
}

interface BrushesProps {
  board: Board;
  among: readonly Brush[];
  chosen: Brush | undefined;
  onChoose(brush: Brush): void;
}

export function Brushes({ board, ...choices }: BrushesProps) {
  return (
    <Choices label="Brushes" tiled {...choices}>
      {({ id, name }) => (
        <>
          <TerrainSwatch board={board} terrain={id} size={46} />
          {name}
        </>
      )}
    </Choices>
  );
}

/** The keys [ and ] go through the brushes. */
export function cycling<T>(among: readonly T[], chosen: T | undefined, choose: (choice: T) => void): Keys {
  const by = (step: number) => () => {
    const next = among.at((among.indexOf(chosen as T) + step) % among.length);
    if (next !== undefined) choose(next);
  };
  return { "[": by(-1), "]": by(1) };
}
