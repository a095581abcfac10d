/** What there is to watch in a stretch of the log, and the steps that show it. */
import type { Counter, Frame, Line, Position } from "../api/types";
import type { Places } from "../game/places";
import type { Arrow } from "../map/MapView";

/** One step of a replay, in any game. */
export interface Scene {
  position: Position;
  lines: Line[];
  /** The line that sums it up, if that is not its last roll. */
  caption?: Line;
  /** How much of the log has happened by now. */
  logLength: number;
  /** The line that follows its position, if that is an earlier one. */
  before?: number;
  /** How long it stays at ordinary speed. */
  ms: number;
}

export interface Step extends Scene {
  arrows: Arrow[];
  /** Where to look. */
  hexes: string[];
  battleHex: string | null;
}

const MOVE_MS = 550;
const ATTACK_MS = 900;
const ROLL_MS = 2400;

export const rolls = (line: Line) => Boolean(line.dice?.length);
export const moves = (line: Line) => (line.path?.length ?? 0) > 1 || Boolean(line.tracks?.length);

/** Did a staff or one of these sides move or roll, in its own act, from this line on? Act `except` does not count. */
export function worthWatching(log: readonly Line[], from: number, sides: readonly string[], except?: number): boolean {
  return log.slice(from).some((line) => {
    const group = line.group ?? 0;
    const actor = log[group]?.side ?? line.side;
    return (rolls(line) || moves(line)) && group !== except && (line.staff || sides.includes(actor ?? ""));
  });
}

export function pathArrows(lines: readonly Line[], log: readonly Line[], counters: readonly Counter[]): Arrow[] {
  return lines.filter(moves).map((line) => {
    const flown = counters.some(({ id, aircraft }) => aircraft && id === line.counters?.[0]);
    const combat = log.slice(line.group ?? 0, line.number ?? 0).find(({ kind }) => kind === "combat");
    const driven = combat && combat.side !== line.side;
    return { hexes: line.path ?? [], kind: flown ? "flight" : driven ? "retreat" : "move", side: line.side };
  });
}

/** A move into or out of a holding box, for which the log has no path. */
function boxArrow(places: Places, before: Counter | undefined, after: Counter): Arrow[] {
  const [from, to] = [places.of(before), places.of(after)];
  const boxed = from && to && from !== to && !(before?.hex && after.hex);
  return boxed ? [{ hexes: [from, to], kind: "flight", side: after.side }] : [];
}

export function attackArrows(attackers: readonly string[], target: string, counters: readonly Counter[]): Arrow[] {
  return counters.flatMap(({ id, hex }): Arrow[] =>
    hex && hex !== target && attackers.includes(id) ? [{ hexes: [hex, target], kind: "attack" }] : [],
  );
}

/** Of these lines, each roll, what followed from it in the same act, and the heading of its combat. */
export function rollsAmong(lines: readonly Line[]): Line[] {
  let rolledIn: number | null = null;
  return lines.filter((line) => {
    if (rolls(line)) rolledIn = line.group ?? 0;
    if (line.kind === "combat") return lines.some((other) => rolls(other) && other.group === line.group);
    return rolledIn === (line.group ?? 0) && (rolls(line) || (line.kind ?? "event") === "event");
  });
}

/** A step for the start, for each act with a move or a roll (two for a combat), and for the end. */
export function stepsOf(frames: readonly Frame[], since: number, log: readonly Line[], places: Places): Step[] {
  const [opening, ...acts] = frames;
  if (!opening) return [];
  const still = (position: Position, logLength: number): Step => ({
    position,
    lines: [],
    arrows: [],
    hexes: [],
    battleHex: null,
    logLength,
    ms: 0,
  });
  const counters = new Map(opening.position.counters.map((counter) => [counter.id, counter]));
  const steps: Step[] = [];
  let now = still(opening.position, since);

  for (const frame of acts) {
    const before = now;
    const lines = frame.lines.filter((line) => (line.number ?? 0) >= since);
    const lifts = frame.position.counters.flatMap((counter) => boxArrow(places, counters.get(counter.id), counter));
    for (const counter of frame.position.counters) counters.set(counter.id, counter);
    now = still({ ...frame.position, counters: [...counters.values()] }, before.logLength + lines.length);
    if (lifts.length === 0 && !lines.some((line) => rolls(line) || moves(line))) continue;

    const combat = frame.lines.find((line) => line.kind === "combat");
    const battleHex = combat?.hexes?.[0] ?? null;
    if (steps.length === 0 && lines.length === frame.lines.length) steps.push({ ...before, ms: MOVE_MS });
    if (combat && battleHex && lines.includes(combat)) {
      const arrows = attackArrows(combat.counters ?? [], battleHex, before.position.counters);
      const hexes = [battleHex, ...arrows.flatMap((arrow) => arrow.hexes)];
      steps.push({
        ...before,
        lines: [combat],
        arrows,
        hexes,
        battleHex,
        logLength: (combat.number ?? 0) + 1,
        ms: ATTACK_MS,
      });
    }
    const hexes = [
      ...lifts.flatMap((arrow) => arrow.hexes),
      ...lines.flatMap((line) => [...(line.path ?? []), ...(line.hexes ?? [])]),
    ];
    steps.push({
      ...now,
      lines,
      arrows: [...lifts, ...pathArrows(lines, log, now.position.counters)],
      hexes,
      battleHex,
      ms: lines.some(rolls) ? ROLL_MS : MOVE_MS,
    });
  }
  return [...steps, now];
}
