/** Editing a game of hexes, on the board's own map. */
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { api } from "../../api/client";
import type { Board, Cell, Sheet } from "../../api/types";
import { type MapHandle, type MapPoint, MapView } from "../../map/MapView";
import { Tabletop } from "../../map/tabletop";
import { useKeys } from "../../parts/hooks";
import type { Fault, Palette } from "../api";
import { Bench, type BenchProps } from "../Bench";
import { type Live, useLive, useWatched } from "../live";
import { useDrawn } from "../scans";
import { countersOf } from "../units";
import { type Hand, Region, type Scene, type Wet } from "./hand";
import { Opacity, type ScanProps } from "./Scans";
import { useRivers, useRoutes } from "./useLines";
import { useCountries, useFeatures, useTerrain } from "./usePainting";
import { usePlaces } from "./usePlaces";
import { useScenario } from "./useScenario";
import { useSheet } from "./useSheet";
import { useUnits } from "./useUnits";

const TOOLS = ["units", "terrain", "features", "countries", "rivers", "routes", "places", "sheet", "scenario"] as const;
const NONE: never[] = [];

const veils = new WeakMap<Cell, Cell>();

/** The same object each time, so that the map sees no change in it. */
function veiled(cell: Cell): Cell {
  const outside = veils.get(cell) ?? { ...cell, in_play: false };
  veils.set(cell, outside);
  return outside;
}

/** Whether it is held down. */
function useSpaceBar() {
  const held = useRef(false);
  useLayoutEffect(() => {
    const note = (event: Event) => {
      if (!(event instanceof KeyboardEvent) || event.key === " ") held.current = event.type === "keydown";
    };
    const types = ["keydown", "keyup", "blur"];
    for (const type of types) addEventListener(type, note);
    return () => {
      for (const type of types) removeEventListener(type, note);
    };
  }, []);
  return held;
}

interface PointerProps {
  pointed: Live<MapPoint | null>;
  wet: Live<Wet | null>;
  hand: Hand;
}

function Pointer({ pointed, wet, hand }: PointerProps) {
  const [point, stroke] = [useWatched(pointed), useWatched(wet)];
  return (
    <>
      <g data-dry={stroke?.dry || undefined}>{stroke?.art}</g>
      <g class="editor-aiming">{point && (!stroke || stroke.dry) && hand.aim?.(point)}</g>
    </>
  );
}

function Readout({ pointed, table, palette }: { pointed: Live<MapPoint | null>; table: Tabletop; palette: Palette }) {
  const hex = table.hex(useWatched(pointed)?.hex);
  if (!hex) return null;
  const { terrain, features, country } = hex.cell;
  const place = table.board.sheets.flatMap(({ places }) => places).find((each) => each.hex === hex.id);
  const named = [terrain, ...features].map((id) => palette.brushes.find((brush) => brush.id === id)?.name ?? id);
  return (
    <p class="editor-readout" aria-live="polite">
      <b>{hex.id}</b> {[place?.name, ...named, country].filter(Boolean).join(" · ")}
    </p>
  );
}

