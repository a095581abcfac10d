/** The game screen of a hex game: the map in its frame. */
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { AirSheet, AirTabs } from "../air/AirSheet";
import { useAirDisplay } from "../air/useAirDisplay";
import type { Board, Choice } from "../api/types";
import type { MapHandle, MapPoint, Pulse } from "../map/MapView";
import { Forces } from "../panel/Forces";
import { Inspector } from "../panel/Inspector";
import { useStateFor } from "../parts/hooks";
import { GuideCard } from "../question/GuideCard";
import { AnswerControls } from "../question/PromptBar";
import { QuestionCard } from "../question/QuestionCard";
import { areRoutes, Shortlist } from "../question/Shortlist";
import { choicesAt } from "../question/sorting";
import { Tip } from "../question/Tip";
import { useAnswering } from "../question/useAnswering";
import { useRoster } from "../question/useRoster";
import { stepsOf } from "../replay/film";
import { Battlefield } from "./Battlefield";
import { type Table, TableContext } from "./context";
import { Frame } from "./Frame";
import { keyList } from "./keys";
import { columnPx } from "./layout";
import { Places } from "./places";
import { SpokenPlace } from "./Speech";
import { SupplyBar, useOverlays } from "./SupplyBar";
import type { Session } from "./session";
import { useScreen } from "./useScreen";

/** In hexes: how much is shown around a unit that is found, so that it can be moved without a pan. */
const ELBOW_ROOM = 3;

const KEYS = keyList([
  ["W, Shift-click", "Move by way of a hex"],
  ["T", "Take the whole stack along, or leave it"],
  ["Enter", "Click under the hex cursor. With no cursor showing, press the filled button"],
  ["Esc", "Close a stack, put the cursor away, dismiss a message, drop the selection, or skip a replay"],
  ["Space", "Pause or play a replay; on the map, open a stack"],
  ["O", "Supply lines, or the next overlay, in a game that has them"],
  ["D", "The air display, the air combat or the map, in a game that has them"],
  ["Arrows", "Move the hex cursor; with Shift, pan"],
  ["[, ]", "Put the cursor on the previous or next place on offer"],
]);

