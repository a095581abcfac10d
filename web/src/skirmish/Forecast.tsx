/** The chances of an exchange of fire and, on request, the sums behind them. */
import type { Forecast, Modifier, Volley } from "../api/types";
import { Cited, Rule } from "../parts/Rule";
import { metresText } from "../tabletop/lengths";
import type { Stands } from "./hands/hand";

const CHANCES = [
  ["detects", "Detects"],
  ["fires", "Fires"],
  ["pins", "Pins"],
  ["repulses", "Repulses"],
  ["destroys", "Destroys"],
] as const;

/** To a tenth. Neither 0% nor 100% is ever a rounding. */
export function percent(chance: number): string {
  const tenths = Math.round(chance * 1000);
  if (tenths === 0 && chance > 1e-9) return "<0.1%";
  return tenths === 1000 && chance < 1 - 1e-9 ? ">99.9%" : `${tenths / 10}%`;
}

export function brief({ out, back }: Forecast): string {
  const risk = back && (back.weapon ? `is killed ${percent(back.destroys)}` : "no reply");
  return [`Detects ${percent(out.detects)}`, `kills ${percent(out.destroys)}`, risk].filter(Boolean).join(" · ");
}

const signed = (value: number) => (value < 0 ? `−${-value}` : `+${value}`);

function Sum({ heading, terms, total }: { heading: string; terms: readonly Modifier[]; total?: boolean }) {
  if (terms.length === 0) return null;
  const sum = terms.reduce((sum, { value }) => sum + value, 0);
  return (
    <div class="sum">
      <h5>
        {heading} <b>{total ? String(sum).replace("-", "−") : signed(sum)}</b>
      </h5>
      {terms.map(({ label, value, rule }, index) => (
        <p key={index}>
          <span>
            {label} <Rule id={rule} />
          </span>
          <b>{total && index === 0 ? value : signed(value)}</b>
        </p>
      ))}
    </div>
  );
}

export function Working({ volley, heading }: { volley: Volley; heading: string }) {
  return (
    <div class="working">
      <h4>{heading}</h4>
      {volley.detection && (
        <p>
          <Cited text={volley.detection} />
        </p>
      )}
      {volley.note && (
        <p>
          <Cited text={volley.note} /> <Rule id={volley.rule} />
        </p>
      )}
      <Sum heading="Initiative" terms={volley.initiative} />
      <Sum heading="Score needed" terms={volley.score} total />
      <Sum heading="Result die" terms={volley.result} />
    </div>
  );
}

interface ForecastProps {
  forecast: Forecast;
  stands: Stands;
  detailed: boolean;
}

export function ForecastTable({ forecast, stands, detailed }: ForecastProps) {
  const volleys = forecast.back ? [forecast.out, forecast.back] : [forecast.out];
  const named = (id: string) => {
    const stand = stands.get(id);
    return stand ? stand.name : id;
  };
  return (
    <div class="forecast">
      <table aria-label="The chances">
        <thead>
          <tr>
            <td>{forecast.gap === null ? "" : metresText(forecast.gap)}</td>
            {volleys.map(({ shooter, weapon }) => (
              <th key={shooter} scope="col">
                {named(shooter)} <small>{weapon ?? "cannot fire"}</small>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {CHANCES.map(([field, label]) => (
            <tr key={field} class={field}>
              <th scope="row">{label}</th>
              {volleys.map((volley) => (
                <td key={volley.shooter} style={{ "--share": `${volley[field] * 100}%` }}>
                  {percent(volley[field])}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {forecast.notes.map((note) => (
        <p key={note} class="aside">
          <Cited text={note} />
        </p>
      ))}
      {detailed ? (
        <div class="workings">
          {volleys.map((volley) => (
            <Working key={volley.shooter} volley={volley} heading={named(volley.shooter)} />
          ))}
        </div>
      ) : (
        forecast.back?.note && (
          <p class="aside">
            <Cited text={forecast.back.note} /> <Rule id={forecast.back.rule} />
          </p>
        )
      )}
    </div>
  );
}
