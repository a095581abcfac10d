import { useEffect, useRef, useState } from "preact/hooks";
import { useLatest } from "../parts/hooks";
import type { Draft } from "./api";

const LONGEST = 200;

/** Changes in a row that name the same `field` are undone together. */
export type Change = (edit: (draft: Draft) => Draft, field?: string) => void;

/** `onChange` hears of every new draft at once, before it is drawn. */
export function useHistory(first: Draft, onChange: (draft: Draft) => void) {
  const held = useRef({ past: [] as Draft[], now: first, future: [] as Draft[], field: "" });
  const [, render] = useState(held.current);
  function go(next: typeof held.current): void {
    held.current = next;
    onChange(next.now);
    render(next);
  }
  const change: Change = (edit, field = "") => {
    const { past, now, field: last } = held.current;
    const next = edit(now);
    if (next === now) return;
    go({ past: field && field === last ? past : [...past, now].slice(-LONGEST), now: next, future: [], field });
  };
  function undo(): void {
    const { past, now, future } = held.current;
    const before = past.at(-1);
    if (before) go({ past: past.slice(0, -1), now: before, future: [now, ...future], field: "" });
  }
  function redo(): void {
    const { past, now, future } = held.current;
    if (future[0]) go({ past: [...past, now], now: future[0], future: future.slice(1), field: "" });
  }
  const onKey = useLatest((event: KeyboardEvent) => {
    const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
    const typing = event.target instanceof Element && event.target.matches("[type=text], [type=search], textarea");
    if ((key !== "z" && key !== "y") || typing || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    (key === "y" || event.shiftKey ? redo : undo)();
  });
  useEffect(() => {
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
  const { past, now, future } = held.current;
  return { draft: now, change, undo, redo, canUndo: past.length > 0, canRedo: future.length > 0 };
}
