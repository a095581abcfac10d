import { useImperativeHandle, useMemo } from "preact/hooks";
import { byTouch } from "../game/layout";
import { AdviceRings, Arrows, PathArrow } from "./Arrows";
import { Berths, Hulls } from "./Berths";
import { Boxes } from "./Boxes";
import { Controls, ZOOM_STEP } from "./Controls";
import { Counters, Counts, useVia } from "./Counters";
import { type Box, coords, grow, HEX, meets, star, thickOf } from "./geometry";
import { Areas, Hexsides, Outline, Signs } from "./Highlights";
import { Markers } from "./Markers";
import { Objectives } from "./Objectives";
import type { MapHandle, MapViewProps } from "./props";
import { RaisedNames } from "./RaisedNames";
import { SupplyFlags, SupplyLines } from "./Supply";
import { piled } from "./stacks";
import { stopsOf } from "./stops";
import { Tray } from "./Tray";
import { playArea, Tabletop } from "./tabletop";
import { useDragging } from "./useDragging";
import { usePointing } from "./usePointing";
import { useSheets } from "./useSheets";
import { useTray } from "./useTray";
import { Zones } from "./Zones";
import "./map.css";

export type * from "./props";

const NONE: readonly never[] = [];
const BURST = star(14, 46, 64);

