/** Whether the map, the air display or the air combat is in sight. The page follows the question and the replay. */
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Position } from "../api/types";
import type { Places } from "../game/places";
import type { Question } from "../question/sorting";
import type { Step } from "../replay/film";
import { offersOf } from "./spots";

export type Page = "map" | "bases" | "combat";

export function useAirDisplay(position: Position, question: Question | null, step: Step | null, places: Places) {
  const [wanted, turnTo] = useState<Page>("map");
  const { air, battle, counters } = position;
  const offers = useMemo(() => offersOf(question, position, places), [question, position, places]);
  const dice = air?.fights.flatMap(({ shots }) => shots.map(({ firer, die }) => firer + die)).join() ?? "";
  /** The dice of the latest fight, as they were at the last step and at the last question. */
  const seen = useRef({ step: dice, question: dice });
  /** The kind of question for which the player last went to the air display. */
  const visited = useRef<string | null>(null);

  useLayoutEffect(() => {
    const fought = dice !== "" && dice !== seen.current[step ? "step" : "question"];
    const replayed = dice === seen.current.step;
    if (step ?? question) seen.current = { step: dice, question: step ? seen.current.question : dice };
    if (step) {
      const named = step.lines.flatMap((line) => line.counters ?? []);
      const flown = counters.some((counter) => places.inTheAir(counter) && named.includes(counter.id));
      if (fought) turnTo("combat");
      else if (step.hexes.length > 0) turnTo("map");
      else if (flown) turnTo("bases");
    } else if (question) {
      // A fight that has just ended stays in sight until the next answer. A battle on the ground keeps the map.
      const fighters = new Set(air?.fights.flatMap((fight) => fight.fighters.map(({ counter }) => counter)));
      const inIt = offers.ids.every((id) => fighters.has(id) || air?.aloft.some((box) => box.counters.includes(id)));
      if (air?.fighting && offers.onTheMap === 0 && inIt) turnTo("combat");
      else if (fought && !air?.mission && (replayed ? wanted === "combat" : wanted !== "map")) turnTo("combat");
      else if (offers.inTheAir > 0 && visited.current === question.prompt.kind) turnTo("bases");
      else if (offers.onTheMap > 0 || battle) turnTo("map");
      else if (offers.inTheAir > 0) turnTo("bases");
    }
  }, [step, question]);

  function visit(page: Page): void {
    visited.current = (page === "bases" && question?.prompt.kind) || null;
    turnTo(page);
  }

  const pages: Page[] = !air
    ? ["map"]
    : air.fighting || air.fights.length
      ? ["map", "bases", "combat"]
      : ["map", "bases"];
  const page = pages.includes(wanted) ? wanted : (pages.at(-1) ?? "map");
  return { page, pages, open: page !== "map", turnTo, visit, offers };
}
