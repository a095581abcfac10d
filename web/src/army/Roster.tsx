/** The list on paper, for a real table: every distance is given at the scale of the player's models too. */
import { createPortal } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Chart } from "../api/types";
import { useSetting } from "../parts/hooks";
import { metresText, modelText } from "../tabletop/lengths";
import { inOrder } from "./GroupCard";
import { type Draft, type Group, type GroupReview, pointsText, type Review } from "./lists";
import { Tick, useBench } from "./parts";
import "./roster.css";

/** Boxes for each turn's command points. */
const TURNS = 20;
/** Of the columns before the scores, in hundredths of the page. */
const WIDTHS = [16, 5, 12.8, 6, 10, 11, 10, 6.8];

type Measure = (metres: number) => string;

/** One distance, or one for good going and one for bad. */
function Distance({ metres, measure }: { metres: readonly number[]; measure: Measure }) {
  const line = (words: Measure) =>
    [...new Set(metres)]
      .map(words)
      .join(" / ")
      .replace(/ \w+ \//, " /");
  return (
    <>
      <b>{line(measure)}</b> <small>{line(metresText)}</small>
    </>
  );
}

/** The server's words, with the length on the table before each distance. */
const measured = (text: string, measure: Measure) =>
  text.replace(/\d[\d,]* m\b/g, (found) => `${measure(Number(found.replace(/\D/g, "")))} (${found})`);

interface GroupSheetProps {
  number: number;
  group: Group;
  review: GroupReview | undefined;
  measure: Measure;
}

function GroupSheet({ number, group, review, measure }: GroupSheetProps) {
  const { catalogue, types } = useBench();
  const stands = inOrder(group);
  const traits = catalogue.traits.filter(({ id }) => group.traits.includes(id)).map(({ name }) => name);
  return (
    <section class="roster-group" aria-label={group.name}>
      <h2>
        {number}. {group.name}
        <span>{[`Grade ${group.grade}`, ...traits, `${pointsText(review?.points)} points`].join(" · ")}</span>
      </h2>
      <p>
        {review?.drill.map(([label, value]) => (
          <span key={label}>
            {label}: <b>{measured(value, measure)}</b>{" "}
          </span>
        ))}
        <span>
          <i class="roster-box" /> Broken
        </span>
      </p>
      <table>
        <colgroup>
          {WIDTHS.map((share, column) => (
            <col key={column} style={{ width: `${share}%` }} />
          ))}
        </colgroup>
        <thead>
          <tr>
            <th>Stand</th>
            <th>Points each</th>
            <th>Losses</th>
            <th>Armour</th>
            <th>Move: good / bad going</th>
            <th>March</th>
            <th>Weapon</th>
            <th>Range</th>
            {catalogue.targets.map(({ id }) => (
              <th key={id} class="roster-score">
                {id}
              </th>
            ))}
          </tr>
        </thead>
        {[...new Set(stands)].map((id) => {
          const type = types.get(id);
          const weapons = type?.weapons.length ? type.weapons : [null];
          const rows = weapons.length;
          return (
            <tbody key={id}>
              {weapons.map((weapon, line) => (
                <tr key={line}>
                  {line === 0 && (
                    <>
                      <th rowSpan={rows} scope="rowgroup">
                        {type?.name ?? id} <small>{type && [type.speed, ...type.features].join(", ")}</small>
                      </th>
                      <td rowSpan={rows}>{pointsText(type?.prices[group.grade])}</td>
                      <td rowSpan={rows}>
                        {stands.map(
                          (each, at) =>
                            each === id && (
                              <i key={at} class="roster-box">
                                {at === 0 && id === group.hq ? "HQ" : at + 1}
                              </i>
                            ),
                        )}
                      </td>
                      <td rowSpan={rows}>
                        <b>{type?.targets.map((target) => target.id).join(", ")}</b>
                      </td>
                      {[type?.move, type?.march].map((metres, at) => (
                        <td key={at} rowSpan={rows} class="roster-distance">
                          {metres ? <Distance metres={metres} measure={measure} /> : "–"}
                        </td>
                      ))}
                    </>
                  )}
                  <td>{weapon?.name ?? "Unarmed"}</td>
                  <td class="roster-distance">
                    {weapon?.range ? <Distance metres={[weapon.range]} measure={measure} /> : weapon && "Off table"}
                  </td>
                  {catalogue.targets.map((target, column) => (
                    <td key={target.id} class="roster-score">
                      {weapon?.scores[column] ?? "–"}
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          );
        })}
      </table>
      <p class="roster-turns">
        Command points by turn
        {Array.from({ length: TURNS }, (_, turn) => (
          <i key={turn} class="roster-box">
            {turn + 1}
          </i>
        ))}
      </p>
    </section>
  );
}

function ChartSheet({ chart, measure }: { chart: Chart; measure: Measure }) {
  const rows = (lines: Chart["rows"], Cell: "th" | "td") =>
    lines.map((row, line) => (
      <tr key={line}>
        {row.map(({ text }, column) => (
          <Cell key={column}>{measured(text, measure)}</Cell>
        ))}
      </tr>
    ));
  return (
    <section class="roster-chart" aria-label={chart.title}>
      <h2>{chart.title}</h2>
      <table>
        <thead>{rows(chart.head, "th")}</thead>
        <tbody>{rows(chart.rows, "td")}</tbody>
      </table>
      <p>{chart.notes.map((note) => measured(note, measure)).join(" ")}</p>
    </section>
  );
}

export function Roster({ draft: { army, terms }, review, onClose }: { draft: Draft; review: Review; onClose(): void }) {
  const { catalogue } = useBench();
  const { scales, stand_size } = catalogue;
  const [models, setModels] = useSetting<string>("roster-scale", "");
  const [charts, setCharts] = useSetting<boolean>("roster-charts", true);
  const scale = scales.find((each) => each.models === models) ?? scales.find(({ unit }) => unit === "in") ?? scales[0];
  const measure = (metres: number) => (scale ? modelText(metres, scale, stand_size) : metresText(metres));
  const dialog = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const [app, opener] = [document.getElementById("app"), document.activeElement];
    app?.toggleAttribute("inert", true);
    dialog.current?.focus();
    return () => {
      app?.toggleAttribute("inert", false);
      if (opener instanceof HTMLElement) opener.focus();
    };
  }, []);
  const facts = [
    `${pointsText(review.points)} of ${pointsText(terms.points)} points`,
    army.invented && `From ${army.home}, with the insignia ${army.insignia}`,
    army.zone && `Home climate: ${army.zone}`,
    army.dug_in && `Stands dug in: ${army.dug_in}`,
    army.obstacles && `Obstacles: ${army.obstacles}`,
    scale && `${scale.models} models: ${measure(stand_size)} is ${metresText(stand_size)}, the side of a stand`,
  ];
  const press = (event: KeyboardEvent) => {
    event.stopPropagation();
    if (event.key === "Escape") onClose();
  };
  return createPortal(
    <div
      ref={dialog}
      class="army-roster"
      role="dialog"
      aria-modal="true"
      aria-label="Roster"
      tabIndex={-1}
      onKeyDown={press}
    >
      <header>
        <button type="button" class="button" onClick={onClose}>
          Back to the list
        </button>
        <label>
          Scale{" "}
          <select value={scale?.models} onChange={({ currentTarget }) => setModels(currentTarget.value)}>
            {scales.map((each) => (
              <option key={each.models} value={each.models}>
                {each.models}: {each.length} {each.unit} to {metresText(stand_size)}
              </option>
            ))}
          </select>
        </label>
        <Tick label="With the charts" on={charts} onChange={setCharts} />
        <button type="button" class="button primary" onClick={() => print()}>
          Print
        </button>
      </header>
      <article>
        <h1>
          {army.name || "Army list"} <span>{catalogue.title}</span>
        </h1>
        <p>{facts.filter(Boolean).join(" · ")}</p>
        {review.faults.length > 0 && (
          <p>
            <b>This list is not legal.</b> {review.faults.map(({ text }) => text).join(" ")}
          </p>
        )}
        <p class="roster-key">
          The last columns give the score for effect against:{" "}
          {catalogue.targets.map(({ id, name }) => (id === name ? id : `${id} ${name.toLowerCase()}`)).join(", ")}.{" "}
          {catalogue.notes.join(" ")}
        </p>
        {army.groups.map((group, at) => (
          <GroupSheet key={at} number={at + 1} group={group} review={review.groups[at]} measure={measure} />
        ))}
        {charts && (
          <div class="roster-charts">
            {catalogue.charts.map((chart) => (
              <ChartSheet key={chart.title} chart={chart} measure={measure} />
            ))}
          </div>
        )}
      </article>
    </div>,
    document.body,
  );
}
