import { useEffect, useRef, useState } from "preact/hooks";
import { explain, Refused } from "../api/client";
import type { Question, Reckoning } from "./api";

interface Answer {
  question: Question;
  reckoning?: Reckoning;
  failure?: string;
  /** The form itself is at fault, so asking again will not help. */
  final?: boolean;
}

/** Keeps one request in flight, and then asks only the latest question, however fast the taps come. */
export function useReckoning(reckon: (question: Question) => Promise<Reckoning>, question: Question) {
  const [answer, setAnswer] = useState<Answer | null>(null);
  const [tries, setTries] = useState(0);
  const flying = useRef(false);
  const timer = useRef(0);
  const wanted = JSON.stringify(question);
  const current = !!answer && JSON.stringify(answer.question) === wanted;
  const retry = () => {
    setAnswer(null);
    setTries((count) => count + 1);
  };
  useEffect(() => {
    if (current || flying.current) return;
    flying.current = true;
    clearTimeout(timer.current);
    const land = (found: Omit<Answer, "question">) => {
      flying.current = false;
      setAnswer({ question, ...found });
    };
    reckon(question).then(
      (reckoning) => land({ reckoning }),
      (error) => {
        land({ failure: explain(error), final: error instanceof Refused && error.status === 422 });
        if (error instanceof Refused && error.waitMs) timer.current = setTimeout(retry, error.waitMs);
      },
    );
  }, [wanted, answer, tries]);
  useEffect(() => () => clearTimeout(timer.current), []);
  return { ...answer, current, retry };
}
