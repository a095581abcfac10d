/** Brushes that cover hexes: terrain, features and countries. */
import { useMemo, useRef, useState } from "preact/hooks";
import { groupBy, type Point } from "../../map/geometry";
import type { Hex } from "../../map/grid";
import { GROUND, SEA, WATER } from "../../map/paint/styles";
import type { Brush, Detail, DraftSheet, Values } from "../api";
import { Choices, DrawOrErase } from "../Bench";
import { Details, Typed } from "../Details";
import { brushesOf, type Columns, onSheet, paintCountry, paintFeature, paintTerrain } from "./ground";
import { Brushes, cycling, gridOf, type Hand, Region, type Scene } from "./hand";
import { dab, hexesAlong, neighbours } from "./strokes";

const SIZES = ["1 hex", "7 hexes", "19 hexes"];
const TINTS = ["#8a63b8", "#2f8f9d", "#b8863b", "#b85c8a", "#6b8e23", "#77716a"];

type Paint = (sheet: DraftSheet, hexes: Hex[], erase: boolean) => DraftSheet;

const ids = (hexes: readonly Hex[]) => hexes.map(({ id }) => id);

function useBrush({ table, change, wet }: Scene, colour: string, paint: Paint) {
  const [reach, setReach] = useState(0);
  const stroke = useRef<{ last: Point; hexes: Set<Hex> } | null>(null);
  const lay = (hexes: Hex[], erase: boolean) =>
    change((draft) => onSheet(draft, hexes[0]?.id, (sheet) => paint(sheet, hexes, erase)));
  const hand: Omit<Hand, "panel"> = {
    grip: ({ hex }) => hex !== null,
    click(point) {
      const hex = table.hex(point?.hex);
      if (hex) lay(dab(hex, reach), Boolean(point?.shift));
    },
    drag({ phase, from, at }) {
      const grid = gridOf(table, from.hex);
      const { last, hexes } = stroke.current ?? { last: from.at ?? at, hexes: new Set<Hex>() };
      stroke.current = phase === "move" ? { last: at, hexes } : null;
      if (!grid || phase === "cancel") return wet.set(null);
      for (const hex of hexesAlong(grid, last, at).flatMap((under) => dab(under, reach))) hexes.add(hex);
      wet.set({ art: <Region hexes={[...hexes]} kind="editor-paint" colour={colour} />, dry: phase === "end" });
      if (phase === "end") lay([...hexes], from.shift);
    },
    aim(point) {
      const hex = table.hex(point.hex);
      return hex && reach > 0 && <Region hexes={dab(hex, reach)} kind="editor-aim" />;
    },
  };
  const sizes = (
    <Choices label="Size of the brush" among={[0, 1, 2]} chosen={reach} onChoose={setReach}>
      {(size) => SIZES[size]}
    </Choices>
  );
  return { hand, sizes, keys: { b: () => setReach((reach + 1) % SIZES.length) } };
}

/** What only a town gives its hex is left to the tool for towns. */
function useBrushes({ palette }: Scene, layer: "terrain" | "feature") {
  const among = useMemo(() => {
    const given = brushesOf(palette, "place").map((place) => place[layer]);
    return brushesOf(palette, layer).filter(({ id }) => !given.includes(id));
  }, [palette]);
  const [chosen, onChoose] = useState<Brush | undefined>(among[0]);
  return { among, chosen, onChoose };
}

export function useTerrain(scene: Scene): Hand {
  const brushes = useBrushes(scene, "terrain");
  const terrain = brushes.chosen?.id ?? "";
  const colour = scene.key.sheets[0]?.colours[terrain] ?? (terrain === SEA ? WATER : GROUND);
  const { hand, sizes, keys } = useBrush(scene, colour, (sheet, hexes) =>
    paintTerrain(sheet, scene.palette, ids(hexes), terrain),
  );
  return {
    ...hand,
    keys: { ...keys, ...cycling(brushes.among, brushes.chosen, brushes.onChoose) },
    panel: (
      <>
        <h2>Terrain</h2>
        <p class="aside">Click or drag to paint. To pan, drag with Space, the right button or two fingers.</p>
        {sizes}
        <Brushes board={scene.key} {...brushes} />
      </>
    ),
  };
}

