import { useLayoutEffect, useRef } from "preact/hooks";
import type { Line } from "../api/types";
import { Dice } from "../parts/Die";
import { Cited, Rule } from "../parts/Rule";

const MOST_LINES = 60;
/** More rolls than this are set small, under the headings of their combats and without their detail. */
const FEW_ROLLS = 2;
/** How much of the last roll's detail is shown. The log has all of it. */
const REASONS = 2;

/** The dice just rolled and what came of them. */
export function Rolls({ lines }: { lines: readonly Line[] }) {
  const card = useRef<HTMLElement>(null);
  // Of the rolls of one act, it is the last that settles the matter.
  useLayoutEffect(() => {
    if (lines[0]?.group === lines.at(-1)?.group) card.current?.scrollTo(0, card.current.scrollHeight);
  }, [lines]);
  if (lines.length === 0) return null;
  const many = lines.filter((line) => line.dice?.length).length > FEW_ROLLS;
  const lastRoll = lines.findLast((line) => line.dice?.length);
  const shown = many ? lines.slice(-MOST_LINES) : lines.filter(({ kind }) => kind !== "combat");
  return (
    <section ref={card} class={many ? "card rolls many" : "card rolls"} aria-label="The dice">
      {shown.map((line) => (
        <p key={line.number ?? 0} class={line.dice?.length ? "roll" : line.kind === "combat" ? "heading" : "sequel"}>
          <Dice faces={line.dice} />
          <span>
            <Cited text={line.text} /> <Rule id={line.rule} />
            {line === lastRoll &&
              !many &&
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
