/** Turns the mouse, touches and keys into hovers and clicks on hexes, counters and hexsides. */
import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Camera, CLICK_SLOP } from "./camera";
import { boxAround, HEX, type Point } from "./geometry";
import { across } from "./grid";
import type { MapHandle, MapPoint, MapViewProps } from "./props";
import { onward, type Stop } from "./stops";
import type { Site, Tabletop } from "./tabletop";

export const PAN = 160;
export const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
export const ZOOMS: Record<string, "zoomIn" | "zoomOut" | "fit"> = {
  "+": "zoomIn",
  "=": "zoomIn",
  "-": "zoomOut",
  "0": "fit",
};

export const JUMPS: Record<string, 1 | -1> = { "]": 1, "[": -1 };
/** What keeps every key for itself, and what keeps the arrows. */
const [TYPED_IN, SCROLLED] = [
  "input:not([type=checkbox]), select, textarea, dialog, [popover]",
  ".side-panel, .inspector, .listing, .chat, .shortlist, .map-tray",
];

/** Whether what has the focus keeps this key from the board. */
export const claimed = ({ key, target }: KeyboardEvent): boolean =>
  target instanceof Element && target.closest(JUMPS[key] ? TYPED_IN : `${TYPED_IN}, ${SCROLLED}`) !== null;

interface Scene extends Pick<MapViewProps, "onHover" | "onClick" | "asked" | "picking" | "pulse"> {
  table: Tabletop;
  root: RefObject<HTMLElement | null>;
  camera: RefObject<Camera | null>;
  controls: MapHandle;
  /** The top counter in a hex. */
  counterIn: (hex: string) => string | null;
  /** Where the keyboard's cursor first appears. */
  start: Site | undefined;
  /** That is the place of the unit in hand, so the first arrow steps from it. */
  inHand: boolean;
  stops(): Stop[];
  /** The player asks to see the stack there. */
  onOpen(point: MapPoint): void;
}

