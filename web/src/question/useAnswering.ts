/** Turns clicks into answers, and holds what the player has half decided. */
import { useMemo, useRef, useState } from "preact/hooks";
import type { Choice, Prompt } from "../api/types";
import type { Session } from "../game/session";
import { useStateFor } from "../parts/hooks";
import { choicesAt, enquiry, groupOf, type Question, type Spot, sortChoices, suggestedPicks } from "./sorting";

export interface Gesture {
  shift?: boolean;
  /** A finger cannot hover, so its first tap only previews. */
  touch?: boolean;
}

export interface Answering {
  question: Question | null;
  /** The question that a selection was made from, or `question` itself when nothing is selected. */
  base: Question | null;
  /** Places in `Prompt.picks`, and the choice that they add up to. */
  toggled: readonly number[];
  group: Choice | null;
  /** The choices that share the spot last clicked. */
  shortlist: readonly Choice[];
  /** The choice that a second tap would send. */
  tapped: Choice | null;
  /** The choice whose warning awaits a yes. */
  warned: Choice | null;
  byWaypoint: boolean;
  setByWaypoint(on: boolean): void;
  click(spot: Spot, gesture?: Gesture): void;
  toggle(index: number): void;
  choose(choice: Choice, shift?: boolean): void;
  send(choice: Choice): void;
  endPhase(): void;
  /** Drops the latest thing half decided. */
  cancel(): void;
}

const NONE: readonly Choice[] = [];

export function useAnswering(session: Session, prompt: Prompt | null): Answering {
  const { view } = session.state.snapshot;
  const { position } = view;
  const asked = prompt && `${view.side} ${view.revision}`;
  // One revision has one prompt, however often it is sent.
  const question = useMemo(() => prompt && sortChoices(prompt), [asked]);
  const suggested = useMemo(() => (question ? suggestedPicks(question) : []), [question]);
  const [toggled, setToggled] = useStateFor(asked, suggested);
  const [shortlist, setShortlist] = useStateFor(asked, NONE);
  const [tapped, setTapped] = useStateFor<Choice | null>(asked, null);
  const [byWaypoint, setByWaypoint] = useStateFor(asked, false);
  const [warning, setWarning] = useState<{ choice: Choice; revision: number } | null>(null);
  const warned = question && warning?.revision === view.revision ? warning.choice : null;

  const phase = `${view.side} ${position.turn} ${position.phasing} ${position.phase}`;
  const unselected = useRef<{ phase: string; question: Question } | null>(null);
  if (question && !question.prompt.tentative) unselected.current = { phase, question };
  const base = question && unselected.current?.phase === phase ? unselected.current.question : null;

  const send = (choice: Choice, shift = false) =>
    void session.act("answer", ((shift || byWaypoint) && choice.waypoint) || choice.id);

  function choose(choice: Choice, shift = false): void {
    if (choice.warning) setWarning({ choice, revision: session.state.snapshot.view.revision });
    else send(choice, shift);
  }

  function toggle(index: number): void {
    if (!question) return;
    const added = [...toggled, index];
    const fits = (picks: readonly number[]) => groupOf(question, picks) !== null;
    // One pick too many pushes out the oldest.
    const full = fits(toggled) && !fits(added) && fits(added.slice(1));
    setToggled(toggled.includes(index) ? toggled.filter((other) => other !== index) : added.slice(full ? 1 : 0));
  }

  /** Takes back the selection, and gives the question that it was made from. */
  async function deselect(): Promise<Question | null> {
    const earlier = (await session.act("undo")) && session.state.snapshot.view.prompt;
    return earlier ? sortChoices(earlier) : null;
  }

  /** Selects what is at the spot instead. If that is refused, the reason is shown and the old selection comes back. */
  async function reselect(spot: Spot, old: Spot): Promise<void> {
    const earlier = await deselect();
    if (!earlier) return;
    const [choice, ...others] = choicesAt(earlier, spot);
    if (choice) return others.length === 0 ? choose(choice) : undefined;
    const ask = enquiry(earlier, spot);
    if (ask && (await session.act("answer", ask))) return;
    const { refusal } = session.state;
    const [again] = choicesAt(earlier, old);
    if (again && !again.final && (await session.act("answer", again.id))) session.tell(refusal);
  }

  function mightSelect(spot: Spot, { prompt }: Question): boolean {
    if (base) return choicesAt(base, spot).length > 0;
    const counter = position.counters.find(({ id }) => id === spot.counter);
    if (!counter) return false;
    return prompt.counter ? counter.side === view.side && !counter.spent : counter.side !== view.side;
  }

  function click(spot: Spot, { shift, touch }: Gesture = {}): void {
    if (!question || session.state.busy) return;
    const { picks = [], tentative, counter = null, hex = null } = question.prompt;
    const pick = spot.counter ? picks.findIndex((each) => each.counter === spot.counter) : -1;
    const choices = choicesAt(question, spot);
    const [choice] = choices;
    setShortlist(choices.length > 1 ? choices : NONE);
    setTapped(null);
    if (pick >= 0) {
      toggle(pick);
    } else if (choice) {
      if (choices.length > 1) return;
      if (touch && tapped !== choice && (choice.hex || choice.final)) setTapped(choice);
      else choose(choice, shift);
    } else if (tentative && (counter ? spot.counter === counter : spot.hex === hex)) {
      void deselect();
    } else if (tentative && mightSelect(spot, question)) {
      void reselect(spot, { hex, counter });
    } else {
      const ask = enquiry(question, spot);
      if (ask) void session.act("answer", ask);
    }
  }

  async function endPhase(): Promise<void> {
    const open = question?.prompt.tentative && !question.ending ? await deselect() : question;
    if (open?.ending) choose(open.ending);
  }

  function cancel(): void {
    if (warned) setWarning(null);
    else if (shortlist.length > 0) setShortlist(NONE);
    else if (tapped) setTapped(null);
    else if (question?.prompt.tentative) void deselect();
  }

  const group = question && groupOf(question, toggled);
  return {
    question,
    base,
    toggled,
    group,
    shortlist,
    tapped,
    warned,
    byWaypoint,
    setByWaypoint,
    click,
    toggle,
    choose,
    send,
    endPhase,
    cancel,
  };
}
