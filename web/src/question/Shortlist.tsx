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
  const prompt = answering.question?.prompt;
  // The listing has the rest of what there is to say of each.
  const brief = (choice: Choice) => ({ ...choice, note: null, risks: choice.risks?.slice(0, 1) });
  const choices = prompt?.listing ? answering.shortlist.map(brief) : answering.shortlist;
  return (
    <section ref={list} class="card shortlist" aria-label="Which of these?">
      <ChoiceList choices={choices} prompt={prompt} onChoose={answering.choose} />
      {answering.instead && (
        <button type="button" class="button" onClick={once(answering.instead.act)}>
          {answering.instead.label}
        </button>
      )}
    </section>
  );
}
