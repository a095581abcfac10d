import type { Choice, Counter } from "../api/types";
import { FaceButton } from "../parts/FaceButton";
import type { Answering } from "./useAnswering";

interface DialProps {
  answering: Answering;
  counters: readonly Counter[];
  onPoint(choice: Choice | null): void;
}

/** Choices that differ in one thing, such as a number of points. One is set here, and the red button sends it. */
export function Dial({ answering, counters, onPoint }: DialProps) {
  const { question, ready } = answering;
  if (!question || question.dial.length < 2) return null;
  return (
    <fieldset class="dial">
      <legend>{question.prompt.dial}</legend>
      {question.dial.map((choice) => {
        const counter = counters.find(({ id }) => id === choice.counter);
        const control = {
          "data-notch": choice.id,
          "aria-pressed": choice === ready,
          onClick: () => answering.turnDial(choice),
          onMouseEnter: () => onPoint(choice),
          onMouseLeave: () => onPoint(null),
        };
        return counter ? (
          <FaceButton key={choice.id} counter={{ ...counter, spent: false }} size={38} {...control} />
        ) : (
          <button key={choice.id} type="button" class="button" {...control}>
            {choice.notch}
          </button>
        );
      })}
    </fieldset>
  );
}
