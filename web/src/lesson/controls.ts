/** Outlines the buttons and the parts of the screen that a step speaks of, whenever they are on show. */
import { useLayoutEffect } from "preact/hooks";
import type { LessonPage } from "../api/types";

const PARTS: Record<string, string> = {
  score: ".top-bar .score",
  turn: ".top-bar h1 + .button",
  phases: ".top-bar .phases",
  undo: ".top-bar .undo",
  charts: '.top-bar [data-opens="charts"]',
  rules: '.top-bar [data-opens="rules"]',
  question: '.cards [aria-label="The question"]',
  dice: '.cards [aria-label="The dice"]',
  panel: ".side-panel",
  ending: "[data-ends-phase]",
};

export function useTaughtControls(page: LessonPage | null): void {
  const { choices = [], picks = [], counters = [], places = [], parts = [] } = page?.pointing ?? {};
  const boxed = page?.snapshot.view.position.counters.filter(({ id, box }) => box && counters.includes(id)) ?? [];
  const having = (name: string, ids: string[], within = "") =>
    ids.map((id) => `${within}[data-${name}="${CSS.escape(id)}"]`);
  const selectors = [
    ...having("choice", choices),
    ...having("notch", choices),
    ...choices.map((id) => `[data-entry~="${CSS.escape(id)}"]`),
    ...having("pick", picks),
    ...having("tray", counters),
    ...having("counter", counters, ":is(.map-tray, .air-display) "),
    ...boxed.flatMap(({ id }) => having("counter", [id], ".battlefield ")),
    ...having("spot", places, ".air-display "),
    ...parts.flatMap((part) => PARTS[part] ?? []),
  ].join();
  useLayoutEffect(() => {
    if (!selectors) return;
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(
      `main.game :is(${selectors}):not(:focus-visible) { outline: var(--taught); outline-offset: 1px }
       main.game .entry:is(${selectors}):not(:focus-visible) { outline-offset: -3px }`,
    );
    document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
    document.querySelector(`.cards :is(${selectors})`)?.scrollIntoView({ block: "nearest" });
    return () => {
      document.adoptedStyleSheets = document.adoptedStyleSheets.filter((each) => each !== sheet);
    };
  }, [selectors]);
}
