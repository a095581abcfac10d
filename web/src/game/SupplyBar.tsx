/** The overlays' controls, and the units that will be cut off. */
import { useMemo, useState } from "preact/hooks";
import type { Counter, Lens, Overlay, Zone } from "../api/types";
import { FaceButton } from "../parts/FaceButton";
import { Rule } from "../parts/Rule";
import { SideBadge } from "../parts/SideBadge";
import { useTable } from "./context";
import { LensKey, useLens, zonesFor } from "./Lenses";
import type { Session } from "./session";

/** For a board that has no lenses of its own. It needs nothing from the server. */
const LINES: Lens = { id: "", name: "Supply lines", help: "Trace supply lines", traces: true };

export interface Overlays {
  lenses: readonly Lens[];
  lens: Lens | null;
  setLens(lens: Lens | null): void;
  /** Goes on to the next lens, and after the last to none. */
  toggle(): void;
  /** Whose lines and zones are shown while no one unit is in view. */
  side: string | null;
  setSide(side: string): void;
  /** The unit pointed at or selected. */
  unit: Counter | null;
  traced: readonly string[];
  drawn: Overlay | null;
  zones: readonly Zone[];
}

interface Looking {
  counters: readonly Counter[];
  viewer: string | null;
  selected: string | null | undefined;
  /** The counter under the pointer, or last tapped. */
  pointed: string | null;
  /** The line of the log that follows a replay's position. Null for the game's own. */
  line: number | null;
}

/** Null in a game without supply or lenses. */
export function useOverlays(session: Session, own: readonly Lens[], looking: Looking): Overlays | null {
  const { counters, viewer, selected, pointed, line } = looking;
  const [lens, setLens] = useState<Lens | null>(null);
  const [chosen, setSide] = useState<string | null>(null);
  const checked = useMemo(() => counters.filter(({ supply }) => supply), [counters]);
  const side = chosen ?? viewer;
  const tracing = lens?.traces === true;
  const named = (wanted: string | null | undefined) => checked.find(({ id }) => id === wanted);
  const inView = named(pointed) ?? named(selected);
  const unit = (tracing && inView) || null;
  const traced = useMemo(
    () => (unit ? [unit] : checked.filter((counter) => tracing && counter.side === side)).map(({ id }) => id),
    [checked, tracing, side, unit],
  );
  const drawn = useLens(session, lens?.id || null, side, line);
  const singled = drawn?.zones.find(({ counter }) => counter && counter === inView?.id)?.counter;
  const zones = useMemo(() => zonesFor(drawn, singled), [drawn, singled]);
  const lenses = own.length > 0 ? own : checked.length > 0 ? [LINES] : [];
  const toggle = () => setLens(lenses[lens ? lenses.indexOf(lens) + 1 : 0] ?? null);
  return lenses.length > 0 ? { lenses, lens, setLens, toggle, side, setSide, unit, traced, drawn, zones } : null;
}

export function SupplyBar({ overlay, cutOff }: { overlay: Overlays; cutOff: readonly Counter[] }) {
  const { board, find } = useTable();
  const { lens, unit, drawn } = overlay;
  return (
    <section class="supply-bar" aria-label="Supply" data-lenses={overlay.lenses.length > 1 || undefined}>
      {unit?.supply && (
        <p class="supply-words">
          <b>{unit.id}</b> {unit.supply.text} <Rule id={unit.supply.rule} />
        </p>
      )}
      {drawn && <LensKey overlay={drawn} />}
      <div class="supply-controls">
        {overlay.lenses.map((each) => (
          <button
            key={each.id}
            type="button"
            class="button"
            aria-pressed={each === lens}
            title={`${each.help} (O)`}
            onClick={() => overlay.setLens(each === lens ? null : each)}
          >
            {each.name}
          </button>
        ))}
        {lens &&
          board.sides.map(({ name }) => (
            <button
              key={name}
              type="button"
              class="button square"
              aria-label={lens.id ? `For ${name}` : `${name}'s lines`}
              aria-pressed={name === overlay.side}
              onClick={() => overlay.setSide(name)}
            >
              <SideBadge side={name} />
            </button>
          ))}
        {cutOff.length > 0 && (
          <div class="cut-off">
            <b>{cutOff.length} cut off</b>
            <div class="faces">
              {cutOff.map((counter) => (
                <FaceButton
                  key={counter.id}
                  counter={counter}
                  size={28}
                  label={`Find ${counter.id}, which is cut off`}
                  title={`${counter.id}, ${counter.name}\n${counter.supply?.text}`}
                  onClick={() => find([], [counter.id])}
                />
              ))}
            </div>
          </div>
        )}
      </div>
    </section>
  );
}
