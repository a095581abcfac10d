import type { Luck } from "../api/types";
import { SideBadge } from "../parts/SideBadge";

/** Half the chart's width, and half that of the normal spread, which is drawn alike in every row. */
const [HALF, BAND] = [84, 40];
const MARK = 6;

function Chart({ row: { mean, expected, spread, good, verdict } }: { row: Luck }) {
  const off = spread > 0 ? ((mean - expected) / spread) * (good === "low" ? -BAND : BAND) : 0;
  const x = Math.max(MARK - HALF, Math.min(HALF - MARK, off));
  return (
    <svg viewBox={`${-HALF} -8 ${2 * HALF} 16`} width={2 * HALF} height={16} role="img" aria-label={verdict}>
      <rect x={-BAND} y={-7} width={2 * BAND} height={14} />
      <path d={`M${-HALF} 0H${HALF}M0 -7V7`} />
      {good ? (
        <path class="mark" d={`M${x} ${-MARK}l${MARK} ${MARK} ${-MARK} ${MARK} ${-MARK} ${-MARK}z`} />
      ) : (
        <circle cx={x} r={4} />
      )}
    </svg>
  );
}

/** Each side's rolls against what is to be expected of so many. */
export function LuckTable({ luck }: { luck: readonly Luck[] }) {
  if (luck.length === 0) return <p class="aside">No die has been rolled yet.</p>;
  const sides = [...new Set(luck.map(({ side }) => side))];
  return (
    <>
      <table class="luck" aria-label="Luck">
        <thead>
          <tr>
            <td />
            <th scope="col">Rolls</th>
            <th scope="col">Average</th>
            <th scope="col">Expected</th>
            <th scope="col" class="scale">
              <span>Unlucky</span> <span>Lucky</span>
            </th>
          </tr>
        </thead>
        {sides.map((side) => (
          <tbody key={side}>
            <tr>
              <th scope="rowgroup" colSpan={5}>
                <SideBadge side={side} /> {side}
              </th>
            </tr>
            {luck
              .filter((row) => row.side === side)
              .map((row) => (
                <tr key={`${row.dice} ${row.good}`}>
                  <th scope="row">
                    {row.dice}
                    <small>
                      {row.verdict}
                      {row.good === "low" && " · low is good"}
                    </small>
                  </th>
                  <td>{row.rolls}</td>
                  <td>{row.mean.toFixed(1)}</td>
                  <td>
                    {row.expected.toFixed(1)} ± {row.spread.toFixed(1)}
                  </td>
                  <td>
                    <Chart row={row} />
                  </td>
                </tr>
              ))}
          </tbody>
        ))}
      </table>
      <p class="aside">
        Fair dice put the mark inside the band about 19 times in 20. “All rolls” scores each roll from 0, the worst, to
        100, the best.{luck.some(({ good }) => !good) && " A ring marks dice with no better end: high is to the right."}
      </p>
    </>
  );
}
