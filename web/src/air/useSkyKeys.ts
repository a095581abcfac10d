/** The map's keys, on the air display: arrows go from counter to counter, and [ and ] round what can be chosen. */
import type { RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { centreOf, type Point } from "../map/geometry";
import { ARROWS, claimed, JUMPS } from "../map/usePointing";

export const OFFERED = ".air-counter:is([data-can-act], [data-picked]), button.air-spot";
const ALL = ".air-counter, button.air-spot, button.air-shot";

/** The nearest that way, where a step aside counts for three ahead. */
function onward(from: Element, others: HTMLElement[], way: Point): HTMLElement | undefined {
  const here = centreOf(from.getBoundingClientRect());
  const ahead = others.flatMap((other) => {
    const { x, y } = centreOf(other.getBoundingClientRect());
    const along = (x - here.x) * way.x + (y - here.y) * way.y;
    return along > 4 ? { other, far: along + 3 * Math.abs(way.x ? y - here.y : x - here.x) } : [];
  });
  return ahead.sort((a, b) => a.far - b.far)[0]?.other;
}

export function useSkyKeys(display: RefObject<HTMLElement | null>): void {
  useLayoutEffect(() => {
    function press(event: KeyboardEvent): void {
      const { key, target } = event;
      const [way, by] = [ARROWS[key], JUMPS[key]];
      if (event.metaKey || !(by || (way && !event.ctrlKey && !event.altKey))) return;
      if (!(target instanceof HTMLElement) || claimed(event)) return;
      const find = (selector: string) => [...(display.current?.querySelectorAll<HTMLElement>(selector) ?? [])];
      const [all, offered] = [find(ALL), find(OFFERED)];
      const round = offered.length > 0 ? offered : all;
      const index = round.indexOf(target);
      const next = way
        ? all.includes(target)
          ? onward(target, all, way)
          : round[0]
        : round.at(by === 1 ? (index + 1) % round.length : Math.max(index, 0) - 1);
      next?.focus();
      event.preventDefault();
    }
    addEventListener("keydown", press, true);
    return () => removeEventListener("keydown", press, true);
  }, []);
}
