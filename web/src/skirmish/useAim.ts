/** Turns the pointer into gestures, previews them, and plays one when it is clicked. */
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Gesture } from "../api/types";
import type { Session } from "../game/session";
import { distance } from "../map/geometry";
import { useSetting, useStateFor } from "../parts/hooks";
import { heading, onMap } from "../tabletop/plane";
import type { Drag, Grip, Spot, TablePoint } from "../tabletop/props";
import type { Hand, Pick, Switch } from "./hands/hand";
import { type Previewed, type Previewer, usePreview } from "./previews";

/** A second click or tap this near to the first confirms it. */
const SAME_PLACE_PX = 26;

/** A gesture that stays when the pointer leaves it. */
export interface Held {
  gesture: Gesture;
  point: TablePoint;
  /** Where its path ends. */
  end: Spot;
  /** The pointer sets its facing. */
  turning: boolean;
  rival: Pick | null;
}

export interface Aim {
  shown: Previewed | null;
  /** A preview is awaited. */
  pending: boolean;
  held: Held | null;
  /** The pointer, even during a drag. */
  pointer: TablePoint | null;
  /** What a click there would do, if that is not the gesture. */
  pick: Pick | null;
  switches: Switch[];
  click(point: TablePoint): void;
  grip(point: TablePoint): Grip | null;
  drag(drag: Drag): void;
  /** Holds the gesture under the pointer, or lets go of it. */
  toggleHold(): void;
  confirm: (() => void) | null;
  turn(degrees: number): void;
  cancel: (() => void) | null;
}

const bearing = (from: Spot, to: Spot) => heading(onMap(from), onMap(to));

/** On the table, which may have been panned between the two. */
const samePlace = (a: TablePoint, b: TablePoint) =>
  a.counter === b.counter && (a.counter !== null || distance(onMap(a.at), onMap(b.at)) < SAME_PLACE_PX * b.px);

/** Plays a gesture that has just one meaning, or says why it cannot be played. */
export function playGesture(session: Session, previewer: Previewer, gesture: Gesture): Promise<boolean> {
  return session.inSeries(async () => {
    const preview = await previewer.ask(gesture);
    const offer = preview?.offers?.[0];
    if (preview?.reason && !offer) session.tell({ reason: preview.reason, rule: preview.rule });
    return offer ? session.act("answer", offer.answer) : false;
  });
}

interface AimOptions {
  session: Session;
  previewer: Previewer;
  hand: Hand;
  hover: TablePoint | null;
  /** Where the hand's stand is now, and how it faces. */
  stance?: { at?: Spot | null; facing?: number } | null;
}

