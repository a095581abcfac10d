import { useCallback, useLayoutEffect, useRef, useState } from "preact/hooks";

/** A setting that this browser remembers. Without storage it lasts as long as the page. */
export function useSetting<T extends string | number | boolean>(name: string, usual: T): [T, (value: T) => void] {
  const key = `wartable.${name}`;
  const [value, setValue] = useState<T>(() => {
    try {
      const stored = JSON.parse(localStorage.getItem(key) ?? "null");
      return typeof stored === typeof usual ? stored : usual;
    } catch {
      return usual;
    }
  });
  const change = (next: T) => {
    setValue(next);
    try {
      localStorage.setItem(key, JSON.stringify(next));
    } catch {
      // Storage is switched off or full.
    }
  };
  return [value, change];
}

/** State that goes back to `initial`, in the same render, whenever `key` changes. */
export function useStateFor<T>(key: unknown, initial: T): [T, (value: T) => void] {
  const [held, setHeld] = useState<{ key: unknown; value: T } | null>(null);
  return [held && held.key === key ? held.value : initial, (value) => setHeld({ key, value })];
}

/** A function that stays the same from render to render, and calls the latest `action`. */
export function useLatest<A extends unknown[], R>(action: (...args: A) => R): (...args: A) => R {
  const latest = useRef(action);
  latest.current = action;
  return useCallback((...args: A) => latest.current(...args), []);
}

export type Keys = Record<string, (() => unknown) | null | false | undefined>;

/** Binds keys by their lower-case `KeyboardEvent.key`. Dialogs, fields and a button that was tabbed to keep their own. */
export function useKeys(keys: Keys): void {
  const latest = useRef(keys);
  latest.current = keys;
  useLayoutEffect(() => {
    let clicked: Element | null = null;
    const note = ({ target }: PointerEvent) => {
      // A dialog gives the focus back to the button that opened it, which still counts as clicked.
      if (target instanceof Element && !target.closest("dialog:modal")) clicked = target.closest("button");
    };
    const press = (event: KeyboardEvent) => {
      const name = event.key.toLowerCase();
      if (name === "tab") clicked = null;
      const action = latest.current[event.ctrlKey || event.metaKey ? `ctrl+${name}` : name];
      if (!action || event.altKey || event.repeat || event.defaultPrevented) return;
      if (document.querySelector("dialog[open], :popover-open")) return;
      const focus = event.target instanceof Element ? event.target : null;
      if (focus?.closest("input:not([type=checkbox]), select, textarea")) return;
      if ((name === "enter" || name === " ") && focus !== clicked && focus?.closest("button, a, summary, input"))
        return;
      event.preventDefault();
      action();
    };
    addEventListener("keydown", press);
    addEventListener("pointerdown", note, true);
    return () => {
      removeEventListener("keydown", press);
      removeEventListener("pointerdown", note, true);
    };
  }, []);
}

/** A click handler that ignores the second half of a double click, which would land on the next question. */
export function once(action: () => unknown): (event: MouseEvent) => void {
  return (event) => {
    if (event.detail <= 1) action();
  };
}

/** As an element's `ref`, gives it the keyboard when it appears. */
export function focus(element: HTMLElement | null): void {
  if (element) queueMicrotask(() => element.focus());
}
