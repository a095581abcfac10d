/** Turns the mouse, touches and keys into hovers and clicks on hexes, counters and hexsides. */
import type { RefObject } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { type Camera, CLICK_SLOP } from "./camera";
import { boxAround, distance, HEX, type Point } from "./geometry";
import { across, type Hex } from "./grid";
import type { MapHandle, MapPoint, MapViewProps } from "./props";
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

/** The neighbour that way. Against the grain there are two, and taking each in turn keeps the cursor on its line. */
function neighbour(hex: Hex, way: Point): Hex | undefined {
  const along = (point: Point) => point.x * way.x + point.y * way.y;
  const aside = (point: Point) => (way.x ? point.y : point.x);
  const lean = Math.round(along(hex) / (HEX * 0.866)) % 2 ? 0.1 : -0.1;
  const merit = (other: Hex) => along(other) + aside(other) * lean;
  const ahead = hex.around.flatMap((other) => (other && along(other) - along(hex) > HEX * 0.8 ? [other] : []));
  return ahead.sort((a, b) => merit(b) - merit(a))[0];
}

/** The next place that way: from the edge of a sheet or from a box, the nearest box or hex of another sheet. */
function onward(table: Tabletop, from: Site, way: Point): Site {
  const hex = table.hex(from.id);
  const next = hex && neighbour(hex, way);
  if (next) return next;
  const elsewhere = [...table.boxes, ...table.grids.flatMap((grid) => (grid.get(from.id) ? [] : grid.hexes))];
  const along = ({ x, y }: Point) => (x - from.x) * way.x + (y - from.y) * way.y;
  const ahead = elsewhere.filter((site) => along(site) > distance(from, site) * 0.6);
  return ahead.sort((a, b) => distance(from, a) - distance(from, b))[0] ?? from;
}

interface Scene extends Pick<MapViewProps, "onHover" | "onClick"> {
  table: Tabletop;
  root: RefObject<HTMLElement | null>;
  camera: RefObject<Camera | null>;
  controls: MapHandle;
  /** The top counter in a hex. */
  counterIn: (hex: string) => string | null;
  /** Where the keyboard's cursor first appears. */
  start: Site | undefined;
  /** The player asks to see the stack there. */
  onOpen(point: MapPoint): void;
}

export function usePointing({ table, root, camera, controls, counterIn, start, onHover, onClick, onOpen }: Scene) {
  const [cursor, setCursor] = useState<{ at: string | null; keyboard: boolean } | null>(null);
  const hovered = useRef("");
  const press = useRef({ x: 0, y: 0, pointer: "mouse", strayed: false });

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
    };
  }

  function keyedPoint(site: Site, shift: boolean): MapPoint {
    const { x, y } = camera.current?.toClient(site) ?? site;
    const hex = table.hex(site.id)?.id ?? null;
    const counter = hex && counterIn(hex);
    const where = { hex, box: hex ? null : site.id, across: null, onHexside: false };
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
    if (at !== cursor?.at || keyboard !== cursor?.keyboard) setCursor(point && { at, keyboard });
    onHover?.(point);
  }

  function onKey(event: KeyboardEvent): void {
    const focused = event.target === root.current;
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    if (!focused && event.target !== document.body) return;
    const way = ARROWS[event.key];
    const zoom = ZOOMS[event.key];
    const here = table.site(cursor?.at);
    if (zoom) {
      controls[zoom]();
    } else if (way && (event.shiftKey || !focused)) {
      camera.current?.panBy(way.x * PAN, way.y * PAN);
    } else if (way) {
      const middle = camera.current && table.at(camera.current.middle);
      const next = here ? onward(table, here, way) : (start ?? middle ?? table.grids[0]?.inPlay[0]);
      if (!next) return;
      camera.current?.reveal(table.box(next.id)?.frame ?? boxAround([next], HEX));
      hover(keyedPoint(next, false));
    } else if (event.key === "Enter" && focused && here && cursor?.keyboard) {
      onClick?.(keyedPoint(here, event.shiftKey));
    } else if (event.key === " " && focused && here && cursor?.keyboard && counterIn(here.id)) {
      onOpen(keyedPoint(here, false));
    } else {
      return;
    }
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
    onBlur() {
      if (cursor?.keyboard) hover(null);
    },
    onClick(event: MouseEvent) {
      if (press.current.strayed) return;
      const point = pointAt(event, press.current.pointer);
      if (point && event.target instanceof Element && event.target.closest("[data-stack]")) onOpen(point);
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
