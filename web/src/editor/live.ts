import { useLayoutEffect, useMemo, useState } from "preact/hooks";

/** A value that follows the pointer. Only what watches it is rendered again. */
export class Live<T> {
  readonly watchers = new Set<(value: T) => void>();

  constructor(public value: T) {}

  set(value: T): void {
    this.value = value;
    for (const watcher of this.watchers) watcher(value);
  }
}

export const useLive = <T>(first: T): Live<T> => useMemo(() => new Live(first), []);

export function useWatched<T>(live: Live<T>): T {
  const [, setValue] = useState(live.value);
  useLayoutEffect(() => {
    live.watchers.add(setValue);
    return () => {
      live.watchers.delete(setValue);
    };
  }, [live]);
  return live.value;
}
