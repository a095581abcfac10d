/** The keyboard: a cursor that points as the mouse does, and keys that pan and zoom. */
import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { Camera } from "../map/camera";
import { boxAround, type Point } from "../map/geometry";
import { ARROWS, claimed, JUMPS, PAN, ZOOMS } from "../map/usePointing";
import { type Things, whatIsAt } from "./picking";
import { onMap, spotOf } from "./plane";
import type { Place, Spot, TableHandle, TablePoint } from "./props";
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
  /** What [ and ] go round. */
  stops: readonly Place[];
  /** The cursor sets out from this stand, and goes to it when it changes. */
  selected: string | null | undefined;
  hover(point: TablePoint | null): void;
  onClick: ((point: TablePoint) => void) | undefined;
}

export function useCursor({ root, camera, controls, things, hovered, stops, selected, hover, onClick }: Keying) {
  const { table, px, stands } = things;
  const pointOf = (place: Place) => (typeof place === "string" ? stands.get(place)?.at : onMap(place));
  const cursor = () => (hovered.current?.pointer === "keyboard" ? hovered.current : null);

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

  function step(way: Point, finely: boolean): void {
    const here = cursor();
    const from = here ? onMap(here.at) : pointOf(selected ?? "");
    const stride = (STRIDES.find((metres) => metres >= STRIDE_PIXELS * px) ?? table.square) / (finely ? 25 : 1);
    const first = stops.map(pointOf).find(Boolean) ?? camera.current?.middle;
    if (from) moveTo({ x: from.x + way.x * stride, y: from.y + way.y * stride });
    else if (first) moveTo(first);
  }

  function jump(onward: boolean): void {
    const offered = [...new Set(stops)].flatMap((stop) => pointOf(stop) ?? []);
    const places = offered.length ? offered : Array.from(stands.values(), ({ at }) => at);
    const index = places.findIndex((place) => spotOf(place, table).join() === cursor()?.at.join());
    const next = places.at(onward ? (index + 1) % places.length : Math.max(index, 0) - 1);
    if (next) moveTo(next);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const focused = event.target === root.current;
    const by = JUMPS[event.key];
    if (event.defaultPrevented || event.metaKey || (event.ctrlKey && !by) || !camera.current) return;
    if (!focused && (claimed(event) || (event.altKey && !by) || root.current?.closest("[inert]"))) return;
    const [way, zoom, here] = [ARROWS[event.key], ZOOMS[event.key], cursor()];
    if (zoom) {
      controls[zoom]();
    } else if (way && event.shiftKey) {
      camera.current.panBy(way.x * PAN, way.y * PAN);
    } else if (way || by) {
      root.current?.focus({ preventScroll: true });
      if (way) step(way, event.altKey);
      else jump(by === 1);
    } else if (focused && event.key === "Enter" && here) {
      if (!event.repeat) onClick?.(pointAt(here.at, event));
    } else {
      if (event.key === "Escape" && here) hover(null);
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

  useLayoutEffect(() => {
    const [here, stand] = [cursor(), stands.get(selected ?? "")];
    if (here && stand && here.counter !== selected) moveTo(stand.at);
  }, [selected]);
  // A move brings other stands under a still cursor.
  useLayoutEffect(() => {
    const here = cursor();
    const now = here && pointAt(here.at, NO_KEYS);
    if (now && now.counter !== here?.counter) hover(now);
  }, [stands]);

  return {
    moveTo: (place: Point) => latest.current.moveTo(place),
    handlers: { onKeyDown, onBlur: () => cursor() && hover(null) },
  };
}
