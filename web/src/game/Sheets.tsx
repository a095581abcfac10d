/** What can be laid over the board: references, confirmations, the verdict and the handover card. */
import type { ComponentChildren } from "preact";
import type { Result, Standing } from "../api/types";
import { CompanySheet, type CompanySheetName } from "../company/CompanySheet";
import { nameOf } from "../company/parts";
import { FinishPhase } from "../computer/Aids";
import { Fortunes } from "../computer/Fortunes";
import { useLesson } from "../lesson/context";
import { Goals } from "../panel/Victory";
import { Dialog } from "../parts/Dialog";
import { focus, once } from "../parts/hooks";
import { Cited, Rule } from "../parts/Rule";
import { headline } from "../parts/result";
import { SideBadge } from "../parts/SideBadge";
import { when } from "../question/PromptBar";
import { Charts } from "../reference/Charts";
import { RuleReference } from "../reference/RuleReference";
import { LOBBY_HREF } from "../router";
import { useTable } from "./context";
import type { KeyList } from "./keys";
import { type Moment, StartFromSheet } from "./StartFrom";
import type { Session } from "./session";
import { exportGame } from "./TopBar";

export type Sheet =
  | { name: "charts" | "house" | "keys" | "secrets" | "finish" }
  | { name: "rules"; at?: string }
  | { name: "start"; moment: Moment }
  | CompanySheetName;

interface OpenSheetProps {
  sheet: Sheet;
  session: Session;
  keyList: KeyList;
  onSheet(sheet: Sheet): void;
  onClose(): void;
}

export function OpenSheet({ sheet, session, keyList, onSheet, onClose }: OpenSheetProps) {
  const { board } = useTable();
  const { view } = session.state.snapshot;
  switch (sheet.name) {
    case "charts":
      return (
        <Dialog title="Charts" size="wide" onClose={onClose}>
          <Charts board={board} />
        </Dialog>
      );
    case "rules":
      return (
        <Dialog title="Rules" size="wide" onClose={onClose}>
          <RuleReference game={view.game} at={sheet.at} />
        </Dialog>
      );
    case "house":
      return (
        <Dialog title="House values" size="medium" onClose={onClose}>
          <p>Some components of this game are our own stand-ins, not the publisher's.</p>
          <ul>
            {board.house.map((sentence) => (
              <li key={sentence}>
                <Cited text={sentence} />
              </li>
            ))}
          </ul>
        </Dialog>
      );
    case "keys":
      return (
        <Dialog title="Keys" size="medium" onClose={onClose}>
          <dl class="keys">
            {keyList.flatMap(([key, does]) => [<dt key={key}>{key}</dt>, <dd key={does}>{does}</dd>])}
          </dl>
        </Dialog>
      );
    case "finish":
      return <FinishPhase session={session} onClose={onClose} />;
    case "start":
      return <StartFromSheet session={session} moment={sheet.moment} onClose={onClose} />;
    case "secrets":
      return <Handover session={session} onClose={onClose} />;
    default:
      return <CompanySheet sheet={sheet} session={session} onSheet={onSheet} onClose={onClose} />;
  }
}

interface HandoverProps {
  session: Session;
  /** What both players should see before one looks away. */
  children?: ComponentChildren;
  onClose?(): void;
}

/** Covers a shared screen until the seat that is to decide is alone at it. */
export function Handover({ session, children, onClose }: HandoverProps) {
  const { side, position } = session.state.snapshot.view;
  const name = nameOf(session.state.snapshot, side);
  const show = () => {
    session.showSecrets(true);
    onClose?.();
  };
  return (
    <section class="handover" aria-label="Handover">
      {children}
      <div class="card">
        <SideBadge side={side} />
        <h2>For {side}'s eyes only</h2>
        <p>{[when(position), position.battle?.title].filter(Boolean).join(" · ")}</p>
        <p class="aside">
          {name ? (
            <>
              Everybody but <bdi>{name}</bdi>
            </>
          ) : (
            "The other player"
          )}{" "}
          should look away.
        </p>
        <div class="sheet-buttons">
          {onClose ? (
            <button type="button" class="button" onClick={onClose}>
              Go back
            </button>
          ) : (
            <a class="button" href={LOBBY_HREF}>
              Leave for the lobby
            </a>
          )}
          <button type="button" class="button primary" ref={focus} onClick={once(show)}>
            I am {side}: show me
          </button>
        </div>
      </div>
    </section>
  );
}

interface VerdictProps {
  session: Session;
  result: Result;
  standing: Standing;
  /** From a line of the log. */
  onReplay(since: number, playing: boolean): void;
  onDice(): void;
  onClose(): void;
}

export function Verdict({ session, result, standing, onReplay, onDice, onClose }: VerdictProps) {
  const stored = !useLesson();
  const { board } = useTable();
  return (
    <Dialog title="The verdict" size="medium" onClose={onClose}>
      <div class="verdict">
        <SideBadge side={result.winner} />
        <h3>{headline(result, board.sides)}</h3>
        <p>
          <Cited text={result.reason ?? ""} /> <Rule id={session.state.log.at(-1)?.rule} />
        </p>
        <p class="scores">
          <i>Score</i>
          {Object.entries(result.scores).map(([side, score]) => (
            <span key={side}>
              {side} <b>{score}</b>
            </span>
          ))}
        </p>
      </div>
      <Fortunes session={session} onMoment={(line) => (line === null ? onClose() : onReplay(line, false))} />
      <Goals standing={standing} brief onFind={onClose} />
      <div class="sheet-buttons">
        <button type="button" class="button" onClick={() => onReplay(0, true)}>
          Replay the game
        </button>
        {stored && (
          <>
            <button type="button" class="button" onClick={onDice}>
              Check the dice
            </button>
            <button type="button" class="button" onClick={() => exportGame(session)}>
              Export
            </button>
          </>
        )}
        <a class="button" href={LOBBY_HREF}>
          Lobby
        </a>
        <button type="button" class="button primary" data-default onClick={onClose}>
          Look at the board
        </button>
      </div>
    </Dialog>
  );
}
