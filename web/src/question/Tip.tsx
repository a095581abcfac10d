import { useLayoutEffect } from "preact/hooks";
import type { Choice, Prompt } from "../api/types";
import { clamp } from "../map/geometry";
import type { MapPoint } from "../map/MapView";
import { useStateFor } from "../parts/hooks";
import { FinalMark } from "../parts/Icon";
import { Risks, risksOf } from "./Risks";
import { areRoutes } from "./Shortlist";

const WIDTH_PX = 260;
const GAP_PX = 34;
const RISK_PX = 130;

interface TipProps {
  at: MapPoint;
  prompt?: Prompt;
  choices: readonly Choice[];
  tapped: boolean;
}

/** What a click here would do, beside the pointer and clear of the path. */
export function Tip({ at, prompt, choices, tapped }: TipProps) {
  const [{ x, y }, move] = useStateFor(at, { x: at.clientX, y: at.clientY });
  useLayoutEffect(() => (at.pointer === "mouse" ? undefined : at.follow?.(move)), [at]);
  const [choice] = choices;
  const risks = choice && choices.length === 1 ? risksOf(prompt, choice) : [];
  if (
    !choice ||
    !(
      choice.note ||
      risks.length > 0 ||
      choice.unsupplied ||
      choice.final ||
      choice.across ||
      choices.length > 1 ||
      tapped
    )
  )
    return null;
  const left = `${Math.max(4, Math.min(x + GAP_PX / 2, innerWidth - WIDTH_PX))}px`;
  const height = 4 * GAP_PX + risks.length * RISK_PX;
  // A hand hides what is below its finger.
  const below = y < (tapped ? Math.min(height + 2 * GAP_PX, innerHeight / 2) : innerHeight - height);
  const style = below
    ? { left, top: `${clamp(y, 0, innerHeight) + GAP_PX}px` }
    : { left, bottom: `${innerHeight - clamp(y, 0, innerHeight) + GAP_PX}px` };
  return (
    <div class="tip" role="tooltip" style={style}>
      <b>{choices.length > 1 ? `${choices.length} choices here` : choice.label}</b>
      {choices.length === 1 && choice.note && <span>{choice.note}</span>}
      <Risks risks={risks} />
      {choices.length > 1 && !areRoutes(choices) && choices.map(({ id, label }) => <span key={id}>{label}</span>)}
      {choice.unsupplied && <span class="warning">As things stand, it would be cut off there.</span>}
      {choices.every(({ final }) => final) && (
        <span>
          <FinalMark /> Cannot be undone
        </span>
      )}
      {tapped && <b>Tap again to confirm</b>}
    </div>
  );
}
