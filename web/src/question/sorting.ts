/** A prompt's choices, sorted by the control that gives each of them. */
import type { Choice, Counter, Prompt } from "../api/types";
import type { HexHighlight, HighlightStyle } from "../map/MapView";

export interface Question {
  prompt: Prompt;
  onCounter: Map<string, Choice[]>;
  onHex: Map<string, Choice[]>;
  hexsides: Choice[];
  groups: Choice[];
  tokens: Choice[];
  buttons: Choice[];
  ending: Choice | null;
}

/** Something clicked or pointed at, on the map or off it. */
export interface Spot {
  hex: string | null;
  counter: string | null;
  across?: string | null;
  onHexside?: boolean;
}

function file(shelf: Map<string, Choice[]>, key: string, choice: Choice): void {
  shelf.set(key, [...(shelf.get(key) ?? []), choice]);
}

export function sortChoices(prompt: Prompt): Question {
  const question: Question = {
    prompt,
    onCounter: new Map(),
    onHex: new Map(),
    hexsides: [],
    groups: [],
    tokens: [],
    buttons: [],
    ending: null,
  };
  for (const choice of prompt.choices) {
    if (choice.picks?.length) question.groups.push(choice);
    else if (choice.across) question.hexsides.push(choice);
    else if (choice.counter && (prompt.asks_for === "unit" || !choice.hex))
      file(question.onCounter, choice.counter, choice);
    else if (choice.hex) file(question.onHex, choice.hex, choice);
    else if (choice.token) question.tokens.push(choice);
    else if (choice.ends_phase && !question.ending) question.ending = choice;
    else question.buttons.push(choice);
  }
  return question;
}

/** The choices at a spot: on its hexside, else on its counter, else on its hex. */
export function choicesAt(question: Question, { hex, counter, across, onHexside }: Spot): Choice[] {
  const banks = [hex, across];
  const onSide = question.hexsides.filter((choice) => banks.includes(choice.hex) && banks.includes(choice.across));
  if (onHexside && onSide.length > 0) return onSide;
  const found = question.onCounter.get(counter ?? "") ?? question.onHex.get(hex ?? "");
  return found ?? (question.prompt.asks_for === "hexside" ? onSide : []);
}

/** The choice that these of the prompt's picks, given by their places, add up to. */
export function groupOf({ prompt, groups }: Question, toggled: readonly number[]): Choice | null {
  const ids = toggled
    .map((index) => prompt.picks?.[index]?.id)
    .sort()
    .join("\n");
  return groups.find((choice) => choice.picks?.toSorted().join("\n") === ids) ?? null;
}

/** The places of the picks that the suggested choice is made of. */
export function suggestedPicks({ prompt, groups }: Question): number[] {
  const toggled: number[] = [];
  for (const id of groups.find((choice) => choice.id === prompt.suggested)?.picks ?? []) {
    toggled.push((prompt.picks ?? []).findIndex((pick, index) => pick.id === id && !toggled.includes(index)));
  }
  return toggled;
}

export function highlights({ prompt, onHex }: Question, counters: readonly Counter[]): HexHighlight[] {
  const placing = counters.some(({ id, hex }) => id === prompt.counter && hex === null);
  const occupied = new Set(counters.map(({ hex }) => hex));
  const styleOf = (choice: Choice): HighlightStyle => {
    if (choice.odds) return "target";
    if (choice.warning && !choice.path?.length) return occupied.has(choice.hex ?? null) ? "strike" : "setup";
    return placing ? "setup" : "reach";
  };
  return [...onHex].flatMap(([hex, [first]]) => (first ? [{ hex, style: styleOf(first), cost: first.cost }] : []));
}

/** What the server is asked about a spot that holds no choice, to learn why not. */
export function enquiry({ prompt }: Question, { hex, counter }: Spot): string | null {
  if (prompt.asks_for === "button") return null;
  const aboutUnits = prompt.asks_for === "unit" || prompt.asks_for === "picks";
  if (counter && (aboutUnits || !hex)) return `unit:${counter}`;
  return hex && `hex:${hex}`;
}
