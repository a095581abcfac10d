/** Everything that is wrong with a pack, and where. */
import type { PackReview } from "./api";

export function Faults({ faults }: Pick<PackReview, "faults">) {
  return (
    <table class="pack-table pack-faults" aria-label="Faults">
      <thead>
        <tr>
          <th>Where</th>
          <th>Row</th>
          <th>Column</th>
          <th>What is wrong</th>
        </tr>
      </thead>
      <tbody>
        {faults.map(({ place, fault }, at) => (
          <tr key={at}>
            <td>{place}</td>
            <td data-label="row">{fault.row}</td>
            <td data-label="column">{fault.column}</td>
            <td>{fault.problem}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function Notes({ review }: { review: PackReview }) {
  const notes = [...(review.left_out ?? []), ...review.notes];
  if (notes.length === 0) return null;
  return (
    <ul class="pack-notes" aria-label="Notes">
      {notes.map((note) => (
        <li key={note}>{note}</li>
      ))}
    </ul>
  );
}
