/** Make it yours: an owner's packs, and the ways to the editor, the odds and the printer. */
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { CatalogEntry } from "../api/types";
import { Refusal } from "../lobby/Refusal";
import { useRequest } from "../lobby/useRequest";
import { Dialog } from "../parts/Dialog";
import { useLatest } from "../parts/hooks";
import { editorHref, oddsHref } from "../router";
import type { PackRoutes } from "./api";
import { Kept } from "./Kept";
import { Preview, type Upload } from "./Preview";
import { Printing } from "./Printing";
import { type KeptPack, LONGEST_PACK_NAME, packShelf } from "./shelf";
import type { usePacks } from "./usePacks";
import "./packs.css";

interface YoursProps {
  entry: CatalogEntry;
  kept: ReturnType<typeof usePacks>;
  routes: PackRoutes;
  /** What the lobby's form has chosen. */
  chosen: { scenario: string; pack?: string };
  keyField: ComponentChildren;
  onChoose(pack: KeptPack): void;
  onClose(): void;
}

/** Whether files are being dragged over the page. None that is dropped is opened by the browser in the lobby's place. */
function useDrop(onDrop: (files: File[]) => void): boolean {
  const [over, setOver] = useState(false);
  const dropped = useLatest(onDrop);
  useEffect(() => {
    const follow = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setOver(event.type === "dragover");
      if (event.type === "drop") dropped([...event.dataTransfer.files]);
    };
    const events = ["dragover", "dragleave", "drop"] as const;
    for (const name of events) addEventListener(name, follow);
    return () => {
      for (const name of events) removeEventListener(name, follow);
    };
  }, []);
  return over;
}

/** After the upload's workbook or zip, unless that still has the game's name, and like no other pack's. */
function nameFor({ names, pack }: Upload, packs: readonly KeptPack[], title: string): string {
  if (pack) return pack.name;
  const file = names.map((name) => /^(.+?)(?: ?\(\d+\))?\.(?:xlsx|zip)$/i.exec(name)?.[1]).find(Boolean);
  const letters = (text: string) => text.replace(/[\W_]/g, "");
  const stem = [...(file && letters(file) !== letters(title) ? file : "My pack")]
    .slice(0, LONGEST_PACK_NAME - 4)
    .join("");
  let name = stem;
  for (let n = 2; packs.some((other) => other.name === name); n++) name = `${stem} ${n}`;
  return name;
}

export function Yours({ entry, kept, routes, chosen, keyField, onChoose, onClose }: YoursProps) {
  const [upload, setUpload] = useState<Upload | null>(null);
  const [news, setNews] = useState("");
  const picker = useRef<HTMLInputElement>(null);
  const pickedFor = useRef<KeptPack | undefined>(undefined);
  const [reading, fetching] = [useRequest(), useRequest()];

  function read(files: File[], target?: KeptPack): void {
    if (files.length === 0) return;
    reading.run(async () => {
      setNews("");
      setUpload(null);
      const pack = target && (await packShelf.get(target.id));
      setUpload({ names: files.map(({ name }) => name), review: await routes.check(pack?.files ?? {}, files), pack });
    });
  }
  function pick(pack?: KeptPack): void {
    pickedFor.current = pack;
    picker.current?.click();
  }
  const picked = ({ currentTarget: input }: { currentTarget: HTMLInputElement }) => {
    read([...(input.files ?? [])], pickedFor.current);
    input.value = ""; // or picking the same file again would not count as a change
  };
  async function keep({ pack, review }: Upload, name: string): Promise<void> {
    const made = await packShelf.put({ id: pack?.id, game: entry.id, name, files: review.files ?? {} });
    await kept.refresh();
    onChoose(made);
    setUpload(null);
    setNews(`${pack ? "Updated" : "Kept"} “${name}”, and chose it for your next game.`);
  }
  const over = useDrop((files) => read(files, upload?.pack));
  const download = (label: string, form: "xlsx" | "zip") => (
    <button
      type="button"
      class="button"
      disabled={fetching.busy}
      onClick={() => fetching.run(() => routes.download(form))}
    >
      {label}
    </button>
  );

  return (
    <Dialog title={`${entry.title}: make it yours`} size="wide" onClose={onClose}>
      <input ref={picker} type="file" multiple hidden onChange={picked} />
      {upload ? (
        <Preview
          upload={upload}
          suggestedName={nameFor(upload, kept.packs, entry.title)}
          onKeep={(name) => keep(upload, name)}
          onPick={() => pick(upload.pack)}
          onClose={() => setUpload(null)}
        />
      ) : (
        <div class="pack-yours">
          <section aria-label="Your own components">
            <h3>Put in the values from your box</h3>
            {keyField && <div class="lobby-fields">{keyField}</div>}
            <ol class="pack-steps">
              <li>
                <b>Download the tables</b>
                <p>Our house values are highlighted, and each column is explained.</p>
                <div class="lobby-actions">
                  {download("Download the workbook", "xlsx")}
                  {download("CSV files", "zip")}
                </div>
              </li>
              <li>
                <b>Type over ours</b>
                <p>Use any spreadsheet program. Change as much or as little as you like, and save.</p>
              </li>
              <li data-over={over || undefined}>
                <b>Upload it</b>
                <p>Or drop it here: a workbook, a zip or loose files. You see what changes before it is kept.</p>
                <div class="lobby-actions">
                  <button type="button" class="button primary" disabled={reading.busy} onClick={() => pick()}>
                    {reading.busy ? "Reading…" : "Upload…"}
                  </button>
                </div>
              </li>
            </ol>
            <Refusal reason={fetching.failure || kept.failure} />
            <Refusal reason={reading.failure && `Not imported. ${reading.failure}`} />
          </section>
          {kept.packs.length > 0 && (
            <section aria-label="Your packs">
              <h3>Your packs</h3>
              <p class="aside">Only this browser keeps them. Download one to back it up, or to give it to a friend.</p>
              <p class="lobby-news" role="status">
                {news}
              </p>
              <ul class="pack-list">
                {kept.packs.map((pack) => (
                  <Kept
                    key={`${pack.id} ${pack.updated}`}
                    entry={entry}
                    pack={pack}
                    routes={routes}
                    onPlay={() => {
                      onChoose(pack);
                      onClose();
                    }}
                    onUpdate={() => pick(pack)}
                    onChanged={() => {
                      setNews("");
                      return kept.refresh();
                    }}
                  />
                ))}
              </ul>
            </section>
          )}
          <div class="pack-more">
            {entry.editor && (
              <section aria-label="Editor">
                <h3>Make a scenario</h3>
                <p>
                  {entry.open_table ? "Lay out a table" : "Paint a map, over a scan of yours if you have one"}, place
                  the units, and play it at once.
                </p>
                <a class="button" href={editorHref(entry.id)}>
                  Open the editor
                </a>
              </section>
            )}
            {entry.odds && (
              <section aria-label="Odds">
                <h3>At the real table</h3>
                <p>One combat's modifiers and exact chances, on a page that fits a phone.</p>
                <a class="button" href={oddsHref(entry.id) + (chosen.pack ? `/${chosen.pack}` : "")}>
                  Odds at the table
                </a>
              </section>
            )}
            <section aria-label="Printing">
              <h3>Print and play</h3>
              <p>The {entry.open_table ? "table" : "map"}, the counter sheet and the charts.</p>
              <Printing key={chosen.pack} entry={entry} packs={kept.packs} routes={routes} first={chosen} />
            </section>
          </div>
        </div>
      )}
    </Dialog>
  );
}
