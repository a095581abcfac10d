/** The buttons beside the question. */
import { useMemo } from "preact/hooks";
import type { View } from "../api/types";
import { once } from "../parts/hooks";
import { PromptControls } from "../question/PromptBar";
import { type Roster, useRound } from "../question/useRoster";
import { type Answers, DONE } from "./useAnswers";

/** The stands that can still act: those of the acting group first, and then group by group. */
export function useStandRoster(view: View, answers: Answers, visit: (id: string) => void): Roster | null {
  const { prompt, base } = answers;
  const keys = useMemo(() => {
    const { counters, field } = view.position;
    const acting = field?.groups.some(({ state }) => state === "acting");
    const listed = base?.choices.flatMap(({ counter }) => counter ?? []) ?? [];
    const able = new Set(counters.flatMap(({ id, spent }) => (spent ? [] : id)));
    return {
      listed: [...new Set(listed)].filter((id) => able.has(id) || id === prompt?.counter),
      acting,
      order: counters.map(({ id }) => id),
    };
  }, [base, view]);
  return useRound(
    view,
    base?.asks_for === "unit" && answers.ending && keys.listed.length > 0
      ? {
          keys: keys.listed,
          order: keys.order,
          selected: prompt?.counter ?? null,
          noun: () => "can still act",
          visit,
          drop: answers.cancel,
        }
      : null,
  );
}

export function Controls({ answers, roster }: { answers: Answers; roster: Roster | null }) {
  const { prompt, base, ending, ready } = answers;
  const done = base?.choices.find(({ id }) => id === DONE);
  return (
    <PromptControls
      asking={answers}
      selecting={Boolean(prompt?.tentative)}
      roster={roster}
      ending={ending}
      ready={ready}
    >
      {done && (
        <button type="button" class="button" title={`${done.label} (G)`} onClick={once(answers.finishGroup)}>
          Finish group
        </button>
      )}
    </PromptControls>
  );
}
