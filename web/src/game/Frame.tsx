/** What surrounds the map or the open table: the bars, the notices, the column, the dialogs and the common keys. */
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Choice } from "../api/types";
import { Chat } from "../company/Chat";
import { Correction } from "../company/Correction";
import { useKeptSeal } from "../company/Dice";
import { Strip } from "../company/Strip";
import { useChat } from "../company/useChat";
import { AdviceCard } from "../computer/Aids";
import { FirstHint } from "../hints/FirstHint";
import { useLesson } from "../lesson/context";
import { LessonBar } from "../lesson/LessonBar";
import { Rolls } from "../panel/Rolls";
import { SidePanel } from "../panel/SidePanel";
import { Staff } from "../panel/Staff";
import { Gist } from "../panel/Tracks";
import { type Keys, useKeys } from "../parts/hooks";
import { RollCard } from "../question/Rolling";
import type { Roster } from "../question/useRoster";
import { useTable } from "./context";
import { Headline } from "./Headline";
import type { KeyList } from "./keys";
import { Notices } from "./Notices";
import { Handover, OpenSheet, Verdict } from "./Sheets";
import { SpokenLog } from "./Speech";
import { editPosition, startFrom } from "./StartFrom";
import { TopBar } from "./TopBar";
import { type Screen, useTitle } from "./useScreen";
import { useWaivers, Warning } from "./Warning";

/** What the frame needs of the question in hand. */
export interface Asking {
  extras: readonly Choice[];
  chooseExtra(id: string): void;
  /** The choice whose warning awaits a yes. */
  warned: Choice | null;
  send(choice: Choice): void;
  endPhase(): void;
  /** Drops the latest thing half decided. */
  cancel(): void;
}

interface FrameProps {
  screen: Screen;
  asking: Asking;
  roster: Roster | null;
  keys: Keys;
  keyList: KeyList;
  /** The buttons beside the question. */
  controls: ComponentChildren;
  cards: ComponentChildren;
  forces: ComponentChildren;
  inspector: ComponentChildren;
  /** What follows the pointer. */
  floating: ComponentChildren;
  children: ComponentChildren;
}

function stateOf({ session, replay, covered, prompt, rolling, live }: Screen): string {
  if (replay.step) return "replay";
  if (session.state.busy || replay.fetching) return "busy";
  if (covered) return "covered";
  if (prompt || rolling) return "asking";
  return live && session.state.snapshot.view.result ? "over" : "waiting";
}

/** Gives the keyboard to the first answer beside the map, or failing that beside the prompt. */
function focusAnswers(): void {
  const places = [".cards button:not(.rule-link, h3 *)", ".prompt-controls button"];
  const buttons = places.flatMap((place) => [...document.querySelectorAll<HTMLButtonElement>(place)]);
  buttons.find((button) => !button.disabled && button.checkVisibility())?.focus();
}

