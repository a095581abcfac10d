/** The small signs of markers, which lie in a hex's corners or on the rim of a box. */
import type { VNode } from "preact";
import type { SideStyle } from "../api/types";
import { inkOn } from "./faces";
import { star } from "./geometry";
import { DARK, LIGHT } from "./symbols";

const CLOUD = "M-10 5a6 6 0 0 1-.5-12a9 9 0 0 1 17-1.5a6.8 6.8 0 0 1 3 13.5Z";

interface ChitStyle {
  /** Where it lies, from the centre of a hex. */
  corner: string;
  draw(value: string | null, side: SideStyle): VNode;
}

export const CHITS: Record<string, ChitStyle> = {
  interdiction: {
    corner: "-39 38",
    draw: (points) => (
      <>
        <circle r="13" fill="#c2410c" stroke={LIGHT} stroke-width="2.4" />
        {points ? (
          <text y="6" font-size="18" fill={LIGHT}>
            +{points}
          </text>
        ) : (
          <rect x="-8.5" y="-2.8" width="17" height="5.6" fill={LIGHT} />
        )}
      </>
    ),
  },
  target_destroyed: {
    corner: "-35 -31",
    draw: () => (
      <>
        <path d={star(9, 10.5, 17)} fill={DARK} stroke={LIGHT} stroke-width="2" />
        <path d="M-4.5-4.5L4.5 4.5M-4.5 4.5L4.5-4.5" stroke="#ffb62e" stroke-width="3.4" stroke-linecap="round" />
      </>
    ),
  },
  mines: {
    corner: "-4 47",
    draw: (density) => (
      <g transform="scale(0.85)">
        <path d="M0-18V18M-18 0H18M-13-13L13 13M-13 13L13-13" stroke={DARK} stroke-width="4" stroke-linecap="round" />
        <circle r="13.5" fill={DARK} />
        <text y="7.5" font-size="23" fill="#ffd21f">
          {density}
        </text>
      </g>
    ),
  },
  beachhead: {
    corner: "0 52",
    draw: (_, { colour }) => (
      <>
        <rect x="-15" y="-15" width="30" height="30" rx="4" fill={colour} stroke={LIGHT} stroke-width="2.4" />
        <path d="M0-11L8-2H3V3H-3V-2H-8Z" fill={inkOn(colour)} />
        <path d="M-10 8.5q2.5-4 5 0t5 0t5 0t5 0" fill="none" stroke={inkOn(colour)} stroke-width="2.2" />
      </>
    ),
  },
  clearing: {
    corner: "-44 -33",
    draw: (number) => (
      <>
        <rect
          x="-15"
          y="-15"
          width="30"
          height="30"
          rx="4"
          fill={number ? LIGHT : "#f5a623"}
          stroke={DARK}
          stroke-width="2.2"
        />
        <text y="9" font-size="27" fill={DARK}>
          {number ?? "?"}
        </text>
      </>
    ),
  },
  overcast: {
    corner: "0 0",
    draw: () => (
      <>
        <circle r="18" fill="#8794a1" stroke={LIGHT} stroke-width="2" />
        <path d={CLOUD} transform="translate(0 3) scale(0.85)" fill={LIGHT} />
      </>
    ),
  },
  storm: {
    corner: "0 0",
    draw: () => (
      <>
        <circle r="18" fill="#2c3646" stroke={LIGHT} stroke-width="2" />
        <path d={CLOUD} transform="translate(0 -1) scale(0.85)" fill="#c9d2dc" />
        <path d="M2-4L-6 7H-1L-3 16L7 3H2L5-4Z" fill="#ffd21f" stroke="#2c3646" />
      </>
    ),
  },
};
