/** The counters on the table. */
import { useCallback, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Counter, SideStyle } from "../api/types";
import { wantsStillness } from "./camera";
import { CounterArt, CounterEdge, CutOff, FLAG, isCutOff, Worn } from "./faces";
import { COUNTER, PITCH, type Point } from "./geometry";
import { type Pile, type States, slip } from "./stacks";
import type { Tabletop } from "./tabletop";

const placed = ({ x, y }: Point) => `translate(${x}px, ${y}px)`;
const sized = (size: number) => `scale(${(COUNTER * size) / 100}) translate(-50 -50)`;
/** In a box, a click in the gap around a counter is on it. */
const ROOM = (100 * PITCH) / COUNTER;

/** The places passed between two others, if they are known. */
type Via = (from: string, to: string) => Point[];

/** Remembers the paths on show, so that a counter that goes from one end of a path to the other glides along it. */
export function useVia(table: Tabletop, paths: readonly (readonly string[])[]): Via {
  const recent = useRef<(readonly string[])[]>([]);
  recent.current = [...new Set([...paths, ...recent.current])].slice(0, paths.length + 4);
  return useCallback(
    (from, to) =>
      table.sites(recent.current.find((path) => path[0] === from && path.at(-1) === to)?.slice(1, -1) ?? []),
    [table],
  );
}

interface Marks {
  selected: boolean;
  canAct: boolean;
  picked: boolean;
}

export const marksOf = ({ id }: Counter, { selected, canAct, picked }: States): Marks => ({
  selected: id === selected,
  canAct: canAct.includes(id),
  picked: picked.includes(id),
});

export const markData = ({ selected, canAct, picked }: Marks) => ({
  "data-selected": selected || undefined,
  "data-can-act": canAct || undefined,
  "data-picked": picked || undefined,
});

export function Tag({ text, x = 50, y = -3.5 }: { text: string; x?: number; y?: number }) {
  const width = 14 + text.length * 8.2;
  return (
    <g class="map-tag">
      <rect x={x - width / 2} y={y - 9.5} width={width} height="19" rx="9.5" />
      <text x={x} y={y + 5.5}>
        {text}
      </text>
    </g>
  );
}

/** A counter with the signs of its part in the question. */
export function Marked({ counter, sides, ...marks }: Marks & { counter: Counter; sides: readonly SideStyle[] }) {
  // Every snapshot brings new objects for the same counters: draw one again only when it differs.
  const art = useMemo(() => <CounterArt counter={counter} sides={sides} />, [JSON.stringify(counter), sides]);
  const tag = counter.tags.at(-1); // there is room for one; the inspector has them all
  return (
    <>
      {(marks.selected || marks.picked || marks.canAct) && (
        <g class="map-ring">
          <rect x="-2.5" y="-2.5" width="106" height="106.5" rx="10" />
          <rect x="-2.5" y="-2.5" width="106" height="106.5" rx="10" />
        </g>
      )}
      {art}
      {marks.selected && <path class="map-brackets" d="M-14 12V-14H12M89-14H115V12M115 89V115H89M12 115H-14V89" />}
      {tag && <Tag text={tag} />}
      {marks.picked && (
        <g class="map-picked">
          <circle cx="0" cy="0" r="16" />
          <path d="M-8 0l6 6.5 10-13" />
        </g>
      )}
    </>
  );
}

/** An aircraft in flight wears a rim of sky, with wings. */
const Wings = () => (
  <path
    class="map-wings"
    d="M4-7H96Q107-7 107 4V22H130L124 33H107H121L116 44H107V97Q107 108 96 108H4Q-7 108-7 97V44H-16L-21 33H-7H-24L-30 22H-7V4Q-7-7 4-7Z"
  />
);

/** The markers in a stack that its top counter does not wear. */
const buriedChits = ([top, ...under]: readonly Counter[]) =>
  [...new Set(under.flatMap(({ chits }) => chits ?? []))].filter((kind) => !top?.chits?.includes(kind));

interface PieceProps extends Marks {
  counter: Counter;
  pile: Pile;
  depth: number;
  sides: readonly SideStyle[];
  via: Via;
}

