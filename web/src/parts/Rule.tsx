import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { TableContext } from "../game/context";
import { PROVENANCES } from "./provenance";

/** A rule's id, such as 8.3-a, S8.5.6-a, CRT-c or effect-d, or a section's number in brackets; with the punctuation that touches it. */
const CITATION =
  /(\(?)(\b(?:S?\d+(?:\.\d+)+|[A-Z]{2,}|[a-z]{4,})-[a-z]\b|(?<=\(|[\da-z], )[1-9]\d*(?:\.\d+)+(?=\)|, \d))([),.;]*)/;

interface Rulebook {
  /** By a rule's id, for those that are not the publisher's. */
  provenances?: Record<string, string>;
  openRule(id: string): void;
}

/** For a page that cites rules and has no board. */
export const RulebookContext = createContext<Rulebook | null>(null);

function useRulebook(): Rulebook {
  const [own, table] = [useContext(RulebookContext), useContext(TableContext)];
  const rulebook = own ?? (table && { provenances: table.board.provenances, openRule: table.openRule });
  if (!rulebook) throw new Error("A rule's number needs a game screen or a RulebookContext.");
  return rulebook;
}

/** A rule number that opens the reference. The engine's id for what no rulebook governs is "game". */
export function Rule({ id }: { id: string | null | undefined }) {
  const { provenances, openRule } = useRulebook();
  if (!id || id === "game") return null;
  const ours = PROVENANCES[provenances?.[id] ?? ""];
  return (
    <button
      type="button"
      class="rule-link"
      data-sign={ours?.sign}
      title={`Read rule ${id}${ours ? `. ${ours.meaning}.` : ""}`}
      onClick={() => openRule(id)}
    >
      {id}
    </button>
  );
}

/** The server's words, with every rule that they cite made a link. */
export function Cited({ text }: { text: string }) {
  const parts = text.split(CITATION);
  const citation = (at: number) => (
    <span key={at} class="citation">
      {parts[at - 1]}
      <Rule id={parts[at]} />
      {parts[at + 1]}
    </span>
  );
  return <>{parts.map((part, at) => (at % 4 === 0 ? part : at % 4 === 2 && citation(at)))}</>;
}
