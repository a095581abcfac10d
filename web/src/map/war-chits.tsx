/** The markers of an air war: damage, detection, and what has been sent against a target. Each is drawn around (0, 0). */
import type { ComponentChildren, VNode } from "preact";
import type { MapMarker, SideStyle } from "../api/types";
import { star } from "./geometry";
import { SILHOUETTES } from "./silhouettes";
import { DARK, LIGHT } from "./symbols";

const [RED, AMBER] = ["#b91c1c", "#ffb62e"];
const BURST = star(9, 12, 18.5);

/** The initial of an installation, for a hex that has several. */
const SITES: Record<string, string> = { port: "P", airbase: "AB", airfield: "AF", factory: "F", beachhead: "B" };

function Site({ of = "" }: { of?: string }) {
  const letters = SITES[of];
  if (!letters) return null;
  return (
    <g transform="translate(0 15)">
      <rect x="-10" y="-5.5" width="20" height="11" rx="3" fill={DARK} stroke={LIGHT} />
      <text y="3.8" font-size="11" fill={LIGHT}>
        {letters}
      </text>
    </g>
  );
}

const sight = (figure: string) => () => (
  <>
    <circle r="14" fill={LIGHT} stroke={RED} stroke-width="3" />
    <path d="M0-18.5V-10M0 18.5V10M-18.5 0H-11M18.5 0H11" stroke={RED} stroke-width="3" />
    <text y="6" font-size="17.5" fill={DARK}>
      {figure}
    </text>
  </>
);

const radar = (letter: string, ground: string, ink: string) => () => (
  <>
    <circle r="15" fill={ground} stroke={DARK} stroke-width="2" />
    <circle r="11.5" fill="none" stroke={ink} stroke-width="1.4" stroke-dasharray="4.5 2.7" />
    <text y="6" font-size="18" fill={ink}>
      {letter}
    </text>
  </>
);

function Sent({ colour, count, children }: { colour: string; count?: string | null; children: ComponentChildren }) {
  return (
    <g fill={LIGHT}>
      <rect x="-16" y="-16" width="32" height="32" rx="5" fill={colour} stroke={LIGHT} stroke-width="2.4" />
      {children}
      {count && count !== "1" && (
        <g transform="translate(11 11)">
          <circle r="8.5" stroke={DARK} stroke-width="1.2" />
          <text y="5" font-size="15" fill={DARK}>
            {count}
          </text>
        </g>
      )}
    </g>
  );
}

export const WAR_CHITS: Record<string, (marker: Partial<MapMarker>, side: SideStyle) => VNode> = {
  damage: ({ value, of }) => (
    <>
      <path d={BURST} fill={AMBER} stroke={DARK} stroke-width="1.8" />
      <text y="6.5" font-size="20" fill={DARK}>
        {value}
      </text>
      <Site of={of} />
    </>
  ),
  ruin: ({ of }) => (
    <>
      <path d={BURST} fill={DARK} stroke={LIGHT} stroke-width="1.8" />
      <path d="M-5-5.5L5 4.5M-5 4.5L5-5.5" stroke="#ff6a3d" stroke-width="3.6" stroke-linecap="round" />
      <Site of={of} />
    </>
  ),
  target_1: sight("−1"),
  target_2: sight("−2"),
  detected: () => (
    <>
      <circle r="15" fill="#ffe36b" stroke={DARK} stroke-width="2" />
      <path d="M-11.5 0Q0-13 11.5 0Q0 13-11.5 0Z" fill={LIGHT} stroke={DARK} stroke-width="1.8" />
      <circle r="4.2" fill={DARK} />
    </>
  ),
  area_detected: radar("A", "#ffe36b", DARK),
  point_detected: radar("P", RED, LIGHT),
  isolated: () => (
    <>
      <circle r="15" fill={DARK} stroke={LIGHT} stroke-width="2" />
      <circle r="9.5" fill="none" stroke="#ff6a3d" stroke-width="3" stroke-dasharray="5 2.46" />
      <circle r="3.5" fill={LIGHT} />
    </>
  ),
  missiles: ({ value }, { colour }) => (
    <Sent colour={colour} count={value}>
      <path d="M0-16Q3.6-11 3.6-6V6L8 12V14L2 11H-2L-8 14V12L-3.6 6V-6Q-3.6-11 0-16Z" transform="rotate(225)" />
    </Sent>
  ),
  salvo: ({ value }, { colour }) => (
    <Sent colour={colour} count={value}>
      <path d={SILHOUETTES.sag} transform="translate(0 1) scale(0.23 0.34)" />
    </Sent>
  ),
  team: ({ value }, { colour }) => (
    <Sent colour={colour} count={value}>
      <text y="6.5" font-size="20">
        SF
      </text>
    </Sent>
  ),
  mission: (_, { colour }) => (
    <g transform="scale(1.3)">
      <circle r="16" fill={colour} stroke={LIGHT} stroke-width="2.2" />
      <path d={SILHOUETTES.advanced} transform="rotate(-45) scale(0.25)" fill={LIGHT} />
    </g>
  ),
};