function Piece({ counter, pile, depth, sides, via, ...marks }: PieceProps) {
  const { site, counters, size } = pile;
  const at = { x: pile.at.x + slip(pile, depth), y: pile.at.y + slip(pile, depth) };
  const boxed = depth === 0 && counter.box;
  const element = useRef<SVGGElement>(null);
  const last = useRef({ site, at });
  useLayoutEffect(() => {
    const from = last.current;
    last.current = { site, at };
    if (from.site === site || wantsStillness()) return;
    const stops = [from.at, ...(counter.aircraft ? [] : via(from.site.id, site.id)), at];
    const timing = { duration: counter.aircraft ? 500 : Math.min(160 + stops.length * 60, 600), easing: "ease-in-out" };
    element.current?.animate(
      stops.map((stop) => ({ transform: placed(stop) })),
      timing,
    );
  });
  return (
    <g
      ref={element}
      class="map-counter"
      style={{ transform: placed(at) }}
      data-counter={counter.id}
      data-at={site.id}
      data-aircraft={counter.aircraft ?? undefined}
      data-aboard={counter.aboard ?? undefined}
      data-buried={depth > 0 || undefined}
      {...markData(marks)}
    >
      <g transform={sized(size)}>
        {boxed && <rect class="map-room" x={50 - ROOM / 2} y={50 - ROOM / 2} width={ROOM} height={ROOM} />}
        {pile.flying && depth === counters.length - 1 && (
          <g class="map-lift">
            <rect x="10" y="24" width="116" height="116" rx="26" />
            <rect x="17" y="31" width="102" height="102" rx="16" />
          </g>
        )}
        {pile.flying && depth === 0 && <Wings />}
        {depth > 0 ? (
          <CounterEdge counter={counter} sides={sides} />
        ) : (
          <Marked counter={counter} sides={sides} {...marks} />
        )}
        {depth === 0 && !isCutOff(counter) && counters.some(isCutOff) && <CutOff {...FLAG} />}
        {depth === 0 && <Worn chits={buriedChits(counters)} first={counter.chits?.length} />}
      </g>
    </g>
  );
}

/** The size of a stack, which is also the handle that opens it. */
function Count({ pile: { site, at, size, counters, flying } }: { pile: Pile }) {
  const reach = (COUNTER * size) / 2;
  const tucked = size < 0.6 && !counters[0]?.aboard;
  const high = flying || counters[0]?.imprint?.ship;
  // Level with a modern counter's ratings, a bare figure would be read as one more of them.
  const modern = counters[0]?.imprint;
  const low = modern ? ([reach + 14, reach * 0.74] as const) : ([reach + 9, reach * 0.62] as const);
  const [across, down] = tucked ? [-reach, -reach] : high ? [reach, -reach - 3] : low;
  const [x, y] = [at.x + across, at.y + down];
  return (
    <g
      class="map-count"
      data-stack={site.id}
      data-of={counters[0]?.id}
      transform={`translate(${x} ${y}) scale(${size < 0.8 ? 0.8 : 1})`}
    >
      {modern ? <rect x="-15" y="-10.5" width="30" height="21" rx="10.5" /> : <circle r="12" />}
      <text y="6">{modern ? `×${counters.length}` : counters.length}</text>
    </g>
  );
}

interface CountersProps {
  piles: readonly Pile[];
  sides: readonly SideStyle[];
  states: States;
  via: Via;
}

export function Counters({ piles, sides, states, via }: CountersProps) {
  return (
    <g class="map-counters">
      {piles.flatMap((pile) =>
        pile.counters
          .map((counter, depth) => (
            <Piece key={counter.id} {...{ counter, pile, depth, sides, via }} {...marksOf(counter, states)} />
          ))
          .reverse(),
      )}
    </g>
  );
}

export function Counts({ piles }: { piles: readonly Pile[] }) {
  return <g>{piles.map((pile) => pile.counters.length > 1 && <Count key={pile.counters[0]?.id} pile={pile} />)}</g>;
}
