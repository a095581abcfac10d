/** Turns clicks into answers, and holds what the player has half decided. */
import { useMemo, useRef, useState } from "preact/hooks";
import type { Choice, Prompt, View } from "../api/types";
import type { Asking } from "../game/Frame";
import type { Session } from "../game/session";
import { useStateFor } from "../parts/hooks";
import {
  choicesAt,
  enquiry,
  extrasOf,
  firstCompany,
  firstPicks,
  groupOf,
  onlySelects,
  type Question,
  type Spot,
  sortChoices,
  withCompany,
} from "./sorting";

export interface Gesture {
  shift?: boolean;
  /** A finger cannot hover, so its first tap only previews. */
  touch?: boolean;
  /** The counter was singled out, so its hex is not meant. In an opened stack, that takes a companion along. */
  singled?: "in a stack" | "in a list";
}

export interface Answering extends Asking {
  question: Question | null;
  /** The question that a selection was made from, or `question` itself when nothing is selected. */
  base: Question | null;
  /** Places in `Prompt.picks`, and the choice that they add up to. */
  toggled: readonly number[];
  group: Choice | null;
  /** The companions that are to go along. */
  company: readonly string[];
  toggleCompanion(id: string): void;
  toggleStack(): void;
  /** What Enter would send. */
  ready: Choice | null;
  turnDial(choice: Choice): void;
  /** Gives these answers in turn, until one is refused. */
  follow(answers: readonly string[]): void;
  /** The choices that share the spot last clicked. */
  shortlist: readonly Choice[];
  /** Selects the counter that was clicked, or drops it if it was selected, in place of the shortlist's choices. */
  instead: { label: string; act(): void } | null;
  /** The choice that a second tap would send. */
  tapped: Choice | null;
  byWaypoint: boolean;
  setByWaypoint(on: boolean): void;
  click(spot: Spot, gesture?: Gesture): void;
  toggle(index: number): void;
  choose(choice: Choice, shift?: boolean): void;
}

const NONE: readonly never[] = [];

const isJourney = ({ look, box }: Choice) => Boolean(look ?? box) && look !== "target";

/** The confirming of a party that can only be one unit, if nothing hangs on it. */
function formality(prompt: Prompt | null): Choice | null {
  const [only, other] = prompt?.tentative && prompt.picks?.length ? prompt.choices : NONE;
  return only && !other && !(only.final || only.warning || only.odds) ? only : null;
}

/** Tells one phase of one seat from any other. */
export function phaseKey({ side, position }: View): string {
  return [side, position.turn, position.phasing, position.stage, position.phase].join(" ");
}

