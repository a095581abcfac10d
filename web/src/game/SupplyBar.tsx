/** The supply overlay's controls, and the units that will be cut off. */
import { useMemo, useState } from "preact/hooks";
import type { Counter } from "../api/types";
import type { MapPoint } from "../map/MapView";
import { FaceButton } from "../parts/FaceButton";
import { Rule } from "../parts/Rule";
import { SideBadge } from "../parts/SideBadge";
import { useTable } from "./context";

export interface Overlay {
  on: boolean;
  toggle(): void;
  /** Whose lines are traced while no one unit is in view. */
  side: string | null;
  setSide(side: string): void;
  /** The unit pointed at or selected. */
  unit: Counter | null;
  traced: readonly string[];
}

/** Null in a game without supply. */
export function useOverlay(
  counters: readonly Counter[],
  viewer: string | null,
  selected: string | null | undefined,
  hover: MapPoint | null,
): Overlay | null {
  const [on, setOn] = useState(false);
  const [chosen, setSide] = useState<string | null>(null);
  const checked = useMemo(() => counters.filter(({ supply }) => supply), [counters]);
  const side = chosen ?? viewer;
  const named = (wanted: string | null | undefined) => checked.find(({ id }) => id === wanted);
  const unit = (on && (named(hover?.counter) ?? named(selected))) || null;
  const traced = useMemo(
    () => (unit ? [unit] : checked.filter((counter) => on && counter.side === side)).map(({ id }) => id),
    [checked, on, side, unit],
  );
  return checked.length > 0 ? { on, toggle: () => setOn(!on), side, setSide, unit, traced } : null;
}

export function SupplyBar({ overlay, cutOff }: { overlay: Overlay; cutOff: readonly Counter[] }) {
  const { board, find } = useTable();
  const { on, unit } = overlay;
  return (
    <section class="supply-bar" aria-label="Supply">
      {unit?.supply && (
        <p class="supply-words">
          <b>{unit.id}</b> {unit.supply.text} <Rule id={unit.supply.rule} />
        </p>
      )}
      <div class="supply-controls">
        <button type="button" class="button" aria-pressed={on} title="Trace supply lines (O)" onClick={overlay.toggle}>
          Supply lines
        </button>
        {on &&
          board.sides.map(({ name }) => (
            <button
              key={name}
              type="button"
              class="button square"
              aria-label={`${name}'s lines`}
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
