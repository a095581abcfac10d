/** Sends answers, and strings together those that the player takes for one. */
import { useRef, useState } from "preact/hooks";
import type { Choice, Prompt } from "../api/types";
import type { Asking } from "../game/Frame";
import type { Session } from "../game/session";
import { phaseKey } from "../question/useAnswering";

/** The answer that gives up a shot after a move, and the one that finishes a group. */
export const FINISH = "finish";
export const DONE = "done";

export interface Answers extends Asking {
  prompt: Prompt | null;
  /** The question that the selection was made from, or `prompt` itself when there is none. */
  base: Prompt | null;
  ending: Choice | null;
  /** What Enter would send. */
  ready: Choice | null;
  /** The stand in hand can be left for another. */
  mayLeave: boolean;
  choose(choice: Choice): void;
  /** It can be undone, so the player who asks for it by name is not warned. */
  finishGroup(): void;
  select(id: string): void;
  /** Gives a standing order, and keeps the selection. */
  order(answer: string): void;
}

const offered = (prompt: Prompt | null, id: string) => prompt?.choices.find((choice) => choice.id === id);
const mayLeave = (prompt: Prompt | null) => Boolean(prompt?.tentative || offered(prompt, FINISH));

export function useAnswers(session: Session, prompt: Prompt | null): Answers {
  const { view } = session.state.snapshot;
  const now = () => session.state.snapshot.view;
  const [warning, setWarning] = useState<{ choice: Choice; revision: number; next?: string } | null>(null);
  const warned = prompt && warning?.revision === view.revision ? warning : null;

  const phase = phaseKey(view);
  const unselected = useRef<{ phase: string; prompt: Prompt } | null>(null);
  if (prompt && !mayLeave(prompt)) unselected.current = { phase, prompt };
  const kept = unselected.current?.phase === phase ? unselected.current.prompt : null;
  const base = prompt && mayLeave(prompt) ? kept : prompt;

  const play = (...answers: (string | undefined)[]) =>
    session.inSeries(async () => {
      for (const answer of answers) if (answer && !(await session.act("answer", answer))) return;
    });

  async function choose(choice: Choice, next?: string): Promise<void> {
    if (choice.warning) setWarning({ choice, next, revision: now().revision });
    else await play(choice.id, next);
  }

  /** Runs `then` on the question that is left once the stand in hand has been put down. */
  function leaving(then: (left: Prompt) => unknown): void {
    if (!prompt || session.state.busy) return;
    void session.inSeries(async () => {
      if (prompt.tentative) await session.deselect();
      else if (offered(prompt, FINISH)) await session.act("answer", FINISH);
      const left = now().prompt;
      if (left && !mayLeave(left) && phaseKey(now()) === phase) await then(left);
    });
  }

  const chooseFrom = (find: (left: Prompt) => Choice | undefined) =>
    leaving((left) => {
      const choice = find(left);
      return choice && choose(choice);
    });

  function select(id: string): void {
    const answer = `unit:${id}`;
    if (prompt?.tentative && offered(base, answer)) {
      if (!session.state.busy) void session.act("instead", answer);
      return;
    }
    leaving((left) => {
      const { counters, field } = now().position;
      const stand = counters.find((counter) => counter.id === id);
      const acting = field?.groups.find(({ side, state }) => state === "acting" && side === stand?.side);
      const done = acting && acting.id !== stand?.stance?.group && !stand?.spent && offered(left, DONE);
      return done ? choose(done, answer) : play(answer);
    });
  }

  function order(answer: string): void {
    if (prompt?.tentative) leaving(() => play(answer, `unit:${prompt.counter}`));
    else void play(answer);
  }

  const ending = base?.choices.find(({ ends_phase }) => ends_phase) ?? null;
  return {
    prompt,
    base,
    ending,
    ready: offered(prompt, prompt?.suggested ?? "") ?? null,
    mayLeave: mayLeave(prompt),
    warned: warned?.choice ?? null,
    extras: [],
    choose: (choice) => void choose(choice),
    send: (choice) => void play(choice.id, warned?.next),
    finishGroup: () => leaving((left) => offered(left, DONE) && play(DONE)),
    chooseExtra: (id) => chooseFrom((left) => left.extras?.find((extra) => extra.id === id)),
    endPhase: () => chooseFrom((left) => left.choices.find(({ ends_phase }) => ends_phase)),
    select,
    order,
    cancel() {
      if (warned) setWarning(null);
      else if (prompt?.tentative && !session.state.busy) void session.deselect();
    },
  };
}
