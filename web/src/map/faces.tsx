/** Counters and tokens as printed pieces, each drawn in a square from (0, 0) to (100, 100). */
import type { ComponentChildren } from "preact";
import type { Counter, SideStyle, Token } from "../api/types";
import { polygons } from "./geometry";
import { hexagon } from "./grid";
import { Trefoil, UnitSymbol } from "./symbols";
import "./faces.css";

const DARK = "#1d1712";
const LIGHT = "#fffaf0";
const NO_SIDE: SideStyle = { name: "", letter: "", colour: "#8a8478" };
const SIZE_MARKS: Record<string, string> = {
  company: "I",
  battalion: "II",
  regiment: "III",
  brigade: "X",
  division: "XX",
  corps: "XXX",
  army: "XXXX",
};
const BADGE = polygons([hexagon({ x: 85.5, y: 16 }, "pointy", 13.5)]);

export const styleOf = (sides: readonly SideStyle[], name: string | null | undefined): SideStyle =>
  sides.find((side) => side.name === name) ?? NO_SIDE;

/** Whichever of the two inks shows better on a colour written #rrggbb. */
export function inkOn(colour: string): string {
  const channel = (at: number) => (Number.parseInt(colour.slice(at, at + 2), 16) / 255) ** 2.2;
  return 0.2126 * channel(1) + 0.7152 * channel(3) + 0.0722 * channel(5) > 0.21 ? DARK : LIGHT;
}

function Cardboard({ side, children }: { side: SideStyle; children: ComponentChildren }) {
  return (
    <g class="piece" style={{ color: inkOn(side.colour) }}>
      <rect class="piece-shadow" x="1" y="2" width="104" height="105" rx="11" />
      <rect x="1.5" y="2.5" width="100.5" height="101" rx="8" fill="#3a2e22" fill-opacity="0.8" />
      <rect width="100" height="100" rx="8" fill={side.colour} />
      <path d="M0 46V8Q0 0 8 0H92Q100 0 100 8V22Z" fill="#fff" fill-opacity="0.07" />
      {children}
      <path class="piece-lit" d="M1.8 93V8Q1.8 1.8 8 1.8H93" />
      <path class="piece-shaded" d="M98.2 7V92Q98.2 98.2 92 98.2H7" />
      <rect class="piece-cut" width="100" height="100" rx="8" />
      <text class="piece-side" x="13.5" y="21" font-size="20">
        {side.letter}
      </text>
    </g>
  );
}

function Ratings({ counter }: { counter: Counter }) {
  const { ratings, boxed, reduced } = counter;
  const pitch = Math.min(31, 93 / ratings.length);
  const xOf = (index: number) => 50 + (index - (ratings.length - 1) / 2) * pitch;
  const last = ratings.length - 1;
  return (
    <g style={{ color: reduced ? DARK : undefined }}>
      {reduced && <rect y="62" width="100" height="33" fill={LIGHT} />}
      {boxed && (
        <rect
          x={xOf(last) - 12.5}
          y="63.5"
          width="25"
          height="30"
          rx="2.5"
          fill="#c01f1f"
          stroke={LIGHT}
          stroke-width="1.6"
        />
      )}
      {ratings.map((rating, index) => (
        <text
          key={index}
          x={xOf(index)}
          y="90"
          font-size={rating > 9 ? 25 : 35}
          style={{ color: boxed && index === last ? "#fff" : undefined }}
        >
          {rating}
        </text>
      ))}
      {ratings.slice(1, boxed ? -1 : undefined).map((_, index) => (
        <rect key={index} x={xOf(index + 0.5) - 3} y="78" width="6" height="3" fill="currentColor" />
      ))}
    </g>
  );
}

export function CounterArt({ counter, sides }: { counter: Counter; sides: readonly SideStyle[] }) {
  const side = styleOf(sides, counter.side);
  return (
    <>
      <Cardboard side={side}>
        <text x="50" y="17.5" font-size="16" letter-spacing="0.5">
          {SIZE_MARKS[counter.size]}
        </text>
        <g transform="translate(50 39) scale(0.345) translate(-100 -100)" style={{ color: DARK }}>
          <rect x="25" y="50" width="150" height="100" fill={LIGHT} />
          <UnitSymbol symbol={counter.symbol} />
        </g>
        <text class="piece-id" transform="translate(17 43) rotate(-90)" font-size="12.5">
          {counter.id.slice(counter.id.indexOf("-") + 1)}
        </text>
        <Ratings counter={counter} />
        {counter.badge && (
          <g style={{ color: DARK }}>
            <path d={BADGE} fill="#fff" stroke={DARK} stroke-width="1.5" />
            <text x="85.5" y="22.8" font-size="21">
              {counter.badge}
            </text>
          </g>
        )}
      </Cardboard>
      {counter.spent && (
        <g>
          <rect width="100" height="100" rx="8" fill="#5f5b54" fill-opacity="0.36" />
          <circle cx="88" cy="44" r="11" fill={DARK} />
          <path d="M82.5 44.5l4 4 7-9" fill="none" stroke={LIGHT} stroke-width="3" />
        </g>
      )}
    </>
  );
}

function TokenSymbol({ symbol }: { symbol: string }) {
  if (symbol === "nuclear") {
    return (
      <g transform="scale(0.42)" style={{ color: DARK }}>
        <circle r="60" fill="#f6cf2e" stroke={DARK} stroke-width="4" />
        <Trefoil />
      </g>
    );
  }
  if (symbol === "unknown") {
    return (
      <text y="19" font-size="58">
        ?
      </text>
    );
  }
  const flies = symbol === "aircraft";
  return (
    <g transform={`scale(${flies ? 0.6 : 0.345}) translate(-100 -100)`} style={{ color: flies ? undefined : DARK }}>
      {!flies && <rect x="25" y="50" width="150" height="100" fill={LIGHT} />}
      <UnitSymbol symbol={symbol} framed={!flies} />
    </g>
  );
}

export function describe(counter: Counter): string {
  const states = [...(counter.reduced ? ["reduced"] : []), ...counter.tags];
  return [counter.name, counter.side, counter.ratings.join("-"), ...states].join(", ");
}

interface FaceProps {
  sides: readonly SideStyle[];
  /** In pixels. */
  size?: number;
}

export function CounterFace({ counter, sides, size = 48 }: FaceProps & { counter: Counter }) {
  return (
    <svg class="face" width={size} height={size} viewBox="-1 -1 108 108" role="img" aria-label={describe(counter)}>
      <CounterArt counter={counter} sides={sides} />
    </svg>
  );
}

export function TokenFace({ token, sides, size = 40 }: FaceProps & { token: Token }) {
  return (
    <svg class="face" width={size} height={size} viewBox="-1 -1 108 108" role="img" aria-label={token.label}>
      <Cardboard side={styleOf(sides, token.side)}>
        {token.value === null && <rect class="piece-back" x="7" y="27" width="86" height="66" rx="4" />}
        <g transform={`translate(50 ${token.value === null ? 60 : 34})`}>
          <TokenSymbol symbol={token.symbol} />
        </g>
        <text x="50" y="92" font-size="40">
          {token.value}
        </text>
      </Cardboard>
    </svg>
  );
}
