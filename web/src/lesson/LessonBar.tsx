/** The band that holds a lesson's step. It lies above the board, so it never hides what it speaks of. */
import "./lesson.css";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Screen } from "../game/useScreen";
import { propose } from "../lobby/proposal";
import { once } from "../parts/hooks";
import { Cited } from "../parts/Rule";
import { type Lesson, type Turning, useLesson } from "./context";
import { useTaughtControls } from "./controls";

const WATCHING = "Watch the replay, or skip it. The lesson goes on when it ends.";

/** A step that is only read takes the keyboard to Next, and the step after it gives the keyboard back. */
function useKeyboard(number: number, reading: boolean) {
  const next = useRef<HTMLButtonElement>(null);
  const lender = useRef<Element | null>(null);
  useLayoutEffect(() => {
    const holder = document.activeElement;
    const astray = !holder || holder === document.body || Boolean(holder.closest(".lesson"));
    if (!astray) lender.current = holder;
    if (holder?.closest(".lesson .joined") || document.querySelector("dialog[open]")) return;
    if (reading) next.current?.focus();
    else if (astray && lender.current instanceof HTMLElement) lender.current.focus({ preventScroll: true });
  }, [number, reading]);
  return next;
}

function Step({ screen, lesson: { page, turn } }: { screen: Screen; lesson: Lesson }) {
  const { number, steps, task, note } = page;
  const { live } = screen;
  const last = number === steps;
  const next = useKeyboard(number, live && !task);
  useTaughtControls(live ? page : null);
  const press = (how: Turning) =>
    once(() => {
      screen.replay.stop();
      turn(how);
    });
  const backwards = (how: Turning, label: string, title: string, possible: boolean) => (
    <button type="button" class="button" title={title} disabled={!possible} onClick={press(how)}>
      {label}
    </button>
  );
  const play = () => propose({ game: page.snapshot.view.game, scenario: page.scenario, options: {} });
  return (
    <section class="lesson" aria-label="Lesson" data-step={number}>
      <header title={page.lesson}>
        <span>
          Step {number} of {steps}
        </span>
        <h2>{live ? page.title : "Meanwhile…"}</h2>
        <progress aria-label="The lesson's progress" max={steps} value={number} />
      </header>
      <div class="lesson-words" aria-live="polite" aria-atomic="true">
        <p>{live ? <Cited text={page.text} /> : WATCHING}</p>
        {live && task && (
          <p class="lesson-task">
            <Cited text={task} />
          </p>
        )}
        {live && note && <p class="lesson-note">{note}</p>}
      </div>
      <div class="lesson-buttons">
        <div class="joined">
          {backwards("back", "Back", "Go to the step before, whatever dice have been rolled", number > 1)}
          {backwards("reset", "Reset", "Begin this step again", true)}
          {backwards("restart", "Start over", "Begin the lesson again", number > 1)}
        </div>
        <button
          key={number}
          ref={next}
          type="button"
          class={task ? "button" : "button primary"}
          disabled={!live}
          onClick={last ? once(play) : press("next")}
        >
          {last ? "Play a real game" : task ? "Do it for me" : "Next"}
        </button>
      </div>
    </section>
  );
}

export function LessonBar({ screen }: { screen: Screen }) {
  const lesson = useLesson();
  return lesson && <Step screen={screen} lesson={lesson} />;
}
