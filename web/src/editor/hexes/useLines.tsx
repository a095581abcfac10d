/** Rivers along hexsides, and routes from hex to hex. */
import { useMemo, useRef, useState } from "preact/hooks";
import { type Point, polyline } from "../../map/geometry";
import type { Grid, Hex } from "../../map/grid";
import type { MapDrag, MapPoint } from "../../map/props";
import { useStateFor } from "../../parts/hooks";
import type { Brush } from "../api";
import { DrawOrErase } from "../Bench";
import { brushesOf, drawSides, onSheet, type Pair, withoutLayer } from "./ground";
import { Brushes, cycling, gridOf, type Hand, Region, type Scene } from "./hand";
import { cornersFrom, led, nearest, neighbours, sidesAcross, sidesAlong } from "./strokes";

/** How a line of one kind is led: where it begins, where it can go on to, and the hexsides that it takes. */
interface Way<T extends Point> {
  start(hex: Hex, at: Point): T | undefined;
  onward(grid: Grid): (stop: T) => T[];
  sides(grid: Grid, stops: readonly T[]): Pair[];
}

const ALONG: Way<Point> = { start: ({ corners }, at) => nearest(corners, at), onward: cornersFrom, sides: sidesAlong };
const ACROSS: Way<Hex> = { start: (hex) => hex, onward: () => neighbours, sides: (_, hexes) => sidesAcross(hexes) };

function useLine<T extends Point>(scene: Scene, way: Way<T>, title: string, help: string, ...layers: Brush["layer"][]) {
  const { table, palette, change, wet } = scene;
  const among = useMemo(() => brushesOf(palette, ...layers), [palette]);
  const [chosen, onChoose] = useState(among[0]);
  const [erasing, setErasing] = useState(false);
  /** The hex that was clicked last, from which the next click goes on. */
  const [anchor, setAnchor] = useStateFor<string | null>(`${chosen?.id} ${erasing}`, null);
  const stops = useRef<T[]>([]);
  const art = (points: readonly Point[], shift: boolean) => (
    <path class="editor-line" data-line={erasing || shift ? "erase" : layers[0]} d={polyline(points)} />
  );
  function lay(pairs: readonly Pair[], shift: boolean): void {
    if (chosen)
      change((draft) =>
        onSheet(draft, pairs[0]?.[0], (sheet) => drawSides(sheet, palette, pairs, chosen, erasing || shift)),
      );
  }
  const hand: Hand = {
    grip: ({ hex }) => hex !== null,
    drag({ phase, from, at }: MapDrag) {
      const [grid, hex] = [gridOf(table, from.hex), table.hex(from.hex)];
      const first = hex && way.start(hex, from.at ?? at);
      const path = grid && first && led(stops.current.length ? stops.current : [first], at, way.onward(grid));
      stops.current = path && phase === "move" ? path : [];
      if (!path || phase === "cancel") return wet.set(null);
      wet.set({ art: art(path, from.shift), dry: phase === "end" });
      if (phase !== "end") return;
      setAnchor(null);
      lay(way.sides(grid, path), from.shift);
    },
    overlay: <Region hexes={table.hexes(anchor ? [anchor] : [])} kind="editor-marked" />,
    keys: { escape: anchor ? () => setAnchor(null) : null, ...cycling(among, chosen, onChoose) },
    panel: (
      <>
        <h2>{title}</h2>
        <p class="aside">{help}</p>
        <DrawOrErase erasing={erasing} onChange={setErasing} />
        <Brushes board={scene.key} {...{ among, chosen, onChoose }} />
        {erasing && (
          <button
            type="button"
            class="button"
            onClick={() =>
              change((draft) => ({
                ...draft,
                sheets: draft.sheets?.map((sheet) => withoutLayer(sheet, palette, layers[0] ?? "route")),
              }))
            }
          >
            Erase all {title.toLowerCase()}
          </button>
        )}
      </>
    ),
  };
  return { hand, art, lay, anchor, setAnchor };
}

export function useRivers(scene: Scene): Hand {
  const { table } = scene;
  const help = "Drag along the hexsides, or click beside one. By keyboard, choose the hexes on its two banks.";
  const { hand, art, lay, anchor, setAnchor } = useLine(scene, ALONG, "Rivers", help, "river", "line");
  function sideAt({ hex, across, pointer }: MapPoint) {
    const other = pointer === "keyboard" ? anchor : across;
    const side = hex && other && table.side(hex, other);
    return side ? { ends: side.ends, pair: [hex, other] as const } : undefined;
  }
  return {
    ...hand,
    click(point) {
      const side = point && sideAt(point);
      if (side) lay([side.pair], point.shift);
      setAnchor(!side && point?.pointer === "keyboard" ? point.hex : null);
    },
    aim(point) {
      const side = sideAt(point);
      return side && art(side.ends, point.shift);
    },
  };
}

export function useRoutes(scene: Scene): Hand {
  const { table, palette } = scene;
  const help = `Drag from hex to hex, or click each turning and then the last again.${palette.bridge ? " A river that it crosses is bridged." : ""}`;
  const { hand, art, lay, anchor, setAnchor } = useLine(scene, ACROSS, "Roads", help, "route");
  function pathTo({ hex }: MapPoint): Hex[] {
    const [from, to] = [table.hex(anchor), gridOf(table, anchor)?.get(hex)];
    return from && to ? led([from], to, neighbours) : [];
  }
  return {
    ...hand,
    click(point) {
      if (point) lay(sidesAcross(pathTo(point)), point.shift);
      setAnchor(point?.hex === anchor ? null : (point?.hex ?? null));
    },
    aim: (point) => pathTo(point).length > 1 && art(pathTo(point), point.shift),
  };
}
