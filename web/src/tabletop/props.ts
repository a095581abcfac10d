import type { Ref } from "preact";
import type { Advice, Counter, Field, Handling, Mark, Scale, SideStyle, Tabletop, Tracer, Track } from "../api/types";
import type { Insets } from "../map/props";

/** Whole metres, x east and y north, as on the wire. */
export type Spot = [number, number];

/** The grips of the piece that is being edited: a corner changes its size, and the knob its angle. */
export type Knob = "size" | "turn";

/** What lies under the pointer. */
export interface TablePoint {
  /** The nearest point of the table, if the pointer is beside it. */
  at: Spot;
  /** The length of a pixel there, in metres. */
  px: number;
  onTable: boolean;
  /** A stand, never a wreck. */
  counter: string | null;
  /** The number of the topmost patch of terrain, and of an obstacle. */
  patch: number | null;
  obstacle: number | null;
  knob: Knob | null;
  shift: boolean;
  /** Control, or Command. */
  ctrl: boolean;
  alt: boolean;
  pointer: "mouse" | "touch" | "pen" | "keyboard";
  clientX: number;
  clientY: number;
}

/**
 * What a drag does instead of panning. The view draws an arrow for `face`, a rubber band for `box` and a ruler for
 * `measure`. For `carry` it draws nothing: answer it with `ghosts`, `outline` or `marks`.
 */
export type Grip = "carry" | "face" | "box" | "measure";

export interface Drag {
  grip: Grip;
  /** Escape or a second finger cancels. */
  phase: "move" | "end" | "cancel";
  from: TablePoint;
  to: TablePoint;
  /** From `from` to `to`, in whole degrees clockwise from north. */
  bearing: number;
  /** For `box`: the stands of either side in it. */
  boxed: string[];
  /** If `from.knob` is set: the size and angle that the held piece would have. Its centre stays. */
  shape: { size: [number, number]; angle: number } | null;
}

/** A patch or an obstacle that is being edited. */
export type Held = Pick<Mark, "centre" | "width" | "depth" | "angle"> & {
  /** Without one, its rectangle is outlined. */
  outline?: readonly Spot[];
  knobs: readonly Knob[];
};

/** A stand's arcs and range bands, where it is or where it would be. */
export interface Arcs {
  counter: string;
  at?: Spot;
  facing?: number;
}

export interface SightLine {
  from: Spot;
  /** The stand that is looked at. */
  counter: string;
  blockedAt?: Spot | null;
  /** A word or two, written where the line is cut. */
  blocker?: string;
  /** A few characters, written by the stand that is looked at. */
  label?: string;
  /** good: there is a shot; bad: only the enemy has one; plain: neither. */
  tone?: "good" | "bad" | "plain";
  /** The line to the stand under the pointer is drawn bolder. */
  bold?: boolean;
}

/** A new `key` plays the pulse again. */
export interface Pulse {
  counters?: readonly string[];
  spots?: readonly Spot[];
  key: number | string;
}

/** A counter's id will do for a place. Those that are not on the table are ignored. */
export type Place = Spot | string;

export interface TableHandle {
  centreOn(place: Place): void;
  /** Pans just enough to show these, or centres them if they are wholly out of view. Zooms out only if it must. */
  reveal(places: readonly Place[]): void;
  /** Zooms in on the thick of these until stands can be read, unless they can be already. */
  closeUp(places: readonly Place[]): void;
  zoomIn(): void;
  zoomOut(): void;
  fit(): void;
  /** Where a place is in the browser's window now. */
  toClient(place: Place): { x: number; y: number } | null;
  metresPerPixel(): number;
  /** Gives the table the keyboard, with its cursor at a place. This is reported as a hover. */
  moveCursor(place: Place): void;
}

/**
 * Keys: arrows move a cursor (Alt: finely; Shift: pan), [ and ] jump it from stand to stand (the targets and those that
 * can act, if there are any), and either gives the table the focus. Enter clicks at the cursor, and + - 0 zoom.
 * The right and middle buttons and two fingers always pan.
 *
 * For tests, the root is `.tabletop`. It has `data-ready` once drawn, `data-sharp` while no tile is awaited,
 * `data-moving` while the camera moves, and `data-view="x y k"`: the point (e, n) is x + e * k pixels from its left and
 * y - n * k from its top. Each stand is a `[data-counter]` that can be clicked, with `data-at="e,n"`, `data-facing`,
 * `data-side` and its states (`data-selected`, `data-can-act`, `data-linked`, `data-target`, `data-spent`).
 * A wreck is a `[data-wreck]` and a ghost a `[data-ghost]`, each with the counter's id and `data-at`.
 */
export interface TabletopViewProps {
  /** The ground is painted again only when its `key` changes. The camera stays unless the table's size changes. */
  tabletop: Tabletop;
  sides: readonly SideStyle[];
  field: Field | null;
  /** Those with no `stance.at` are not drawn, except as a ghost or as their carrier's passenger. */
  counters: readonly Counter[];
  selected?: string | null;
  canAct?: readonly string[];
  /** Marching with the leader, or picked; and those that could be. */
  linked?: readonly string[];
  linkable?: readonly string[];
  targets?: readonly string[];
  /** Where [ and ] take the cursor, in place of the targets and those that can act. */
  stops?: readonly Place[];
  /** Crossed out: linked stands that cannot follow. */
  leftBehind?: readonly string[];
  /** Its reach, zone, barred ground, bans and ranges are drawn. Keep it the same object while it is the same question. */
  handling?: Handling | null;
  /** Where stands would go: a pale stand at the end of each track. The first has its length written by it. */
  ghosts?: readonly Track[];
  /** The player's own waypoints, and the computer's candidate moves. */
  dots?: readonly Spot[];
  /** Smoke, light and obstacles that are only proposed. */
  marks?: readonly Mark[];
  /** Terrain that is only proposed. */
  outline?: readonly Spot[];
  /** What is proposed would be refused: ghosts, marks and the outline are drawn in red. */
  refused?: boolean;
  held?: Held | null;
  /** Shows the squares that terrain is diced for. */
  squares?: boolean;
  arcs?: Arcs | null;
  sights?: readonly SightLine[];
  /** What has just happened. A stand whose place changes glides there, along its track if it has one here. */
  tracks?: readonly Track[];
  tracers?: readonly Tracer[];
  /** Pairs of stands: the first engaged the second, and neither fired. */
  engaged?: readonly (readonly string[])[];
  advice?: Advice | null;
  pulse?: Pulse | null;
  /** A ruler that stays, through two points or more. */
  ruler?: readonly Spot[] | null;
  /** Lengths are also given as on a real table at this scale. With `onScale`, the scale bar has a menu of them. */
  scale?: Scale | null;
  onScale?: (scale: Scale | null) => void;
  hideCounters?: boolean;
  /** A CSS cursor for open ground. */
  cursor?: string;
  insets?: Insets;
  /** Called at most once a frame as the pointer moves, and when Shift, Control or Alt changes; null off the table. */
  onHover?: (point: TablePoint | null) => void;
  /** A pan, a pinch or a drag is never a click. */
  onClick?: (point: TablePoint) => void;
  /** A right click that did not pan. */
  onMenu?: (point: TablePoint) => void;
  /** Asked at each press of the main button or a finger; null pans. A press that does not stray is a click anyway. */
  grip?: (point: TablePoint) => Grip | null;
  /** Called at most once a frame during a gripped drag, and once at its end. There are no hovers meanwhile. */
  onDrag?: (drag: Drag) => void;
  handle?: Ref<TableHandle>;
}
