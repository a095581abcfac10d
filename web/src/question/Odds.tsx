import { useState } from "preact/hooks";
import type { Column, Odds, Term } from "../api/types";
import { byTouch } from "../game/layout";
import { Icon, IconButton, type IconName } from "../parts/Icon";
import { Cited, Rule } from "../parts/Rule";
import { percent, signed } from "./figures";

/** With more columns than this, a heading that is a range takes two lines. */
const ROOMY_COLUMNS = 6;
/** With more faces than this, the die is laid out face by face. */
const PLAIN_DIE = 6;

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
            <Cited text={term.label} /> {term.rule !== terms[index - 1]?.rule && <Rule id={term.rule} />}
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
            <td class="chance">{percent(chance)}</td>
            <td>{meaning}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** One column for a die of many faces, each with its result. It comes before the sums, so as to be always in sight. */
function Faces({ column, summary }: { column: Column; summary?: string }) {
  const [spelt, spell] = useState(false);
  const faces = column.outcomes.flatMap((outcome) => outcome.faces.map((face) => ({ face, ...outcome })));
  return (
    <div class="forecast-by-face" data-column={column.number}>
      <h4>
        Column {column.number}, {column.heading} <small>steps lost: attacker/defender</small>
      </h4>
      <ol class="die-faces" aria-label="The result of each face of the die">
        {faces
          .sort((a, b) => a.face - b.face)
          .map(({ face, code, meaning, favours }) => (
            <li key={face} class={`favours-${favours}`} title={meaning}>
              <small>{face}</small>
              {code}
            </li>
          ))}
      </ol>
      <button type="button" class="face-chances" aria-expanded={spelt} onClick={() => spell(!spelt)}>
        <Icon name={spelt ? "down" : "forward"} />
        {column.outcomes.map(({ code, meaning, chance }) => (
          <span key={code}>
            <b>{code}</b> {percent(chance)} {spelt && meaning}
          </span>
        ))}
      </button>
      <b>
        <Cited text={summary ?? ""} />
      </b>
    </div>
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
  const byFace = faces.length > PLAIN_DIE;
  const heading = (column: Column) =>
    column.heading.replace(" to ", odds.columns.length > ROOMY_COLUMNS ? "\n" : " to ");
  // A column is too narrow for a finger, which steps from one to the next instead.
  const stepping = byTouch() && odds.columns.length > 1;
  const step = (by: 1 | -1, icon: IconName, label: string) => {
    const next = shown && odds.columns[odds.columns.indexOf(shown) + by];
    return <IconButton icon={icon} label={label} disabled={!next} onClick={() => point(next?.number ?? null)} />;
  };
  const opposed = odds.differential ? span(...odds.differential, signed) : odds.ratio;
  return (
    <div class="odds">
      {shown && byFace && <Faces column={shown} summary={odds.summary} />}
      <div class="strengths">
        <Strength title="Attack" terms={odds.attack} />
        {opposed && <Strength title="Defense" terms={odds.defence} />}
      </div>
      <p class="odds-row">
        {opposed && (
          <b class="differential" title={odds.ratio ? "Ratio" : "Differential"}>
            {opposed}
          </b>
        )}
        <span>
          {odds.terrain} <Rule id={odds.terrain_rule} />
        </span>
        {stepping && (
          <span class="joined">
            {step(-1, "back", "The column before")}
            {step(1, "forward", "The next column")}
          </span>
        )}
      </p>
      {odds.shifts?.length ? <Strength title="Column shifts" terms={odds.shifts} write={signed} /> : null}
      {odds.modifiers?.length ? <Strength title="Die" terms={odds.modifiers} write={signed} /> : null}
      {odds.columns.length > 1 && (
        <table class="columns" onMouseLeave={() => stepping || point(null)}>
          <thead>
            <tr>
              <th>Die</th>
              {odds.columns.map((column) => (
                <th key={column.number} class={marks(column)} onMouseEnter={() => point(column.number)}>
                  {stepping ? (
                    <span>{heading(column)}</span>
                  ) : (
                    <button
                      type="button"
                      title={`Column ${column.number}: ${column.heading}`}
                      onClick={() => point(column.number)}
                    >
                      {heading(column)}
                    </button>
                  )}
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
      {shown && !byFace && (
        <Chances column={shown} when={odds.columns.length > 1 && isLikely(shown) ? asItStands : ""} />
      )}
      {odds.notes.map((note) => (
        <p key={note} class="aside">
          <Cited text={note} />
        </p>
      ))}
    </div>
  );
}
