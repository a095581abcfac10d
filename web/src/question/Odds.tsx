import { useState } from "preact/hooks";
import type { Column, Odds, Term } from "../api/types";
import { Cited, Rule } from "../parts/Rule";

/** With more columns than this, a heading that is a range takes two lines. */
const ROOMY_COLUMNS = 6;

const signed = (value: number) => (value > 0 ? `+${value}` : String(value).replace("-", "−"));

function span(low: number, high: number, write: (value: number) => string = String): string {
  return low === high ? write(low) : `${write(low)} to ${write(high)}`;
}

function Strength({ title, terms, write }: { title: string; terms: Term[]; write?(value: number): string }) {
  const total = (end: "low" | "high") => terms.reduce((sum, term) => sum + term[end], 0);
  return (
    <div class="strength">
      <h4>
        {title} <b>{span(total("low"), total("high"), write)}</b>
      </h4>
      {terms.map((term, index) => (
        <p key={index}>
          <span>
            {term.label} <Rule id={term.rule} />
          </span>
          <b>{span(term.low, term.high, write)}</b>
        </p>
      ))}
    </div>
  );
}

function Chances({ column, when }: { column: Column; when: string }) {
  return (
    <table class="chances" data-column={column.number}>
      <caption>
        Column {column.number} ({column.heading}) <span>{when}</span>
      </caption>
      <tbody>
        {column.outcomes.map(({ code, meaning, faces, chance, favours }) => (
          <tr key={code} data-faces={faces.join(" ")}>
            <th class={`favours-${favours}`}>{code}</th>
            <td class="chance">{Math.round(chance * 100)}%</td>
            <td>{meaning}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** The sum of a combat, the part of the table that it can still reach, and the chances in one column of that. */
export function OddsTable({ odds }: { odds: Odds }) {
  const [pointed, point] = useState<number | null>(null);
  const [low, high] = odds.likely;
  const numbered = (wanted: number | null) => odds.columns.find(({ number }) => number === wanted);
  const shown = numbered(pointed) ?? numbered(Math.floor((low + high) / 2)) ?? odds.columns[0];
  const faces = (shown?.outcomes ?? []).flatMap((outcome) => outcome.faces).sort((a, b) => a - b);
  const isLikely = ({ number }: Column) => number >= low && number <= high;
  const marks = (column: Column) => `${isLikely(column) ? "likely" : ""} ${column === shown ? "shown" : ""}`;
  const asItStands = low === high ? "if nothing more is added" : `of ${low} to ${high}, as it stands`;
  const opposed = odds.differential ? span(...odds.differential, signed) : odds.ratio;
  return (
    <div class="odds">
      <div class="strengths">
        <Strength title="Attack" terms={odds.attack} />
        {opposed && <Strength title="Defense" terms={odds.defence} />}
      </div>
      {odds.modifiers?.length ? <Strength title="Die" terms={odds.modifiers} write={signed} /> : null}
      <p class="odds-row">
        {opposed && (
          <b class="differential" title={odds.ratio ? "Ratio" : "Differential"}>
            {opposed}
          </b>
        )}
        <span>
          {odds.terrain} <Rule id={odds.terrain_rule} />
        </span>
      </p>
      {odds.columns.length > 1 && (
        <table class="columns" onMouseLeave={() => point(null)}>
          <thead>
            <tr>
              <th>Die</th>
              {odds.columns.map((column) => (
                <th key={column.number} class={marks(column)} onMouseEnter={() => point(column.number)}>
                  <button
                    type="button"
                    title={`Column ${column.number}: ${column.heading}`}
                    onClick={() => point(column.number)}
                  >
                    {odds.columns.length > ROOMY_COLUMNS ? column.heading.replace(" to ", "\n") : column.heading}
                  </button>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {faces.map((face) => (
              <tr key={face}>
                <th>{face}</th>
                {odds.columns.map((column) => {
                  const outcome = column.outcomes.find((each) => each.faces.includes(face));
                  const style = `favours-${outcome?.favours} ${marks(column)}`;
                  return (
                    <td key={column.number} class={style} onMouseEnter={() => point(column.number)}>
                      {outcome?.code}
                    </td>
                  );
                })}
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {shown && <Chances column={shown} when={odds.columns.length > 1 && isLikely(shown) ? asItStands : ""} />}
      {odds.notes.map((note) => (
        <p key={note} class="aside">
          <Cited text={note} />
        </p>
      ))}
    </div>
  );
}
