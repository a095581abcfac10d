/** The army builder, as the answer to a game's muster question. */
import type { components } from "../api/schema";

interface MusterProps {
  game: string;
  terms: components["schemas"]["Muster"];
  side: string;
  onAnswer(answer: string): void;
}

export function Muster({ terms, side }: MusterProps) {
  return (
    <section class="army" aria-label="Army builder">
      {side} has {terms.points} points to spend.
    </section>
  );
}
