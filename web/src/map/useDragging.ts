/** Drags that draw or carry something, and do not pan. */
import type { RefObject } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { useLatest } from "../parts/hooks";
import { type Camera, CLICK_SLOP } from "./camera";
import type { MapDrag, MapPoint, MapViewProps } from "./props";

interface Press {
  id: number;
  from: MapPoint;
  strayed: boolean;
}

export function useDragging({ grip, onDrag }: Pick<MapViewProps, "grip" | "onDrag">) {
  const press = useRef<Press | null>(null);
  /** The last press was a drag, or was called off, so the click that follows it is none. */
  const dragged = useRef(false);

  const finish = useLatest((phase: MapDrag["phase"], at?: MapDrag["at"]) => {
    const held = press.current;
    if (!held) return;
    if (phase !== "move") press.current = null;
    dragged.current = held.strayed || phase === "cancel";
    if (held.strayed) onDrag?.({ phase, from: held.from, at: at ?? held.from.at ?? { x: 0, y: 0 } });
  });

  useEffect(() => {
    const onEscape = (event: KeyboardEvent) => {
      if (event.key !== "Escape" || !press.current) return;
      event.preventDefault();
      finish("cancel");
    };
    addEventListener("keydown", onEscape, true);
    return () => removeEventListener("keydown", onEscape, true);
  }, []);

  /** Listeners for the capture phase, which run before the map's own and before the camera's. */
  function handlers(
    camera: RefObject<Camera | null>,
    pointAt: (event: MouseEvent, pointer: string) => MapPoint | null,
  ) {
    const follow = (phase: MapDrag["phase"]) => (event: PointerEvent) => {
      const held = press.current;
      if (held?.id !== event.pointerId) return;
      const slop = CLICK_SLOP * (event.pointerType === "touch" ? 2 : 1);
      if (!held.strayed && Math.hypot(event.clientX - held.from.clientX, event.clientY - held.from.clientY) > slop) {
        held.strayed = true;
        if (phase === "move") (event.currentTarget as Element).setPointerCapture(event.pointerId);
      }
      finish(phase, camera.current?.toMap(event.clientX, event.clientY));
    };
    return {
      onPointerDownCapture(event: PointerEvent) {
        // A second finger makes it a pinch.
        if (!event.isPrimary) return finish("cancel");
        const from = event.button === 0 ? pointAt(event, event.pointerType) : null;
        dragged.current = false;
        press.current = from && grip?.(from) ? { id: event.pointerId, from, strayed: false } : null;
      },
      onPointerMoveCapture: follow("move"),
      onPointerUpCapture: follow("end"),
      onPointerCancelCapture: follow("cancel"),
      // Left alone, a stroke counts as a scroll, whose events the pinch that may follow cannot take.
      onTouchMoveCapture: (event: TouchEvent) => press.current && event.cancelable && event.preventDefault(),
      onClickCapture: (event: MouseEvent) => dragged.current && event.stopPropagation(),
      onContextMenuCapture(event: MouseEvent) {
        event.preventDefault();
        event.stopPropagation();
      },
    };
  }

  const takes = ({ type }: Event) => type === "wheel" || !press.current;
  return grip && { takes, handlers };
}
