/** How a question is shaded on the map. */
import type { Choice, Counter } from "../api/types";
import type { BoxHighlight, HexHighlight, HighlightStyle } from "../map/MapView";
import type { Question } from "./sorting";

/** Where choices share a hex, the one whose look comes last here shows. */
const PROMINENCE: readonly HighlightStyle[] = ["range", "base", "target"];

/** `placing`: the unit in question is not on the table yet. */
export function highlights({ onHex }: Question, counters: readonly Counter[], placing: boolean): HexHighlight[] {
  const occupied = new Set(counters.map(({ hex }) => hex));
  const styleOf = (choice: Choice): HighlightStyle => {
    if (choice.look) return choice.look;
    if (choice.odds) return "target";
    if (choice.warning && !choice.path?.length) return occupied.has(choice.hex ?? null) ? "strike" : "setup";
    return placing ? "setup" : "reach";
  };
  const rank = (choice: Choice) => PROMINENCE.indexOf(styleOf(choice));
  return [...onHex].map(([hex, choices]) => {
    const shown = choices.reduce((best, choice) => (rank(choice) > rank(best) ? choice : best));
    return { hex, style: styleOf(shown), cost: shown.cost, unsupplied: shown.unsupplied };
  });
}

export function boxHighlights({ onBox }: Question): BoxHighlight[] {
  return [...onBox].map(([box, [first]]) => ({ box, cost: first?.cost, look: first?.look }));
}