export function usePointing(scene: Scene) {
  const { table, root, camera, controls, counterIn, start, asked, onHover, onClick, onOpen } = scene;
  const [cursor, setCursor] = useState<{ at: string | null; across: string | null; keyboard: boolean } | null>(null);
  /** Where the keyboard's cursor was put away, or what was last found on the map. */
  const rest = useRef<Site | undefined>(undefined);
  const hovered = useRef("");
  const press = useRef({ x: 0, y: 0, pointer: "mouse", strayed: false });

  const following = (at: Point): MapPoint["follow"] => {
    const lens = camera.current;
    return (report) => lens?.watch(() => report(lens.toClient(at)));
  };

  function pointAt(event: MouseEvent, pointer: string): MapPoint | null {
    const at = camera.current?.toMap(event.clientX, event.clientY);
    const under =
      event.target instanceof Element
        ? event.target.closest<SVGElement>("[data-counter], [data-hex], [data-stack], [data-box], [data-echo]")
        : null;
    const data = under?.dataset ?? {};
    const site = table.site(data.at ?? data.hex ?? data.stack ?? data.box ?? data.echo) ?? (at && table.at(at));
    if (!at || !site) return null;
    const hex = table.hex(site.id);
    return {
      hex: hex?.id ?? null,
      box: hex ? null : site.id,
      counter: data.counter ?? (hex ? null : data.of) ?? null,
      inTray: false,
      across: data.across ?? (hex && across(hex, at)?.id) ?? null,
      onHexside: data.across !== undefined,
      shift: event.shiftKey,
      pointer: pointer === "touch" || pointer === "pen" ? pointer : "mouse",
      clientX: event.clientX,
      clientY: event.clientY,
      at,
      follow: following(at),
    };
  }

  function keyedPoint({ site, across = null }: Stop, shift: boolean): MapPoint {
    const { x, y } = camera.current?.toClient(site) ?? site;
    const hex = table.hex(site.id)?.id ?? null;
    const counter = hex && counterIn(hex);
    const where = { hex, box: hex ? null : site.id, across, onHexside: across !== null, follow: following(site) };
    return { ...where, counter, inTray: false, shift, pointer: "keyboard", clientX: x, clientY: y, at: site };
  }

  function hover(point: MapPoint | null): void {
    const key = point
      ? [point.hex, point.box, point.counter, point.across, point.onHexside, point.shift, point.pointer].join()
      : "";
    if (key === hovered.current) return;
    hovered.current = key;
    const keyboard = point?.pointer === "keyboard";
    const at = point?.hex ?? point?.box ?? null;
    if (at !== cursor?.at || keyboard || cursor?.keyboard)
      setCursor(point && { at, across: keyboard ? point.across : null, keyboard });
    onHover?.(point);
  }

  const under = table.site(cursor?.at);
  const keyed: Stop | null = under && cursor?.keyboard ? { site: under, across: cursor.across } : null;

  function putAway(): void {
    if (!keyed) return;
    rest.current = keyed.site;
    hover(null);
  }
  // With the cursor out of the way, Enter is the red button's.
  useLayoutEffect(putAway, [asked]);
  useLayoutEffect(() => {
    rest.current = table.site(scene.pulse?.hexes[0]) ?? rest.current;
  }, [scene.pulse?.key]);

  function goTo(stop: Stop | undefined): void {
    if (!stop) return;
    root.current?.focus({ preventScroll: true });
    camera.current?.reveal(table.box(stop.site.id)?.frame ?? boxAround([stop.site], HEX));
    hover(keyedPoint(stop, false));
  }

  function walk(way: Point): void {
    const from = keyed?.site ?? (scene.inHand ? start : undefined) ?? under;
    const middle = camera.current && table.at(camera.current.middle);
    const site = from ? onward(table, from, way) : (rest.current ?? start ?? middle ?? table.grids[0]?.inPlay[0]);
    goTo(site && { site });
  }

  function jump(by: 1 | -1): void {
    const stops = scene.stops();
    const at = stops.findIndex(({ site, across = null }) => site.id === keyed?.site.id && across === keyed.across);
    goTo(stops.at(at < 0 ? Math.min(by, 0) : (at + by) % stops.length));
  }

  function onKey(event: KeyboardEvent): void {
    const { key, target } = event;
    const focused = target === root.current;
    const by = JUMPS[key];
    // Many keyboards type a bracket with Alt or AltGr.
    if (event.defaultPrevented || event.metaKey || (!by && (event.ctrlKey || event.altKey))) return;
    const inReach = asked !== undefined && !claimed(event) && !root.current?.closest("[inert]");
    if (!focused && !inReach && target !== document.body) return;
    const way = ARROWS[key];
    const zoom = ZOOMS[key];
    if (zoom) controls[zoom]();
    else if (way && (event.shiftKey || !(focused || inReach))) camera.current?.panBy(way.x * PAN, way.y * PAN);
    else if (way) walk(way);
    else if (by && inReach) jump(by);
    else if (!focused || !keyed) return;
    else if (key === "Enter") event.repeat || onClick?.(keyedPoint(keyed, event.shiftKey));
    else if (key === " " && counterIn(keyed.site.id)) onOpen(keyedPoint(keyed, false));
    else if (key === "Escape" && asked) {
      putAway();
      if (!scene.picking) return;
    } else return;
    event.preventDefault();
    event.stopPropagation();
  }

  const latest = useRef(onKey);
  latest.current = onKey;
  useEffect(() => {
    const listener = (event: KeyboardEvent) => latest.current(event);
    document.addEventListener("keydown", listener);
    return () => document.removeEventListener("keydown", listener);
  }, []);

  const handlers = {
    onKeyDown: onKey,
    onPointerDown(event: PointerEvent) {
      press.current = { x: event.clientX, y: event.clientY, pointer: event.pointerType, strayed: !event.isPrimary };
    },
    onPointerMove(event: PointerEvent) {
      const { x, y } = press.current;
      if (event.buttons) press.current.strayed ||= Math.hypot(event.clientX - x, event.clientY - y) > CLICK_SLOP * 2;
      else if (event.pointerType !== "touch") hover(pointAt(event, event.pointerType));
    },
    onPointerLeave(event: PointerEvent) {
      if (event.pointerType !== "touch" && !cursor?.keyboard) hover(null);
    },
    onBlur: putAway,
    onClick(event: MouseEvent) {
      if (press.current.strayed) return;
      const point = pointAt(event, press.current.pointer);
      // A count is too small for a finger to mean it rather than its stack.
      const onCount = event.target instanceof Element && event.target.closest("[data-stack]");
      if (point && onCount && point.pointer !== "touch") onOpen(point);
      else onClick?.(point);
    },
    onContextMenu(event: MouseEvent) {
      const point = pointAt(event, press.current.pointer);
      if (!point || !counterIn(point.hex ?? point.box ?? "")) return;
      event.preventDefault();
      onOpen(point);
    },
  };
  return { cursor, handlers, pointAt };
}
