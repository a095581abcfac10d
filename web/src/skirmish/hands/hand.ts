/** A hand is one way of using the pointer: giving orders, deploying, laying terrain, measuring or looking. */
import type { ComponentChildren } from "preact";
import type { Counter, Gesture, Preview } from "../../api/types";
import type { Keys } from "../../parts/hooks";
import type { Drag, Grip, TablePoint, TabletopViewProps } from "../../tabletop/props";

/** What a click does that needs no preview. Without a label it has no tip. */
export interface Pick {
  label?: string;
  act?(): void;
}

/** A button of the tool bar. */
export interface Switch {
  label: string;
  hint: string;
  key?: string;
  on: boolean;
  press(): void;
}

export interface Hand {
  /** What is half decided is dropped when this changes. */
  name: string;
  /** The stand whose arcs and sight lines are drawn. */
  viewer?: string | null;
  /** Its gestures take a facing. */
  turns?: boolean;
  /** Its gestures are only looked at, so a click holds them. */
  looks?: boolean;
  /** `turned`: the player has chosen a facing. */
  pickAt(point: TablePoint, turned: boolean): Pick | null;
  /** With no point, what is shown while the pointer is elsewhere. */
  gestureAt(point: TablePoint | null): Gesture | null;
  /** What a click there may have meant instead of its gesture. */
  rivalAt?(point: TablePoint): Pick | null;
  grip(point: TablePoint): Grip | null;
  /** The gesture of a `carry`. */
  carried?(drag: Drag): Gesture | null;
  /** Called at the first move of any drag, and at the end of a `box` or a `measure`. */
  dragged?(drag: Drag): void;
  /** Called when a click on open ground has been played. */
  played?(): void;
  /** Drops what is half decided, if anything is. */
  cancel?: (() => void) | null;
  marks(preview: Preview | null): Partial<TabletopViewProps>;
  tools?: Switch[];
  switches?: Switch[];
  keys?: Keys;
  card?: ComponentChildren;
  /** Called in place of selecting a stand, from a list of stands or of groups. */
  take?(ids: readonly string[]): void;
}

export type Stands = ReadonlyMap<string, Counter>;

export const NONE: readonly never[] = [];

export const toggled = (ids: readonly string[], id: string) =>
  ids.includes(id) ? ids.filter((other) => other !== id) : [...ids, id];

/** Where a thing's centre comes to when it is dragged by some other part. */
export function carriedTo(centre: readonly number[], { from, to }: Drag): [number, number] {
  return [(centre[0] ?? 0) + to.at[0] - from.at[0], (centre[1] ?? 0) + to.at[1] - from.at[1]];
}

export function boxSwitch(on: boolean, set: (on: boolean) => void): Switch {
  return {
    label: "Box",
    hint: "Drag a box round stands. Shift-drag does the same",
    key: "b",
    on,
    press: () => set(!on),
  };
}
