/** How far this browser has watched a game between two computers, which the server plays as fast as it can. */
import { useState } from "preact/hooks";

const keyOf = (game: string) => `wartable.watched.${game}`;
/** For a browser without storage. */
const remembered = new Map<string, number>();

function keep(game: string, line: number | null): void {
  if (line === null) remembered.delete(game);
  else remembered.set(game, line);
  try {
    if (line === null) localStorage.removeItem(keyOf(game));
    else localStorage.setItem(keyOf(game), String(line));
  } catch {
    // Storage is switched off or full.
  }
}

function kept(game: string): number | null {
  try {
    const line = Number.parseInt(localStorage.getItem(keyOf(game)) ?? "", 10);
    return remembered.get(game) ?? (line >= 0 ? line : null);
  } catch {
    return remembered.get(game) ?? null;
  }
}

export const watchFromTheStart = (game: string): void => keep(game, 0);

/**
 * The first line of the log that is yet to be watched, or null if the game is not being watched in this way.
 * A change that is not `lasting` holds only until the game is next opened.
 */
export function useBookmark(game: string): [number | null, (line: number | null, lasting?: boolean) => void] {
  const [line, setLine] = useState(() => kept(game));
  return [
    line,
    (next, lasting = true) => {
      if (lasting) keep(game, next);
      setLine(next);
    },
  ];
}
