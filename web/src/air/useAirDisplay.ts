/** When the air display is in sight: on request, and whenever the question or the replay is about aircraft. */
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Position } from "../api/types";
import type { Places } from "../game/places";
import type { Question } from "../question/sorting";
import type { Step } from "../replay/film";
import { offersOf } from "./spots";

export function useAirDisplay(position: Position, question: Question | null, step: Step | null, places: Places) {
  const [open, setOpen] = useState(false);
  const { air, battle, counters } = position;
  const offers = useMemo(() => offersOf(question, position, places), [question, position, places]);
  const dice = air?.fights.flatMap(({ shots }) => shots.map(({ firer, die }) => firer + die)).join() ?? "";
  const seen = useRef(dice);

  useLayoutEffect(() => {
    const fought = dice !== "" && dice !== seen.current;
    seen.current = dice;
    if (step) {
      const named = step.lines.flatMap((line) => line.counters ?? []);
      const flown = counters.some((counter) => places.inTheAir(counter) && named.includes(counter.id));
      if (fought || (flown && step.hexes.length === 0)) setOpen(true);
      else if (step.hexes.length > 0) setOpen(false);
    } else if (question) {
      // A fight that has just ended stays in sight until the next answer. A battle on the ground keeps the map.
      const elsewhere = offers.onTheMap > 0 || Boolean(battle && !air?.fighting);
      if (elsewhere) setOpen((was) => was && fought);
      else if (offers.inTheAir > 0 || air?.fighting) setOpen(true);
    }
  }, [step, question]);

  return { open: open && Boolean(air), setOpen, offers };
}
