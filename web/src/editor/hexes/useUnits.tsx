/** Placing, moving, adding, editing and removing counters. */
import { useState } from "preact/hooks";
import type { Counter } from "../../api/types";
import { CounterFace } from "../../map/faces";
import { COUNTER, coords, groupBy, type Point } from "../../map/geometry";
import type { DraftUnit } from "../api";
import { Choices } from "../Bench";
import { Details, Typed, Whole } from "../Details";
import { detailsOf, type Line, Roster, templateLines, templateOf, UnitHead } from "../Roster";
import { amendUnits, newUnit, withoutUnits, withUnit } from "../units";
import { type Hand, Region, type Scene } from "./hand";

const PAGES = ["In the scenario", "Add"] as const;
const PLACES_LIST = "editor-places";

export function useUnits(scene: Scene, counters: readonly Counter[]) {
  const { table, board, palette, draft, change, wet, reveal } = scene;
  const [held, setHeld] = useState<string | null>(null);
  const [moving, setMoving] = useState(false);
  const [page, setPage] = useState<(typeof PAGES)[number]>(PAGES[0]);
  const [adding, setAdding] = useState<string | null>(null);
  const faces = new Map(counters.map((counter) => [counter.id, counter]));
  const unit = draft.units.find(({ id }) => id === held);
  const face = unit && faces.get(unit.id);
  const template = !unit && page === "Add" ? templateOf(palette, adding) : undefined;
  /** What the next click puts down. */
  const carried = template?.counter ?? (moving ? face : undefined);
  const towns = table.grids.flatMap(({ sheet }) => sheet.places);
  const boxes = palette.boxes?.map(({ name }) => name) ?? [];
  const isPlace = (id: string | null | undefined) => Boolean(table.hex(id)) || boxes.includes(id ?? "");

  function select(id: string | null): void {
    setHeld(id);
    setMoving(false);
  }
  function visit(id: string): void {
    const { place, turn } = draft.units.find((each) => each.id === id) ?? {};
    select(id);
    setMoving(!place && turn == null);
    if (place) reveal(place);
  }
  const amend = (id: string, edit: (unit: DraftUnit) => Partial<DraftUnit>, field?: string) =>
    change((now) => amendUnits(now, [id], edit), field && `unit ${id} ${field}`);
  const remove = unit && (() => change((now) => withoutUnits(now, [unit.id])));
  function add(place: string | null): void {
    if (!template) return;
    const added = newUnit(draft, palette, template, { place });
    change((now) => withUnit(now, added));
    setAdding(null);
    select(added.id);
  }
  function copy(): void {
    const like = templateOf(palette, unit?.template);
    if (!unit || !like) return;
    const added = newUnit(draft, palette, like, { values: unit.values, turn: unit.turn });
    change((now) => withUnit(now, added));
    select(added.id);
    setMoving(true);
  }
  function placeIn(text: string): string | null | undefined {
    const typed = text.trim().toLowerCase();
    const named = (name: string) => name.toLowerCase() === typed;
    return typed ? (table.hex(typed)?.id ?? boxes.find(named) ?? towns.find(({ name }) => named(name))?.hex) : null;
  }
  const ghost = (counter: Counter, { x, y }: Point) => (
    <g class="editor-ghost" transform={`translate(${x - COUNTER / 2} ${y - COUNTER / 2})`}>
      <CounterFace counter={{ ...counter, spent: false }} sides={board.sides} size={COUNTER} />
    </g>
  );

  const lines = draft.units.flatMap(({ id, place, turn }): Line[] => {
    const counter = faces.get(id);
    const part = turn != null ? ": reinforcements" : place ? "" : `: ${palette.unplaced?.toLowerCase()}`;
    const note = [id, place, turn != null && `turn ${turn}`].filter(Boolean).join(", ");
    return counter ? [{ id, counter, note, heading: counter.side + part }] : [];
  });
  const arrivals = groupBy(
    draft.units.filter(({ turn }) => turn != null),
    ({ place }) => table.hex(place),
  );

  const card = unit && face && (
    <div key={unit.id}>
      <UnitHead counter={face} sides={board.sides} back="All units" onBack={() => select(null)} />
      {carried && <p class="editor-prompt">Click the map to place it.</p>}
      <div class="editor-fields">
        <div data-half>
          <Typed
            label="Hex or box"
            list={PLACES_LIST}
            shown={unit.place ?? ""}
            help={unit.place ? towns.find(({ hex }) => hex === unit.place)?.name : palette.unplaced}
            read={placeIn}
            wanted="A hex's number, a town or a box"
            onChange={(place) => {
              setMoving(false);
              amend(unit.id, () => ({ place }), "place");
            }}
          />
          <datalist id={PLACES_LIST}>
            {[...boxes, ...towns.map(({ name }) => name)].map((name, index) => (
              <option key={index} value={name} />
            ))}
          </datalist>
        </div>
        {templateOf(palette, unit.template)?.arrives !== false && (
          <div data-half>
            <Whole
              label="Arrives on turn"
              help={unit.turn == null ? "There from the start" : "A reinforcement"}
              low={1}
              optional
              value={unit.turn}
              onChange={(turn) => amend(unit.id, () => ({ turn }), "turn")}
            />
          </div>
        )}
      </div>
      <div class="editor-row">
        <button type="button" class="button" title="M" aria-pressed={moving} onClick={() => setMoving(!moving)}>
          {unit.place ? "Move" : "Place"}
        </button>
        {!templateOf(palette, unit.template)?.unique && (
          <button type="button" class="button" title="C" onClick={copy}>
            Copy
          </button>
        )}
        <button type="button" class="button" title="Delete" onClick={remove}>
          Remove
        </button>
      </div>
      <Details
        details={detailsOf(palette, unit)}
        values={unit.values}
        onChange={(id, value) => amend(unit.id, ({ values }) => ({ values: { ...values, [id]: value } }), id)}
      />
    </div>
  );

  const hand: Hand = {
    counters: true,
    click(point) {
      const place = point?.hex ?? point?.box;
      if (!carried || !place || point?.inTray) select(point?.counter ?? null);
      else if (!isPlace(place)) return;
      else if (template) add(place);
      else if (unit) {
        amend(unit.id, () => ({ place }));
        setMoving(false);
      }
    },
    grip: ({ counter }) => counter !== null,
    drag({ phase, from, at }) {
      const counter = faces.get(from.counter ?? "");
      const place = table.at(at)?.id;
      const under = <Region hexes={table.hexes(place ? [place] : [])} kind="editor-aim" />;
      wet.set(counter && phase === "move" ? { art: [under, ghost(counter, at)] } : null);
      if (!counter || phase !== "end") return;
      select(counter.id);
      if (isPlace(place) && place !== (counter.hex ?? counter.box)) amend(counter.id, () => ({ place }));
    },
    aim(point) {
      const site = table.site(point.hex ?? point.box);
      return carried && site && isPlace(site.id) && ghost(carried, site);
    },
    keys: {
      delete: remove,
      backspace: remove,
      m: unit && (() => setMoving(!moving)),
      c: unit && !templateOf(palette, unit.template)?.unique && copy,
      escape: () => (moving ? setMoving(false) : unit ? select(null) : setAdding(null)),
    },
    overlay: [...arrivals].map(
      ([hex, due]) =>
        hex && (
          <g key={hex.id} class="editor-due" transform={`translate(${coords(hex)})`}>
            <rect x="-36" y="-54" width="72" height="24" rx="12" />
            <text y="-35.5">Turn {Math.min(...due.map(({ turn }) => turn ?? 0))}</text>
          </g>
        ),
    ),
    panel: (
      <>
        {card}
        <div hidden={Boolean(card)}>
          <h2>Units</h2>
          <Choices label="Units" among={PAGES} chosen={page} onChoose={setPage}>
            {(name) => name}
          </Choices>
          {template ? (
            <p class="editor-prompt">
              Click the map to place it, or{" "}
              <button type="button" class="button" onClick={() => add(null)}>
                add it with no place
              </button>
            </p>
          ) : (
            <p class="aside">
              {page === "Add"
                ? "Choose a kind, then click the map."
                : "Click a counter to edit it, and drag it to move it."}
            </p>
          )}
          {page === "Add" ? (
            <Roster
              key="kinds"
              label="Find a kind of unit"
              lines={templateLines(palette, draft)}
              sides={board.sides}
              chosen={template?.id}
              onChoose={setAdding}
            />
          ) : (
            <Roster
              key="units"
              label="Find a unit"
              lines={lines.sort((a, b) => a.heading.localeCompare(b.heading))}
              sides={board.sides}
              onChoose={visit}
            />
          )}
          {page !== "Add" && draft.units.length > 0 && (
            <div class="editor-row">
              <button type="button" class="button" onClick={() => change((now) => ({ ...now, units: [] }))}>
                Remove them all
              </button>
            </div>
          )}
        </div>
      </>
    ),
  };
  return { hand, selected: unit?.id ?? null, placing: Boolean(carried), visit };
}