export function Frame({ screen, asking, roster, ...parts }: FrameProps) {
  const { session, replay, advising, live, position, covered, sheet, setSheet, panelOpen, setPanelOpen } = screen;
  const { snapshot, log, viewer, busy, refusal } = session.state;
  const { view } = snapshot;
  const { film } = replay;
  const { warned } = asking;
  const [verdictRead, setVerdictRead] = useState(useLesson() !== null);
  const { board } = useTable();
  const talk = useChat(session);
  const waivers = useWaivers(session.id);
  useKeptSeal(session);
  const correcting = sheet?.name === "correction";
  useEffect(() => {
    if (correcting) replay.stop();
  }, [correcting]);
  useTitle(session, board.title);

  const undo = live && view.undo.steps > 0 ? (what: "undo" | "undo_all") => busy || session.act(what) : null;
  const undoByKey = (what: "undo" | "undo_all") => () =>
    undo ? undo(what) : view.undo.why_not && session.tell({ reason: view.undo.why_not });
  const hideCounters = () => screen.setCountersHidden(!screen.countersHidden);
  useKeys(
    covered || sheet
      ? { escape: correcting && (() => setSheet(null)) }
      : {
          ...parts.keys,
          ...(film && { " ": () => replay.goTo(film.index, !film.playing) }),
          n: () => (film ? replay.goTo(film.index + 1, false) : roster?.step(1)),
          p: () => (film ? replay.goTo(film.index - 1, false) : roster?.step(-1)),
          s: roster?.skip,
          e: asking.endPhase,
          u: undoByKey("undo"),
          "ctrl+z": undoByKey("undo"),
          a: undoByKey("undo_all"),
          escape: () => (refusal ? session.tell(null) : live ? (advising.dismiss ?? asking.cancel)() : replay.stop()),
          i: screen.prompt && (advising.follow ?? advising.ask),
          j: focusAnswers,
          h: hideCounters,
          l: () => setPanelOpen(!panelOpen),
          c: () => setSheet({ name: "charts" }),
          r: () => setSheet({ name: "rules" }),
          "/": talk.offered && (() => talk.setOpen(!talk.open)),
          "?": () => setSheet({ name: "keys" }),
        },
  );

  const rolls = <Rolls lines={screen.rolled} />;
  return (
    <>
      <main
        class="game"
        inert={covered || sheet?.name === "secrets"}
        data-state={stateOf(screen)}
        data-seat={viewer.seat}
        data-revision={view.revision}
        data-prompt={screen.rolling ? "roll" : screen.prompt?.kind}
      >
        <TopBar
          session={session}
          position={position}
          replay={replay}
          talk={talk}
          undo={undo}
          extras={asking.extras}
          onExtra={asking.chooseExtra}
          countersHidden={screen.countersHidden}
          panelOpen={panelOpen}
          onHideCounters={hideCounters}
          onWarnAgain={waivers.clear}
          onTogglePanel={() => setPanelOpen(!panelOpen)}
          onPage={(wanted) => {
            screen.setPage(wanted);
            setPanelOpen(true);
          }}
          onSheet={setSheet}
          onStart={() => startFrom(screen)}
          onEdit={() => editPosition(screen)}
        />
        <SpokenLog screen={screen} />
        <Headline screen={screen} onVerdict={() => setVerdictRead(false)}>
          {parts.controls}
        </Headline>
        <LessonBar screen={screen} />
        <Strip session={session} talk={talk} onSheet={setSheet} />
        <div class={`table ${panelOpen ? "with-panel" : ""}`}>
          <div class="stage">{parts.children}</div>
          <Notices session={session} replay={replay} />
          <Chat session={session} talk={talk} />
          <aside class="column">
            {panelOpen && <Gist position={position} onClick={() => screen.setPage("Tracks")} />}
            <div class="cards">
              <AdviceCard screen={screen} />
              {correcting ? (
                <Correction session={session} pointed={sheet.pointed} onClose={() => setSheet(null)} />
              ) : (
                parts.cards
              )}
              {screen.roll && <RollCard screen={screen} roll={screen.roll} />}
              {!covered && rolls}
            </div>
            <FirstHint screen={screen} />
            {panelOpen && (
              <SidePanel
                page={screen.page}
                position={position}
                log={log}
                logLength={screen.logLength}
                forces={parts.forces}
                staff={board.branches?.length && viewer.seat ? <Staff session={session} /> : null}
                details={screen.phone && parts.inspector}
                onPage={screen.setPage}
                onReplay={(since) => replay.start(since)}
              />
            )}
            {panelOpen && !screen.phone && parts.inspector}
          </aside>
        </div>
        {parts.floating}
      </main>
      {covered && <Handover session={session}>{rolls}</Handover>}
      {warned && <Warning choice={warned} asking={asking} waivers={waivers} />}
      {live && view.result && !verdictRead && (
        <Verdict
          session={session}
          result={view.result}
          standing={position.standing}
          onReplay={replay.start}
          onDice={() => setSheet({ name: "dice" })}
          onClose={() => setVerdictRead(true)}
        />
      )}
      {sheet && (
        <OpenSheet
          key={sheet.name}
          sheet={sheet}
          session={session}
          keyList={parts.keyList}
          onSheet={setSheet}
          onClose={() => setSheet(null)}
        />
      )}
    </>
  );
}
