import { useCallback, useEffect, useImperativeHandle, useMemo, useRef, useState } from "preact/hooks";
import type { Track } from "../api/types";
import { Taught } from "../lesson/pointing";
import { ZOOM_STEP, ZoomButtons } from "../map/Controls";
import { boxAround, polygons, thickOf } from "../map/geometry";
import { Advised } from "./overlays/Advised";
import { Engagements, Pulses, Tracers, Tracks } from "./overlays/Events";
import { Limits, Squares } from "./overlays/Limits";
import { Marks } from "./overlays/Marks";
import { Edges, GroupNames } from "./overlays/Names";
import { FieldOfFire, Ghosts, SightLines, SightTags } from "./overlays/Plans";
import { DOT, Line, Paints, type Scene, Sign, tagRoom } from "./overlays/parts";
import { Cursor, Dragging, HeldPiece, Ruler } from "./overlays/Tools";
import { zoneNamed } from "./paint/zones";
import { oblong, onMap } from "./plane";
import type { Place, TableHandle, TablePoint, TabletopViewProps } from "./props";
import { ScaleBar } from "./ScaleBar";
import { isFar } from "./stands/Art";
import { lookAt, placed, Stands } from "./stands/Stands";
import { Wrecks } from "./stands/Wrecks";
import { useCursor } from "./useCursor";
import { framing, inboard, paperOf, useGround } from "./useGround";
import { type Press, usePointer } from "./usePointer";
import "../map/map.css";
import "./stands/stands.css";
import "./tabletop.css";

export type * from "./props";

const NONE: readonly never[] = [];
const CLEAR_DAY = { light: "day", adverse: false } as const;