export function useAnswering(session: Session, prompt: Prompt | null): Answering {
  const { view } = session.state.snapshot;
  const { position } = view;
  const asked = prompt && `${view.side} ${view.revision}`;
  // One revision has one prompt, however often it is sent.
  const first = useMemo(() => prompt && { picks: firstPicks(prompt), company: firstCompany(prompt) }, [asked]);
  const [toggled, setToggled] = useStateFor<readonly number[]>(asked, first?.picks ?? NONE);
  const [company, setCompany] = useStateFor<readonly string[]>(asked, first?.company ?? NONE);
  const question = useMemo(() => prompt && sortChoices(prompt, company), [asked, company]);
  const [shortlist, setShortlist] = useStateFor<readonly Choice[]>(question, NONE);
  const [rival, setRival] = useStateFor<Spot | null>(question, null);
  const [tapped, setTapped] = useStateFor<Choice | null>(question, null);
  const [dialled, setDialled] = useStateFor<Choice | null>(question, null);
  const [byWaypoint, setByWaypoint] = useStateFor(asked, false);
  const [warning, setWarning] = useState<{ choice: Choice; revision: number } | null>(null);
  const warned = question && warning?.revision === view.revision ? warning.choice : null;

  const phase = phaseKey(view);
  // In a listing, what was last set stays set while it is on offer: a second missile at one target is one key.
  const [habit, setHabit] = useStateFor<string | null>(phase, null);
  const habitual =
    prompt?.listing && question && (prompt.picks?.length ? question.dial : !question.suggested && question.listed);
  const accustomed = (habitual || NONE).find(({ id }) => `${prompt?.kind} ${id}` === habit);
  const unselected = useRef<{ phase: string; question: Question; steps: number } | null>(null);
  if (question && !question.prompt.tentative) unselected.current = { phase, question, steps: view.undo.steps };
  const base = question && unselected.current?.phase === phase ? unselected.current.question : null;

  function give(answers: readonly string[]): void {
    void session.inSeries(async () => {
      for (const answer of answers) if (!(await session.act("answer", answer))) return;
      const next = formality(session.state.snapshot.view.prompt);
      if (next) await session.act("answer", next.id);
    });
  }

  function send(choice: Choice, shift = false): void {
    const alone = ((shift || byWaypoint) && choice.waypoint) || choice.id;
    const answer = company.length > 0 && choice.along?.length ? withCompany(choice.id, company) : alone;
    give([answer]);
  }

  function turnDial(choice: Choice): void {
    setDialled(choice);
    setHabit(`${prompt?.kind} ${choice.id}`);
  }

  function toggleCompanion(id: string): void {
    setCompany(company.includes(id) ? company.filter((other) => other !== id) : [...company, id]);
  }

  function toggleStack(): void {
    const companions = prompt?.companions ?? NONE;
    setCompany(company.length < companions.length ? companions : NONE);
  }

  function choose(choice: Choice, shift = false): void {
    if (choice.warning) setWarning({ choice, revision: session.state.snapshot.view.revision });
    else send(choice, shift);
  }

  function toggle(index: number): void {
    if (!question) return;
    const answer = question.prompt.picks?.[index]?.answer;
    if (answer) {
      void session.act("answer", answer);
      return;
    }
    const added = [...toggled, index];
    const fits = (picks: readonly number[]) => groupOf(question, picks) !== null;
    // One pick too many pushes out the oldest.
    const full = fits(toggled) && !fits(added) && fits(added.slice(1));
    setToggled(toggled.includes(index) ? toggled.filter((other) => other !== index) : added.slice(full ? 1 : 0));
  }

  async function deselect(): Promise<Question | null> {
    const earlier = await session.deselect();
    return earlier && sortChoices(earlier);
  }

  const unselect = async () => (question?.prompt.tentative ? deselect() : question);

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

  function selectInstead(spot: Spot): void {
    const [choice, ...others] =
      base && unselected.current?.steps === view.undo.steps - 1 ? choicesAt(base, spot) : NONE;
    if (prompt?.counter && spot.counter === prompt.counter) void deselect();
    else if (choice && !choice.warning && others.length === 0) void session.act("instead", choice.id);
    else void session.inSeries(() => reselect(spot, { hex: prompt?.hex ?? null, counter: prompt?.counter ?? null }));
  }

  function mightSelect(spot: Spot, { prompt }: Question): boolean {
    if (base) return choicesAt(base, spot).length > 0;
    const counter = position.counters.find(({ id }) => id === spot.counter);
    if (!counter) return false;
    return prompt.counter ? counter.side === view.side && !counter.spent : counter.side !== view.side;
  }

  function click(clicked: Spot, { shift, touch, singled }: Gesture = {}): void {
    if (!question || session.state.busy) return;
    const { picks = [], companions = [], tentative, counter = null, hex = null } = question.prompt;
    const ours = position.counters.some(({ id, side }) => id === clicked.counter && side === view.side);
    const spot = singled && ours ? { hex: null, counter: clicked.counter } : clicked;
    const pick = spot.counter ? picks.findIndex((each) => each.counter === spot.counter) : -1;
    const choices = choicesAt(question, spot);
    const [choice] = choices;
    // A long journey can end on almost any friend, and a click on one is more often meant to select it.
    const doubtful = tentative && ours && choices.some(isJourney) && mightSelect(spot, question);
    const listed = choices.length > 1 || doubtful;
    setRival(doubtful ? spot : null);
    setShortlist(listed ? choices : NONE);
    setTapped(null);
    if (pick >= 0) {
      toggle(pick);
    } else if (choice) {
      if (listed) return;
      const weighty = choice.final || ((choice.hex || choice.box) && !(choice.odds && onlySelects(choice)));
      if (touch && tapped !== choice && weighty) setTapped(choice);
      else choose(choice, shift);
    } else if (spot.counter && companions.includes(spot.counter) && (singled === "in a stack" || !tentative)) {
      toggleCompanion(spot.counter);
    } else if (tentative && (counter ? spot.counter === counter : hex !== null && spot.hex === hex)) {
      void deselect();
    } else if (tentative && (mightSelect(spot, question) || (counter && singled && ours))) {
      selectInstead(spot);
    } else if (spot === clicked || !choicesAt(question, clicked).length) {
      const ask = enquiry(question, clicked, company);
      if (ask) void session.act("answer", ask);
    }
  }

  async function endPhase(): Promise<void> {
    const open = question?.ending ? question : await unselect();
    if (open?.ending) choose(open.ending);
  }

  async function chooseExtra(id: string): Promise<void> {
    const open = await unselect();
    const extra = open && extrasOf(open.prompt).find((each) => each.id === id);
    if (extra) choose(extra);
  }

  function follow(answers: readonly string[]): void {
    if (!session.state.busy) give(answers);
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
    company,
    toggleCompanion,
    toggleStack,
    ready: group ?? dialled ?? accustomed ?? question?.suggested ?? null,
    turnDial,
    follow,
    shortlist,
    instead: rival && {
      label: rival.counter === prompt?.counter ? "Drop the selection" : `Select ${rival.counter} instead`,
      act: () => selectInstead(rival),
    },
    tapped,
    warned,
    byWaypoint,
    setByWaypoint,
    click,
    toggle,
    choose,
    send,
    endPhase,
    extras: question ? extrasOf((base ?? question).prompt) : NONE,
    chooseExtra,
    cancel,
  };
}
