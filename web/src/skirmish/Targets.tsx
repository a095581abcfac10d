/** What a stand off the table can attack. On a large table its targets may all be out of view. */
import type { Choice, Forecast } from "../api/types";
import { useTable } from "../game/context";
import { percent } from "./Forecast";
import type { Stands } from "./hands/hand";
import { StandName } from "./Sights";

/** The best attack on each target, the likeliest to destroy first. */
export function bestAttacks(choices: readonly Choice[]): Forecast[] {
  const best = new Map<string, Forecast>();
  const forecasts = choices.flatMap(({ forecast }) => forecast ?? []);
  for (const forecast of forecasts.toSorted((a, b) => b.out.destroys - a.out.destroys)) {
    if (!best.has(forecast.target)) best.set(forecast.target, forecast);
  }
  return [...best.values()];
}

export function Targets({ attacks, stands }: { attacks: readonly Forecast[]; stands: Stands }) {
  const { find } = useTable();
  return (
    <table class="sights targets" aria-label="Targets">
      <thead>
        <tr>
          <th>Click to find</th>
          <th>Pin</th>
          <th>Repulse</th>
          <th>Kill</th>
        </tr>
      </thead>
      {attacks.map(({ target, out }) => (
        <tbody key={target} class="good">
          <tr>
            <th scope="row">
              <button type="button" onClick={() => find([], [target])}>
                <StandName id={target} stands={stands} />
              </button>
            </th>
            <td>{percent(out.pins)}</td>
            <td>{percent(out.repulses)}</td>
            <td>{percent(out.destroys)}</td>
          </tr>
        </tbody>
      ))}
    </table>
  );
}
