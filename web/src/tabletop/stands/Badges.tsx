/** The markers on and beside a stand. */
import type { Counter, Stance } from "../../api/types";
import { star } from "../../map/geometry";
import { along, moveTo } from "../plane";
import { Miniature, Square } from "./Art";
import { COMMAND } from "./models";
import "./badges.css";

const BURST = star(9, 14, 21);
const FLASH = star(6, 6, 19);
const SANDBAGS = along(
  [
    { x: -54, y: 8 },
    { x: -54, y: -40 },
    { x: -40, y: -54 },
    { x: 40, y: -54 },
    { x: 54, y: -40 },
    { x: 54, y: 8 },
  ],
  20,
);
const SOLDIER = "M0 -11a4.4 4.4 0 1 1 0 8.8a4.4 4.4 0 1 1 0 -8.8M-8 9V4q0 -5 5 -5h6q5 0 5 5V9Z";

/** Those that turn with the stand and lie under it. */
export function Underlay({ stance, round }: { stance: Stance; round: boolean }) {
  return (
    <>
      {stance.moving && <path class="badge-moving" d="M-24 66L0 55L24 66M-24 80L0 69L24 80" />}
      {stance.hq === "model" && (
        <g transform="translate(68 28) scale(.42)">
          <Square class="stand-base" half={48} round={round} />
          <Square class="stand-ground" half={39} round={round} />
          <Miniature model={COMMAND} />
        </g>
      )}
    </>
  );
}

/** Those that turn with the stand and lie on it. */
export function Overlay({ stance }: { stance: Stance }) {
  return (
    <>
      {stance.dug_in && (
        <g class="badge-dug-in">
          {SANDBAGS.map((bag, index) => (
            <ellipse key={index} rx="7" ry="11" transform={`${moveTo(bag)} rotate(${bag.facing})`} />
          ))}
        </g>
      )}
      {stance.fire && <path class="badge-fire" d={FLASH} transform="translate(0 -52)" />}
    </>
  );
}

/** Those that stay upright, each in its own place. */
export function Badges({
  counter,
  stance,
  size,
  facing,
}: {
  counter: Counter;
  stance: Stance;
  size: number;
  facing: number;
}) {
  // They keep to the front of the base, clear of its label.
  const at = (x: number, y: number, drop = 0) =>
    `rotate(${facing}) translate(${x} ${y}) rotate(${-facing}) scale(${size}) translate(0 ${drop})`;
  const shaken = stance.repulsed ? "repulsed" : stance.pinned ? "pinned" : null;
  return (
    <>
      {(stance.hq || stance.broken) && (
        <g transform={`${at(-36, -32, 12)} translate(-9 0)`}>
          {stance.broken && <path class="badge-broken" d={`M0 ${stance.hq ? -17 : -38}h27l-6 6l5 5l-6 4l5 6H0Z`} />}
          {stance.hq && <path class="badge-hq" d="M0 -40L36 -29L0 -18Z" />}
          <path class="badge-staff" d="M0 4V-41" />
        </g>
      )}
      {Boolean(stance.suppression) && (
        <g class="badge-suppression" transform={at(37, -37)}>
          <path d={BURST} />
          <text y="7.5">{stance.suppression}</text>
        </g>
      )}
      {shaken && (
        <g class={`badge-${shaken}`} transform={at(-39, 3)}>
          <path d={stance.repulsed ? "M-15 -14H15V5L0 19L-15 5Z" : "M0 -18L18 0L0 18L-18 0Z"} />
          <text y="7">{stance.repulsed ? "R" : "P"}</text>
        </g>
      )}
      {stance.passenger && (
        <g class="badge-passenger" transform={at(37, 3)}>
          <circle r="13" />
          <path d={SOLDIER} transform="scale(.85)" />
        </g>
      )}
      {counter.spent && !stance.suppression && (
        <g class="badge-spent" transform={at(36, -36)}>
          <circle r="11" />
          <path d="M-5.5 0L-1.5 4.5L5.5 -4.5" />
        </g>
      )}
    </>
  );
}

/** A stand in words, for those who cannot see its markers. */
export function describe({ side, name, box, spent, stance }: Counter): string {
  const states = [
    stance?.hq && "HQ",
    stance?.grade && `grade ${stance.grade}`,
    stance?.suppression && `suppression ${stance.suppression}`,
    stance?.pinned && "pinned",
    stance?.repulsed && "repulsed",
    stance?.fire && "has fired",
    stance?.moving && "moving",
    stance?.dug_in && "dug in",
    stance?.broken && "broken",
    stance?.passenger && "loaded",
    spent && "finished",
    box?.toLowerCase(),
  ];
  return [`${side} ${name}`, ...states.filter(Boolean)].join(", ");
}