export function GameTable({ session, board }: { session: Session; board: Board }) {
  const { snapshot, log } = session.state;
  const { view } = snapshot;
  const places = useMemo(() => new Places(board), [board]);
  const screen = useScreen(session, (frames, since, lines) => stepsOf(frames, since, lines, places), "Log");
  const { position, recent, setSheet } = screen;
  const answering = useAnswering(session, screen.prompt);
  const { question, tapped, ready, shortlist } = answering;

  const [pulse, setPulse] = useState<Pulse | null>(null);
  const [clicked, setClicked] = useState<MapPoint | null>(null);
  const [pinned, setPinned] = useState<{ place: string; counter: string | null; battle?: string } | null>(null);
  const [pointed, setPointed] = useStateFor<Choice | null>(question, null);

  const air = useAirDisplay(position, question, screen.replay.step, places);
  const [hover, setHover] = useState<MapPoint | null>(null);
  useLayoutEffect(() => setHover(null), [air.page]);
  useLayoutEffect(() => setPulse(null), [screen.live]);

  const map = useRef<MapHandle>(null);
  const shown = useRef(position);
  shown.current = position;
  const pin = (spot: { place: string; counter: string | null }) =>
    setPinned({ ...spot, battle: shown.current.battle?.hex });
  const table = useMemo(
    (): Table => ({
      board,
      openRule: (at) => setSheet({ name: "rules", at }),
      places,
      find(named, ids = []) {
        const now = shown.current.counters.flatMap((counter) => (ids.includes(counter.id) && places.of(counter)) || []);
        const hexes = [...new Set([...named, ...now])];
        const [place] = hexes;
        const flier = shown.current.counters.find((counter) => ids.includes(counter.id) && places.inTheAir(counter));
        const base = place && !places.isOnTable(place);
        const fighting = shown.current.air?.fighting;
        if (place && !base) air.turnTo("map");
        else if (flier ?? place) air.turnTo((page) => (page === "combat" && fighting ? page : "bases"));
        const away = flier ?? shown.current.counters.find(({ id }) => id === ids[0]);
        if (away?.box && !place) pin({ place: away.box, counter: away.id });
        if (!place) return;
        map.current?.reveal(places.inOneView(named.length > 0 ? [...now, ...named] : now), ELBOW_ROOM);
        pin({ place, counter: ids[0] ?? null });
        setPulse({ hexes, key: performance.now() });
      },
    }),
    [board, places],
  );
  const roster = useRoster(view, answering, ({ hex, counter }) =>
    table.find(hex ? [hex] : [], counter ? [counter] : []),
  );
  const selected = question?.prompt.counter;
  const overlay = useOverlays(session, board.lenses ?? [], {
    counters: position.counters,
    viewer: view.side ?? position.phasing,
    selected,
    pointed: hover ? hover.counter : clicked?.pointer === "touch" && !selected ? clicked.counter : null,
    line: screen.live ? null : screen.logLength,
  });
  const checked = question?.prompt.supply_check ? position.counters.filter(({ side }) => side === view.side) : [];

  const news = useMemo(() => recent.filter((line) => line.staff || line.side !== view.side), [recent, view.side]);
  const forces = useMemo(() => <Forces position={position} />, [position]);

  const pointer = tapped ? clicked : hover?.pointer === "touch" ? null : hover;
  const listed = shortlist.length > 0 && !areRoutes(shortlist) ? clicked : null;
  const underPointer =
    question && pointer ? choicesAt(question, pointer.inTray ? { hex: null, counter: pointer.counter } : pointer) : [];
  const previewed = pointed ?? tapped ?? underPointer[0] ?? null;
  const hovered = hover && { place: hover.hex ?? hover.box ?? "", counter: hover.counter };
  const fought = position.battle && pinned?.battle !== position.battle.hex && position.battle.hex;
  const inspected = hovered ?? (fought ? { place: fought, counter: null } : pinned);

  const right = screen.panelOpen || position.battle || question?.prompt.picks?.length ? columnPx() : 0;
  const insets = useMemo(() => ({ right }), [right]);

  function click(point: MapPoint): void {
    setClicked(point);
    pin({ place: point.hex ?? point.box ?? "", counter: point.counter });
    if (screen.sheet?.name === "correction") {
      setSheet({ name: "correction", pointed: { counter: point.counter, hex: point.hex, box: point.box } });
      return;
    }
    const singled = point.inTray ? "in a stack" : undefined;
    answering.click(point, { shift: point.shift, touch: point.pointer === "touch", singled });
  }

  return (
    <TableContext.Provider value={table}>
      <Frame
        screen={screen}
        asking={answering}
        roster={roster}
        keys={{
          w: () => answering.setByWaypoint(!answering.byWaypoint),
          t: answering.toggleStack,
          o: overlay?.toggle,
          d: position.air ? () => air.visit(air.pages[air.pages.indexOf(air.page) + 1] ?? "map") : undefined,
          enter: ready && (() => answering.choose(ready)),
        }}
        keyList={KEYS}
        controls={<AnswerControls answering={answering} roster={roster} />}
        cards={
          <>
            <QuestionCard answering={answering} position={position} previewed={previewed} onPoint={setPointed} />
            <GuideCard answering={answering} onPoint={setPointed} />
          </>
        }
        forces={forces}
        inspector={
          <Inspector
            place={inspected?.place ?? null}
            counter={inspected?.counter ?? null}
            position={position}
            onCounter={({ id, hex }) => answering.click({ counter: id, hex }, { singled: "in a list" })}
          />
        }
        floating={
          listed ? (
            <Shortlist at={listed} answering={answering} />
          ) : (
            pointer && <Tip at={pointer} prompt={question?.prompt} choices={underPointer} tapped={tapped !== null} />
          )
        }
      >
        <Battlefield
          game={view.game}
          pack={snapshot.summary.pack}
          position={position}
          answering={answering}
          previewed={previewed}
          advice={screen.advising.advice}
          step={screen.replay.step}
          news={news}
          log={log}
          pulse={pulse}
          supply={overlay?.traced}
          zones={overlay?.zones}
          covered={air.open}
          hideCounters={screen.countersHidden}
          insets={insets}
          followed={screen.followed}
          handle={map}
          onHover={setHover}
          onClick={click}
          onPress={() => hovered && pin(hovered)}
        />
        <SpokenPlace
          at={tapped || pointer?.pointer === "keyboard" ? pointer : null}
          position={position}
          choices={underPointer}
        />
        {overlay && !air.open && (
          <SupplyBar overlay={overlay} cutOff={checked.filter(({ supply }) => supply?.supplied === false)} />
        )}
        {position.air && air.open && (
          <AirSheet
            page={air.page}
            air={position.air}
            position={position}
            answering={answering}
            onHover={setHover}
            onClick={click}
          />
        )}
        {position.air && <AirTabs {...air} />}
      </Frame>
    </TableContext.Provider>
  );
}
