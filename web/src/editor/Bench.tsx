/** What both kinds of ground are edited in: the tools, the panel of the one in hand, and the view. */
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Board } from "../api/types";
import { useKeys } from "../parts/hooks";
import type { Appearance, Draft, Fault, Palette } from "./api";
import type { Change } from "./useHistory";

export interface BenchProps {
  game: string;
  board: Board;
  palette: Palette;
  draft: Draft;
  change: Change;
  appearance: Appearance | undefined;
  faults: readonly Fault[];
  /** The fault that was last clicked. Each click gives a new object. */
  sought: Fault | null;
  /** It goes under the panel. */
  report: ComponentChildren;
}

const TOOLS = {
  units: ["Units", "M3 5h18v14H3zM3 5l18 14M21 5L3 19"],
  terrain: ["Terrain", "M2 19l7-12 4 7 3-4 6 9z"],
  features: ["Features", "M12 3l2.6 6 6.4.6-4.9 4.2 1.5 6.4-5.6-3.4-5.6 3.4 1.5-6.4L3 9.6 9.4 9z"],
  countries: ["Countries", "M5 21V4h14l-3 4.5 3 4.5H5"],
  rivers: ["Rivers", "M2 9q3-4 6.5 0t6.5 0 7 0M2 16q3-4 6.5 0t6.5 0 7 0"],
  routes: ["Roads", "M8 3L4 21M16 3l4 18M12 4v3M12 10.5v3M12 17v3"],
  places: ["Towns", "M3 20V11l5-4 5 4v9zM13 20h8V5h-6v5M8 20v-4"],
  sheet: ["Sheet", "M3 6l6-2 6 2 6-2v14l-6 2-6-2-6 2zM9 4v14M15 6v14"],
  scenario: ["Scenario", "M6 3h9l4 4v14H6zM9 11h7M9 15h7"],
} as const;

export type Tool = keyof typeof TOOLS;

interface Props<T extends Tool> {
  tools: readonly T[];
  tool: T;
  onTool(tool: NoInfer<T>): void;
  panel: ComponentChildren;
  report: ComponentChildren;
  sought: Fault | null;
  children: ComponentChildren;
}

export function Bench<T extends Tool>({ tools, tool, onTool, panel, report, sought, children }: Props<T>) {
  const body = useRef<HTMLDivElement>(null);
  useKeys(Object.fromEntries(tools.map((each, index) => [index + 1, () => onTool(each)])));

  const shown = useRef<Fault | null>(null);
  useLayoutEffect(() => {
    if (!sought?.setting || shown.current === sought || tool !== "scenario") return;
    shown.current = sought;
    const field = body.current?.querySelector(`[data-detail="${CSS.escape(sought.setting)}"]`);
    field?.closest("details")?.setAttribute("open", "");
    field?.querySelector<HTMLElement>("input, select, textarea")?.focus();
  });

  return (
    <div class="editor-bench">
      <div class="editor-tools" role="toolbar" aria-label="Tools">
        {tools.map((each, index) => (
          <button
            key={each}
            type="button"
            aria-pressed={each === tool}
            title={`${TOOLS[each][0]} (${index + 1})`}
            onClick={() => onTool(each)}
          >
            <svg viewBox="0 0 24 24" aria-hidden="true">
              <path d={TOOLS[each][1]} />
            </svg>
            {TOOLS[each][0]}
          </button>
        ))}
      </div>
      <aside class="editor-panel" aria-label={TOOLS[tool][0]}>
        <div ref={body} key={tool} class="editor-body">
          {panel}
        </div>
        {report}
      </aside>
      <div class="editor-view" data-tool={tool}>
        {children}
      </div>
    </div>
  );
}

interface ChoicesProps<T> {
  label: string;
  among: readonly T[];
  chosen: T | undefined;
  onChoose(choice: NoInfer<T>): void;
  children(choice: T): ComponentChildren;
  /** As pictures with captions, and not as a row of buttons. */
  tiled?: boolean;
}

export function Choices<T>({ label, among, chosen, onChoose, children, tiled }: ChoicesProps<T>) {
  return (
    <fieldset class={tiled ? "editor-tiles" : "editor-row"} aria-label={label}>
      {among.map((choice, index) => (
        <button
          key={index}
          type="button"
          class="button"
          aria-pressed={choice === chosen}
          onClick={() => onChoose(choice)}
        >
          {children(choice)}
        </button>
      ))}
    </fieldset>
  );
}

export function DrawOrErase({ erasing, onChange }: { erasing: boolean; onChange(erasing: boolean): void }) {
  useKeys({ e: () => onChange(!erasing) });
  return (
    <Choices label="Draw or erase" among={[false, true]} chosen={erasing} onChoose={onChange}>
      {(erases) => (erases ? "Erase" : "Draw")}
    </Choices>
  );
}
