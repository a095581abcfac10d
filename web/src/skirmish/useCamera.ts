/** Keeps what matters in view, without moving the table under a player who is selecting. */
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { Advice, Line, Position, Prompt, Tabletop } from "../api/types";
import { byTouch, onPhone } from "../game/layout";
import type { Scene } from "../replay/film";
import type { Place, TableHandle } from "../tabletop/props";

/** A table whose stands are this large when it is seen whole is left whole. A finger needs more. */
const readablePx = () => (byTouch() ? 40 : 20);

/** Where these lines happened. A shot from off the table is watched where it lands. */
export function placesOf(lines: readonly Line[], depth: number): Place[] {
  return lines.flatMap(({ tracks = [], tracers = [] }) => [
    ...tracks.flatMap(({ points }) => [...points.slice(0, 1), ...points.slice(-1)]),
    ...tracers.flatMap(({ start, end }) => (start[1] > 0 && start[1] < depth ? [start, end] : [end])),
  ]);
}

/** Who engaged whom in these lines, whether or not a shot came of it. */
export const engagedIn = (lines: readonly Line[]): string[][] =>
  lines.flatMap(({ kind, counters = [] }) => (kind === "combat" ? [counters] : []));

interface Watched {
  table(): TableHandle | null;
  tabletop: Tabletop;
  position: Position;
  side: string | null;
  prompt: Prompt | null;
  scene: Scene | null;
  followed: Line | undefined;
  advice: Advice | null;
}

export function useCamera({ table, tabletop, position, side, prompt, scene, followed, advice }: Watched): void {
  const { depth, stand_size: standSize } = tabletop;
  const ours = position.counters.filter((counter) => counter.side === side && counter.stance?.at && !counter.box);
  const seated = ours.length > 0 && prompt ? side : null;
  const shownTo = useRef<string | null>(null);
  useLayoutEffect(() => {
    if (!seated || shownTo.current === seated) return;
    shownTo.current = seated;
    const ids = prompt?.counter ? [prompt.counter] : ours.map(({ id }) => id);
    if (standSize / (table()?.metresPerPixel() ?? 1) < readablePx()) table()?.closeUp(ids);
    else table()?.reveal(ids.slice(0, 1));
  }, [seated]);

  useLayoutEffect(() => {
    const lines = scene?.lines ?? (followed ? [followed] : []);
    const places = [...placesOf(lines, depth), ...engagedIn(lines).flat()];
    if (places.length > 0) table()?.reveal(places);
  }, [scene, followed?.number, followed?.text]);

  useLayoutEffect(() => {
    const places = [...(advice?.tracks.flatMap(({ points }) => points) ?? []), ...(advice?.counters ?? [])];
    if (places.length > 0) table()?.reveal(places);
  }, [advice]);

  useLayoutEffect(() => {
    if (!prompt || prompt.tentative) return;
    const others = prompt.choices.flatMap(({ forecast, spot }) => (forecast && !spot ? [forecast.target] : []));
    const about = [...others.slice(0, 1), ...(prompt.counter ? [prompt.counter] : [])];
    if (about.length > 0) table()?.reveal(about);
  }, [prompt]);

  // On a phone the card of a selected stand takes its room from the table.
  useEffect(() => {
    if (prompt?.counter && onPhone()) table()?.reveal([prompt.counter]);
  }, [prompt?.counter]);
}
