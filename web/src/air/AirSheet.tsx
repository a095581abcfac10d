/** The air display, which lies over the map, and the tabs that go from one to the other. */
import { useMemo } from "preact/hooks";
import type { AirDisplay, Position } from "../api/types";
import { useTable } from "../game/context";
import { styleOf } from "../map/faces";
import type { MapPoint } from "../map/props";
import { useLatest } from "../parts/hooks";
import { Rule } from "../parts/Rule";
import type { Answering } from "../question/useAnswering";
import { Bases, Boxes } from "./Bases";
import { Mission, Orders } from "./Errands";
import { Fights } from "./Fights";
import { type Sky, SkyContext, Squadrons } from "./parts";
import type { Offers } from "./spots";
import "./air.css";

function Superiority({ air }: { air: AirDisplay }) {
  const { sides } = useTable().board;
  return (
    <section class="air-base air-superiority" aria-label="Air Superiority Box">
      <header>
        <div class="air-spot air-name">Air Superiority Box</div>
      </header>
      <div class="air-aloft">
        {air.aloft.map(({ name, side, counters }) => (
          <div key={side} data-aloft={side} style={{ "--side": styleOf(sides, side).colour }}>
            <h4>
              {name} <span>{counters.length || ""}</span>
            </h4>
            <Squadrons ids={counters} />
          </div>
        ))}
      </div>
      {air.tracks
        .filter(({ side }) => !side)
        .map((gauge) => (
          <div key={gauge.title} class="air-spot air-track" title={gauge.note}>
            <b>{gauge.title}</b>
            <Boxes gauge={gauge} />
            <Rule id={gauge.rule} />
          </div>
        ))}
    </section>
  );
}

interface AirSheetProps {
  air: AirDisplay;
  position: Position;
  answering: Answering;
  onHover(point: MapPoint | null): void;
  onClick(point: MapPoint): void;
}

export function AirSheet({ air, position, answering: { question, toggled }, ...events }: AirSheetProps) {
  const [first, second] = useTable().board.sides;
  const [onHover, onClick] = [useLatest(events.onHover), useLatest(events.onClick)];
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
    const fights = <Fights fights={air.fights} fighting={air.fighting} />;
    return (
      <SkyContext.Provider value={sky}>
        <section class="air-display" aria-label="Air display">
          <h2>Air Display</h2>
          {first && <Bases air={air} side={first} />}
          <div class="air-column">
            {air.mission && <Mission mission={air.mission} />}
            {air.mission && air.fighting && fights}
            <Superiority air={air} />
            <Orders orders={air.orders} />
            {!(air.mission && air.fighting) && fights}
          </div>
          {second && <Bases air={air} side={second} />}
        </section>
      </SkyContext.Provider>
    );
  }, [air, position, question, toggled]);
}

interface TabsProps {
  open: boolean;
  offers: Offers;
  onOpen(open: boolean): void;
}

/** The tab that is out of sight says when there is something to choose behind it. */
export function AirTabs({ open, offers, onOpen }: TabsProps) {
  const { sheets } = useTable().board;
  const tab = (name: string, air: boolean, waiting: number) => (
    <button type="button" aria-pressed={open === air} title={`${name} (D)`} onClick={() => onOpen(air)}>
      {name}
      {open !== air && waiting > 0 && <mark title={`${waiting} to choose from`}>{waiting}</mark>}
    </button>
  );
  return (
    <nav class="air-tabs" aria-label="Map or air display">
      {tab(sheets.length ? "Map" : "Naval display", false, offers.onTheMap)}
      {tab("Air display", true, offers.inTheAir)}
    </nav>
  );
}
