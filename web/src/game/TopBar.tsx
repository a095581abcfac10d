import { useRef } from "preact/hooks";
import { api, explain } from "../api/client";
import type { Choice, Position, Standing } from "../api/types";
import { ChatButton } from "../company/Chat";
import { playersTitle } from "../company/Players";
import type { Talk } from "../company/useChat";
import { restartHints } from "../hints/memory";
import { useLesson } from "../lesson/context";
import type { Page } from "../panel/SidePanel";
import { once } from "../parts/hooks";
import { Icon, IconButton } from "../parts/Icon";
import { SideBadge } from "../parts/SideBadge";
import { ThemeSwitch } from "../parts/ThemeSwitch";
import type { Replay } from "../replay/useReplay";
import { LOBBY_HREF } from "../router";
import { useTable } from "./context";
import type { Sheet } from "./Sheets";
import type { Session } from "./session";

/** With more than this, those that are not being played shrink to dots on a narrow screen. */
const [FEW_PHASES, FEW_LETTERS] = [6, 80];
const SAVING = { saved: "Saved", saving: "Saving…", unsaved: "Not saved" };

export function exportGame(session: Session): void {
  api.exportSave(session.state.snapshot.summary).catch((error) => session.tell({ reason: explain(error) }));
}

const isPlaying = ({ state }: Session) => state.viewer.seat !== null && !state.snapshot.view.result;

interface TopBarProps {
  session: Session;
  position: Position;
  replay: Replay;
  talk: Talk;
  /** Takes back one step or all of them; null when there is nothing to take back. */
  undo: ((what: "undo" | "undo_all") => void) | null;
  extras: readonly Choice[];
  onExtra(id: string): void;
  countersHidden: boolean;
  panelOpen: boolean;
  onHideCounters(): void;
  /** Brings back the warnings that were waived, if any were. */
  onWarnAgain: (() => void) | null;
  onTogglePanel(): void;
  onPage(page: Page): void;
  onSheet(sheet: Sheet): void;
  /** From the position on show: a new game, and a scenario in the editor. */
  onStart(): void;
  onEdit(): void;
}

function Menu({ session, replay, extras, onExtra, countersHidden, onHideCounters, onSheet, ...from }: TopBarProps) {
  const { viewer, snapshot } = session.state;
  const { board } = useTable();
  const menu = useRef<HTMLDivElement>(null);
  // Closed by hand and first: an action may replace its own button, which then could not close anything.
  const choose = (action: () => void) => {
    menu.current?.hidePopover();
    action();
  };
  const item = (label: string, action: () => void) => (
    <button key={label} type="button" onClick={() => choose(action)}>
      {label}
    </button>
  );
  const opens = (label: string, name: Exclude<Sheet["name"], "order" | "start">) =>
    item(label, () => onSheet({ name }));
  const playing = isPlaying(session);
  const stored = !useLesson();
  const others = !viewer.seat ? "the players'" : snapshot.apart ? "the other side's" : "the computer's";
  return (
    <>
      <button type="button" class="button square" aria-label="Menu" title="Menu" popovertarget="game-menu">
        <Icon name="menu" />
      </button>
      <div ref={menu} id="game-menu" class="game-menu" popover="auto">
        <div class="folded">
          {opens("Charts", "charts")}
          {opens("Rules", "rules")}
          {board.house.length > 0 && opens("House values", "house")}
          {from.undo && item("Undo all", () => from.undo?.("undo_all"))}
          <hr />
        </div>
        {item(countersHidden ? "Show the counters" : "Hide the counters", onHideCounters)}
        {!session.hotSeat &&
          item(`${replay.automatic ? "Stop replaying" : "Replay"} ${others} moves`, () =>
            replay.setAutomatic(!replay.automatic),
          )}
        {from.onWarnAgain && item("Bring back the warnings", from.onWarnAgain)}
        {opens("Keys", "keys")}
        <ThemeSwitch />
        {stored && item("Show the hints again", restartHints)}
        <hr />
        {snapshot.view.prompt && opens("Finish this phase for me…", "finish")}
        {playing && snapshot.orders.length > 0 && opens("Standing orders…", "orders")}
        {stored && (
          <>
            {playing && opens("Take back…", "take-back")}
            {playing && opens("Correct the position…", "correction")}
            {opens("Dice and luck", "dice")}
            <hr />
            {item("Start from this position…", from.onStart)}
            {item("Edit this position", from.onEdit)}
            <hr />
            {opens(playersTitle(session), "players")}
            {playing && session.service.notices.length > 0 && opens("Turn notices…", "notices")}
            {item("Export the game", () => exportGame(session))}
            {opens("Report a problem", "report")}
          </>
        )}
        {playing && <hr />}
        {extras.map(({ id, label }) => item(`${label}…`, () => onExtra(id)))}
        {playing && opens("Resign…", "resign")}
      </div>
    </>
  );
}

