import type { Line } from "../api/types";
import { Dice } from "../parts/Die";
import { Cited, Rule } from "../parts/Rule";

const MOST_LINES = 8;
/** How much of the last roll's detail is shown. The log has all of it. */
const REASONS = 2;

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
            {line === lines[lastRoll] &&
              line.detail?.slice(0, REASONS).map((text) => (
                <small key={text}>
                  <Cited text={text} />
                </small>
              ))}
          </span>
        </p>
      ))}
    </section>
  );
}