export function useAim({ session, previewer, hand, hover, stance }: AimOptions): Aim {
  const { busy } = session.state;
  const key = `${previewer.moment} ${hand.name}`;
  const [held, setHeld] = useStateFor<Held | null>(key, null);
  const [facing, setFacing] = useStateFor<number | null>(key, null);
  const [byFacing, setByFacing] = useStateFor(key, false);
  const [snap, setSnap] = useSetting<boolean>("snap", true);
  const [drag, setDrag] = useState<Drag | null>(null);

  const dressed = (gesture: Gesture | null, point: TablePoint | null, degrees = facing): Gesture | null =>
    gesture && {
      ...gesture,
      ...(hand.turns && degrees !== null && { facing: degrees }),
      ...(gesture.points?.length && (!snap || point?.alt) ? { snap: false } : {}),
    };
  const turnsAt = (point: TablePoint) => Boolean(hand.turns) && (byFacing || point.ctrl);
  const pickAt = (point: TablePoint) => hand.pickAt(point, facing !== null || turnsAt(point));

  function draggedGesture(drag: Drag): Gesture | null {
    if (drag.grip === "carry") return dressed(hand.carried?.(drag) ?? null, drag.to);
    if (drag.grip !== "face") return null;
    const from = held && samePlace(held.point, drag.from) ? held.gesture : hand.gestureAt(drag.from);
    return dressed(from, drag.from, drag.bearing);
  }

  const heldGesture = (point: TablePoint | null) =>
    held && dressed(held.gesture, held.point, held.turning && point ? bearing(held.end, point.at) : facing);
  const gesture = drag ? draggedGesture(drag) : (heldGesture(hover) ?? dressed(hand.gestureAt(hover), hover));
  const shown = usePreview(previewer, busy && !drag ? null : gesture);

  /** Always goes by the preview of this very gesture, never by the one on show. */
  async function commit(
    wanted: Gesture | null,
    point: TablePoint,
    how: "play" | "hold" | "turn",
    rival: Pick | null = null,
  ) {
    if (!wanted) return false;
    return session.inSeries(async () => {
      const preview = await previewer.ask(wanted);
      if (!preview) return false;
      const offers = preview.offers ?? [];
      if (how === "play" && !hand.looks && !rival && offers.length <= 1) {
        setHeld(null);
        return playGesture(session, previewer, wanted);
      }
      const end = preview.tracks?.[0]?.points.at(-1) ?? (point.counter ? stance?.at : null) ?? point.at;
      setHeld({ gesture: wanted, point, end, turning: how === "turn", rival });
      session.tell(null);
      return false;
    });
  }

  function confirm(point: TablePoint | null): void {
    const wanted = heldGesture(point);
    if (!wanted || !held || busy) return;
    setHeld(hand.looks && held.turning ? { ...held, gesture: wanted, turning: false } : null);
    if (!hand.looks) void playGesture(session, previewer, wanted).then((played) => played && hand.played?.());
  }

  const pivot = (wanted: Gesture) => void (busy || hand.looks || playGesture(session, previewer, wanted));

  function click(point: TablePoint): void {
    if (busy) return;
    // A finger cannot show the facing by pointing, so its tap only sets it.
    if (held?.turning && point.pointer === "touch") {
      setFacing(bearing(held.end, point.at));
      setHeld({ ...held, point, turning: false });
      return;
    }
    if (held && (held.turning || samePlace(held.point, point))) {
      confirm(point);
      return;
    }
    setHeld(null);
    const pick = pickAt(point);
    const touch = point.pointer === "touch";
    pick?.act?.();
    // A click beside a menu only closes it.
    if (pick || (held && !touch && !hand.looks)) return;
    const how = turnsAt(point) && (!point.counter || point.counter === hand.viewer) ? "turn" : touch ? "hold" : "play";
    void commit(dressed(hand.gestureAt(point), point), point, how, hand.rivalAt?.(point)).then(
      (played) => played && hand.played?.(),
    );
  }

  const dragging = useRef(false);
  function onDrag(next: Drag): void {
    const gestures = next.grip === "carry" || next.grip === "face";
    if (next.phase !== "cancel" && (!dragging.current || (!gestures && next.phase === "end"))) hand.dragged?.(next);
    dragging.current = next.phase === "move";
    setDrag(next.phase === "cancel" || (next.phase === "end" && !gestures) ? null : next);
  }
  // A drag that began by selecting its stand may end before the selection is stored.
  const dropped = drag?.phase === "end" && !busy ? drag : null;
  useLayoutEffect(() => {
    if (!dropped) return;
    setDrag(null);
    const faced = dropped.grip === "face";
    // A finger may have meant to pan.
    const unsure = dropped.to.pointer === "touch";
    void commit(draggedGesture(dropped), faced ? dropped.from : dropped.to, unsure ? "hold" : "play");
  }, [dropped]);

  const facingSwitch: Switch = {
    label: "Facing",
    hint: "Click where to go, or the stand itself, and then where it is to face. Ctrl-click does the same",
    key: "f",
    on: byFacing,
    press: () => setByFacing(!byFacing),
  };
  const snapSwitch: Switch = {
    label: "Snap",
    hint: "Draw the pointer to roads, crests and the edges of cover. Hold Alt to stop it for a moment",
    key: "x",
    on: snap,
    press: () => setSnap(!snap),
  };
  const undecided = held !== null || facing !== null || byFacing;
  return {
    shown,
    pending: gesture !== null && !shown?.fresh,
    held,
    pointer: drag?.to ?? hover,
    pick: hover && !drag && !held ? pickAt(hover) : null,
    switches: hand.turns ? [facingSwitch, snapSwitch] : [],
    click,
    grip(point) {
      if (busy) return null;
      const again = held !== null && samePlace(held.point, point) && Boolean(hand.turns);
      const free = !point.counter || point.counter === hand.viewer;
      return free && (again || turnsAt(point)) ? "face" : hand.grip(point);
    },
    drag: onDrag,
    toggleHold() {
      if (held) setHeld(null);
      else if (hover && !busy) void commit(gesture, hover, "hold");
    },
    confirm: held ? () => confirm(hover) : facing !== null && !hover && gesture ? () => pivot(gesture) : null,
    turn(degrees) {
      if (held?.turning) setHeld({ ...held, turning: false });
      const from = facing ?? held?.gesture.facing ?? shown?.preview.tracks?.[0]?.facing ?? stance?.facing ?? 0;
      setFacing((from + degrees + 360) % 360);
    },
    cancel: undecided
      ? () => {
          setHeld(null);
          setFacing(null);
          setByFacing(false);
        }
      : null,
  };
}
