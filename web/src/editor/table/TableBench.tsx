/** Editing a game of miniatures, on the board's own table. */
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Tabletop } from "../../api/types";
import { useKeys } from "../../parts/hooks";
import type { TableHandle } from "../../tabletop/props";
import { TabletopView } from "../../tabletop/TabletopView";
import { Bench, type BenchProps } from "../Bench";
import { Settings } from "../Settings";
import { countersOf } from "../units";
import type { Hand, Scene } from "./hand";
import { usePatches } from "./usePatches";
import { useStands } from "./useStands";
import { useWays } from "./useWays";

const TOOLS = ["units", "terrain", "rivers", "routes", "scenario"] as const;

function Laid({ tabletop, ...props }: BenchProps & { tabletop: Tabletop }) {
  const { board, palette, draft, appearance, faults, sought } = props;
  const [tool, setTool] = useState<(typeof TOOLS)[number]>("units");
  const handle = useRef<TableHandle>(null);
  const counters = useMemo(() => countersOf(draft, palette, appearance), [draft.units, draft.groups, appearance]);
  const reveal: Scene["reveal"] = (spots) => {
    handle.current?.closeUp(spots);
    handle.current?.reveal(spots);
  };
  const scene: Scene = { ...props, tabletop, counters, reveal };
  const stands = useStands(scene);
  const hands: Record<typeof tool, Hand> = {
    units: stands.hand,
    terrain: usePatches(scene),
    rivers: useWays(scene, true),
    routes: useWays(scene, false),
    scenario: { panel: <Settings {...props} />, view: {} },
  };
  const hand = hands[tool];
  useKeys(hand.keys ?? {});

  useLayoutEffect(() => {
    if (sought?.unit || sought?.setting) setTool(sought.unit ? "units" : "scenario");
    if (sought?.unit) stands.visit(sought.unit);
  }, [sought]);

  return (
    <Bench tools={TOOLS} tool={tool} onTool={setTool} panel={hand.panel} report={props.report} sought={sought}>
      <TabletopView
        tabletop={tabletop}
        sides={board.sides}
        field={null}
        counters={counters}
        leftBehind={faults.flatMap(({ unit, warning }) => (unit && !warning ? [unit] : []))}
        handle={handle}
        {...hand.view}
      />
    </Bench>
  );
}

/** The server draws the table, so there is nothing to show until it has. */
export function TableBench(props: BenchProps) {
  const tabletop = props.appearance?.tabletop;
  return tabletop ? <Laid {...props} tabletop={tabletop} /> : <div class="editor-waiting">{props.report}</div>;
}
