import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import type { Line, Position } from "../api/types";
import { useLatest } from "../parts/hooks";
import { Log } from "./Log";
import { Sequence, Tracks } from "./Tracks";
import { Victory } from "./Victory";

const PAGES = ["Log", "Details", "Turn", "Tracks", "Forces", "Victory", "Staff"] as const;
export type Page = (typeof PAGES)[number];

interface SidePanelProps {
  page: Page;
  position: Position;
  log: readonly Line[];
  /** How much of the log to show: less than all of it during a replay. */
  logLength: number;
  forces: ComponentChildren;
  /** Nothing, if there is no branch to hand over. */
  staff: ComponentChildren;
  /** The inspector, where there is no room for it under the panel. */
  details: ComponentChildren;
  onPage(page: Page): void;
  onReplay(since: number): void;
}

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

export function SidePanel(props: SidePanelProps) {
  const { position, log, logLength, forces, staff, details, onPage, onReplay } = props;
  const page = props.page === "Details" && !details ? "Log" : props.page;
  const replay = useLatest(onReplay);
  // The screen redraws with each move of the pointer, and these pages need not.
  const body = useMemo(() => {
    if (page === "Forces" || page === "Staff" || page === "Details") return null;
    if (page === "Victory") return <Victory position={position} />;
    if (page === "Turn") return <Sequence segments={position.sequence ?? []} />;
    if (page === "Tracks") return <Tracks position={position} />;
    return <Log log={log.slice(0, logLength)} units={position.counters} onReplay={replay} />;
  }, [page, position, log, logLength]);
  const lacking: Partial<Record<Page, boolean>> = {
    Turn: !position.sequence?.length,
    Tracks: !position.gauges?.length,
    Staff: !staff,
    Details: !details,
  };
  const pages = PAGES.filter((name) => !lacking[name]);
  const step = ({ key, currentTarget }: KeyboardEvent) => {
    const by = STEPS[key];
    if (!by) return;
    const next = (pages.indexOf(page) + by + pages.length) % pages.length;
    onPage(pages[next] as Page);
    (currentTarget as HTMLElement).querySelectorAll("button")[next]?.focus();
  };
  return (
    <section class="side-panel" aria-label="Side panel">
      <div role="tablist" onKeyDown={step}>
        {pages.map((name) => (
          <button key={name} type="button" role="tab" aria-selected={name === page} onClick={() => onPage(name)}>
            {name}
          </button>
        ))}
      </div>
      {body ?? (page === "Staff" ? staff : page === "Details" ? details : forces)}
    </section>
  );
}
