import type { Result } from "../api/types";

/** Levels that say in themselves how the game was won. Any other is the degree of a victory. */
const WHOLE_LEVEL = /^(victory|resignation)/;

export function levelWords({ winner, level }: Result): string {
  return winner && !WHOLE_LEVEL.test(level) ? `${level} victory` : level;
}

export function headline(result: Result): string {
  const { winner, level } = result;
  if (!winner) return `No winner: ${level}`;
  return level === "victory" ? `${winner} wins` : `${winner} wins: ${levelWords(result)}`;
}