/** The open table. It fills its parent, which must have a size. */
export function TabletopView(props: TabletopViewProps) {
  const {
    tabletop: table,
    sides,
    field,
    counters,
    selected,
    handling,
    held,
    arcs,
    pulse,
    insets = {},
    scale = null,
  } = props;
  const { canAct = NONE, linked = NONE, linkable = NONE, targets = NONE, leftBehind = NONE } = props;
  const { ghosts = NONE, dots = NONE, sights = NONE, tracks = NONE, tracers = NONE, outline = NONE } = props;
  const press = useRef<Press | null>(null);
  const takes = ({ type }: Event) => type === "wheel" || !(press.current?.down && press.current.grip);
  const { root, ground, pieces, camera, zoom, nearby } = useGround(table, field ?? CLEAR_DAY, insets, takes);

  const px = 1 / (zoom || 1);
  const { size, detail } = lookAt(zoom || 1, table.stand_size, sides);
  const look = useMemo(() => ({ size, detail, sides }), [size, detail, sides]);
  const [standing, wrecks] = useMemo(() => {
    const all = placed(counters);
    return [all.filter(({ stance }) => !stance.destroyed), all.filter(({ stance }) => stance.destroyed)];
  }, [counters]);
  const stands = useMemo(() => new Map(standing.map((stand) => [stand.counter.id, stand])), [standing]);
  const scene: Scene = useMemo(() => ({ table, px, look, stands, scale }), [table, px, look, stands, scale]);
  const marks = field?.marks ?? NONE;
  const things = { table, px, stands: props.hideCounters ? new Map() : stands, marks, held };
  const pointsOf = (places: readonly Place[]) =>
    places.flatMap((place) => {
      const spot = typeof place === "string" ? counters.find(({ id }) => id === place)?.stance?.at : place;
      return spot ? [onMap(spot)] : [];
    });

  const hovered = useRef<TablePoint | null>(null);
  const [under, setUnder] = useState<Pick<TablePoint, "counter" | "knob"> & { cursor?: TablePoint["at"] }>();
  function hover(point: TablePoint | null): void {
    if (!point && !hovered.current) return;
    hovered.current = point;
    const cursor = point?.pointer === "keyboard" ? point.at : undefined;
    if (cursor) pointer.forget();
    const next = point ? { counter: point.counter, knob: point.knob, cursor } : undefined;
    setUnder((before) => (JSON.stringify(before) === JSON.stringify(next) ? before : next));
    props.onHover?.(point);
  }
  const pointer = usePointer({ ...props, camera, press, things, hover });
  // A zoom brings other ground under a still pointer, and a move other stands.
  const spots = useMemo(() => [...stands.values()].map(({ spot }) => spot).join(), [stands]);
  useEffect(pointer.hoverAgain, [zoom, spots]);

  const zooms = {
    zoomIn: () => camera.current?.zoomBy(ZOOM_STEP),
    zoomOut: () => camera.current?.zoomBy(1 / ZOOM_STEP),
    fit: () => camera.current?.fit(framing(table)),
  };
  const keys = useCursor({
    root,
    camera,
    controls: zooms,
    things,
    hovered,
    stops: props.stops ?? [...targets, ...canAct].filter((id) => id !== selected),
    selected,
    hover,
    onClick: props.onClick,
  });
  useImperativeHandle(
    props.handle ?? null,
    (): TableHandle => ({
      ...zooms,
      centreOn: (place) => pointsOf([place]).map((point) => camera.current?.centreOn(point)),
      reveal(places) {
        const points = pointsOf(places);
        if (points.length) camera.current?.reveal(boxAround(points, table.stand_size));
      },
      closeUp(places) {
        const middle = thickOf(pointsOf(places));
        if (middle) camera.current?.closeUp(inboard(middle, table, camera.current.window));
      },
      toClient: (place) => pointsOf([place]).map((point) => camera.current?.toClient(point))[0] ?? null,
      metresPerPixel: () => 1 / (camera.current?.scale ?? 1),
      moveCursor(place) {
        root.current?.focus();
        pointsOf([place]).map(keys.moveTo);
      },
    }),
    [table, counters],
  );

  // A stand that is sent where its ghost was glides along the ghost's track.
  const recent = useRef(new Map<string, Track>());
  for (const track of [...ghosts, ...tracks]) recent.current.set(track.counter, track);
  const trackOf = useCallback((id: string) => recent.current.get(id), []);

  // Pointing draws the table again at every frame, so whatever is large is kept until its own data changes.
  const roles = { selected, canAct, linked, linkable, targets, leftBehind };
  const army = useMemo(
    () => <Stands stands={standing} look={look} nearby={nearby} roles={roles} trackOf={trackOf} />,
    [stands, look, nearby, JSON.stringify(roles)],
  );
  const losses = useMemo(() => <Wrecks wrecks={wrecks} look={look} nearby={nearby} />, [wrecks, look, nearby]);
  const [paints, works, edges, names] = useMemo(
    () => [
      <Paints key="" px={px} />,
      <Marks key="" marks={marks} />,
      field && <Edges key="" scene={scene} field={field} />,
      field && isFar(detail) && <GroupNames key="" scene={scene} field={field} />,
    ],
    [scene, field],
  );

  const { left, top, right, bottom } = paperOf(table);
  const sheet = { viewBox: `${left} ${top} ${right - left} ${bottom - top}`, preserveAspectRatio: "none" };
  const pointed = stands.get(under?.counter ?? "");
  const pale = zoneNamed(table.zone).pale && field?.light !== "night";
  const room = tagRoom(scene);
  const corner = { bottom: `${(insets.bottom ?? 0) + 12}px` };
  return (
    <div class="map-frame">
      <div
        ref={root}
        class="map tabletop"
        role="application"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the table is worked by keys
        tabIndex={0}
        aria-label="The table. Arrow keys move the cursor, square brackets go from stand to stand, Enter chooses, Shift and an arrow pans."
        style={{
          cursor:
            pointer.drag?.grip === "carry" ? "grabbing" : under?.knob ? "move" : pointed ? "pointer" : props.cursor,
        }}
        {...pointer.handlers}
        {...keys.handlers}
      >
        <div ref={ground} class="map-ground" />
        <div ref={pieces} class="map-pieces" data-detail={detail} data-pale={pale || undefined}>
          {zoom > 0 && (
            <>
              <svg {...sheet} role="presentation">
                {paints}
                {edges}
                {props.squares && <Squares table={table} />}
                {handling && <Limits table={table} handling={handling} />}
                {!props.hideCounters && losses}
                {works}
                {tracks.length > 0 && <Tracks px={px} tracks={tracks} />}
                {!props.hideCounters && army}
                {!props.hideCounters && !selected && names}
              </svg>
              <svg {...sheet} class="tabletop-above" role="presentation">
                {arcs && <FieldOfFire scene={scene} arcs={arcs} room={room} />}
                {pointed && (
                  <Line
                    kind="pointed"
                    d={polygons([oblong(pointed.at, size + 3 * px, size + 3 * px, pointed.facing)])}
                  />
                )}
                {sights.length > 0 && <SightLines scene={scene} sights={sights} />}
                {held && <HeldPiece px={px} held={held} />}
                <g class="tabletop-proposed" data-refused={props.refused || undefined}>
                  {outline.length > 0 && <Line kind="piece" d={polygons([outline.map(onMap)])} />}
                  {props.marks && <Marks marks={props.marks} />}
                  {ghosts.length > 0 && <Ghosts scene={scene} ghosts={ghosts} counters={counters} room={room} />}
                </g>
                <Taught scene={scene} />
                {props.advice && <Advised scene={scene} advice={props.advice} />}
                {sights.length > 0 && <SightTags scene={scene} sights={sights} room={room} />}
                {dots.map((spot, index) => (
                  <Sign key={index} d={DOT} at={onMap(spot)} px={px} kind="pin" />
                ))}
                {props.engaged && <Engagements scene={scene} pairs={props.engaged} />}
                <Tracers scene={scene} tracers={tracers} />
                {pulse && (
                  <Pulses
                    key={pulse.key}
                    scene={scene}
                    places={pointsOf([...(pulse.counters ?? []), ...(pulse.spots ?? [])])}
                  />
                )}
                {props.ruler && <Ruler scene={scene} spots={props.ruler} />}
                {pointer.drag && <Dragging scene={scene} drag={pointer.drag} />}
                {under?.cursor && <Cursor px={px} spot={under.cursor} />}
              </svg>
            </>
          )}
        </div>
      </div>
      <div class="map-controls" style={{ ...corner, right: `${(insets.right ?? 0) + 12}px` }}>
        <ZoomButtons controls={zooms} />
      </div>
      <div class="map-controls" style={{ ...corner, left: "8px" }}>
        {zoom > 0 && <ScaleBar table={table} px={px} scale={scale} onScale={props.onScale} />}
      </div>
    </div>
  );
}
