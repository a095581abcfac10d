import { useTable } from "../game/context";

/** A rule's id, such as 8.3-a, CRT-c or effect-d, or a section's number in brackets; with the punctuation that touches it. */
const CITATION =
  /(\(?)(\b(?:\d+(?:\.\d+)+|[A-Z]{2,}|[a-z]{4,})-[a-z]\b|(?<=\(|[\da-z], )[1-9]\d*(?:\.\d+)+(?=\)|, \d))([),.;]*)/;

/** A rule number that opens the reference. */
export function Rule({ id }: { id: string | null | undefined }) {
  const { openRule } = useTable();
  if (!id) return null;
  return (
    <button type="button" class="rule-link" title={`Read rule ${id}`} onClick={() => openRule(id)}>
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
