/** Which stack is open, and which clicks open and close one. */
import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Camera } from "./camera";
import { PITCH } from "./geometry";
import type { MapPoint, MapViewProps } from "./props";
import { meant, type Pile, type States } from "./stacks";
import type { Site } from "./tabletop";

const FINGER_PX = 44;

interface Scene extends Pick<MapViewProps, "highlights" | "boxes" | "picking" | "asked" | "onClick"> {
  root: RefObject<HTMLElement | null>;
  camera: RefObject<Camera | null>;
  piles: readonly Pile[];
  states: States;
}

interface Opened {
  at: string;
  keyed: boolean;
  /** One stack of a box, and not all that the box holds. */
  only?: { site: Site; ids: string[] };
}

export function useTray(scene: Scene) {
  const { root, camera, piles, states, highlights = [], boxes = [], picking, asked, onClick } = scene;
  const [opened, setOpened] = useState<Opened | null>(null);
  const pilesIn = (hex: string | null | undefined) => piles.filter(({ site }) => site.id === hex);
  const shown = pilesIn(opened?.at).flatMap(({ counters }) => counters.map(({ id }) => id));
  const ids = opened?.only?.ids.filter((id) => shown.includes(id)) ?? shown;
  const site = ids.length ? (opened?.only?.site ?? pilesIn(opened?.at)[0]?.site) : undefined;

  function close(): void {
    if (document.activeElement?.closest(".map-tray")) root.current?.focus({ preventScroll: true });
    setOpened(null);
  }

  const latest = useRef(close);
  latest.current = close;
  useEffect(() => {
    if (!opened) return;
    if (!site) return latest.current();
    const onEscape = (event: KeyboardEvent) => {
      if (event.key !== "Escape" || document.querySelector("dialog[open]")) return;
      event.preventDefault();
      event.stopPropagation();
      latest.current();
    };
    window.addEventListener("keydown", onEscape, true);
    return () => window.removeEventListener("keydown", onEscape, true);
  }, [opened, site]);

  // A tray has done its work when the group is complete, or when another unit is taken in hand.
  const before = useRef({ picking, selected: states.selected });
  useLayoutEffect(() => {
    const was = before.current;
    before.current = { picking, selected: states.selected };
    if ((was.picking && !picking) || (states.selected && states.selected !== was.selected)) latest.current();
  }, [picking, states.selected]);

  function toggle({ hex, box, counter, pointer }: MapPoint): void {
    const at = hex ?? box;
    const stack = pilesIn(box).find(({ counters }) => counters.length > 1 && counters.some(({ id }) => id === counter));
    const only = stack && { site: { ...stack.at, id: stack.site.id }, ids: stack.counters.map(({ id }) => id) };
    const again = at === opened?.at && (!only || ids.some((id) => id === counter));
    setOpened(at && !again ? { at, keyed: pointer === "keyboard", only } : null);
  }

  function click(point: MapPoint | null): void {
    const here = pilesIn(point?.hex ?? point?.box);
    const chosen =
      point?.onHexside ||
      highlights.some(({ hex }) => hex === point?.hex) ||
      boxes.some(({ box }) => box === point?.box);
    const touched = here.filter(({ counters }) => counters.some(({ id }) => id === point?.counter));
    // Counters that lie too close for a finger are shown larger first.
    const tiny = touched.some(({ size }) => PITCH * size * (camera.current?.scale ?? 1) < FINGER_PX);
    if (point?.box && point.pointer === "touch" && tiny && here.length > 1 && !chosen) {
      toggle({ ...point, counter: null });
      return;
    }
    const whole = (touched.length === 0 && !point?.box) || point?.pointer === "keyboard";
    const counters = (whole ? here : touched).flatMap((pile) => pile.counters);
    const counter = chosen ? undefined : meant(counters, states, highlights.length + boxes.length > 0);
    if (point && counter === "open") {
      toggle(point);
      return;
    }
    setOpened(null);
    onClick?.(point && typeof counter === "object" ? { ...point, counter: counter.id } : point);
  }

  // A finger's first tap may only preview, so the tray stays until the question changes.
  const tapped = useRef(false);
  useLayoutEffect(() => {
    if (tapped.current) latest.current();
    tapped.current = false;
  }, [asked]);

  function choose(point: MapPoint): void {
    const settles = !picking && states.canAct.some((id) => id === point.counter);
    tapped.current = settles && point.pointer === "touch";
    if (settles && !tapped.current) close();
    onClick?.(point);
  }

  const open = (at: string | null) => setOpened(at ? { at, keyed: false } : null);
  return { site, ids, keyed: opened?.keyed ?? false, open, close, toggle, click, choose };
}
