/** The steps of a replay on an open table. An engagement is a step; so is a run of one group's moves, or of rolls. */
import type { Counter, Frame, Line, Position } from "../api/types";
import { moves, rolls, type Scene } from "../replay/film";

const MS = { start: 500, shot: 2200, move: 900, roll: 1300 };
/** A long turn is hurried to last about this long, but no step is cut below `SHORTEST_MS`. */
const TURN_MS = 40_000;
const SHORTEST_MS = 350;

const shoots = (line: Line) => line.kind === "combat" || Boolean(line.tracers?.length);

export function scenesOf(frames: readonly Frame[], since: number): Scene[] {
  const [opening, ...acts] = frames;
  if (!opening) return [];
  const counters = new Map<string, Counter>(opening.position.counters.map((counter) => [counter.id, counter]));
  const before = acts[0]?.lines[0]?.group ?? (acts[0] ? 0 : undefined);
  const scenes: Scene[] = [{ position: opening.position, lines: [], logLength: since, before, ms: MS.start }];
  let position: Position = opening.position;
  let logLength = since;
  let run = "";

  for (const frame of acts) {
    const lines = frame.lines.filter((line) => (line.number ?? 0) >= since);
    const rearmed = frame.position.field?.key !== position.field?.key;
    if (rearmed && frame.position.counters.length > 0 && frame.position.turn === 0) counters.clear();
    for (const counter of frame.position.counters) counters.set(counter.id, counter);
    position = { ...frame.position, counters: [...counters.values()] };
    logLength += lines.length;
    const kind = lines.some(shoots) ? "shot" : lines.some(moves) ? "move" : lines.some(rolls) ? "roll" : null;
    if (!kind) continue;

    const mover = counters.get(lines.find(moves)?.tracks?.[0]?.counter ?? "");
    const alike = [kind, position.turn, position.phasing, position.phase, mover?.stance?.group].join();
    const earlier = kind !== "shot" && alike === run ? (scenes.pop()?.lines ?? []) : [];
    run = alike;
    const caption = lines.find((line) => line.kind === "combat") ?? lines.find(moves);
    scenes.push({ position, lines: [...earlier, ...lines], caption, logLength, ms: MS[kind] });
  }

  const turnOf = ({ position }: Scene) => `${position.turn} ${position.phasing}`;
  const lengths = new Map<string, number>();
  for (const scene of scenes) lengths.set(turnOf(scene), (lengths.get(turnOf(scene)) ?? 0) + scene.ms);
  const hurried = scenes.map((scene) => {
    const share = Math.min(1, TURN_MS / (lengths.get(turnOf(scene)) ?? 1));
    return { ...scene, ms: Math.max(SHORTEST_MS, scene.ms * share) };
  });
  return [...hurried, { position, lines: [], logLength, ms: 0 }];
}
