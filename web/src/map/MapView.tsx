import { useImperativeHandle, useMemo } from "preact/hooks";
import type { Sheet } from "../api/types";
import { ArrowArt, PathArrow } from "./Arrows";
import { Counters, stacked } from "./Counters";
import { styleOf } from "./faces";
import { boxAround, coords, HEX } from "./geometry";
import { Grid } from "./grid";
import { Areas, Hexsides, Outline, Signs, star } from "./Highlights";
import { Markers } from "./Markers";
import { paperOf } from "./paint/margin";
import type { MapHandle, MapViewProps } from "./props";
import { RaisedNames } from "./RaisedNames";
import { usePointing } from "./usePointing";
import { playArea, useSheet } from "./useSheet";
import "./map.css";

export type * from "./props";

const NONE: readonly never[] = [];
const ZOOM_STEP = 1.5;
const BURST = star(14, 46, 64);
const BUTTONS = [
  { does: "zoomIn", label: "Zoom in", key: "+", icon: "M4 10H16M10 4V16" },
  { does: "zoomOut", label: "Zoom out", key: "-", icon: "M4 10H16" },
  { does: "fit", label: "Show the whole play area", key: "0", icon: "M3 8V3H8M12 3H17V8M17 12V17H12M8 17H3V12" },
] as const;

/** The board. It fills its parent, which must have a size. */
export function MapView(props: MapViewProps) {
  const sheet = props.board.sheets[props.sheet ?? 0];
  return sheet ? <SheetView {...props} shown={sheet} /> : null;
}

function SheetView({ shown, ...props }: MapViewProps & { shown: Sheet }) {
  const { board, counters, markers, selected, path, pulse, hideCounters, insets = {} } = props;
  const { canAct = NONE, picked = NONE, highlights = NONE, hexsides = NONE, arrows = NONE } = props;
  const grid = useMemo(() => new Grid(shown), [shown]);
  const { root, ground, pieces, camera, names } = useSheet(grid, board, props.pictureUrl(shown.relief), insets);

  const controls = useMemo<MapHandle>(() => {
    const framing = (does: "centreOn" | "reveal", margin: number) => (ids: string | readonly string[]) => {
      const hexes = grid.all([ids].flat());
      if (!hexes[0]) return;
      if (does === "centreOn") camera.current?.centreOn(hexes[0]);
      else camera.current?.reveal(boxAround(hexes, margin));
    };
    return {
      centreOn: framing("centreOn", 0),
      reveal: framing("reveal", HEX * 0.9),
      closeUp(ids) {
        const hexes = grid.all(ids);
        const median = (axis: "x" | "y") => hexes.map((hex) => hex[axis]).sort((a, b) => a - b)[hexes.length >> 1] ?? 0;
        if (hexes.length > 0) camera.current?.closeUp({ x: median("x"), y: median("y") });
      },
      zoomIn: () => camera.current?.zoomBy(ZOOM_STEP),
      zoomOut: () => camera.current?.zoomBy(1 / ZOOM_STEP),
      fit: () => camera.current?.fit(playArea(grid)),
    };
  }, [grid, camera]);
  useImperativeHandle(props.handle ?? null, () => controls, [controls]);

  const standings = useMemo(
    () => (hideCounters ? [] : stacked(grid, counters, { selected, canAct, picked })),
    [grid, counters, selected, canAct, picked, hideCounters],
  );
  const tops = useMemo(() => new Map(standings.map(({ hex, counter }) => [hex.id, counter.id])), [standings]);
  const areas = useMemo(() => <Areas grid={grid} highlights={highlights} />, [grid, highlights]);
  const signs = useMemo(
    () => <Signs grid={grid} highlights={highlights} occupied={new Set(tops.keys())} />,
    [grid, highlights, tops],
  );

  const { cursor, handlers } = usePointing({
    grid,
    root,
    camera,
    controls,
    counterIn: (hex) => tops.get(hex) ?? null,
    start: standings.find(({ counter }) => counter.id === (selected ?? canAct[0]))?.hex,
    onHover: props.onHover,
    onClick: props.onClick,
  });

  const { left, top, right, bottom } = paperOf(grid);
  const battle = grid.get(props.battleHex);
  const drawArrows = (attacks: boolean) =>
    arrows.map(({ hexes, kind, side }, index) => {
      const colour = side && kind === "move" ? styleOf(board.sides, side).colour : undefined;
      return (
        attacks === (kind === "attack") && <ArrowArt key={index} points={grid.all(hexes)} kind={kind} colour={colour} />
      );
    });
  return (
    <div class="map-frame">
      <div
        ref={root}
        class="map"
        role="application"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the map is worked by keys
        tabIndex={0}
        aria-label={`Map of ${shown.title}. Arrow keys move from hex to hex, Enter chooses, Shift and an arrow pans.`}
        {...handlers}
      >
        <div ref={ground} class="map-ground" />
        <div ref={pieces} class="map-pieces">
          <svg
            viewBox={`${left} ${top} ${right - left} ${bottom - top}`}
            preserveAspectRatio="none"
            role="presentation"
          >
            <Markers grid={grid} markers={markers} raised={false} />
            {areas}
            {battle && (
              <path class="map-battle" d={BURST} transform={`translate(${coords(battle)})`} data-at={battle.id} />
            )}
            <Outline grid={grid} hex={cursor?.hex} kind={cursor?.keyboard ? "map-cursor" : "map-hover"} />
            {drawArrows(false)}
            <Counters
              grid={grid}
              standings={standings}
              sides={board.sides}
              selected={selected}
              canAct={canAct}
              picked={picked}
              paths={[...(path ? [path] : []), ...arrows].map(({ hexes }) => hexes)}
            />
            <RaisedNames names={names} />
            <Markers grid={grid} markers={markers} raised />
            {signs}
            <Hexsides grid={grid} hexsides={hexsides} />
            {drawArrows(true)}
            {path && <PathArrow grid={grid} path={path} />}
            <g key={pulse?.key}>
              {grid.all(pulse?.hexes ?? NONE).map((hex, index) => (
                <circle key={index} class="map-pulse" cx={hex.x} cy={hex.y} r="58" data-at={hex.id} />
              ))}
            </g>
          </svg>
        </div>
      </div>
      <div
        class="map-zoom"
        style={{ right: `${(insets.right ?? 0) + 12}px`, bottom: `${(insets.bottom ?? 0) + 12}px` }}
      >
        {BUTTONS.map(({ does, label, key, icon }) => (
          <button
            key={does}
            type="button"
            aria-label={label}
            title={`${label} (${key})`}
            onClick={() => controls[does]()}
          >
            <svg viewBox="0 0 20 20" aria-hidden="true">
              <path d={icon} />
            </svg>
          </button>
        ))}
      </div>
    </div>
  );
}
