/** Placing, naming and removing towns. */
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Brush, DraftSheet } from "../api";
import { Details, Typed } from "../Details";
import { Fold } from "../Roster";
import { brushesOf, detailPlace, namePlace, onSheet, putPlace, removePlace, sheetWith } from "./ground";
import { Brushes, type Hand, Region, type Scene } from "./hand";
import { asColumns } from "./usePainting";

export function usePlaces({ table, palette, draft, change, key, reveal }: Scene): Hand {
  const among = useMemo(() => brushesOf(palette, "place"), [palette]);
  const [brush, setBrush] = useState(among[0]);
  const [held, setHeld] = useState<{ hex: string; fresh: boolean } | null>(null);
  const name = useRef<HTMLInputElement>(null);
  const places = table.grids.flatMap(({ sheet }) => sheet.places).sort((a, b) => a.name.localeCompare(b.name));
  const place = places.find(({ hex }) => hex === held?.hex);
  const kind = among.find(({ id }) => id === place?.kind);

  useLayoutEffect(() => {
    if (!held?.fresh) return;
    name.current?.focus();
    name.current?.select();
  }, [held]);

  const edit = (hex: string, amend: (sheet: DraftSheet) => DraftSheet, field?: string) =>
    change((now) => onSheet(now, hex, amend), field && `place ${hex} ${field}`);
  const remove = place && (() => edit(place.hex, (sheet) => removePlace(sheet, palette, place.hex)));
  function choose(chosen: Brush): void {
    setBrush(chosen);
    if (place) edit(place.hex, (sheet) => putPlace(sheet, palette, place.hex, chosen));
  }

  return {
    click(point) {
      const hex = point?.hex;
      const fresh = !places.some((each) => each.hex === hex);
      if (hex && fresh && brush) edit(hex, (sheet) => putPlace(sheet, palette, hex, brush));
      setHeld(hex ? { hex, fresh } : null);
    },
    keys: { delete: remove, backspace: remove, escape: place && (() => setHeld(null)) },
    overlay: <Region hexes={table.hexes(place ? [place.hex] : [])} kind="editor-marked" />,
    panel: place ? (
      <div key={place.hex}>
        <button type="button" class="editor-back" onClick={() => setHeld(null)}>
          All towns
        </button>
        <h2>Hex {place.hex}</h2>
        <Typed
          label="Name"
          input={name}
          shown={place.name}
          read={(text) => text.trim().slice(0, 60) || undefined}
          wanted="It needs a name"
          onChange={(text) => edit(place.hex, (sheet) => namePlace(sheet, place.hex, text), "name")}
        />
        <Brushes board={key} among={among} chosen={kind} onChoose={choose} />
        <Details
          details={kind?.details ?? []}
          values={sheetWith(draft, place.hex)?.place_details?.[place.hex]}
          onChange={(id, value) =>
            edit(place.hex, (sheet) => detailPlace(sheet, place.hex, asColumns({ [id]: value })), id)
          }
        />
        <div class="editor-row">
          <button type="button" class="button" title="Delete" onClick={remove}>
            Remove
          </button>
        </div>
      </div>
    ) : (
      <>
        <h2>Towns</h2>
        <p class="aside">Click a hex to place one and name it. Click one that is there to change it.</p>
        <Brushes board={key} among={among} chosen={brush} onChoose={choose} />
        <Fold
          summary={
            <>
              On the map <small>{places.length}</small>
            </>
          }
        >
          {() => (
            <ul class="editor-lines">
              {places.map(({ hex, name: called }) => (
                <li key={hex}>
                  <button
                    type="button"
                    onClick={() => {
                      setHeld({ hex, fresh: false });
                      reveal(hex);
                    }}
                  >
                    <b>{called}</b> <small>{hex}</small>
                  </button>
                </li>
              ))}
            </ul>
          )}
        </Fold>
      </>
    ),
  };
}
