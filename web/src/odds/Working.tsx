/** The whole of a reckoning: the dice so far, the exact chances, and every sum with its rules. */
import { Cited, Rule } from "../parts/Rule";
import type { Reckoning, Spread } from "./api";
import { percent } from "./Result";

function Chances({ spread }: { spread: Spread }) {
  return (
    <table class="odds-chances">
      <caption>{spread.title}</caption>
      <tbody>
        {spread.prospects.map(({ code, meaning, rule, favours, fraction, chance, rolls }, at) => (
          <tr key={at}>
            <th scope="row" class={`favours-${favours}`}>
              {code}
            </th>
            <td class="odds-figure">
              {fraction}
              <small>{percent(chance, 1)}</small>
            </td>
            <td>
              <Cited text={meaning} />
              {!!rolls?.length && <small>on {rolls.join(", ")}</small>}
            </td>
            <td>
              <Rule id={rule} />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Sum({ sum: { title, total, addends } }: { sum: Reckoning["sums"][number] }) {
  return (
    <table class="odds-sum">
      <thead>
        <tr>
          <th colSpan={2}>{title}</th>
          <th class="odds-figure">{total}</th>
        </tr>
      </thead>
      <tbody>
        {addends.map(({ label, value, rule }, at) => (
          <tr key={at}>
            <td>
              <Cited text={label} />
            </td>
            <td>
              <Rule id={rule} />
            </td>
            <td class="odds-figure">{value}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function Working({ reckoning: { sums, chances, notes, house, outcome } }: { reckoning: Reckoning }) {
  const paragraphs = (texts: readonly string[] | undefined, style: string) =>
    texts?.map((text, at) => (
      <p key={at} class={style}>
        <Cited text={text} />
      </p>
    ));
  return (
    <>
      {outcome.length > 0 && (
        <section class="odds-card">
          <h2>The dice</h2>
          {outcome.map(({ text, detail }) => [paragraphs([text], "odds-said"), paragraphs(detail, "aside")])}
        </section>
      )}
      {chances.length > 0 && (
        <>
          <section class="odds-card">
            <h2>Exact chances</h2>
            {chances.map((spread) => (
              <Chances key={spread.title} spread={spread} />
            ))}
            {paragraphs(notes, "aside")}
            {paragraphs(house, "aside odds-house")}
          </section>
          <section class="odds-card">
            <h2>The sums</h2>
            {sums
              .filter(({ addends }) => addends.length)
              .map((sum) => (
                <Sum key={sum.title} sum={sum} />
              ))}
          </section>
        </>
      )}
    </>
  );
}
