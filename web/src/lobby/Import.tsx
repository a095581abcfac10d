/** Brings a saved game in from a file. */
import { useRef, useState } from "preact/hooks";
import { api } from "../api/client";
import type { CatalogEntry, Summary } from "../api/types";
import { Dialog } from "../parts/Dialog";
import { called } from "../parts/sides";
import { HOT_SEAT, LONGEST_NAME, seating } from "./seats";
import { useRequest } from "./useRequest";

const EITHER = new Intl.ListFormat("en-GB", { type: "disjunction" });

interface ImportProps {
  catalog: readonly CatalogEntry[];
  onImported(game: Summary): void;
}

function Seats({ file, catalog, onImported, onClose }: ImportProps & { file: File; onClose(): void }) {
  const [mine, setMine] = useState<number | null>(null);
  const { busy, failure, run } = useRequest();
  // Only the server reads the file, so a seat goes by each name that it has in any game.
  const sides = ["first", "second"].map((place, seat) => {
    const names = catalog.map((entry) => called(entry.sides, entry.sides[seat]?.name ?? null));
    return { seat, title: `Play the ${place} side against the computer`, note: EITHER.format(new Set(names)) };
  });
  const ways: { seat: number | null; title: string; note?: string }[] = [
    { seat: null, title: "Keep the seats that it was saved with" },
    ...sides,
    { seat: HOT_SEAT, title: "Hot-seat" },
  ];
  const send = (event: Event) => {
    event.preventDefault();
    run(async () => {
      const seats = mine === null ? undefined : seating(sides.length, mine, "staff");
      const name = [...file.name.replace(/\.wartable$/i, "")].slice(0, LONGEST_NAME).join("");
      onImported(await api.importSave(file, { seats, name }));
      onClose();
    });
  };
  return (
    <Dialog title="Import a saved game" onClose={onClose}>
      <form class="lobby-import" onSubmit={send}>
        <fieldset>
          <legend>{file.name}</legend>
          {ways.map(({ seat, title, note }) => (
            <label key={title}>
              <input type="radio" name="import-seat" checked={mine === seat} onChange={() => setMine(seat)} /> {title}
              {note && <small> ({note})</small>}
            </label>
          ))}
        </fieldset>
        {failure && (
          <p class="lobby-refusal" role="alert">
            <b>Not imported.</b> {failure}
          </p>
        )}
        <div class="sheet-buttons">
          <button type="button" class="button" onClick={onClose}>
            Cancel
          </button>
          <button type="submit" class="button primary" data-default disabled={busy}>
            Import
          </button>
        </div>
      </form>
    </Dialog>
  );
}

export function Import(props: ImportProps) {
  const picker = useRef<HTMLInputElement>(null);
  const [file, setFile] = useState<File | null>(null);
  const close = () => {
    setFile(null);
    // Without this, picking the same file again would not count as a change.
    if (picker.current) picker.current.value = "";
  };
  return (
    <>
      <button type="button" class="button" onClick={() => picker.current?.click()}>
        Import a saved game…
      </button>
      <input ref={picker} type="file" hidden onChange={(event) => setFile(event.currentTarget.files?.[0] ?? null)} />
      {file && <Seats {...props} file={file} onClose={close} />}
    </>
  );
}
