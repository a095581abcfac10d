import type { Choice, Prompt, Risk } from "../api/types";
import { Rule } from "../parts/Rule";
import { percent, signed } from "./figures";

export function risksOf(prompt: Prompt | undefined, choice: Choice): Risk[] {
  return (choice.risks ?? []).flatMap((place) => prompt?.risks?.[place] ?? []);
}

/** The rolls that a choice brings, each as a bar of its chances. */
export function Risks({ risks }: { risks: readonly Risk[] }) {
  return risks.map(({ title, rule, chances, modifiers = [] }, index) => (
    <div key={index} class="risk">
      <b>
        {title}{" "}
        <span class="citation">
          <Rule id={rule} />
        </span>
      </b>
      <div class="risk-bar" aria-hidden="true">
        {chances.map(({ label, chance, tone }) => (
          <span key={label} data-tone={tone} style={{ flex: chance }} />
        ))}
      </div>
      {chances.map(({ label, chance, tone }) => (
        <div key={label} class="risk-line" data-tone={tone}>
          <b>{chance < 0.005 ? "<1%" : percent(chance)}</b> {label}
        </div>
      ))}
      {modifiers.length > 0 && (
        <small>Die: {modifiers.map(({ label, low }) => `${signed(low)} ${label}`).join(" · ")}</small>
      )}
    </div>
  ));
}
