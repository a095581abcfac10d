/** Everything that is wrong with a pack, and where. */
import type { PackReview } from "./api";

export function Faults({ review: { faults, more_faults } }: { review: PackReview }) {
  return (
    <>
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
      {more_faults && <p class="aside">These are the first {faults.length}. There may be more.</p>}
    </>
  );
}