function Score({ standing, onClick }: { standing: Standing; onClick(): void }) {
  const scores = standing.goals.filter(({ need }) => need === null);
  if (scores.length === 0) return null;
  return (
    <button type="button" class="button score" title={`As things stand: ${standing.verdict}`} onClick={onClick}>
      <b class="unseen">Score: {scores.map(({ side, have }) => `${side} ${have}`).join(", ")}</b>
      {scores.map(({ side, have }) => (
        <span key={side} aria-hidden="true">
          <SideBadge side={side} /> {String(have).replace("-", "−")}
        </span>
      ))}
    </button>
  );
}

export function TopBar(props: TopBarProps) {
  const { session, position, undo, panelOpen, onTogglePanel, onPage, onSheet } = props;
  const { board } = useTable();
  const { snapshot, saving, connected, viewer } = session.state;
  const { summary, view } = snapshot;
  const many = position.phases.length > FEW_PHASES || position.phases.join("").length > FEW_LETTERS;
  const whyNot = undo ? null : (view.undo.why_not ?? "Not during a replay.");
  const stored = !useLesson();
  const mayTakeBack = stored && isPlaying(session) && view.undo.steps === 0;
  return (
    <header class="top-bar">
      <a class="button" href={LOBBY_HREF}>
        <Icon name="back" /> Lobby
      </a>
      <h1 title={`${board.title}: ${board.scenario}`}>{summary.name || board.title}</h1>
      <button
        type="button"
        class="button"
        title="The turn track and the victory standing"
        onClick={() => onPage("Victory")}
      >
        {position.turn > 0 ? `Turn ${position.turn} of ${position.last_turn}` : `${position.last_turn} turns`}
      </button>
      <ol class={many ? "phases many" : "phases"} aria-label="Phases">
        {position.phases.map((phase) => (
          <li key={phase} aria-current={phase === position.phase} title={phase}>
            {phase}
          </li>
        ))}
      </ol>
      <Score standing={position.standing} onClick={() => onPage("Victory")} />
      <span class="saving" hidden={!stored} data-saving={saving} data-connected={connected}>
        {saving === "saved" && !connected ? "Saved · reconnecting…" : SAVING[saving]}
      </span>
      <div class="joined undo">
        <button
          type="button"
          class="button"
          aria-disabled={!undo}
          title={undo ? "Take back one step (U)" : undefined}
          aria-describedby="why-no-undo"
          onClick={once(() => (undo ? undo("undo") : whyNot && session.tell({ reason: whyNot })))}
        >
          <Icon name="undo" /> Undo
        </button>
        {mayTakeBack ? (
          <button
            type="button"
            class="button further"
            aria-describedby="why-no-undo"
            onClick={once(() => onSheet({ name: "take-back" }))}
          >
            Take back
          </button>
        ) : (
          <button
            type="button"
            class="button further"
            disabled={!undo}
            title={undo ? "Take back all that can be taken back (A)" : undefined}
            aria-describedby="why-no-undo"
            onClick={once(() => undo?.("undo_all"))}
          >
            Undo all
          </button>
        )}
        {whyNot && (
          <span id="why-no-undo" role="tooltip">
            {whyNot}
          </span>
        )}
      </div>
      {session.hotSeat && snapshot.secrets && !view.result && (
        <button
          type="button"
          class="button"
          aria-pressed={!viewer.discreet}
          onClick={() => (viewer.discreet ? onSheet({ name: "secrets" }) : session.showSecrets(false))}
        >
          <Icon name="eye" /> {viewer.discreet ? "My secrets" : "Hide secrets"}
        </button>
      )}
      <button type="button" class="button" data-opens="charts" onClick={() => onSheet({ name: "charts" })}>
        Charts
      </button>
      <button type="button" class="button" data-opens="rules" onClick={() => onSheet({ name: "rules" })}>
        Rules
      </button>
      {board.house.length > 0 && (
        <button type="button" class="button house" onClick={() => onSheet({ name: "house" })}>
          House values
        </button>
      )}
      <ChatButton talk={props.talk} />
      <Menu {...props} />
      <IconButton
        icon="panel"
        label={panelOpen ? "Hide the side panel" : "Show the side panel"}
        hint="L"
        onClick={onTogglePanel}
      />
    </header>
  );
}
