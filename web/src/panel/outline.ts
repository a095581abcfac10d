/** The log's flat lines, arranged by turn, phase and combat. */
import type { Line } from "../api/types";

export interface Entry {
  kind: "phase" | "event" | "passes" | "combat";
  lines: [Line, ...Line[]];
  /** What a combat is made of. */
  parts: Entry[];
}

export interface Turn {
  title: string;
  from: number;
  entries: Entry[];
}

function append(entries: Entry[], line: Line): void {
  const last = entries.at(-1);
  if (line.kind === "pass" && last?.kind === "passes") last.lines.push(line);
  else entries.push({ kind: line.kind === "pass" ? "passes" : "event", lines: [line], parts: [] });
}

/** A past phase in which nothing happened is folded away with the passes around it, or dropped if it has none. */
function foldIdlePhases(entries: readonly Entry[]): Entry[] {
  const folded: Entry[] = [];
  const startsPhase = (index: number) => entries[index]?.kind === "phase";
  entries.forEach((entry, index) => {
    if (startsPhase(index) && startsPhase(index + 1)) return;
    const idle = startsPhase(index) && entries[index + 1]?.kind === "passes" && startsPhase(index + 2);
    const last = folded.at(-1);
    if (!idle && entry.kind !== "passes") folded.push(entry);
    else if (last?.kind === "passes") last.lines.push(...entry.lines);
    else folded.push({ kind: "passes", lines: [...entry.lines], parts: [] });
  });
  return folded;
}

/** A combat is kept whole if any of its lines passes the filter, and so can always be checked. */
export function outline(log: readonly Line[], side: string | null, unit: string | null): Turn[] {
  const turns: Turn[] = [];
  for (const line of log) {
    const from = line.number ?? 0;
    if (line.kind === "turn") {
      turns.push({ title: line.text, from, entries: [] });
      continue;
    }
    if (turns.length === 0) turns.push({ title: "The opening", from, entries: [] });
    const { entries } = turns.at(-1) as Turn;
    const last = entries.at(-1);
    if (line.kind === "phase") {
      entries.push({ kind: "phase", lines: [line], parts: [] });
    } else if (line.kind === "combat") {
      entries.push({ kind: "combat", lines: [line], parts: [{ kind: "event", lines: [line], parts: [] }] });
    } else if (last?.kind === "combat" && last.lines[0].group === line.group) {
      last.lines.push(line);
      append(last.parts, line);
    } else {
      append(entries, line);
    }
  }
  if (side === null && unit === null) return turns.map((turn) => ({ ...turn, entries: foldIdlePhases(turn.entries) }));

  const wanted = (entry: Entry) =>
    unit === null ? entry.lines[0].side === side : entry.lines.some((line) => line.counters?.includes(unit));
  const filtered = ({ entries }: Turn) =>
    entries
      .filter((entry) => entry.kind === "phase" || wanted(entry))
      .filter((entry, index, kept) => entry.kind !== "phase" || (kept[index + 1]?.kind ?? "phase") !== "phase");
  return turns.map((turn) => ({ ...turn, entries: filtered(turn) })).filter(({ entries }) => entries.length > 0);
}
