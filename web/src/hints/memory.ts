/** Which hints this browser has shown, and whether it wants more. Without storage that lasts as long as the page. */
import { useEffect, useReducer } from "preact/hooks";

const KEY = "wartable.hints";

interface Memory {
  off: boolean;
  /** As GAME:KIND. */
  seen: readonly string[];
}

let unstored: Memory | null = null;
const watchers = new Set<() => void>();

/** Read afresh each time, since another tab may have added to it. */
function recall(): Memory {
  if (unstored) return unstored;
  try {
    const { off, seen } = JSON.parse(localStorage.getItem(KEY) ?? "{}");
    return { off: off === true, seen: Array.isArray(seen) ? seen : [] };
  } catch {
    return { off: false, seen: [] };
  }
}

function keep(memory: Memory): void {
  try {
    localStorage.setItem(KEY, JSON.stringify(memory));
    unstored = null;
  } catch {
    unstored = memory;
  }
  for (const watcher of watchers) watcher();
}

export function markSeen(id: string): void {
  const { off, seen } = recall();
  if (!off && !seen.includes(id)) keep({ off, seen: [...seen, id] });
}

export const stopHints = (): void => keep({ off: true, seen: [] });

export const restartHints = (): void => keep({ off: false, seen: [] });

export function useUnseen(id: string): boolean {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  useEffect(() => {
    watchers.add(redraw);
    return () => void watchers.delete(redraw);
  }, []);
  const { off, seen } = recall();
  return !off && !seen.includes(id);
}
