/** The game screen once it has loaded: the bars, the map and the column beside it. */
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Board, Choice } from "../api/types";
import type { MapHandle, MapPoint, Pulse } from "../map/MapView";
import { Inspector } from "../panel/Inspector";
import { Rolls } from "../panel/Rolls";
import { type Page, SidePanel } from "../panel/SidePanel";
import { Confirm } from "../parts/Dialog";
import { useKeys, useSetting, useStateFor } from "../parts/hooks";
import { FinalMark } from "../parts/Icon";
import { Cited } from "../parts/Rule";
import { QuestionCard } from "../question/QuestionCard";
import { areRoutes, Shortlist } from "../question/Shortlist";
import { choicesAt } from "../question/sorting";
import { Tip } from "../question/Tip";
import { useAnswering } from "../question/useAnswering";
import { useRoster } from "../question/useRoster";
import { rollsAmong } from "../replay/film";
import { useReplay } from "../replay/useReplay";
import { Battlefield } from "./Battlefield";
import { type Table, TableContext } from "./context";
import { Headline } from "./Headline";
import { Notices } from "./Notices";
import { Places } from "./places";
import { Handover, OpenSheet, type Sheet, Verdict } from "./Sheets";
import { SupplyBar, useOverlay } from "./SupplyBar";
import type { Session } from "./session";
import { TopBar } from "./TopBar";

/** The side column's width, as in game.css. */
const BESIDE_COLUMN = { right: 352 };
const WHOLE_MAP = {};

