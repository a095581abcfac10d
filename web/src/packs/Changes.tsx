/** What a pack changes, file by file. */
import type { Changed } from "./api";

/** With more files than this, each starts folded. */
const FEW_FILES = 4;

export const counted = (count: number, thing: string): string =>
  `${count.toLocaleString("en")} ${thing}${count === 1 ? "" : "s"}`;

function inBrief({ change, cells, added, removed }: Changed): string {
  const counts = [
    cells && `${counted(cells, "value")} changed`,
    added && `${counted(added, "row")} added`,
    removed && `${counted(removed, "row")} removed`,
  ].filter(Boolean);
  return (
    counts.join(", ") ||
    `${change.new ? "a new" : "another"} ${change.kind === "settings" ? "file of settings" : change.kind}`
  );
}

const Value = ({ text }: { text: string }) => (text ? <bdi>{text}</bdi> : <i>empty</i>);

function Rows({ what, rows, all }: { what: string; rows: readonly { key: string }[]; all: number }) {
  if (all === 0) return null;
  return (
    <p>
      <b>{what}:</b> <bdi>{rows.map(({ key }) => key).join("; ")}</bdi>
      {all > rows.length && `; and ${(all - rows.length).toLocaleString("en")} more`}
    </p>
  );
}

function FileChanges({ changed, open }: { changed: Changed; open: boolean }) {
  const { file, cells = [], added = [], removed = [], note } = changed.change;
  const heading = (
    <>
      <b>{file}</b> <small>{inBrief(changed)}</small>
    </>
  );
  if (!note && cells.length + added.length + removed.length === 0) return <p class="pack-file">{heading}</p>;
  return (
    <details class="pack-file" open={open}>
      <summary>{heading}</summary>
      {note && <p>{note}</p>}
      {cells.length > 0 && (
        <table class="pack-table" aria-label={`Changes to ${file}`}>
          <thead>
            <tr>
              <th>Row</th>
              <th>Column</th>
              <th>Was</th>
              <th>Now</th>
            </tr>
          </thead>
          <tbody>
            {cells.map((cell, at) => (
              <tr key={at}>
                <td>
                  <bdi>{cell.key}</bdi> {cell.row ? <small>(row {cell.row})</small> : null}
                </td>
                <td>{cell.column}</td>
                <td class="pack-old">
                  <Value text={cell.old} />
                </td>
                <td class="pack-new">
                  <Value text={cell.new} />
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {changed.cells > cells.length && <p>And {counted(changed.cells - cells.length, "more value")}.</p>}
      <Rows what="Added" rows={added} all={changed.added} />
      <Rows what="Removed" rows={removed} all={changed.removed} />
    </details>
  );
}

export function Changes({ changes }: { changes: readonly Changed[] }) {
  return (
    <section class="pack-changes" aria-label="What changes">
      {changes.length === 0 && <p>No value differs from the game's own.</p>}
      {changes.map((changed) => (
        <FileChanges key={changed.change.file} changed={changed} open={changes.length <= FEW_FILES} />
      ))}
    </section>
  );
}
