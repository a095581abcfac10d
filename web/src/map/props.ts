import type { ComponentChildren, Ref } from "preact";
import type { Board, Counter, MapMarker, Objective, Zone } from "../api/types";
import type { Point } from "./geometry";
import type { Scan } from "./scans";
import type { Tabletop } from "./tabletop";

/**
 * reach: a pale hex with its cost; target: cross-hairs; strike: a burst; setup: a dotted, outlined area;
 * range: a wide, lightly shaded area; base: a ring with four darts; rail, drop and sea: reached by train, parachute or ship.
 */
export type HighlightStyle = "reach" | "target" | "strike" | "setup" | "range" | "base" | "rail" | "drop" | "sea";

export interface HexHighlight {
  hex: string;
  style: HighlightStyle;
  cost?: string | null;
  /** The unit would be cut off there. */
  unsupplied?: boolean;
}

/** A holding box that can be chosen. */
export interface BoxHighlight {
  box: string;
  cost?: string | null;
  look?: HighlightStyle | null;
}

export interface HexsideRef {
  hex: string;
  across: string;
}

/** The move being considered, from the unit's own hex. */
export interface PathPreview {
  /** Hexes, or holding boxes by name. */
  hexes: readonly string[];
  /** An arc from the first to the last. */
  flight?: boolean;
  cost?: string | null;
}

export interface Arrow {
  /** Hexes, or holding boxes by name. */
  hexes: readonly string[];
  /** A flight is an arc from the first to the last. */
  kind: "move" | "attack" | "retreat" | "flight";
  /** Colours a move or a flight in that side's colour. */
  side?: string | null;
  /** It is only suggested. */
  advised?: boolean;
}

/** A new `key` plays the pulse again. */
export interface Pulse {
  hexes: readonly string[];
  key: number | string;
}

/** What lies under the pointer. */
export interface MapPoint {
  /** Null in a holding box. */
  hex: string | null;
  box: string | null;
  counter: string | null;
  /** The counter was singled out in an opened stack, so the counter is meant and not its hex. */
  inTray: boolean;
  /** The neighbour over the nearest hexside, or the other bank of a highlighted one. */
  across: string | null;
  /** The pointer is on a highlighted hexside. */
  onHexside: boolean;
  shift: boolean;
  pointer: "mouse" | "touch" | "pen" | "keyboard";
  clientX: number;
  clientY: number;
  /** On the table, in map lengths. A tray gives none. */
  at?: Point;
  /** Reports where it is on the screen as the view moves, until the function that it returns is called. */
  follow?(report: (client: Point) => void): (() => void) | undefined;
}

export interface MapDrag {
  /** Escape or a second finger cancels. */
  phase: "move" | "end" | "cancel";
  from: MapPoint;
  at: Point;
}

/** Wherever a hex is asked for, a holding box's name will do. Names that are not on the table are ignored. */
export interface MapHandle {
  centreOn(hex: string): void;
  /** Pans just enough to show these hexes, or centres them if they are wholly out of view. Zooms out only if it must.
   * `room` is how many hexes around them to show as well, so far as they fit. */
  reveal(hexes: string | readonly string[], room?: number): void;
  /** Zooms in on the thick of these hexes until counters can be read, unless they can be already or the board names its own first view. */
  closeUp(hexes: readonly string[]): void;
  zoomIn(): void;
  zoomOut(): void;
  /** Shows the whole play area. */
  fit(): void;
  /** Shows the play area of one of the board's sheets. */
  showSheet(index: number): void;
  /** Lays out the counters of a hex in a tray; null closes it. */
  openStack(hex: string | null): void;
}

/** Pixels along each edge of the map that panels cover. */
export interface Insets {
  top?: number;
  right?: number;
  bottom?: number;
  left?: number;
}

/**
 * A click on a stack of several counters:
 * - in a highlighted hex, is a click on that hex and its top counter;
 * - with just one counter in `canAct` or `picked`, which is not yet selected, is a click on that counter;
 * - with none, while hexes are highlighted, is a click on its top counter;
 * - otherwise opens the stack in a tray, and `onClick` is not called.
 * A hex's land units, its ships, their cargo, its parked aircraft and each side's flying aircraft are separate stacks; a tray shows them all.
 * The stack's count, a right click and Space always open the tray. A click on a counter in it is reported with
 * `inTray`, and closes it if that counter can act, unless `picking`. Escape, a click elsewhere or a new selection closes it.
 */
export interface MapViewProps {
  board: Board;
  /** The address of a picture that a sheet names. */
  pictureUrl: (name: string) => string;
  /** Those in neither a hex nor one of the board's boxes are left out. */
  counters: readonly Counter[];
  markers: readonly MapMarker[];
  /**
   * The question in hand, in a game; null between questions. The arrows and brackets then take the map from
   * wherever the focus is, and a new question puts the keyboard's cursor away.
   */
  asked?: object | null;
  selected?: string | null;
  canAct?: readonly string[];
  picked?: readonly string[];
  /** Several counters are being chosen, so a tray stays open. */
  picking?: boolean;
  highlights?: readonly HexHighlight[];
  boxes?: readonly BoxHighlight[];
  /** Those with points are marked, each with its worth to the side that wants it. */
  objectives?: readonly (Objective & { side: string })[];
  /** The counters whose supply lines are traced. Their sides' sources are ringed. */
  supply?: readonly string[];
  zones?: readonly Zone[];
  hexsides?: readonly HexsideRef[];
  pointedSide?: HexsideRef | null;
  path?: PathPreview | null;
  arrows?: readonly Arrow[];
  /** Hexes and boxes to ring, for some advice. */
  advised?: readonly string[];
  battleHex?: string | null;
  pulse?: Pulse | null;
  hideCounters?: boolean;
  insets?: Insets;
  /** Called when the hex, counter or hexside under the pointer changes; null off the sheet. */
  onHover?: (point: MapPoint | null) => void;
  /** Null for a click beside the sheet. A pan or a pinch is never a click. */
  onClick?: (point: MapPoint | null) => void;
  handle?: Ref<MapHandle>;
  /** Drawn under the grid. Keep it the same array while it is the same. */
  scans?: readonly Scan[];
  /** The board as it is laid out, from a caller that needs that too. */
  table?: Tabletop;
  /** Whether a press of the main button or a finger begins a drag in place of a pan. With it, other buttons pan. */
  grip?: (point: MapPoint) => boolean;
  onDrag?: (drag: MapDrag) => void;
  /** A click on a stack is meant for its hex or box, and opens no tray. */
  direct?: boolean;
  /** SVG in map lengths, over the counters. */
  children?: ComponentChildren;
}
