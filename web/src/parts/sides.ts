/** A side's name in a sentence. */
import type { SideStyle } from "../api/types";

const styleOf = (sides: readonly SideStyle[], name: string | null) => sides.find((side) => side.name === name);

/** India, or the Allies. */
export function called(sides: readonly SideStyle[], name: string | null): string {
  return styleOf(sides, name)?.article ? `the ${name}` : `${name}`;
}

/** India wins, or The Allies win. */
export function does(sides: readonly SideStyle[], name: string | null, singular: string, plural: string): string {
  const style = styleOf(sides, name);
  return `${style?.article ? "The " : ""}${name} ${style?.plural ? plural : singular}`;
}