export function GameTable({ session, board }: { session: Session; board: Board }) {
  const { snapshot, log, viewer, busy, refusal } = session.state;
  const { view, summary } = snapshot;
  const places = useMemo(() => new Places(board), [board]);
  const replay = useReplay(session, places);
  const { step, film, held } = replay;
  const live = !step && !held;
  const { position, logLength } = step ?? held ?? { position: view.position, logLength: log.length };
  const answering = useAnswering(session, live ? view.prompt : null);
  const { question, tapped, warned, ready, shortlist } = answering;
  const covered = session.hotSeat && viewer.discreet && view.waiting_on === viewer.seat && !view.prompt;

  const [sheet, setSheet] = useState<Sheet | null>(null);
  const [verdictRead, setVerdictRead] = useState(false);
  const [panelOpen, setPanelOpen] = useSetting<boolean>("side-panel", true);
  const [page, setPage] = useState<Page>("Log");
  const [countersHidden, setCountersHidden] = useState(false);
  const [pulse, setPulse] = useState<Pulse | null>(null);
  const [hover, setHover] = useState<MapPoint | null>(null);
  const [clicked, setClicked] = useState<MapPoint | null>(null);
  const [pinned, pin] = useState<{ place: string; counter: string | null } | null>(null);
  const [pointed, setPointed] = useStateFor<Choice | null>(question, null);

  const map = useRef<MapHandle>(null);
  const shown = useRef(position);
  shown.current = position;
  const table = useMemo(
    (): Table => ({
      board,
      openRule: (at) => setSheet({ name: "rules", at }),
      places,
      find(named, ids = []) {
        const now = shown.current.counters.flatMap((counter) => (ids.includes(counter.id) && places.of(counter)) || []);
        const hexes = [...new Set([...named, ...now])];
        const [place] = hexes;
        if (!place) return;
        map.current?.reveal(places.inOneView(named.length > 0 ? [...now, ...named] : now));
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
  const overlay = useOverlay(position.counters, view.side ?? position.phasing, selected, hover);
  const checked = question?.prompt.supply_check ? position.counters.filter(({ side }) => side === view.side) : [];

  const act = log.at(-1)?.group ?? 0;
  const unseenFrom = viewer.seat ? replay.unseenFrom : act;
  const newFrom = view.position.battle ? Math.min(act, unseenFrom) : unseenFrom;
  const recent = useMemo(() => log.slice(newFrom, logLength), [log, newFrom, logLength]);
  const news = useMemo(() => recent.filter((line) => line.side !== view.side), [recent, view.side]);

  const rolls = <Rolls lines={rollsAmong(step?.lines ?? recent)} />;

  const undo = live && view.undo.steps > 0 ? (what: "undo" | "undo_all") => busy || session.act(what) : null;
  const undoByKey = (what: "undo" | "undo_all") => () =>
    undo ? undo(what) : view.undo.why_not && session.tell({ reason: view.undo.why_not });
  useKeys(
    covered || sheet
      ? {}
      : {
          n: () => (film ? replay.goTo(film.index + 1, false) : roster?.step(1)),
          p: () => (film ? replay.goTo(film.index - 1, false) : roster?.step(-1)),
          " ": film && (() => replay.goTo(film.index, !film.playing)),
          s: roster?.skip,
          w: () => answering.setByWaypoint(!answering.byWaypoint),
          e: answering.endPhase,
          t: answering.toggleStack,
          o: overlay?.toggle,
          enter: ready && (() => answering.choose(ready)),
          u: undoByKey("undo"),
          "ctrl+z": undoByKey("undo"),
          a: undoByKey("undo_all"),
          escape: () => (refusal ? session.tell(null) : live ? answering.cancel() : replay.stop()),
          h: () => setCountersHidden(!countersHidden),
          l: () => setPanelOpen(!panelOpen),
          c: () => setSheet({ name: "charts" }),
          r: () => setSheet({ name: "rules" }),
          "?": () => setSheet({ name: "keys" }),
        },
  );

  const myMove = view.waiting_on !== null && view.waiting_on === viewer.seat;
  const title = [
    myMove && (session.hotSeat ? `${viewer.seat} to move` : "Your move"),
    summary.name || board.title,
    "Wartable",
  ]
    .filter(Boolean)
    .join(" · ");
  useEffect(() => {
    document.title = title;
    return () => {
      document.title = "Wartable";
    };
  }, [title]);

  const pointer = tapped ? clicked : hover?.pointer === "touch" ? null : hover;
  const listed = shortlist.length > 0 && !areRoutes(shortlist) ? clicked : null;
  const underPointer =
    question && pointer ? choicesAt(question, pointer.inTray ? { hex: null, counter: pointer.counter } : pointer) : [];
  const previewed = pointed ?? tapped ?? underPointer[0] ?? null;
  const hovered = hover && { place: hover.hex ?? hover.box ?? "", counter: hover.counter };
  const inspected = hovered ?? (position.battle ? { place: position.battle.hex, counter: null } : pinned);
  const hidden = covered || sheet?.name === "secrets";
  const state = step
    ? "replay"
    : busy
      ? "busy"
      : covered
        ? "covered"
        : question
          ? "asking"
          : live && view.result
            ? "over"
            : "waiting";

  return (
    <TableContext.Provider value={table}>
      <main
        class="game"
        inert={hidden}
        data-state={state}
        data-seat={viewer.seat}
        data-revision={view.revision}
        data-prompt={question?.prompt.kind}
      >
        <TopBar
          session={session}
          position={position}
          replay={replay}
          undo={undo}
          extras={(answering.base ?? question)?.prompt.extras ?? []}
          onExtra={answering.chooseExtra}
          countersHidden={countersHidden}
          panelOpen={panelOpen}
          onHideCounters={() => setCountersHidden(!countersHidden)}
          onTogglePanel={() => setPanelOpen(!panelOpen)}
          onPage={(wanted) => {
            setPage(wanted);
            setPanelOpen(true);
          }}
          onSheet={setSheet}
        />
        <Headline
          session={session}
          position={position}
          replay={replay}
          answering={answering}
          roster={roster}
          onVerdict={() => setVerdictRead(false)}
        />
        <div class={`table ${panelOpen ? "with-panel" : ""}`}>
          <Battlefield
            game={view.game}
            position={position}
            answering={answering}
            previewed={previewed}
            step={step}
            news={news}
            log={log}
            pulse={pulse}
            supply={overlay?.traced}
            hideCounters={countersHidden}
            insets={panelOpen || position.battle || question?.prompt.picks?.length ? BESIDE_COLUMN : WHOLE_MAP}
            handle={map}
            onHover={setHover}
            onClick={(point) => {
              setClicked(point);
              pin({ place: point.hex ?? point.box ?? "", counter: point.counter });
              const singled = point.inTray ? "in a stack" : undefined;
              answering.click(point, { shift: point.shift, touch: point.pointer === "touch", singled });
            }}
            onPress={() => hovered && pin(hovered)}
          />
          {overlay && (
            <SupplyBar overlay={overlay} cutOff={checked.filter(({ supply }) => supply?.supplied === false)} />
          )}
          <Notices session={session} replay={replay} />
          <aside class="column">
            <div class="cards">
              <QuestionCard answering={answering} position={position} previewed={previewed} onPoint={setPointed} />
              {!covered && rolls}
            </div>
            {panelOpen && (
              <SidePanel
                page={page}
                position={position}
                log={log}
                logLength={logLength}
                onPage={setPage}
                onReplay={replay.start}
              />
            )}
            {panelOpen && (
              <Inspector
                place={inspected?.place ?? null}
                counter={inspected?.counter ?? null}
                position={position}
                onCounter={({ id, hex }) => answering.click({ counter: id, hex }, { singled: "in a list" })}
              />
            )}
          </aside>
        </div>
        {listed ? (
          <Shortlist at={listed} answering={answering} />
        ) : (
          pointer && <Tip at={pointer} choices={underPointer} tapped={tapped !== null} />
        )}
      </main>
      {covered && <Handover session={session}>{rolls}</Handover>}
      {warned && (
        <Confirm
          title={warned.hex ? "Are you sure?" : `${warned.label}?`}
          yes={
            <>
              {warned.hex ? "Go ahead" : warned.label} {warned.final && <FinalMark />}
            </>
          }
          onYes={() => answering.send(warned)}
          onClose={answering.cancel}
        >
          <Cited text={[warned.warning, warned.note].filter(Boolean).join(" ")} />
        </Confirm>
      )}
      {live && view.result && !verdictRead && (
        <Verdict
          session={session}
          result={view.result}
          standing={position.standing}
          onReplay={() => replay.start(0)}
          onClose={() => setVerdictRead(true)}
        />
      )}
      {sheet && <OpenSheet key={sheet.name} sheet={sheet} session={session} onClose={() => setSheet(null)} />}
    </TableContext.Provider>
  );
}
