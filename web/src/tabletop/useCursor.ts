/** The keyboard: a cursor that points as the mouse does, and keys that pan and zoom. */
import type { RefObject } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Camera } from "../map/camera";
import { boxAround, type Point } from "../map/geometry";
import { ARROWS, PAN, ZOOMS } from "../map/usePointing";
import { type Things, whatIsAt } from "./picking";
import { onMap, spotOf } from "./plane";
import type { Spot, TableHandle, TablePoint } from "./props";
import { type Modifiers, modifiersOf } from "./usePointer";

/** In metres. An arrow takes the shortest of these that shows on the screen. */
const STRIDES = [25, 50, 125, 250, 500, 1000, 2000];
const STRIDE_PIXELS = 12;
const NO_KEYS = { shiftKey: false, ctrlKey: false, metaKey: false, altKey: false };

interface Keying {
  root: RefObject<HTMLElement | null>;
  camera: RefObject<Camera | null>;
  controls: Pick<TableHandle, "zoomIn" | "zoomOut" | "fit">;
  things: Things;
  /** The last hover, by whatever means. */
  hovered: RefObject<TablePoint | null>;
  /** The stands that [ and ] go round, and the one where the cursor first appears. */
  round: readonly string[];
  start: string | undefined;
  hover(point: TablePoint | null): void;
  onClick: ((point: TablePoint) => void) | undefined;
}

export function useCursor({ root, camera, controls, things, hovered, round, start, hover, onClick }: Keying) {
  const { table, px, stands } = things;

  function pointAt(spot: Spot, keys: Modifiers): TablePoint {
    const { x, y } = camera.current?.toClient(onMap(spot)) ?? { x: 0, y: 0 };
    return {
      ...whatIsAt(things, onMap(spot), "keyboard"),
      ...modifiersOf(keys),
      pointer: "keyboard",
      clientX: x,
      clientY: y,
    };
  }

  function moveTo(place: Point): void {
    const spot = spotOf(place, table);
    camera.current?.reveal(boxAround([onMap(spot)], 60 * px));
    hover(pointAt(spot, NO_KEYS));
  }

  function onKeyDown(event: KeyboardEvent): void {
    const focused = event.target === root.current;
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || !camera.current) return;
    if (!focused && (event.target !== document.body || event.altKey)) return;
    const [way, zoom, here] = [ARROWS[event.key], ZOOMS[event.key], hovered.current];
    if (zoom) {
      controls[zoom]();
    } else if (way && (event.shiftKey || !focused)) {
      camera.current.panBy(way.x * PAN, way.y * PAN);
    } else if (way && here) {
      const stride = (STRIDES.find((metres) => metres >= STRIDE_PIXELS * px) ?? table.square) / (event.altKey ? 25 : 1);
      const { x, y } = onMap(here.at);
      moveTo({ x: x + way.x * stride, y: y + way.y * stride });
    } else if (way) {
      moveTo(stands.get(start ?? "")?.at ?? camera.current.middle);
    } else if (focused && (event.key === "[" || event.key === "]")) {
      const present = round.filter((id) => stands.has(id));
      const ids = present.length ? present : [...stands.keys()];
      const index = ids.indexOf(here?.counter ?? "");
      const next = stands.get(ids.at(event.key === "]" ? (index + 1) % ids.length : Math.max(index, 0) - 1) ?? "");
      if (next) moveTo(next.at);
    } else if (focused && event.key === "Enter" && here?.pointer === "keyboard") {
      onClick?.(pointAt(here.at, event));
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }

  const latest = useRef({ onKeyDown, moveTo });
  latest.current = { onKeyDown, moveTo };
  useEffect(() => {
    const listener = (event: KeyboardEvent) => latest.current.onKeyDown(event);
    document.addEventListener("keydown", listener);
    return () => document.removeEventListener("keydown", listener);
  }, []);

  return {
    moveTo: (place: Point) => latest.current.moveTo(place),
    handlers: { onKeyDown, onBlur: () => hovered.current?.pointer === "keyboard" && hover(null) },
  };
}
