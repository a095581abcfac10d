/** Rings what a step speaks of, on a map or an open table, and brings it into view. */
import type { RefObject } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { useTable } from "../game/context";
import type { MapHandle } from "../map/MapView";
import { Line, type Scene } from "../tabletop/overlays/parts";
import { circle, onMap } from "../tabletop/plane";
import type { Place, TableHandle } from "../tabletop/props";
import { useLesson } from "./context";

/** The hexes and boxes to ring. Nothing is pointed at during a replay. */
export function useTaughtPlaces(map: RefObject<MapHandle | null>, live: boolean): string[] {
  const lesson = useLesson();
  const { places, find } = useTable();
  const page = live ? lesson?.page : undefined;
  const { places: named = [], counters: ids = [] } = page?.pointing ?? {};
  const counters = page?.snapshot.view.position.counters.filter(({ id }) => ids.includes(id)) ?? [];
  const all = [...named, ...counters.flatMap((counter) => places.of(counter) ?? [])];
  const taught = useMemo(() => [...new Set(all)].filter((place) => places.isOnTable(place)), [page]);
  useEffect(() => {
    if (taught.length > 0) {
      map.current?.closeUp(taught);
      map.current?.reveal(places.inOneView(taught));
    }
    // A step to be read turns to the map or the air display. Any other follows its question.
    if (page?.snapshot.view.position.air && !page.task && named.length + ids.length > 0) find(named, ids);
  }, [page]);
  // A counter in a box is outlined itself, since the box's ring would lie far from it.
  return useMemo(
    () => taught.filter((place) => named.includes(place) || counters.some(({ hex }) => hex === place)),
    [taught],
  );
}

export function useTaughtCamera(table: () => TableHandle | null, live: boolean): void {
  const lesson = useLesson();
  const pointing = live ? lesson?.page.pointing : undefined;
  useEffect(() => {
    const rims = pointing?.rings?.flatMap(({ centre: [x, y], radius }): Place[] => [
      [x - radius, y - radius],
      [x + radius, y + radius],
    ]);
    const places = [...(pointing?.counters ?? []), ...(rims ?? [])];
    if (places.length === 0) return;
    table()?.closeUp(places);
    table()?.reveal(places);
  }, [pointing]);
}

export function Taught({ scene: { stands, px, look } }: { scene: Scene }) {
  const { counters = [], rings = [] } = useLesson()?.page.pointing ?? {};
  const least = Math.max(look.size * 0.85, 12 * px);
  const circles = [
    ...counters.flatMap((id) => stands.get(id)?.at ?? []).map((at) => circle(at, least)),
    ...rings.map(({ centre, radius }) => circle(onMap(centre), radius || least)),
  ];
  return (
    <g class="taught">
      {[...new Set(circles)].map((d) => (
        <Line key={d} kind="advised" d={d} />
      ))}
    </g>
  );
}
