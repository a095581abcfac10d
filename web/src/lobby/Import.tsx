/** Brings a saved game in from a file. */
import { useRef, useState } from "preact/hooks";
import { api } from "../api/client";
import type { CatalogEntry, Service, Summary } from "../api/types";
import { Dialog } from "../parts/Dialog";
import { called } from "../parts/sides";
import { useCreator } from "./Creator";
import { HOT_SEAT, HUMAN, LONGEST_NAME, seating } from "./seats";
import { useRequest } from "./useRequest";

const EITHER = new Intl.ListFormat("en-GB", { type: "disjunction" });

interface ImportProps {
  service: Service;
  catalog: readonly CatalogEntry[];
  onImported(game: Summary): void;
}

function Seats({ file, service, catalog, onImported, onClose }: ImportProps & { file: File; onClose(): void }) {
  const [mine, setMine] = useState<number | null>(null);
  const names = [...new Set(catalog.flatMap((entry) => entry.sides.map(({ name }) => name)))];
  const [side, setSide] = useState(names[0]);
  const creator = useCreator(service);
  const friend = service.hosted && mine === null;
  const { busy, failure, run } = useRequest();
  // Only the server reads the file, so a seat goes by each name that it has in any game.
  const sides = ["first", "second"].map((place, seat) => {
    const known = catalog.map((entry) => called(entry.sides, entry.sides[seat]?.name ?? null));
    return { seat, title: `Play the ${place} side against the computer`, note: EITHER.format(new Set(known)) };
  });
  const ways: { seat: number | null; title: string; note?: string }[] = [
    { seat: null, title: service.hosted ? "Play against a friend, by link" : "Keep the seats that it was saved with" },
    ...sides,
    { seat: HOT_SEAT, title: "Hot-seat" },
  ];
  const send = (event: Event) => {
    event.preventDefault();
    run(async () => {
      const seats = friend ? [HUMAN, HUMAN] : mine === null ? undefined : seating(sides.length, mine, "staff");
      const name = [...file.name.replace(/\.wartable$/i, "")].slice(0, LONGEST_NAME).join("");
      const people = { seats, seat: friend ? side : null, player: creator.player, hot_seat: mine === HOT_SEAT };
      const game = await api.importSave(file, { name, ...people }, creator.key);
      if (game.links) creator.enter(game, side);
      else onImported(game);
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
        {service.hosted && (
          <>
            <div class="lobby-fields">
              {friend && (
                <label>
                  Your side
                  <select value={side} onChange={(event) => setSide(event.currentTarget.value)}>
                    {names.map((name) => (
                      <option key={name}>{name}</option>
                    ))}
                  </select>
                </label>
              )}
              {creator.fields}
            </div>
            <small>The dice to come, and all that is hidden from you, are drawn afresh. The log says so.</small>
          </>
        )}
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
