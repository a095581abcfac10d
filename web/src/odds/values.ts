/** What is filled in on a form. */
import type { Input } from "./api";

export type Plain = string | number | boolean;
export type Entry = Record<string, Plain>;
export type Values = Record<string, Plain | Entry[]>;

/** A value for every input. What was remembered under another pack or release, and no longer fits, is dropped. */
export function fitted(inputs: readonly Input[], remembered?: unknown): Values {
  const given: Record<string, unknown> = Object(remembered);
  return Object.fromEntries(inputs.map((input) => [input.id, fit(input, given[input.id])]));
}

export const entryOf = (input: Input, like?: unknown): Entry => fitted(input.parts ?? [], like) as Entry;

function fit(input: Input, value: unknown): Plain | Entry[] {
  const { kind, low = 0, high = 0 } = input;
  if (kind === "list") {
    const given = Array.isArray(value) ? value : [];
    return Array.from({ length: Math.min(high, Math.max(low, given.length)) }, (_, at) => entryOf(input, given[at]));
  }
  const fits = {
    flag: typeof value === "boolean",
    number: Number.isInteger(value) && Number(value) >= low && Number(value) <= high,
    choice: input.choices?.some(({ id }) => id === value),
  }[kind];
  return fits ? (value as Plain) : (input.default ?? false);
}

/** In words, those of some inputs that are not as they began. */
export function changed(inputs: readonly Input[], values: Values): string[] {
  return inputs
    .filter((input) => JSON.stringify(values[input.id]) !== JSON.stringify(fit(input, undefined)))
    .map(({ id, kind, label, choices }) => {
      if (kind === "number") return `${label}: ${values[id]}`;
      return kind === "choice" ? `${label}: ${choices?.find((each) => each.id === values[id])?.label}` : label;
    });
}

export function stepped({ low = 0, high = 0, stops = [] }: Input, value: number, by: 1 | -1): number {
  const stop = by > 0 ? stops.find((each) => each > value) : stops.filter((each) => each < value).at(-1);
  return stops.length ? (stop ?? value) : Math.min(high, Math.max(low, value + by));
}
