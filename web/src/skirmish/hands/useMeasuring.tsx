/** The ruler. */
import type { Scale, Tabletop } from "../../api/types";
import { useStateFor } from "../../parts/hooks";
import { lengthText } from "../../tabletop/lengths";
import type { Spot, TablePoint } from "../../tabletop/props";
import { type Hand, NONE, type Stands } from "./hand";

interface Measurement {
  on: boolean;
  hover: TablePoint | null;
  stands: Stands;
  tabletop: Tabletop;
  scale: Scale | null;
  onScale(scale: Scale | null): void;
}

const between = (a: Spot, b: Spot) => Math.hypot(a[0] - b[0], a[1] - b[1]);

export function useMeasuring({ on, hover, stands, tabletop, scale, onScale }: Measurement): Hand {
  const [{ ends, open }, setRuler] = useStateFor<{ ends: readonly TablePoint[]; open: boolean }>(on, {
    ends: NONE,
    open: false,
  });
  const centre = ({ counter }: TablePoint) => stands.get(counter ?? "")?.stance?.at;
  const shown = open && hover?.onTable ? [...ends, hover] : ends;
  const spots = shown.map((point) => centre(point) ?? point.at);
  const length = Math.round(spots.reduce((sum, spot, index) => sum + between(spots[index - 1] ?? spot, spot), 0));
  const words = (metres: number) => lengthText(metres, scale, tabletop.stand_size);
  const standToStand = shown.length === 2 && shown.every(centre);

  return {
    name: "measure",
    pickAt: (point) => ({
      act: () => setRuler(open ? { ends: [...ends, point], open: point.shift } : { ends: [point], open: true }),
    }),
    gestureAt: () => null,
    grip: ({ pointer }) => (pointer === "touch" ? null : "measure"),
    dragged: ({ phase, from, to }) => setRuler({ ends: phase === "end" ? [from, to] : NONE, open: false }),
    cancel: ends.length > 0 ? () => setRuler({ ends: NONE, open: false }) : null,
    marks: () => ({ ruler: spots.length > 1 ? spots : null, dots: spots.slice(0, 1), cursor: "crosshair" }),
    card: (
      <>
        <h3>Ruler</h3>
        <p class="measured" role="status">
          {spots.length > 1 ? words(length) : "Drag, or click each end. Shift-click for a bend."}
          {standToStand && <small>Range, base to base: {words(Math.max(0, length - tabletop.stand_size))}</small>}
        </p>
        <label>
          On a real table with{" "}
          <select
            value={scale?.models ?? ""}
            onChange={({ currentTarget: { value } }) =>
              onScale(tabletop.scales.find(({ models }) => models === value) ?? null)
            }
          >
            <option value="">no models: metres only</option>
            {tabletop.scales.map(({ models }) => (
              <option key={models} value={models}>
                {models} models
              </option>
            ))}
          </select>
        </label>
      </>
    ),
  };
}
