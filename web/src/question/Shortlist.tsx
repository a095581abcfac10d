import { useLayoutEffect, useRef } from "preact/hooks";
import type { Choice } from "../api/types";
import type { MapPoint } from "../map/MapView";
import { once } from "../parts/hooks";
import { ChoiceList } from "./ChoiceButton";
import type { Answering } from "./useAnswering";

const GAP_PX = 16;

/** Routes are listed beside the map, which they are drawn on. Other choices are listed where the click was. */
export const areRoutes = (choices: readonly Choice[]) => choices.length > 1 && choices.some(({ path }) => path?.length);

/** The choices that share the hex just clicked. */
export function Shortlist({ at, answering }: { at: MapPoint; answering: Answering }) {
  const list = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    if (!list.current) return;
    const { offsetWidth, offsetHeight, style } = list.current;
    style.left = `${Math.max(0, Math.min(at.clientX + GAP_PX, innerWidth - offsetWidth - GAP_PX))}px`;
    style.top = `${Math.max(0, Math.min(at.clientY + GAP_PX, innerHeight - offsetHeight - GAP_PX))}px`;
    if (at.pointer === "keyboard") list.current.querySelector("button")?.focus();
  }, [at, answering.shortlist]);
  return (
    <section ref={list} class="card shortlist" aria-label="Which of these?">
      <ChoiceList choices={answering.shortlist} prompt={answering.question?.prompt} onChoose={answering.choose} />
      {answering.instead && (
        <button type="button" class="button" onClick={once(answering.instead.act)}>
          {answering.instead.label}
        </button>
      )}
    </section>
  );
}
