import { useTable } from "../game/context";
import { PROVENANCES } from "./provenance";

/** A rule's id, such as 8.3-a, S8.5.6-a, CRT-c or effect-d, or a section's number in brackets; with the punctuation that touches it. */
const CITATION =
  /(\(?)(\b(?:S?\d+(?:\.\d+)+|[A-Z]{2,}|[a-z]{4,})-[a-z]\b|(?<=\(|[\da-z], )[1-9]\d*(?:\.\d+)+(?=\)|, \d))([),.;]*)/;

/** A rule number that opens the reference. */
export function Rule({ id }: { id: string | null | undefined }) {
  const { board, openRule } = useTable();
  if (!id) return null;
  const ours = PROVENANCES[board.provenances?.[id] ?? ""];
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
