import { useTable } from "../game/context";

/** A rule's id, such as 8.3-a or CRT-c, or a section's number in brackets. */
const CITATION = /(\b(?:\d+(?:\.\d+)+|[A-Z]{2,})-[a-z]\b|(?<=\()[1-9]\d*(?:\.\d+)+(?=\)))/;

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
  return <>{text.split(CITATION).map((part, index) => (index % 2 ? <Rule key={index} id={part} /> : part))}</>;
}
