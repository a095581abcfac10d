/** The counters on the map, stacked where they share a hex. */
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Counter, SideStyle } from "../api/types";
import { wantsStillness } from "./camera";
import { CounterArt, describe } from "./faces";
import { COUNTER, groupBy, type Point } from "./geometry";
import type { Grid, Hex } from "./grid";

interface Standing {
  counter: Counter;
  hex: Hex;
  at: Point;
  /** The size of its stack, on the top counter of one. */
  count: number;
}

interface States {
  selected: string | null | undefined;
  canAct: readonly string[];
  picked: readonly string[];
}

/** Counters from the bottom up. The one that matters most tops its stack, which spreads when there is a choice within it. */
export function stacked(grid: Grid, counters: readonly Counter[], { selected, canAct, picked }: States): Standing[] {
  const open = ({ id }: Counter) => canAct.includes(id) || picked.includes(id);
  const rank = (counter: Counter) => (counter.id === selected ? 3 : open(counter) ? 2 : counter.spent ? 0 : 1);
  return [...groupBy(counters, (counter) => grid.get(counter.hex))]
    .flatMap(([hex, stack]) => (hex ? [{ hex, stack }] : []))
    .sort((a, b) => a.hex.y - b.hex.y || a.hex.x - b.hex.x)
    .flatMap(({ hex, stack }) => {
      const gap =
        stack.filter(open).length > 1 ? Math.min(38, 60 / (stack.length - 1)) : Math.min(11, 24 / (stack.length - 1));
      return [...stack]
        .sort((a, b) => rank(a) - rank(b))
        .map((counter, level) => {
          const shift = ((stack.length - 1) / 2 - level) * gap;
          const count = level > 0 && level === stack.length - 1 ? stack.length : 0;
          return { counter, hex, at: { x: hex.x + shift, y: hex.y + shift }, count };
        });
    });
}

const placed = ({ x, y }: Point) => `translate(${x}px, ${y}px)`;

interface PieceProps extends Standing {
  sides: readonly SideStyle[];
  selected: boolean;
  canAct: boolean;
  picked: boolean;
  /** The hexes passed between two others, if they are known. */
  via: (from: string, to: string) => Point[];
}

function Piece({ counter, hex, at, count, sides, selected, canAct, picked, via }: PieceProps) {
  const element = useRef<SVGGElement>(null);
  const last = useRef({ hex, at });
  useLayoutEffect(() => {
    const from = last.current;
    last.current = { hex, at };
    if (from.hex === hex || wantsStillness()) return;
    const stops = [from.at, ...via(from.hex.id, hex.id), at];
    const timing = { duration: Math.min(160 + stops.length * 60, 600), easing: "ease-in-out" };
    element.current?.animate(
      stops.map((stop) => ({ transform: placed(stop) })),
      timing,
    );
  });
  // Every snapshot brings new objects for the same counters: draw one again only when it differs.
  const art = useMemo(() => <CounterArt counter={counter} sides={sides} />, [JSON.stringify(counter), sides]);
  const tag = counter.tags.at(-1); // there is room for one; the inspector has them all
  return (
    <g
      ref={element}
      class="map-counter"
      style={{ transform: placed(at) }}
      aria-label={`${describe(counter)}, in ${hex.id}`}
      data-counter={counter.id}
      data-at={hex.id}
      data-selected={selected || undefined}
      data-can-act={canAct || undefined}
      data-picked={picked || undefined}
    >
      <g transform={`scale(${COUNTER / 100}) translate(-50 -50)`}>
        {(selected || picked || canAct) && (
          <g class="map-ring">
            <rect x="-2.5" y="-2.5" width="106" height="106.5" rx="10" />
            <rect x="-2.5" y="-2.5" width="106" height="106.5" rx="10" />
          </g>
        )}
        {art}
        {selected && <path class="map-brackets" d="M-14 12V-14H12M89-14H115V12M115 89V115H89M12 115H-14V89" />}
        {tag && (
          <g class="map-tag">
            <rect x={43 - tag.length * 4.3} y="-13" width={14 + tag.length * 8.6} height="19" rx="9.5" />
            <text x="50" y="2">
              {tag}
            </text>
          </g>
        )}
        {picked && (
          <g class="map-picked">
            <circle cx="100" cy="0" r="16" />
            <path d="M92 0l6 6.5 10-13" />
          </g>
        )}
        {count > 0 && (
          <g class="map-count">
            <circle cx="112" cy="50" r="16" />
            <text x="112" y="57.5">
              {count}
            </text>
          </g>
        )}
      </g>
    </g>
  );
}

interface CountersProps extends States {
  grid: Grid;
  standings: readonly Standing[];
  sides: readonly SideStyle[];
  /** The paths on show. A counter that goes from one end of a path to the other glides along it. */
  paths: readonly (readonly string[])[];
}

export function Counters({ grid, standings, sides, selected, canAct, picked, paths }: CountersProps) {
  const recent = useRef<(readonly string[])[]>([]);
  recent.current = [...new Set([...paths, ...recent.current])].slice(0, paths.length + 4);
  const via = (from: string, to: string) =>
    grid.all(recent.current.find((path) => path[0] === from && path.at(-1) === to)?.slice(1, -1) ?? []);
  return (
    <g class="map-counters">
      {standings.map((standing) => {
        const { id } = standing.counter;
        const states = { selected: id === selected, canAct: canAct.includes(id), picked: picked.includes(id) };
        return <Piece key={id} {...standing} {...states} sides={sides} via={via} />;
      })}
    </g>
  );
}
