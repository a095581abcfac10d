/** What lies on the air display, and whether a question is to be answered there. */
import type { AirDisplay, Counter, Position } from "../api/types";
import type { Places } from "../game/places";
import type { Question } from "../question/sorting";

/** The names that a choice can give as its box. */
export function spotsOf({ bases, defences }: AirDisplay): Set<string> {
  return new Set([...bases, ...defences].flatMap((base) => [base, ...(base.facilities ?? [])].map(({ name }) => name)));
}

export interface Offers {
  /** How many counters and places a question offers on the air display, and how many on the map alone. */
  inTheAir: number;
  onTheMap: number;
  ids: string[];
}

export function offersOf(question: Question | null, { air, counters }: Position, places: Places): Offers {
  if (!question || !air) return { inTheAir: 0, onTheMap: 0, ids: [] };
  const { prompt, onCounter, onHex, onBox, hexsides } = question;
  const ids = new Set([...onCounter.keys(), ...(prompt.picks ?? []).map(({ counter }) => counter)]);
  const offered = counters.filter(({ id }) => ids.has(id));
  const about: Counter | undefined = counters.find(({ id }) => id === prompt.counter);
  const spots = spotsOf(air);
  // A box that is on both is a base to an air unit, and a box of the naval display to anything else.
  const boxes = [...onBox.keys()].filter(
    (box) => spots.has(box) && (about?.imprint?.corners || !places.isOnTable(box)),
  );
  return {
    ids: offered.map(({ id }) => id),
    inTheAir: offered.filter(places.inTheAir).length + boxes.length,
    onTheMap:
      offered.filter((each) => places.of(each)).length + onHex.size + hexsides.length + onBox.size - boxes.length,
  };
}
