/** The game's charts, its terrain key and the account of what is ours. */
import type { Board, Chart, ChartCell } from "../api/types";
import { TerrainSwatch } from "../map/TerrainSwatch";
import { PatchSwatch } from "../tabletop/PatchSwatch";
import "./reference.css";

/** Values that are not the publisher's carry a sign, which the legend explains. */
const SIGNS: Record<string, { sign: string; meaning: string }> = {
  house: { sign: "†", meaning: "House value: ours, where the rulebook gives none" },
  derived: { sign: "°", meaning: "Worked out from the rulebook's text and examples" },
  public: { sign: "§", meaning: "From a public source" },
  owner: { sign: "‡", meaning: "Entered by an owner of the game" },
};

/** Longer cells are sentences, and are set from the left. */
const FIGURE_LENGTH = 14;

function Entry({ cell, scope, prose }: { cell: ChartCell; scope?: "col" | "row"; prose: boolean }) {
  const Tag = scope ? "th" : "td";
  const mark = SIGNS[cell.provenance ?? ""];
  return (
    <Tag scope={scope} class={prose ? "prose" : undefined} data-provenance={cell.provenance} title={mark?.meaning}>
      {cell.text}
      {mark && cell.text && <sup>{mark.sign}</sup>}
    </Tag>
  );
}

function ChartTable({ chart }: { chart: Chart }) {
  const cells = [...chart.head, ...chart.rows].flat();
  const legend = Object.entries(SIGNS).filter(([name]) => cells.some(({ provenance }) => provenance === name));
  const prose = (column: number) => chart.rows.some((row) => (row[column]?.text.length ?? 0) > FIGURE_LENGTH);
  return (
    <section class="chart">
      <h3>
        {chart.title} <small>{chart.rule}</small>
      </h3>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
      <div class="chart-scroll" tabIndex={0}>
        <table aria-label={chart.title}>
          <thead>
            {chart.head.map((row, line) => (
              <tr key={line}>
                {row.map((cell, column) => (
                  <Entry key={column} cell={cell} scope="col" prose={prose(column)} />
                ))}
              </tr>
            ))}
          </thead>
          <tbody>
            {chart.rows.map((row, line) => (
              <tr key={line}>
                {row.map((cell, column) => (
                  <Entry key={column} cell={cell} scope={column ? undefined : "row"} prose={prose(column)} />
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {legend.length > 0 && (
        <ul class="chart-legend" aria-label="Legend">
          {legend.map(([name, { sign, meaning }]) => (
            <li key={name}>
              <span data-provenance={name}>{sign}</span> {meaning}
            </li>
          ))}
        </ul>
      )}
      <Sentences lines={chart.notes} />
    </section>
  );
}

function Sentences({ lines }: { lines: readonly string[] }) {
  if (!lines.length) return null;
  return (
    <ul class="chart-notes">
      {lines.map((line) => (
        <li key={line}>{line}</li>
      ))}
    </ul>
  );
}

/** More than this need a list of contents. */
const MANY_CHARTS = 30;

/** A chart whose title continues another's, as its modifiers' does, is not listed. */
function Contents({ charts }: { charts: readonly Chart[] }) {
  const turnTo = (from: Element, index: number) =>
    from.closest(".charts")?.querySelectorAll(".chart")[index]?.scrollIntoView();
  return (
    <nav class="chart-contents" aria-label="Contents">
      {charts.map(
        ({ title }, index) =>
          !title.includes(":") && (
            <button key={title} type="button" onClick={({ currentTarget }) => turnTo(currentTarget, index)}>
              {title}
            </button>
          ),
      )}
    </nav>
  );
}

export function Charts({ board }: { board: Board }) {
  return (
    <div class="charts">
      {board.charts.length > MANY_CHARTS && <Contents charts={board.charts} />}
      {board.charts.map((chart) => (
        <ChartTable key={chart.title} chart={chart} />
      ))}
      <section class="chart">
        <h3>Terrain key</h3>
        <ul class="terrain-key">
          {board.terrain.map(({ terrain, name, effect }) => (
            <li key={terrain}>
              {board.tabletop ? (
                <PatchSwatch tabletop={board.tabletop} kind={terrain} size={60} />
              ) : (
                <TerrainSwatch board={board} terrain={terrain} size={60} />
              )}
              <div>
                <b>{name}</b>
                {effect}
              </div>
            </li>
          ))}
        </ul>
      </section>
      {board.house.length > 0 && (
        <section class="chart">
          <h3>House-made components</h3>
          <Sentences lines={board.house} />
        </section>
      )}
      {board.sheets.length > 0 && (
        <section class="chart">
          <h3>Map credits</h3>
          <Sentences lines={[...new Set(board.sheets.flatMap(({ credits }) => credits))]} />
        </section>
      )}
    </div>
  );
}
