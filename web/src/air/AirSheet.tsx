/** The air display, which lies over the map, and the tabs that go from one to the other. */
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { AirDisplay, Gauge, Position, Shelf } from "../api/types";
import { useTable } from "../game/context";
import type { MapPoint } from "../map/props";
import { useLatest } from "../parts/hooks";
import { Icon } from "../parts/Icon";
import { Cited, Rule } from "../parts/Rule";
import type { Answering } from "../question/useAnswering";
import { Airbase, Boxes, Defences, useLivery } from "./Bases";
import { Mission, Orders } from "./Errands";
import { Fights } from "./Fights";
import { type Sky, SkyContext, Squadrons } from "./parts";
import type { Offers } from "./spots";
import type { Page } from "./useAirDisplay";
import { OFFERED, useSkyKeys } from "./useSkyKeys";
import "./air.css";
import "./fights.css";
import "./tabs.css";

/** A side that has more bases than a column holds keeps the first few there, and the rest lie in the middle. */
const [IN_A_COLUMN, FIRST_FEW] = [4, 2];
/** With more counters than this, the Air Superiority Box leaves little room in the middle. */
const CROWD = 14;

function Aloft({ shelf: { name, side, counters } }: { shelf: Shelf }) {
  return (
    <div data-aloft={side} style={{ ...useLivery(side), "--held": counters.length }}>
      <h4>
        {name} <span>{counters.length || ""}</span>
      </h4>
      <Squadrons ids={counters} />
    </div>
  );
}

/** A track of neither side. Its name opens what it means. */
function Level({ gauge }: { gauge: Gauge }) {
  const [open, setOpen] = useState(false);
  return (
    <div>
      <div class="air-spot air-track">
        <button type="button" aria-expanded={open} onClick={() => setOpen(!open)}>
          <Icon name={open ? "down" : "forward"} /> {gauge.title}
        </button>
        <Boxes gauge={gauge} />
        <Rule id={gauge.rule} />
      </div>
      {open && (
        <p class="air-note">
          <Cited text={gauge.note ?? ""} />
        </p>
      )}
    </div>
  );
}

function Superiority({ title, aloft, tracks }: { title: string } & Pick<AirDisplay, "aloft" | "tracks">) {
  return (
    <section class="air-base air-superiority" aria-label={title}>
      <header>
        <div class="air-spot air-name">{title}</div>
      </header>
      <div class="air-aloft">
        {aloft.map((shelf) => (
          <Aloft key={shelf.side} shelf={shelf} />
        ))}
      </div>
      <div class="air-levels">
        {tracks
          .filter(({ side }) => !side)
          .map((gauge) => (
            <Level key={gauge.title} gauge={gauge} />
          ))}
      </div>
    </section>
  );
}

function BasesPage({ air }: { air: AirDisplay }) {
  const crowded = air.aloft.flatMap(({ counters }) => counters).length > CROWD;
  const columns = useTable().board.sides.map(({ name }) => {
    const bases = air.bases.filter(({ side }) => side === name).map((base) => <Airbase key={base.name} base={base} />);
    const defences = air.defences.find(({ side }) => side === name);
    const kept = bases.length > IN_A_COLUMN && !crowded ? FIRST_FEW : IN_A_COLUMN;
    const own = (
      <div key={name} class="air-column">
        {defences && <Defences base={defences} tracks={air.tracks} />}
        {bases.slice(0, kept)}
      </div>
    );
    return { own, more: bases.slice(kept) };
  });
  return (
    <>
      {columns[0]?.own}
      <div class="air-column air-middle">
        {air.mission && <Mission mission={air.mission} />}
        <Orders orders={air.orders} />
        <Superiority title="Air Superiority Box" aloft={air.aloft} tracks={air.tracks} />
        {columns.map(({ more }) => more)}
      </div>
      {columns[1]?.own}
    </>
  );
}

/** Above the engagements are those in the Air Superiority Box that have none. */
function CombatPage({ air }: { air: AirDisplay }) {
  const engaged = new Set(air.fights.flatMap(({ fighters }) => fighters.map(({ counter }) => counter)));
  const free = air.aloft.map((shelf) => ({ ...shelf, counters: shelf.counters.filter((id) => !engaged.has(id)) }));
  return (
    <div class="air-column air-wide">
      {air.mission && air.fighting ? (
        <Mission mission={air.mission} />
      ) : (
        <Superiority
          title={air.fighting ? "Not engaged" : "Air Superiority Box"}
          aloft={air.fighting ? free : air.aloft}
          tracks={air.tracks}
        />
      )}
      <Fights fights={air.fights} />
    </div>
  );
}

interface AirSheetProps {
  page: Page;
  air: AirDisplay;
  position: Position;
  answering: Answering;
  onHover(point: MapPoint | null): void;
  onClick(point: MapPoint): void;
}

export function AirSheet({ page, air, position, answering: { question, toggled }, ...events }: AirSheetProps) {
  const [onHover, onClick] = [useLatest(events.onHover), useLatest(events.onClick)];
  const display = useRef<HTMLElement>(null);
  useSkyKeys(display);
  useLayoutEffect(() => {
    display.current?.querySelector(OFFERED)?.scrollIntoView({ block: "nearest" });
  }, [page, question?.prompt.kind]);
  // Pointing draws the screen again, and nothing here changes with it.
  return useMemo(() => {
    const picks = question?.prompt.picks ?? [];
    const open = picks.flatMap(({ counter, barred }) => (counter && !barred ? counter : []));
    const sky: Sky = {
      counters: new Map(position.counters.map((counter) => [counter.id, counter])),
      markers: position.markers,
      states: {
        selected: picks.length ? null : question?.prompt.counter,
        canAct: [...(question?.onCounter.keys() ?? []), ...open],
        picked: toggled.flatMap((index) => picks[index]?.counter ?? []),
      },
      onBox: question?.onBox ?? new Map(),
      onHover,
      onClick,
    };
    return (
      <SkyContext.Provider value={sky}>
        <section ref={display} class="air-display" aria-label="Air display">
          <h2>{page === "bases" ? "Air Display" : air.fighting ? "Air Combat" : "Latest Air Combat"}</h2>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
          <div class="air-columns" tabIndex={0}>
            {page === "bases" ? <BasesPage air={air} /> : <CombatPage air={air} />}
          </div>
        </section>
      </SkyContext.Provider>
    );
  }, [page, air, position, question, toggled]);
}

interface TabsProps {
  page: Page;
  pages: readonly Page[];
  offers: Offers;
  visit(page: Page): void;
}

/** A page that is out of sight says when there is something to choose on it. */
export function AirTabs({ page, pages, offers, visit }: TabsProps) {
  const { sheets } = useTable().board;
  const names = { map: sheets.length ? "Map" : "Naval display", bases: "Air display", combat: "Air combat" };
  const waiting = { map: offers.onTheMap, bases: offers.inTheAir, combat: 0 };
  return (
    <nav class="air-tabs" aria-label="Map or air display">
      {pages.map((each) => (
        <button
          key={each}
          type="button"
          aria-pressed={each === page}
          title="Turn to it (D)"
          onClick={() => visit(each)}
        >
          {names[each]}
          {each !== page && waiting[each] > 0 && <mark title="To choose from">{waiting[each]}</mark>}
        </button>
      ))}
    </nav>
  );
}