/** A choice that must be made starts as its first. */
const firstValues = (details: readonly Detail[]): Values =>
  Object.fromEntries(details.map(({ id, optional, choices }) => [id, optional ? null : (choices?.[0]?.id ?? null)]));

export const asColumns = (values: Values): Columns =>
  Object.fromEntries(Object.entries(values).map(([id, value]) => [id, String(value ?? "")]));

export function useFeatures(scene: Scene): Hand {
  const brushes = useBrushes(scene, "feature");
  const { chosen } = brushes;
  const [erasing, setErasing] = useState(false);
  const [typed, setTyped] = useState<Values>({});
  const details = chosen?.details ?? [];
  const values = Object.fromEntries(
    Object.entries(firstValues(details)).map(([id, first]) => [id, typed[id] ?? first]),
  );
  const { hand, sizes, keys } = useBrush(scene, erasing ? "#fff" : "#e0ac3a", (sheet, hexes, shift) =>
    chosen ? paintFeature(sheet, ids(hexes), chosen, erasing || shift ? "erase" : asColumns(values)) : sheet,
  );
  const having = scene.table.grids.flatMap(({ hexes }) =>
    hexes.filter(({ cell }) => cell.features.includes(chosen?.id ?? "")),
  );
  return {
    ...hand,
    keys: { ...keys, ...cycling(brushes.among, chosen, brushes.onChoose) },
    overlay: <Region hexes={having} kind="editor-marked" />,
    panel: (
      <>
        <h2>Features</h2>
        <p class="aside">Click or drag to add one to a hex. The hexes that have it are outlined.</p>
        <DrawOrErase erasing={erasing} onChange={setErasing} />
        {sizes}
        <Brushes board={scene.key} {...brushes} />
        <Details details={details} values={values} onChange={(id, value) => setTyped({ ...typed, [id]: value })} />
      </>
    ),
  };
}

/** As the pack's reader spells it, so that two spellings are not two countries. */
const titled = (name: string) =>
  name
    .trim()
    .replace(/\s+/g, " ")
    .toLowerCase()
    .replace(/(?<!\p{L})\p{L}/gu, (letter) => letter.toUpperCase());

export function useCountries(scene: Scene): Hand {
  const { table, palette, board } = scene;
  const [country, setCountry] = useState(palette.countries?.[0] ?? "");
  const lands = useMemo(
    () =>
      groupBy(
        table.grids.flatMap(({ hexes }) => hexes),
        ({ cell }) => cell.country,
      ),
    [table],
  );
  const among = [...new Set([...(palette.countries ?? []), ...lands.keys()])].filter(Boolean);
  const tint = (name: string) =>
    board.sides.find((side) => side.name === name)?.colour ?? TINTS.at(among.indexOf(name) % TINTS.length) ?? "";
  const { hand, sizes, keys } = useBrush(scene, tint(country), (sheet, hexes) => {
    const sides = hexes.flatMap((hex) => neighbours(hex).map((other) => [hex.id, other.id] as const));
    return paintCountry(sheet, palette, ids(hexes), sides, country);
  });
  return {
    ...hand,
    keys: { ...keys, ...cycling(among, country, setCountry) },
    overlay: among.map((name) => (
      <Region key={name} hexes={lands.get(name) ?? []} kind="editor-tint" colour={tint(name)} />
    )),
    panel: (
      <>
        <h2>Countries</h2>
        <p class="aside">Click or drag to give hexes to a country.{palette.border && " The border follows."}</p>
        {sizes}
        <Choices label="Countries" tiled among={among} chosen={country} onChoose={setCountry}>
          {(name) => (
            <>
              <svg class="editor-chip" viewBox="-12 -12 24 24" aria-hidden="true">
                <path d="M0-12L10.4-6V6L0 12-10.4 6V-6z" fill={tint(name)} />
              </svg>
              {name}
            </>
          )}
        </Choices>
        <Typed
          label="Another country"
          shown={among.includes(country) ? "" : country}
          read={titled}
          onChange={setCountry}
        />
      </>
    ),
  };
}
