/** Lists in the making, which this browser keeps. */
import { useRef, useState } from "preact/hooks";
import { type Draft, standsIn, type Terms, wholeArmy } from "./lists";

const UNDO_STEPS = 100;

export const pageDraft = (game: string): string => `wartable.army.${game}`;
export const musterDraft = (played: string, side: string): string => `wartable.muster.${played}.${side}`;

export function storedDraft(key: string): Draft | null {
  try {
    const { army, terms } = JSON.parse(localStorage.getItem(key) ?? "");
    const whole = wholeArmy(army);
    return terms.points >= 0 && whole.groups.every((group) => standsIn(group) >= 0) ? { army: whole, terms } : null;
  } catch {
    return null;
  }
}

/** The keys of a game's drafts. */
export function draftsOf(played: string): string[] {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(musterDraft(played, "")));
  } catch {
    return [];
  }
}

export function forgetDrafts(played: string): void {
  for (const key of draftsOf(played)) localStorage.removeItem(key);
}

/** Changes that give the same `field` one after another, as in typing, are undone together. */
export function useDraft(key: string, terms: Terms) {
  const [drafts, setDrafts] = useState(() => [storedDraft(key) ?? { army: wholeArmy(), terms }]);
  const latest = useRef({ drafts, field: "" });
  function keep(next: Draft[], field = ""): void {
    latest.current = { drafts: next, field };
    setDrafts(next);
    try {
      localStorage.setItem(key, JSON.stringify(next[0]));
    } catch {
      // Storage is switched off or full: the draft lasts as long as the page.
    }
  }
  return {
    draft: drafts[0] as Draft,
    change(edit: (draft: Draft) => Draft, field = ""): void {
      const { drafts: now, field: before } = latest.current;
      keep([edit(now[0] as Draft), ...now.slice(field && field === before ? 1 : 0, UNDO_STEPS)], field);
    },
    undo: drafts.length > 1 ? () => keep(drafts.slice(1)) : undefined,
  };
}
