import type { ComponentChildren } from "preact";
import { NextTime } from "../company/Orders";
import { nameOf, Who } from "../company/parts";
import { Aids, StopFinishing } from "../computer/Aids";
import { StaffButton } from "../panel/Staff";
import { Cited, Rule } from "../parts/Rule";
import { headline } from "../parts/result";
import { called, does } from "../parts/sides";
import { PromptBar } from "../question/PromptBar";
import { RollControls, whichDie } from "../question/Rolling";
import { moves } from "../replay/film";
import { ReplayControls } from "../replay/ReplayControls";
import { useTable } from "./context";
import { editPosition, startFrom } from "./StartFrom";
import type { Screen } from "./useScreen";

interface HeadlineProps {
  screen: Screen;
  /** The buttons that go with the question. */
  children: ComponentChildren;
  onVerdict(): void;
}

/** The prompt bar, filled with whichever comes first: a replay, the question, the verdict or the wait. */
export function Headline({ screen, children, onVerdict }: HeadlineProps) {
  const { session, position, replay, prompt, roll } = screen;
  const { snapshot } = session.state;
  const { view, thinking, players } = snapshot;
  const { sides } = useTable().board;
  if (replay.step) {
    const { lines, caption } = replay.step;
    const line = caption ?? lines.findLast(({ dice }) => dice?.length) ?? lines.find(moves) ?? lines[0];
    return (
      <PromptBar
        position={position}
        side={line?.side ?? position.phasing}
        hurried={replay.film?.playing}
        words={`${replay.watching ? "Watching" : "Replay"}${line ? `: ${line.text}` : ""}`}
      >
        <ReplayControls replay={replay} onStart={() => startFrom(screen)} onEdit={() => editPosition(screen)} />
      </PromptBar>
    );
  }
  if (screen.sheet?.name === "correction") {
    return (
      <PromptBar
        position={position}
        side={view.side}
        words="You are correcting the position. A click on the board fills in the form, and plays nothing."
      >
        <button type="button" class="button" onClick={() => screen.setSheet(null)}>
          Back to the game
        </button>
      </PromptBar>
    );
  }
  if (prompt) {
    const words = (
      <>
        <b>{view.side}:</b> <Cited text={prompt.text} /> <Rule id={prompt.rule} />
      </>
    );
    return (
      <PromptBar position={position} side={view.side} words={words}>
        <NextTime session={session} onSheet={screen.setSheet} />
        <StaffButton session={session} />
        <Aids screen={screen} />
        {children}
      </PromptBar>
    );
  }
  if (roll) {
    const words = (
      <>
        <b>{screen.rolling ? whichDie(roll) : `Waiting for ${called(sides, view.waiting_on)} to roll`}:</b>{" "}
        <Cited text={roll.text} /> <Rule id={roll.rule} />
      </>
    );
    return (
      <PromptBar position={position} side={view.waiting_on} words={words}>
        <StopFinishing session={session} />
        {screen.rolling && <RollControls screen={screen} roll={roll} />}
      </PromptBar>
    );
  }
  if (view.result && !replay.held) {
    return (
      <PromptBar position={position} side={view.result.winner} words={<b>{headline(view.result, sides)}</b>}>
        <button type="button" class="button primary" onClick={onVerdict}>
          The verdict
        </button>
      </PromptBar>
    );
  }
  const side = thinking?.side ?? view.waiting_on;

  const decisions = thinking?.decisions
    ? ` ${thinking.decisions} ${thinking.decisions === 1 ? "decision" : "decisions"} made`
    : "";
  const awaited = players.some((player) => player.side === side && player.status === "invited") ? (
    `Waiting for somebody to play ${called(sides, side)}`
  ) : (
    <>Waiting for {side && nameOf(snapshot, side) ? <Who snapshot={snapshot} side={side} /> : called(sides, side)}</>
  );
  const planning = thinking?.planning ?? undefined;
  const doing = planning === undefined ? `thinking…${decisions}` : `weighing plans… ${planning}%`;
  const waiting = thinking
    ? `${side === view.side ? "Your staff is" : does(sides, side, "is", "are")} ${doing}`
    : awaited;
  const played = replay.held && side === view.side && !thinking;
  return (
    <PromptBar
      position={position}
      side={played ? null : side}
      hurried={Boolean(thinking?.decisions || planning || played)}
      words={played || !side ? "Fetching the replay…" : waiting}
    >
      <StopFinishing session={session} />
      {planning ? (
        <progress key="planning" aria-label="The computer's planning" max={100} value={planning} />
      ) : (
        (thinking || played) && <progress aria-label="The computer is playing" />
      )}
    </PromptBar>
  );
}
