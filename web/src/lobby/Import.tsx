/** Brings a saved game in from a file. */
import { useRef, useState } from "preact/hooks";
import { api } from "../api/client";
import type { CatalogEntry, Service, Summary } from "../api/types";
import { Dialog } from "../parts/Dialog";
import { called } from "../parts/sides";
import { useCreator } from "./Creator";
import { HOT_SEAT, HUMAN, LONGEST_NAME, Opponent, seating } from "./seats";
import { useRequest } from "./useRequest";

const EITHER = new Intl.ListFormat("en-GB", { type: "disjunction" });
const PLACES = ["first", "second"];

interface ImportProps {
  service: Service;
  catalog: readonly CatalogEntry[];
  onImported(game: Summary): void;
}

function Seats({ file, service, catalog, onImported, onClose }: ImportProps & { file: File; onClose(): void }) {
  const [mine, setMine] = useState<number | null>(service.hosted ? 0 : null);
  const [opponent, setOpponent] = useState(service.hosted ? HUMAN : "staff");
  const creator = useCreator(service);
  const { busy, failure, run } = useRequest();
  // Only the server reads the file, so a seat goes by each name that it has in any game.
  const sides = PLACES.map((place, seat) => {
    const known = catalog.map((entry) => called(entry.sides, entry.sides[seat]?.name ?? null));
    const against = service.hosted ? "" : " against the computer";
    return { seat, title: `Play the ${place} side${against}`, note: EITHER.format(new Set(known)) };
  });
  const ways: { seat: number | null; title: string; note?: string }[] = [
    ...(service.hosted ? [] : [{ seat: null, title: "Keep the seats that it was saved with" }]),
    ...sides,
    { seat: HOT_SEAT, title: "Hot-seat" },
  ];
  const send = (event: Event) => {
    event.preventDefault();
    run(async () => {
      const name = [...file.name.replace(/\.wartable$/i, "")].slice(0, LONGEST_NAME).join("");
      const people = mine === null ? {} : { seats: seating(sides.length, mine, opponent), seat: PLACES[mine] };
      const wanted = { name, ...people, player: creator.player, hot_seat: mine === HOT_SEAT };
      const game = await api.importSave(file, wanted, creator.credentials(wanted));
      if (game.links) creator.enter(game, Object.keys(game.seats)[mine ?? 0]);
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
              <Opponent
                among={[HUMAN, "gentle", "staff", "general"]}
                value={opponent}
                disabled={mine === HOT_SEAT}
                onChange={setOpponent}
              />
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
