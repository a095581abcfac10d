/** A prompt's choices, sorted by the control that gives each of them. */
import type { Choice, Prompt } from "../api/types";

export interface Question {
  prompt: Prompt;
  onCounter: Map<string, Choice[]>;
  onHex: Map<string, Choice[]>;
  onBox: Map<string, Choice[]>;
  hexsides: Choice[];
  groups: Choice[];
  tokens: Choice[];
  buttons: Choice[];
  /** Those with a notch, which may be on the map as well. */
  dial: Choice[];
  /** Those in the prompt's listing, which may be on the map as well. */
  listed: Choice[];
  ending: Choice | null;
  /** The suggested choice, unless it is a group of picks. */
  suggested: Choice | null;
}

/** Something clicked or pointed at, on the map or off it. */
export interface Spot {
  hex: string | null;
  box?: string | null;
  counter: string | null;
  across?: string | null;
  onHexside?: boolean;
}

function file(shelf: Map<string, Choice[]>, key: string, choice: Choice): void {
  shelf.set(key, [...(shelf.get(key) ?? []), choice]);
}

const suits = (choice: Choice, company: readonly string[]) => company.every((id) => choice.along?.includes(id));

/** With `company`, only the places where all of those can go as well are on offer. */
export function sortChoices(prompt: Prompt, company: readonly string[] = []): Question {
  const question: Question = {
    prompt,
    onCounter: new Map(),
    onHex: new Map(),
    onBox: new Map(),
    hexsides: [],
    groups: [],
    tokens: [],
    buttons: [],
    dial: [],
    listed: [],
    ending: null,
    suggested: null,
  };
  const toggles = new Set(prompt.picks?.map(({ answer }) => answer));
  const listed = new Set(prompt.listing?.sections.flatMap(({ entries }) => entries.flatMap(({ ids }) => ids)));
  for (const choice of prompt.choices) {
    if (choice.seldom || toggles.has(choice.id) || ((choice.hex || choice.box) && !suits(choice, company))) continue;
    if (choice.id === prompt.suggested && !choice.picks?.length) question.suggested = choice;
    if (choice.notch) question.dial.push(choice);
    if (listed.has(choice.id)) question.listed.push(choice);
    if (choice.picks?.length) question.groups.push(choice);
    else if (choice.across) question.hexsides.push(choice);
    else if (choice.counter && (prompt.asks_for === "unit" || !choice.hex))
      file(question.onCounter, choice.counter, choice);
    else if (choice.hex) file(question.onHex, choice.hex, choice);
    else if (choice.box) file(question.onBox, choice.box, choice);
    else if (choice.token) question.tokens.push(choice);
    else if (choice.ends_phase && !question.ending) question.ending = choice;
    else if (!choice.notch && !listed.has(choice.id)) question.buttons.push(choice);
  }
  return question;
}

/** It only picks out a unit or a target, which the next question shows in full. */
export const onlySelects = ({ counter, odds, final, warning }: Choice) =>
  Boolean(counter ?? odds) && !final && !warning;

/** The choices at a spot: on its hexside, else on its counter, else on its hex or box. */
export function choicesAt(question: Question, { hex, box, counter, across, onHexside }: Spot): Choice[] {
  const banks = [hex, across];
  const onSide = question.hexsides.filter((choice) => banks.includes(choice.hex) && banks.includes(choice.across));
  if (onHexside && onSide.length > 0) return onSide;
  const found = question.onCounter.get(counter ?? "") ?? question.onHex.get(hex ?? "") ?? question.onBox.get(box ?? "");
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

/** The places of the picks to start from: those that the server holds as chosen, or that make the suggested choice. */
export function firstPicks({ picks = [], choices, suggested }: Prompt): number[] {
  const toggled = picks.flatMap(({ on }, index) => (on ? index : []));
  for (const id of choices.find((choice) => choice.id === suggested)?.picks ?? []) {
    toggled.push(picks.findIndex((pick, index) => pick.id === id && !toggled.includes(index)));
  }
  return toggled;
}

/** A unit that was chosen starts alone. One that is made to move takes its stack, if they can all go one way. */
export function firstCompany({ companions = [], choices, tentative }: Prompt): string[] {
  return !tentative && choices.some((choice) => suits(choice, companions)) ? companions : [];
}

export const withCompany = (answer: string, company: readonly string[]) => [answer, ...company].join("+");

/** What is kept in the menu. */
export const extrasOf = ({ choices, extras = [] }: Prompt) => [...choices.filter(({ seldom }) => seldom), ...extras];

/** What the server is asked about a spot that holds no choice, to learn why not. */
export function enquiry({ prompt }: Question, { hex, box, counter }: Spot, company: readonly string[] = []) {
  if (prompt.asks_for === "button") return null;
  const aboutUnits = prompt.asks_for === "unit" || prompt.asks_for === "picks";
  if (counter && (aboutUnits || !(hex || box))) return `unit:${counter}`;
  const place = hex ? `hex:${hex}` : box && `box:${box.toLowerCase().replace(/[\s_-]+/g, "_")}`;
  return place ? withCompany(place, company) : null;
}
