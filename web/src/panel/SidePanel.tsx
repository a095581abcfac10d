import { useMemo, useRef } from "preact/hooks";
import type { Line, Position } from "../api/types";
import { Forces } from "./Forces";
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
  onPage(page: Page): void;
  onReplay(since: number): void;
}

export function SidePanel({ page, position, log, logLength, onPage, onReplay }: SidePanelProps) {
  const replay = useRef(onReplay);
  replay.current = onReplay;
  // The screen redraws with each move of the pointer, and these pages need not.
  const body = useMemo(() => {
    if (page === "Forces") return <Forces position={position} />;
    if (page === "Victory") return <Victory position={position} />;
    return <Log log={log.slice(0, logLength)} units={position.counters} onReplay={(since) => replay.current(since)} />;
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
      {body}
    </section>
  );
}
