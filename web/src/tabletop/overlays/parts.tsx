/** What the overlays are made of. Their lines and words keep their size on the screen at any scale. */
import type { Scale, Tabletop } from "../../api/types";
import { type Box, grow, holds, meets, type Point } from "../../map/geometry";
import { heading, moveTo } from "../plane";
import type { Look, Placed } from "../stands/Stands";
import "./parts.css";

export interface Scene {
  table: Tabletop;
  /** Metres to a pixel. */
  px: number;
  look: Look;
  stands: ReadonlyMap<string, Placed>;
  scale: Scale | null;
}

/** A line with a contrasting edge, so that it shows on any ground. */
export function Line({ d, kind }: { d: string; kind: string }) {
  return (
    <g class={`tabletop-line ${kind}`}>
      <path d={d} />
      <path d={d} />
    </g>
  );
}

/** A small sign, drawn in pixels. */
export function Sign({ d, at, px, kind, turn = 0 }: { d: string; at: Point; px: number; kind: string; turn?: number }) {
  return <path class={`tabletop-sign ${kind}`} d={d} transform={`${moveTo(at)} rotate(${turn}) scale(${px})`} />;
}

export const DOT = "M-3.5 0a3.5 3.5 0 1 1 7 0a3.5 3.5 0 1 1 -7 0";

export function Arrowhead({ points, px, kind }: { points: readonly Point[]; px: number; kind: string }) {
  const [from, to] = points.slice(-2);
  return from && to ? <Sign d="M0 -3L7 11L0 7L-7 11Z" at={to} px={px} kind={kind} turn={heading(from, to)} /> : null;
}

const TAG_HEIGHT = 17;
const letterWidth = (letter: string) => (" ,.:·ijlI".includes(letter) ? 3 : "%mwMW".includes(letter) ? 10 : 6.4);
export const tagWidth = (text: string) => [...text].reduce((sum, letter) => sum + letterWidth(letter), 10);

export function Tag({ text, at, px, kind = "" }: { text: string; at: Point; px: number; kind?: string }) {
  const width = tagWidth(text);
  return (
    <g class={`tabletop-tag ${kind}`} transform={`${moveTo(at)} scale(${px})`}>
      <rect x={-width / 2} y={-TAG_HEIGHT / 2} width={width} height={TAG_HEIGHT} rx="4" />
      <text y="4.2">{text}</text>
    </g>
  );
}

/**
 * Gives each tag the first of its places that no earlier tag has taken, and by preference one that covers no stand.
 * A `shy` tag takes no other.
 */
export type Room = (text: string, places: readonly Point[], shy?: boolean) => Point | undefined;

export function tagRoom({ px, stands, look }: Scene): Room {
  const taken: Box[] = [];
  const centres = Array.from(stands.values(), ({ at }) => at);
  return (text, places, shy) => {
    const [across, down] = [(tagWidth(text) / 2 + 1) * px, (TAG_HEIGHT / 2 + 1) * px];
    const boxAt = ({ x, y }: Point) => ({ left: x - across, top: y - down, right: x + across, bottom: y + down });
    const free = places.filter((place) => !taken.some((box) => meets(box, boxAt(place))));
    const clear = (place: Point) => {
      const near = grow(boxAt(place), look.size / 2);
      return !centres.some((centre) => holds(near, centre));
    };
    const found = free.find(clear) ?? (shy ? undefined : free[0]);
    if (found) taken.push(boxAt(found));
    return found;
  };
}

function Glow({ id, colour, stops }: { id: string; colour: string; stops: [number, number][] }) {
  return (
    <radialGradient id={`tabletop-${id}`}>
      {stops.map(([offset, opacity]) => (
        <stop key={offset} offset={offset} stop-color={colour} stop-opacity={opacity} />
      ))}
    </radialGradient>
  );
}

export function Paints({ px }: { px: number }) {
  return (
    <defs>
      <pattern id="tabletop-hatch" width="9" height="9" patternUnits="userSpaceOnUse" patternTransform={`scale(${px})`}>
        <path d="M0 0h9v9H0Z" fill="#2a0a04" opacity=".16" />
        <path d="M-1 1L1 -1M0 9L9 0M8 10L10 8" stroke="#ff7a5c" stroke-width="1.3" opacity=".8" />
      </pattern>
      <Glow
        id="scorch"
        colour="#1c140c"
        stops={[
          [0.4, 0.6],
          [1, 0],
        ]}
      />
      <Glow
        id="soot"
        colour="#26231f"
        stops={[
          [0.45, 0.75],
          [1, 0],
        ]}
      />
      <Glow
        id="light"
        colour="#fff2b0"
        stops={[
          [0, 1],
          [0.12, 0.75],
          [1, 0.42],
        ]}
      />
      <radialGradient id="tabletop-smoke" fx=".36" fy=".32">
        <stop offset="0" stop-color="#fff" stop-opacity=".95" />
        <stop offset=".5" stop-color="#e9e9e6" stop-opacity=".75" />
        <stop offset="1" stop-color="#b4b7b8" stop-opacity="0" />
      </radialGradient>
    </defs>
  );
}
