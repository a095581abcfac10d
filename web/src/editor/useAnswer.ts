import { useEffect, useRef, useState } from "preact/hooks";
import { explain } from "../api/http";

/**
 * The server's latest word on something that keeps changing. It is asked once the changes have settled, one
 * question at a time. The last answer stays in view meanwhile, but is not `current`.
 */
export function useAnswer<Q, A>(question: Q, ask: (question: Q) => Promise<A>, settleMs: number) {
  const [heard, setHeard] = useState<{ question: Q; answer?: A; failure?: string } | null>(null);
  const [tries, setTries] = useState(0);
  const queue = useRef(Promise.resolve());
  useEffect(() => {
    let wanted = true;
    async function put(): Promise<void> {
      if (!wanted) return;
      try {
        setHeard({ question, answer: await ask(question) });
      } catch (error) {
        setHeard((last) => ({ question, answer: last?.answer, failure: explain(error) }));
      }
    }
    const timer = setTimeout(
      () => {
        queue.current = queue.current.then(put);
      },
      heard ? settleMs : 0,
    );
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [question, tries]);
  const current = heard?.question === question && !heard?.failure;
  return { answer: heard?.answer, current, failure: heard?.failure, retry: () => setTries(tries + 1) };
}
