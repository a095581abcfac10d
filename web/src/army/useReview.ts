import { useEffect, useState } from "preact/hooks";
import { explain } from "../api/client";
import type { Quartermaster } from "./api";
import type { Draft, Review } from "./lists";

const SETTLE_MS = 40;

/** The server's latest word on a draft. It stays in view while the next is fetched, but is not then `current`. */
export function useReview(quartermaster: Quartermaster, draft: Draft) {
  const asked = JSON.stringify(draft);
  const [heard, setHeard] = useState<{ asked: string; review: Review } | null>(null);
  const [failure, setFailure] = useState("");
  const [tries, setTries] = useState(0);
  useEffect(() => {
    let wanted = true;
    const timer = setTimeout(async () => {
      try {
        const review = await quartermaster.review(draft);
        if (!wanted) return;
        setHeard({ asked, review });
        setFailure("");
      } catch (error) {
        if (wanted) setFailure(explain(error));
      }
    }, SETTLE_MS);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [asked, tries]);
  return { review: heard?.review, current: heard?.asked === asked, failure, retry: () => setTries(tries + 1) };
}
