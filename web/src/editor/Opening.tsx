/** Choosing what to start from. */
import { useEffect, useState } from "preact/hooks";
import { explain } from "../api/http";
import type { CatalogEntry } from "../api/types";
import { type KeptPack, packShelf } from "../packs/shelf";
import { Dialog } from "../parts/Dialog";
import type { Blankness } from "./api";
import { Select, Whole } from "./Details";
import { copiesOf, type Work, works } from "./drawer";

export interface Wanted {
  pack?: string;
  scenario?: string;
  blank?: Blankness;
  /** In place of the work that is kept for that pack. */
  afresh?: boolean;
}

const BLANK = "/blank";
const LIES = [
  { id: "", label: "As the game's own map" },
  { id: "flat", label: "Columns: 0101 is at the top left, 0102 below it" },
  { id: "pointy", label: "Rows: 0101 is at the bottom left, 0102 to its right" },
];

export const scenariosIn = (files: Record<string, string>): string[] =>
  Object.keys(files).flatMap((file) => /^scenarios\/(.+)\.toml$/.exec(file)?.[1] ?? []);

interface OpeningProps {
  entry: CatalogEntry;
  onOpen(wanted: Wanted): Promise<void>;
  onClose(): void;
}

export function Opening({ entry, onOpen, onClose }: OpeningProps) {
  const [packs, setPacks] = useState<KeptPack[]>([]);
  const [id, setId] = useState("");
  const [chosen, setChosen] = useState("");
  const [size, setSize] = useState<Blankness>({ columns: 20, rows: 16 });
  const [kept, setKept] = useState<Work>();
  const [copies, setCopies] = useState<{ key: string; work: Work }[]>([]);
  const [state, setState] = useState({ busy: false, failure: "" });

  const pack = packs.find((each) => each.id === id);
  const own = scenariosIn(pack?.files ?? {});
  const scenarios = [
    ...own.map((name) => ({ id: name, label: name })),
    ...entry.scenarios.filter((each) => !own.includes(each.id)).map((each) => ({ id: each.id, label: each.title })),
    { id: BLANK, label: entry.open_table ? "An empty table" : "A blank sheet" },
  ];
  const scenario = (scenarios.find((each) => each.id === chosen) ?? scenarios[0])?.id;
  const blank = scenario === BLANK;
  const key = blank ? undefined : pack?.id;

  useEffect(() => void packShelf.list(entry.id).then(setPacks, () => undefined), []);
  const listCopies = () => copiesOf(entry.id).then(setCopies, () => undefined);
  useEffect(() => void listCopies(), []);
  useEffect(() => void works.get(entry.id, key).then(setKept, () => undefined), [key]);

  function open(wanted: Wanted): void {
    setState({ busy: true, failure: "" });
    onOpen(wanted).then(onClose, (error) => setState({ busy: false, failure: explain(error) }));
  }

  return (
    <Dialog title="Start from" onClose={onClose}>
      {packs.length > 0 && (
        <Select
          label="Components"
          value={id}
          onChange={setId}
          choices={[{ id: "", label: "The game's own" }, ...packs.map((each) => ({ id: each.id, label: each.name }))]}
        />
      )}
      <Select label="Scenario" value={scenario ?? ""} choices={scenarios} onChange={setChosen} />
      {blank && !entry.open_table && (
        <>
          <div class="editor-fields">
            {(["columns", "rows"] as const).map((side) => (
              <div key={side} data-half>
                <Whole
                  label={side === "rows" ? "Hexes down" : "Hexes across"}
                  low={6}
                  high={99}
                  value={size[side]}
                  onChange={(count) => setSize({ ...size, [side]: count })}
                />
              </div>
            ))}
          </div>
          <Select
            label="Numbering"
            value={size.orientation ?? ""}
            choices={LIES}
            onChange={(lie) => setSize({ ...size, orientation: lie === "flat" || lie === "pointy" ? lie : null })}
          />
        </>
      )}
      {kept?.unsaved && (
        <p class="editor-prompt">
          This takes the place of your unsaved work on “{String(kept.draft.settings.title ?? "")}”.
        </p>
      )}
      {copies.map(({ key, work }) => (
        <div key={key} class="editor-row">
          <button type="button" class="button" disabled={state.busy} onClick={() => open({ pack: key })}>
            Go on with the copy “{String(work.draft.settings.title ?? "")}”
          </button>
          <button type="button" class="button" onClick={() => works.remove(entry.id, key).then(listCopies, listCopies)}>
            Discard it
          </button>
        </div>
      ))}
      <p class="editor-alarm" role="alert">
        {state.failure}
      </p>
      <div class="sheet-buttons">
        {kept?.unsaved && (
          <button type="button" class="button" disabled={state.busy} onClick={() => open({ pack: key })}>
            Go on with that work
          </button>
        )}
        <button
          type="button"
          class="button primary"
          disabled={state.busy}
          onClick={() => open({ pack: pack?.id, afresh: true, ...(blank ? { blank: size } : { scenario }) })}
        >
          Open
        </button>
      </div>
    </Dialog>
  );
}
