/** Drawing and erasing roads, and the river. */
import { useState } from "preact/hooks";
import { clamp, pairs } from "../../map/geometry";
import type { Spot } from "../../tabletop/props";
import { DrawOrErase } from "../Bench";
import { type Hand, onTable, type Scene } from "./hand";

/** In metres: between the points of a dragged line, and from a line to a click that erases it. */
const [SPACING, NEAR] = [250, 200];

const apart = (a: Spot, b: Spot) => Math.hypot(a[0] - b[0], a[1] - b[1]);

function gap(line: readonly Spot[], at: Spot): number {
  const legs = pairs(line).map(([from, to]) => {
    const [east, north] = [to[0] - from[0], to[1] - from[1]];
    const share = clamp(((at[0] - from[0]) * east + (at[1] - from[1]) * north) / (east ** 2 + north ** 2 || 1), 0, 1);
    return apart([from[0] + east * share, from[1] + north * share], at);
  });
  return Math.min(...legs);
}

export function useWays({ draft, change }: Scene, river: boolean): Hand {
  const [erasing, setErasing] = useState(false);
  const [points, setPoints] = useState<Spot[]>([]);
  const lines = river ? [draft.table?.river ?? []] : (draft.table?.roads ?? []);

  function finish(line: Spot[]): void {
    setPoints([]);
    if (line.length > 1)
      change((now) => onTable(now, ({ roads }) => (river ? { river: line } : { roads: [...roads, line] })));
  }
  function erase(at: Spot): void {
    const gaps = lines.map((line) => gap(line, at));
    const index = gaps.indexOf(Math.min(NEAR, ...gaps));
    if (index >= 0)
      change((now) => onTable(now, ({ roads }) => (river ? { river: [] } : { roads: roads.toSpliced(index, 1) })));
  }

  return {
    keys: { escape: () => setPoints([]), f: () => finish(points) },
    view: {
      cursor: "crosshair",
      ruler: points.length > 1 ? points : null,
      dots: points,
      onClick({ at, shift }) {
        const last = points.at(-1);
        if (erasing || shift) erase(at);
        else if (last && apart(last, at) < NEAR / 2) finish(points);
        else setPoints([...points, at]);
      },
      grip: () => (erasing ? null : "carry"),
      onDrag({ phase, from, to }) {
        const line = points.length ? points : [from.at];
        const far = apart(line.at(-1) ?? from.at, to.at) >= (phase === "end" ? 1 : SPACING);
        const drawn = far ? [...line, to.at] : line;
        if (phase === "end") finish(drawn);
        else setPoints(phase === "cancel" ? [] : drawn);
      },
    },
    panel: (
      <>
        <h2>{river ? "The river" : "Roads"}</h2>
        <p class="aside">
          {erasing ? "Click one to erase it." : "Drag, or click each bend and then the last again."}{" "}
          {river
            ? "A table has one river, so a new one takes the place of the old."
            : "A road over the river is a bridge."}
        </p>
        <DrawOrErase erasing={erasing} onChange={setErasing} />
        {points.length > 1 && (
          <button type="button" class="button" title="F" onClick={() => finish(points)}>
            Finish
          </button>
        )}
      </>
    ),
  };
}
