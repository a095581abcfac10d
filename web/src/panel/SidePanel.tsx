import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import type { Line, Position } from "../api/types";
import { useLatest } from "../parts/hooks";
import { Log } from "./Log";
import { Victory } from "./Victory";

export const PAGES = ["Log", "Forces", "Victory"] as const;
export type Page = (typeof PAGES)[number];

interface SidePanelProps {
  page: Page;
  position: Position;
  log: readonly Line[];
  /** How much of the log to show: less than all of it during a replay. */
  logLength: number;
  forces: ComponentChildren;
  onPage(page: Page): void;
  onReplay(since: number): void;
}

export function SidePanel({ page, position, log, logLength, forces, onPage, onReplay }: SidePanelProps) {
  const replay = useLatest(onReplay);
  // The screen redraws with each move of the pointer, and these pages need not.
  const body = useMemo(() => {
    if (page === "Forces") return null;
    if (page === "Victory") return <Victory position={position} />;
    return <Log log={log.slice(0, logLength)} units={position.counters} onReplay={replay} />;
  }, [page, position, log, logLength]);
  return (
    <section class="side-panel" aria-label="Side panel">
      <div role="tablist">
        {PAGES.map((name) => (
          <button key={name} type="button" role="tab" aria-selected={name === page} onClick={() => onPage(name)}>
            {name}
          </button>
        ))}
      </div>
      {body ?? forces}
    </section>
  );
}
