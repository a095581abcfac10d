/** Turns the mouse and touches into hovers, clicks and drags. */
import type { RefObject } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { type Camera, CLICK_SLOP } from "../map/camera";
import { dragOf, type Things, whatIsAt } from "./picking";
import type { Drag, Grip, TablePoint, TabletopViewProps } from "./props";

export interface Press {
  id: number;
  button: number;
  from: TablePoint;
  grip: Grip | null;
  held: Things["held"];
  strayed: boolean;
  down: boolean;
}

export type Modifiers = Pick<MouseEvent, "shiftKey" | "ctrlKey" | "metaKey" | "altKey">;

export const modifiersOf = (keys: Modifiers) => ({
  shift: keys.shiftKey,
  ctrl: keys.ctrlKey || keys.metaKey,
  alt: keys.altKey,
});

interface Pointing extends Pick<TabletopViewProps, "onClick" | "onMenu" | "grip" | "onDrag"> {
  camera: RefObject<Camera | null>;
  press: RefObject<Press | null>;
  things: Things;
  hover(point: TablePoint | null): void;
}

export function usePointer(pointing: Pointing) {
  const { camera, press } = pointing;
  const latest = useRef(pointing);
  latest.current = pointing;
  const [drag, setDrag] = useState<Drag | null>(null);
  /** The pointer's last move, while it is over the table. */
  const last = useRef<{ event: PointerEvent; keys: Modifiers } | null>(null);

  const mapPoint = ({ clientX, clientY }: MouseEvent) => camera.current?.toMap(clientX, clientY) ?? { x: 0, y: 0 };

  function pointAt(event: MouseEvent, type: string, keys: Modifiers = event): TablePoint {
    const pointer = type === "touch" || type === "pen" ? type : "mouse";
    const { clientX, clientY } = event;
    return {
      ...whatIsAt(latest.current.things, mapPoint(event), pointer),
      ...modifiersOf(keys),
      pointer,
      clientX,
      clientY,
    };
  }

  function report(phase: Drag["phase"], event: PointerEvent, keys: Modifiers = event): void {
    const now = press.current;
    if (!now?.grip || !now.down) return;
    if (now.strayed) {
      const things = { ...latest.current.things, held: now.held };
      const next = {
        ...dragOf(things, now.grip, now.from, pointAt(event, event.pointerType, keys), mapPoint(event)),
        phase,
      };
      setDrag(phase === "move" ? next : null);
      latest.current.onDrag?.(next);
    }
    if (phase !== "move") now.grip = null;
  }

  function moved(): void {
    if (!last.current) return;
    const { event, keys } = last.current;
    if (press.current?.down) report("move", event, keys);
    else if (event.pointerType !== "touch") {
      const point = pointAt(event, event.pointerType, keys);
      latest.current.hover(point.onTable || point.knob ? point : null);
    }
  }

  useEffect(() => {
    const onKey = (key: KeyboardEvent) => {
      if (!last.current || key.repeat) return;
      if (key.key === "Escape" && press.current?.down && press.current.grip && press.current.strayed) {
        report("cancel", last.current.event);
        key.preventDefault();
        key.stopPropagation();
      } else if (["Shift", "Control", "Meta", "Alt"].includes(key.key)) {
        last.current.keys = key;
        moved();
      }
    };
    for (const type of ["keydown", "keyup"] as const) addEventListener(type, onKey, true);
    return () => {
      for (const type of ["keydown", "keyup"] as const) removeEventListener(type, onKey, true);
    };
  }, []);

  function release(event: PointerEvent, phase: "end" | "cancel"): void {
    const now = press.current;
    if (now?.id !== event.pointerId || !now.down) return;
    report(phase, event);
    now.down = false;
    if (phase === "end" && now.button === 2 && !now.strayed) latest.current.onMenu?.(now.from);
  }

  const handlers = {
    onPointerDown(event: PointerEvent) {
      if (!event.isPrimary) {
        // A second finger makes it a pinch.
        report("cancel", last.current?.event ?? event);
        if (press.current) press.current.strayed = true;
        return;
      }
      const { grip, things } = latest.current;
      const from = pointAt(event, event.pointerType);
      const gripped = event.button === 0 ? (grip?.(from) ?? null) : null;
      press.current = {
        id: event.pointerId,
        button: event.button,
        from,
        grip: gripped,
        held: things.held,
        strayed: false,
        down: true,
      };
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
    },
    // Browsers send these at most once a frame.
    onPointerMove(event: PointerEvent) {
      if (!event.isPrimary) return;
      last.current = { event, keys: event };
      const now = press.current;
      if (now?.down) {
        const slop = CLICK_SLOP * (event.pointerType === "touch" ? 2 : 1);
        now.strayed ||= Math.hypot(event.clientX - now.from.clientX, event.clientY - now.from.clientY) > slop;
      }
      moved();
    },
    onPointerUp: (event: PointerEvent) => release(event, "end"),
    onPointerCancel: (event: PointerEvent) => release(event, "cancel"),
    onPointerLeave(event: PointerEvent) {
      const hovering = last.current !== null && event.pointerType !== "touch";
      last.current = null;
      if (hovering) latest.current.hover(null);
    },
    onClick(event: MouseEvent) {
      const now = press.current;
      if (now && !now.strayed) latest.current.onClick?.(pointAt(event, now.from.pointer));
    },
    onContextMenu: (event: MouseEvent) => event.preventDefault(),
  };

  /** The keyboard takes over, and the mouse is forgotten until it moves. */
  const forget = () => {
    last.current = null;
  };
  return { drag, handlers, hoverAgain: moved, forget };
}
