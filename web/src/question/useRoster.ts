/** The units or targets that are still to be dealt with, and stepping through them. */
import type { Choice, View } from "../api/types";
import { useStateFor } from "../parts/hooks";
import { onlySelects, type Spot } from "./sorting";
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

/** The things to step through, each by a key. */
export interface Round {
  keys: readonly string[];
  /** Their order, which may hold other keys too. */
  order: readonly string[];
  selected: string | null;
  /** What follows their number. */
  noun(left: number): string;
  visit(key: string): void;
  drop(): void;
}

export function useRound(view: View, round: Round | null): Roster | null {
  const phase = phaseKey(view);
  const [skipped, setSkipped] = useStateFor<readonly string[]>(phase, []);
  const [visited, setVisited] = useStateFor<string | null>(phase, null);
  if (!round) return null;
  const { keys, selected } = round;
  const present = keys.find((key) => key === (selected ?? visited));

  const go = (by: 1 | -1, leftOut: readonly string[]) => {
    const order = by > 0 ? round.order : round.order.toReversed();
    const after = order.indexOf(selected ?? visited ?? "") + 1;
    const next = [...order.slice(after), ...order.slice(0, after)].find(
      (key) => keys.includes(key) && !leftOut.includes(key),
    );
    setVisited(next ?? null);
    if (next) round.visit(next);
    else round.drop();
  };

  const passedOver = keys.filter((key) => skipped.includes(key)).length;
  const left = keys.length - passedOver;
  return {
    count: `${left} ${round.noun(left)}${passedOver ? `, ${passedOver} skipped` : ""}`,
    step(by) {
      if (left === 0) setSkipped([]);
      go(by, left === 0 ? [] : skipped);
    },
    skip: present
      ? () => {
          setSkipped([...skipped, present]);
          go(1, [...skipped, present]);
        }
      : null,
  };
}

export function useRoster(view: View, answering: Answering, show: (spot: Spot) => void): Roster | null {
  return useRound(view, roundOf(view, answering, show));
}

function roundOf({ position }: View, answering: Answering, show: (spot: Spot) => void): Round | null {
  const { base, question } = answering;
  if (!base || !question || base.prompt.listing || question.prompt.listing) return null;

  const hexOf = (id: string) => position.counters.find((counter) => counter.id === id)?.hex ?? null;
  const units = [...base.onCounter].map(([key, choices]): Stop => ({ key, choices, counter: key, hex: hexOf(key) }));
  const targets = [...base.onHex]
    .filter(([, choices]) => choices.some(({ look }) => look !== "range"))
    .map(([key, choices]): Stop => ({ key, choices, counter: null, hex: key }));
  const stops = units.length > 0 ? units : targets;
  if (stops.length === 0 || !(base.ending || units.some(({ hex }) => hex === null))) return null;

  const { tentative, counter, hex } = question.prompt;
  const selected = (tentative && (units.length > 0 ? counter : hex)) || null;
  if (tentative && !selected) return null;
  const keys = stops.map(({ key }) => key);
  const aimed = targets.some(({ choices }) => choices.some(({ odds, look }) => odds || look === "target"));
  return {
    keys,
    order: units.length > 0 ? position.counters.map(({ id }) => id) : keys,
    selected,
    noun: (left) =>
      units.length > 0 ? "can still act" : !aimed ? "to choose from" : left === 1 ? "target" : "targets",
    visit(key) {
      const next = stops[keys.indexOf(key)] as Stop;
      show(next);
      if (key === selected) return;
      if (next.choices.every(onlySelects)) answering.click(next, { singled: "in a list" });
      else if (tentative) answering.cancel();
    },
    drop: answering.cancel,
  };
}
