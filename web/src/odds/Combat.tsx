/** One kind of combat: its form, which this browser remembers with its dice, and the answer. */
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useSetting } from "../parts/hooks";
import { Cited } from "../parts/Rule";
import type { Calculator, Form } from "./api";
import { Fields } from "./Fields";
import { Result } from "./Result";
import { useReckoning } from "./useReckoning";
import { fitted, type Values } from "./values";
import { Working } from "./Working";

function recalled(form: Form, text: string, pack: string): { inputs: Values; dice: number[] } {
  try {
    const kept = JSON.parse(text);
    const inputs = fitted(form.inputs, kept.inputs);
    const same = kept.pack === pack && JSON.stringify(inputs) === JSON.stringify(kept.inputs);
    return { inputs, dice: same && kept.dice.every(Number.isInteger) ? kept.dice : [] };
  } catch {
    return { inputs: fitted(form.inputs), dice: [] };
  }
}

interface CombatProps {
  game: string;
  /** Changes when the components do. */
  pack: string;
  form: Form;
  reckon: Calculator["reckon"];
  /** What lies above the form. */
  children: ComponentChildren;
}

export function Combat({ game, pack, form, reckon, children }: CombatProps) {
  const [kept, keep] = useSetting<string>(`odds.${game}.${form.id}`, "");
  const [roll, setRoll] = useState(false);
  const { inputs, dice } = recalled(form, kept, pack);
  const change = (inputs: Values, dice: number[] = [], roll = false) => {
    keep(JSON.stringify({ pack, inputs, dice }));
    setRoll(roll);
  };
  const { question, reckoning, failure, final, current, retry } = useReckoning(reckon, {
    combat: form.id,
    inputs,
    dice,
    roll,
  });
  useEffect(() => {
    if (roll && current && reckoning)
      change(
        inputs,
        reckoning.dice.flatMap(({ face }) => face ?? []),
      );
  }, [reckoning]);
  // A die that is tapped just after a change to the form is the new combat's first.
  const sameCombat = JSON.stringify(question?.inputs) === JSON.stringify(inputs);
  const throwDice = (faces: number[], roll = false) =>
    change(inputs, sameCombat ? faces : roll ? [] : faces.slice(-1), roll);
  const groups = [...new Set(form.inputs.map(({ group }) => group))];
  return (
    <>
      <div class="odds-form">
        {children}
        <div class="odds-about">
          <p class="aside">
            <Cited text={form.help} />
          </p>
          <button type="button" class="button" onClick={() => change(fitted(form.inputs))}>
            Reset
          </button>
        </div>
        <div class="odds-groups">
          {groups.map((group) => (
            <section key={group} class="odds-card" aria-label={group}>
              <h2>{group}</h2>
              <Fields inputs={form.inputs.filter((each) => each.group === group)} values={inputs} onChange={change} />
            </section>
          ))}
        </div>
      </div>
      <div class="odds-answer">
        <div class="odds-working">{reckoning && <Working reckoning={reckoning} />}</div>
        <section class="odds-result" aria-label="Result" aria-busy={!current}>
          {reckoning && <Result reckoning={reckoning} onDice={throwDice} />}
          {failure && (
            <p role="alert" class="odds-failure">
              <span>
                <Cited text={failure} />
              </span>
              {!final && (
                <button type="button" class="button" onClick={retry}>
                  Try again
                </button>
              )}
            </p>
          )}
        </section>
      </div>
    </>
  );
}
