import type { Line } from "../api/types";
import { Dice } from "../parts/Die";
import { Cited, Rule } from "../parts/Rule";

const MOST_LINES = 8;

/** The dice just rolled and what came of them. */
export function Rolls({ lines }: { lines: readonly Line[] }) {
  if (lines.length === 0) return null;
  const lastRoll = lines.findLastIndex((line) => line.dice?.length);
  const shown = lines.slice(Math.max(0, Math.min(lastRoll, lines.length - MOST_LINES)));
  return (
    <section class="card rolls" aria-label="The dice" aria-live="polite">
      {shown.map((line) => (
        <p key={line.number ?? 0} class={line.dice?.length ? "roll" : "sequel"}>
          <Dice faces={line.dice} />
          <span>
            <Cited text={line.text} /> <Rule id={line.rule} />
          </span>
        </p>
      ))}
    </section>
  );
}
