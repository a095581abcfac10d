/** The table and its off-table zones, marked up with the question, the preview or the step of a replay. */
import type { ComponentChildren, Ref } from "preact";
import { useMemo, useRef } from "preact/hooks";
import type { Line, Scale, Tabletop } from "../api/types";
import { useTable } from "../game/context";
import { columnPx } from "../game/layout";
import type { Screen } from "../game/useScreen";
import { useLatest } from "../parts/hooks";
import type { Pulse, TableHandle, TablePoint, TabletopViewProps } from "../tabletop/props";
import { TabletopView } from "../tabletop/TabletopView";
import type { Hand, Stands } from "./hands/hand";
import type { Previewed } from "./previews";
import { sightLines } from "./Sights";
import type { Aim } from "./useAim";
import { engagedIn } from "./useCamera";
import { offTable, ZONE_PX, Zones } from "./Zones";

/** The tool bar's width, and its height where it lies along the top of a phone, as in skirmish.css. */
const [TOOLS_PX, TOOL_ROW_PX] = [138, 50];

function previewMarks(
  { gesture, preview }: Previewed,
  viewer: string | null,
  stands: Stands,
): Partial<TabletopViewProps> {
  const track = preview.tracks?.find(({ counter }) => counter === viewer);
  const from = track?.points.at(-1) ?? stands.get(viewer ?? "")?.stance?.at;
  return {
    ghosts: preview.tracks,
    leftBehind: preview.left_behind,
    marks: preview.marks,
    outline: preview.outline,
    refused: Boolean(preview.reason) && !preview.offers?.length,
    sights: from ? sightLines(preview.sights ?? [], from, gesture.over ?? null) : undefined,
    ...(viewer && from && { arcs: { counter: viewer, at: from, facing: track?.facing } }),
  };
}

interface BattlegroundProps {
  screen: Screen;
  tabletop: Tabletop;
  stands: Stands;
  hand: Hand;
  aim: Aim;
  inspected: string | null;
  /** A line of the log that was clicked. */
  recalled: Line | null;
  /** The army builder lies over it. */
  covered: boolean;
  pulse: Pulse | null;
  scale: Scale | null;
  handle: Ref<TableHandle>;
  onScale(scale: Scale | null): void;
  onHover(point: TablePoint | null): void;
  onClick(point: TablePoint): void;
  children: ComponentChildren;
}

export function Battleground(props: BattlegroundProps) {
  const { screen, tabletop, stands, hand, aim, inspected, recalled, pulse, scale, handle, onScale } = props;
  const { sides } = useTable().board;
  const { position, recent, panelOpen } = screen;
  const { counters, field = null } = position;
  const scene = screen.replay.step;

  const { advice } = screen.advising;
  const happened = useMemo(() => {
    if (advice) return { tracks: [], tracers: [], engaged: [] };
    const lines = recalled ? [recalled] : (scene?.lines ?? recent);
    return {
      tracks: lines.flatMap(({ tracks }) => tracks ?? []),
      tracers: lines.flatMap(({ tracers }) => tracers ?? []),
      engaged: engagedIn(lines.filter((line) => !lines.some(({ group, tracers }) => tracers && group === line.group))),
    };
  }, [recalled, scene, recent, advice]);
  const zoned = (edge: string) =>
    Object.entries(field?.edges ?? {}).some(([side, its]) => its === edge && offTable(counters, side).length > 0);
  const [top, bottom] = useMemo(() => ["north", "south"].map((edge) => (zoned(edge) ? ZONE_PX : 0)), [counters, field]);
  const right = panelOpen ? columnPx() : 0;
  const [left, row] = screen.phone ? [0, TOOL_ROW_PX] : [TOOLS_PX, 0];
  const insets = useMemo(() => ({ top: (top ?? 0) + row, bottom, left, right }), [top, bottom, left, right]);

  // The second half of a double click would land on the next question, unless the first half opened a menu.
  const presses = useRef(0);
  const onClick = useLatest((point: TablePoint) => {
    if (point.pointer !== "mouse" || presses.current <= 1 || aim.held) props.onClick(point);
  });
  const onHover = useLatest(props.onHover);
  const countPresses = (event: MouseEvent) => {
    presses.current = event.detail;
  };

  const marks = hand.marks(aim.shown?.preview ?? null);
  const { canAct } = marks;
  const selected = advice?.counters[0] ?? marks.selected;
  const targets = advice?.shots.map(([, target]) => String(target)) ?? marks.targets;
  const found = pulse?.counters?.[0];
  const zones = useMemo(
    () => field && <Zones {...{ field, counters, selected, canAct, targets, found, onHover, onClick }} />,
    [counters, field, JSON.stringify([selected, canAct, targets, found])],
  );
  const ranged = hand.viewer ?? (scene ? null : inspected);
  return (
    <div
      class="battlefield open"
      inert={props.covered}
      style={{ "--north": `${top}px` }}
      data-previewing={aim.pending}
      data-outdated={field?.key !== tabletop.key}
      onMouseDownCapture={countPresses}
    >
      <TabletopView
        {...{ tabletop, sides, field, counters, pulse, scale, onScale, insets, handle, onHover, onClick }}
        {...happened}
        advice={advice}
        arcs={ranged ? { counter: ranged } : null}
        {...marks}
        {...(aim.shown && previewMarks(aim.shown, hand.viewer ?? null, stands))}
        hideCounters={screen.countersHidden}
        grip={aim.grip}
        onDrag={aim.drag}
        onMenu={() => aim.toggleHold()}
      />
      {zones}
      {props.children}
    </div>
  );
}
