import type { Ref } from "preact";
import type { Board, Counter, MapMarker } from "../api/types";

/** reach: a pale hex with its cost; target: cross-hairs; strike: a burst; setup: a dotted, outlined area. */
export type HighlightStyle = "reach" | "target" | "strike" | "setup";

export interface HexHighlight {
  hex: string;
  style: HighlightStyle;
  cost?: string | null;
}

export interface HexsideRef {
  hex: string;
  across: string;
}

/** The move being considered, from the unit's own hex. */
export interface PathPreview {
  hexes: readonly string[];
  cost?: string | null;
}

export interface Arrow {
  hexes: readonly string[];
  kind: "move" | "attack" | "retreat";
  /** Colours a move in that side's colour. */
  side?: string | null;
}

/** A new `key` plays the pulse again. */
export interface Pulse {
  hexes: readonly string[];
  key: number | string;
}

/** What lies under the pointer. */
export interface MapPoint {
  hex: string;
  counter: string | null;
  /** The neighbour over the nearest hexside, or the other bank of a highlighted one. */
  across: string | null;
  /** The pointer is on a highlighted hexside. */
  onHexside: boolean;
  shift: boolean;
  pointer: "mouse" | "touch" | "pen" | "keyboard";
  clientX: number;
  clientY: number;
}

export interface MapHandle {
  centreOn(hex: string): void;
  /** Pans only as far as it takes to show these hexes, and zooms out only if they cannot fit. */
  reveal(hexes: string | readonly string[]): void;
  /** Zooms in on the thick of these hexes until counters can be read, unless they can be already. */
  closeUp(hexes: readonly string[]): void;
  zoomIn(): void;
  zoomOut(): void;
  /** Shows the whole play area. */
  fit(): void;
}

/** Pixels along each edge of the map that panels cover. */
export interface Insets {
  top?: number;
  right?: number;
  bottom?: number;
  left?: number;
}

export interface MapViewProps {
  board: Board;
  /** Which of the board's sheets to show; the first by default. */
  sheet?: number;
  /** The address of a picture that a sheet names. */
  pictureUrl: (name: string) => string;
  counters: readonly Counter[];
  markers: readonly MapMarker[];
  selected?: string | null;
  canAct?: readonly string[];
  picked?: readonly string[];
  highlights?: readonly HexHighlight[];
  hexsides?: readonly HexsideRef[];
  path?: PathPreview | null;
  arrows?: readonly Arrow[];
  battleHex?: string | null;
  pulse?: Pulse | null;
  hideCounters?: boolean;
  insets?: Insets;
  /** Called when the hex, counter or hexside under the pointer changes; null off the sheet. */
  onHover?: (point: MapPoint | null) => void;
  /** Null for a click beside the sheet. A pan or a pinch is never a click. */
  onClick?: (point: MapPoint | null) => void;
  handle?: Ref<MapHandle>;
}
