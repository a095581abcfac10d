/** The units or targets that are still to be dealt with, and stepping through them. */
import type { Choice, View } from "../api/types";
import { useStateFor } from "../parts/hooks";
import type { Spot } from "./sorting";
import { type Answering, phaseKey } from "./useAnswering";

export interface Roster {
  /** Such as "4 can still act". */
  count: string;
  step(by: 1 | -1): void;
  /** Leaves the present one out of the round for this phase. Null when there is no present one. */
  skip: (() => void) | null;
}

interface Stop extends Spot {
  key: string;
  choices: Choice[];
}

const onlySelects = ({ counter, odds, final, warning }: Choice) => Boolean(counter ?? odds) && !final && !warning;

export function useRoster(view: View, answering: Answering, show: (spot: Spot) => void): Roster | null {
  const { position } = view;
  const phase = phaseKey(view);
  const [skipped, setSkipped] = useStateFor<readonly string[]>(phase, []);
  const [visited, setVisited] = useStateFor<string | null>(phase, null);
  const { base, question } = answering;
  if (!base || !question) return null;

  const hexOf = (id: string) => position.counters.find((counter) => counter.id === id)?.hex ?? null;
  const units = [...base.onCounter].map(([key, choices]): Stop => ({ key, choices, counter: key, hex: hexOf(key) }));
  const targets = [...base.onHex]
    .filter(([, choices]) => choices.some(({ look }) => look !== "range"))
    .map(([key, choices]): Stop => ({ key, choices, counter: null, hex: key }));
  const stops = units.length > 0 ? units : targets;
  if (stops.length === 0 || !(base.ending || units.some(({ hex }) => hex === null))) return null;

  const { tentative, counter, hex } = question.prompt;
  const selected = tentative ? (units.length > 0 ? counter : hex) : null;
  const present = stops.find(({ key }) => key === (selected ?? visited));
  if (tentative && !selected) return null;
  const everyKey = units.length > 0 ? position.counters.map(({ id }) => id) : stops.map(({ key }) => key);

  function go(by: 1 | -1, leftOut: readonly string[]): void {
    const order = by > 0 ? everyKey : everyKey.toReversed();
    const after = order.indexOf(selected ?? visited ?? "") + 1;
    const round = [...order.slice(after), ...order.slice(0, after)].filter((key) => !leftOut.includes(key));
    const next = round.map((key) => stops.find((stop) => stop.key === key)).find(Boolean);
    setVisited(next?.key ?? null);
    if (!next) {
      answering.cancel();
      return;
    }
    show(next);
    if (next.key === selected) return;
    if (next.choices.every(onlySelects)) answering.click(next, { singled: "in a list" });
    else if (tentative) answering.cancel();
  }

  const passedOver = stops.filter(({ key }) => skipped.includes(key)).length;
  const left = stops.length - passedOver;
  const aimed = targets.some(({ choices }) => choices.some(({ odds, look }) => odds || look === "target"));
  const noun = units.length > 0 ? "can still act" : !aimed ? "to choose from" : left === 1 ? "target" : "targets";
  return {
    count: `${left} ${noun}${passedOver ? `, ${passedOver} skipped` : ""}`,
    step(by) {
      if (left === 0) setSkipped([]);
      go(by, left === 0 ? [] : skipped);
    },
    skip: present
      ? () => {
          setSkipped([...skipped, present.key]);
          go(1, [...skipped, present.key]);
        }
      : null,
  };
}