/** The board. It fills its parent, which must have a size. */
export function MapView(props: MapViewProps) {
  const { board, counters, markers, selected, path, pulse, hideCounters, insets = {} } = props;
  const { canAct = NONE, picked = NONE, highlights = NONE, hexsides = NONE, arrows = NONE } = props;
  const { boxes = NONE, objectives = NONE, supply = NONE, zones = NONE } = props;
  const table = useMemo(() => props.table ?? new Tabletop(board), [board, props.table]);
  const dragging = useDragging(props);
  const { root, ground, pieces, camera, names } = useSheets(
    table,
    props.pictureUrl,
    insets,
    props.scans ?? NONE,
    dragging?.takes,
  );

  const states = useMemo(() => ({ selected, canAct, picked }), [selected, canAct.join(), picked.join()]);
  const piles = useMemo(
    () => (hideCounters ? [] : piled(table, counters, states)),
    [table, counters, states, hideCounters],
  );
  const tops = useMemo(() => new Map(piles.map(({ site, counters }) => [site.id, counters[0]?.id])), [piles]);
  const tray = useTray({ ...props, root, camera, piles, states });

  const controls = useMemo<MapHandle>(
    () => ({
      centreOn(name) {
        const site = table.site(name);
        if (site) camera.current?.centreOn(site);
      },
      reveal(names, room = 0) {
        const box = table.around([names].flat(), HEX * 0.9);
        if (box) camera.current?.reveal(box, room * HEX);
      },
      closeUp(names) {
        if (table.opening && !byTouch()) return;
        const crowds = table.grids.map((grid) => grid.all(names)).sort((a, b) => b.length - a.length);
        const middle = thickOf(crowds[0]?.length ? crowds[0] : table.sites(names));
        if (middle) camera.current?.closeUp(middle);
      },
      zoomIn: () => camera.current?.zoomBy(ZOOM_STEP),
      zoomOut: () => camera.current?.zoomBy(1 / ZOOM_STEP),
      fit: () => camera.current?.fit(table.playArea),
      showSheet(index) {
        const grid = table.grids[index];
        if (grid) camera.current?.fit(playArea(grid));
      },
      openStack: tray.open,
    }),
    [table, camera],
  );
  useImperativeHandle(props.handle ?? null, () => controls, [controls]);

  /** Goes to where the counters are, close enough to read them. Asked again, it shows the whole sheet. */
  function visit(where: number | "boxes"): void {
    const held = counters.flatMap(({ hex, box }) => hex ?? box ?? []);
    if (where === "boxes") {
      const box = table.boxes.find(({ id }) => held.includes(id)) ?? table.boxes[0];
      if (box) camera.current?.visit(box);
      return;
    }
    const middle = thickOf(table.grids[where]?.all(held) ?? []);
    if (!middle || !camera.current?.visit(middle)) controls.showSheet(where);
  }

  /** Shows a display, with whatever else the first view has beside it. A finger needs it as large as can be. */
  function consult(frame: Box): void {
    const together = !byTouch() && table.opening && meets(table.opening, frame) && table.opening;
    camera.current?.fit(together || grow(frame, HEX / 4));
  }

  const first = counters.find(({ id }) => id === (selected ?? canAct[0]));
  const start = table.site(first?.hex ?? first?.box);
  const { cursor, handlers, pointAt } = usePointing({
    table,
    root,
    camera,
    controls,
    counterIn: (hex) => tops.get(hex) ?? null,
    start,
    inHand: Boolean(selected),
    stops: () => stopsOf(table, props, selected ? start : undefined),
    asked: props.asked,
    picking: props.picking,
    pulse,
    onHover: props.onHover,
    onClick: props.direct ? props.onClick : tray.click,
    onOpen: tray.toggle,
  });

  // Pointing draws the map again at every hex, so whatever is large is kept until its own data changes.
  const via = useVia(
    table,
    [...(path ? [path] : []), ...arrows].map(({ hexes }) => hexes),
  );
  const areas = useMemo(() => <Areas table={table} highlights={highlights} />, [table, highlights]);
  const tints = useMemo(() => <Zones table={table} zones={zones} />, [table, zones]);
  const signs = useMemo(
    () => <Signs table={table} highlights={highlights} occupied={new Set(tops.keys())} />,
    [table, highlights, tops],
  );
  const worth = useMemo(
    () => <Objectives table={table} objectives={objectives} piles={piles} />,
    [table, objectives, piles],
  );
  const [hulls, stacks, counts] = useMemo(
    () => [
      <Hulls key="" piles={piles} />,
      <Counters key="" piles={piles} sides={board.sides} states={states} via={via} />,
      <Counts key="" piles={piles} />,
    ],
    [piles, via],
  );
  const [lines, flags] = useMemo(
    () => [SupplyLines, SupplyFlags].map((Part) => <Part key="" table={table} counters={counters} traced={supply} />),
    [table, counters, supply.join()],
  );
  const keyed = cursor?.keyboard ? cursor.at : null;
  const berths = useMemo(
    () => <Berths table={table} markers={markers} piles={piles} chosen={boxes} cursor={keyed} />,
    [table, markers, piles, boxes, keyed],
  );
  const [flat, chits] = useMemo(
    () => [false, true].map((raised) => <Markers key="" table={table} markers={markers} raised={raised} />),
    [table, markers],
  );
  const raised = useMemo(() => <RaisedNames names={names} />, [names]);

  const { left, top, right, bottom } = table.extent;
  const battle = table.hex(props.battleHex);
  const pointed = table.hex(cursor?.at);
  const place = board.sheets.flatMap(({ places }) => places).find(({ hex }) => hex === tray.site?.id);
  return (
    <div class="map-frame">
      <div
        ref={root}
        class="map"
        role="application"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the map is worked by keys
        tabIndex={0}
        aria-label={`Map of ${board.sheets[0]?.title ?? board.scenario}. Arrow keys move from hex to hex, square brackets go to the places on offer, Enter chooses, Space opens a stack, Shift and an arrow pans.`}
        data-keyed={keyed ?? undefined}
        data-inviting={highlights.some(({ hex }) => hex === pointed?.id) || undefined}
        {...handlers}
        {...dragging?.handlers(camera, pointAt)}
      >
        <div ref={ground} class="map-ground" />
        <div ref={pieces} class="map-pieces">
          <svg viewBox={`${left} ${top} ${right - left} ${bottom - top}`} preserveAspectRatio="none" aria-hidden="true">
            {table.grids.map(({ origin }, index) => (
              <g key={index} data-sheet={index} transform={`translate(${coords(origin)})`} />
            ))}
            <Boxes table={table} chosen={boxes} cursor={keyed} />
            {berths}
            {tints}
            {flat}
            {areas}
            {lines}
            {battle && (
              <path class="map-battle" d={BURST} transform={`translate(${coords(battle)})`} data-at={battle.id} />
            )}
            <Outline hex={pointed} kind={cursor?.keyboard ? "map-cursor" : "map-hover"} />
            <Outline hex={table.hex(tray.site?.id)} kind="map-opened" />
            <Arrows table={table} arrows={arrows} raised={false} />
            {hulls}
            {stacks}
            {worth}
            {props.children}
            {raised}
            {chits}
            {signs}
            {counts}
            {flags}
            <Hexsides table={table} hexsides={hexsides} pointed={props.pointedSide} />
            <AdviceRings table={table} places={props.advised ?? NONE} />
            <Arrows table={table} arrows={arrows} raised />
            {path && <PathArrow table={table} path={path} />}
            <g key={pulse?.key}>
              {table.sites(pulse?.hexes ?? NONE).map((site, index) => (
                <circle key={index} class="map-pulse" cx={site.x} cy={site.y} r="58" data-at={site.id} />
              ))}
            </g>
          </svg>
        </div>
      </div>
      {tray.site && camera.current && (
        <Tray
          site={tray.site}
          title={place ? `${place.name} (${tray.site.id})` : tray.site.id}
          counters={counters.filter(({ id }) => tray.ids.includes(id))}
          sides={board.sides}
          states={states}
          camera={camera.current}
          keyed={tray.keyed}
          onHover={props.onHover}
          onChoose={tray.choose}
          onClose={tray.close}
        />
      )}
      <Controls table={table} controls={controls} insets={insets} visit={visit} consult={consult} />
    </div>
  );
}
