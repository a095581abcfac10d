import type { Result, SideStyle } from "../api/types";
import { does } from "./sides";

/** Levels that say in themselves how the game was won. Any other is the degree of a victory. */
const WHOLE_LEVEL = /victory|^resignation|^forfeit/;

export function levelWords({ winner, level }: Result): string {
  return winner && !WHOLE_LEVEL.test(level) ? `${level} victory` : level;
}

export function headline(result: Result, sides: readonly SideStyle[]): string {
  const { winner, level } = result;
  if (!winner) return `No winner: ${level}`;
  const wins = does(sides, winner, "wins", "win");
  return level === "victory" ? wins : `${wins}: ${levelWords(result)}`;
}
