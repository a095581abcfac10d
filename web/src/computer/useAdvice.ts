/** The computer's advice on the question in hand. It goes when the question does. */
import { useState } from "preact/hooks";
import { api, explain } from "../api/client";
import type { Advice } from "../api/types";
import type { Session } from "../game/session";

export interface Advising {
  advice: Advice | null;
  /** It has been asked for and has not come. */
  awaited: boolean;
  ask(): void;
  follow: (() => void) | null;
  dismiss: (() => void) | null;
}

interface Request {
  question: string;
  advice: Advice | null;
}

/** Advice may tell of the asker's secrets, so at a shared screen `uncover` must first send the other player away. */
export function useAdvice(session: Session, asked: boolean, uncover: () => void): Advising {
  const { snapshot, viewer, busy } = session.state;
  const { side, revision } = snapshot.view;
  const question = `${side} ${revision}`;
  const overlooked = viewer.discreet && snapshot.secrets;
  const [latest, setLatest] = useState<Request | null>(null);
  const request = asked && latest?.question === question ? latest : null;
  const shown = overlooked ? null : request;
  const advice = shown?.advice ?? null;

  function ask(): void {
    if (overlooked) uncover();
    if (!side || request || busy) return;
    const made: Request = { question, advice: null };
    const settle = (outcome: Request | null) => setLatest((now) => (now === made ? outcome : now));
    setLatest(made);
    api.advice(session.id, side, revision).then(
      (advice) => settle({ question, advice }),
      (error) => {
        settle(null);
        if (session.state.snapshot.view.revision === revision) session.tell({ reason: explain(error) });
      },
    );
  }

  return {
    advice,
    awaited: shown !== null && !advice,
    ask,
    follow: advice && (() => void (busy || session.act("follow", "", { answers: advice.answers }))),
    dismiss: shown && (() => setLatest(null)),
  };
}