/** `unshaded` are the folders that a game would show without their relief. */
export function HexBench({
  scans,
  onScans,
  unshaded,
  ...props
}: BenchProps & ScanProps & { unshaded: readonly string[] }) {
  const { game, palette, draft, appearance, faults, sought } = props;
  const [tool, setTool] = useState<(typeof TOOLS)[number]>("units");
  const handle = useRef<MapHandle>(null);
  const pointed = useLive<MapPoint | null>(null);
  const wet = useLive<Wet | null>(null);
  const spaced = useSpaceBar();
  const pictureUrl = useMemo(() => (name: string) => api.pictureUrl(game, name), [game]);

  const outside = appearance?.out_of_play ?? NONE;
  const lines = appearance?.hexsides ?? NONE;
  const table = useMemo(() => {
    const out = new Set(outside);
    const sheets = (draft.sheets ?? []).map(
      ({ folder, sheet, hex_details }, index): Sheet => ({
        ...sheet,
        hexsides: index === 0 && lines.length > 0 ? [...sheet.hexsides, ...lines] : sheet.hexsides,
        places: sheet.places.map((place) => ({
          ...place,
          capacity: Number(hex_details?.[place.hex]?.port_capacity) || null,
        })),
        relief: unshaded.includes(folder) ? "" : sheet.relief,
        cells: sheet.cells.map((cell) => (out.has(cell.hex) ? veiled(cell) : cell)),
      }),
    );
    // With no key above it, a sheet keeps its size whatever is painted.
    return new Tabletop({ ...props.board, sheets, terrain: NONE, opening: NONE });
  }, [draft.sheets, outside.join(), unshaded.join(), JSON.stringify(lines)]);
  const key = useMemo((): Board => table.board, []);
  const counters = useMemo(() => countersOf(draft, palette, appearance), [draft.units, appearance]);

  function reveal(place: string): void {
    handle.current?.closeUp([place]);
    handle.current?.reveal(place);
  }
  const scene: Scene = { ...props, table, key, wet, reveal };
  const units = useUnits(scene, counters);
  const hand = {
    units: units.hand,
    terrain: useTerrain(scene),
    features: useFeatures(scene),
    countries: useCountries(scene),
    rivers: useRivers(scene),
    routes: useRoutes(scene),
    places: usePlaces(scene),
    sheet: useSheet(scene, { scans, onScans }),
    scenario: useScenario(scene),
  }[tool];
  useKeys(hand.keys ?? {});

  // The play area is known only once the server has answered.
  useLayoutEffect(() => {
    if (outside.length > 0) handle.current?.fit();
  }, [appearance === undefined]);

  const [pulse, setPulse] = useState<{ hexes: string[]; key: number } | null>(null);
  useLayoutEffect(() => {
    if (!sought) return;
    if (sought.unit || sought.setting) setTool(sought.unit ? "units" : "scenario");
    if (sought.unit) units.visit(sought.unit);
    if (sought.hex) reveal(sought.hex);
    setPulse({ hexes: hexesOf([sought]), key: (pulse?.key ?? 0) + 1 });
  }, [sought]);
  const hexesOf = (some: readonly Fault[]) =>
    some.flatMap(({ hex, unit }) => hex ?? counters.find(({ id }) => id === unit)?.hex ?? []);

  // A stroke that has dried must not show again when the map is next painted, or zoomed.
  useLayoutEffect(() => {
    const timer = setTimeout(() => wet.value?.dry && wet.set(null), 1500);
    return () => clearTimeout(timer);
  }, [table]);

  return (
    <Bench
      tools={TOOLS.filter((each) => each !== "countries" || palette.countries?.length)}
      tool={tool}
      onTool={setTool}
      panel={hand.panel}
      report={props.report}
      sought={sought}
    >
      <MapView
        board={table.board}
        table={table}
        pictureUrl={pictureUrl}
        counters={counters}
        markers={appearance?.markers ?? NONE}
        selected={tool === "units" ? units.selected : null}
        hideCounters={!hand.counters}
        scans={useDrawn(scans)}
        pulse={pulse}
        handle={handle}
        direct={tool === "units" && units.placing}
        grip={(point) => !spaced.current && Boolean(hand.grip?.(point))}
        onDrag={hand.drag}
        onHover={(point) => pointed.set(point)}
        onClick={(point) => spaced.current || hand.click?.(point)}
      >
        {hand.overlay}
        <Region hexes={table.hexes(hexesOf(faults.filter(({ warning }) => !warning)))} kind="editor-faulty" />
        <Pointer pointed={pointed} wet={wet} hand={hand} />
      </MapView>
      <Readout pointed={pointed} table={table} palette={palette} />
      {scans.length > 0 && <Opacity scans={scans} onScans={onScans} />}
    </Bench>
  );
}
