import type { Counter } from "../api/types";
import { FaceButton } from "../parts/FaceButton";
import type { Answering } from "./useAnswering";

/** The others of a stack, each of which may go along with the unit in question. */
export function Company({ answering, counters }: { answering: Answering; counters: readonly Counter[] }) {
  const { question, company } = answering;
  const companions = question?.prompt.companions ?? [];
  if (!question || companions.length === 0) return null;
  return (
    <div class="company">
      <button
        type="button"
        class="button"
        aria-pressed={company.length === companions.length}
        title="Take the others along, or leave them (T)"
        onClick={answering.toggleStack}
      >
        Whole stack
      </button>
      <div class="faces picks">
        {counters
          .filter(({ id }) => companions.includes(id))
          .map((counter) => (
            <FaceButton
              key={counter.id}
              counter={{ ...counter, spent: false }}
              label={`Take ${counter.id} along`}
              data-companion={counter.id}
              aria-pressed={company.includes(counter.id)}
              onClick={() => answering.toggleCompanion(counter.id)}
            />
          ))}
      </div>
      {question.onHex.size + question.onBox.size === 0 && (
        <p class="aside">There is nowhere that all of these can go.</p>
      )}
    </div>
  );
}
