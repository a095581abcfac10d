/** Counters and tokens as printed pieces, each drawn in a square from (0, 0) to (100, 100). */
import type { ComponentChildren } from "preact";
import type { Counter, SideStyle, Token } from "../api/types";
import { polygons } from "./geometry";
import { hexagon } from "./grid";
import { Imprinted } from "./imprints";
import { SILHOUETTES } from "./silhouettes";
import { DARK, LIGHT, SIZE_MARKS, Trefoil, UnitSymbol } from "./symbols";
import { WAR_CHITS } from "./war-chits";
import "./faces.css";

const NO_SIDE: SideStyle = { name: "", letter: "", colour: "#8a8478" };
const BADGE = polygons([hexagon({ x: 85.5, y: 16 }, "pointy", 13.5)]);

export const styleOf = (sides: readonly SideStyle[], name: string | null | undefined): SideStyle =>
  sides.find((side) => side.name === name) ?? NO_SIDE;

function lightness(colour: string): number {
  const channel = (at: number) => (Number.parseInt(colour.slice(at, at + 2), 16) / 255) ** 2.2;
  return 0.2126 * channel(1) + 0.7152 * channel(3) + 0.0722 * channel(5);
}

/** Whichever of the two inks shows better on a colour written #rrggbb. */
export const inkOn = (colour: string): string => (lightness(colour) > 0.21 ? DARK : LIGHT);

/** A side's style as one of its counters wears it. */
interface Livery extends SideStyle {
  ink?: string;
}

function liveryOf(counter: Counter, sides: readonly SideStyle[]): Livery {
  const side = styleOf(sides, counter.side);
  const [colour = side.colour, ink = inkOn(colour)] = counter.colours ?? [];
  return { ...side, colour, ink, letter: counter.imprint ? "" : side.letter };
}

function Cardboard({ side, children }: { side: Livery; children: ComponentChildren }) {
  const ink = side.ink ?? inkOn(side.colour);
  const faint = lightness(ink) > 0.5 && lightness(side.colour) > 0.21;
  return (
    <g class="piece" style={{ color: ink }} data-faint={faint || undefined}>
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

/** The width of a rating, in digits. */
const widthOf = (rating: number | string) =>
  [...String(rating)].reduce((sum, letter) => sum + ("()".includes(letter) ? 0.55 : letter === "U" ? 1.3 : 1), 0);

function Ratings({ counter, livery }: { counter: Counter; livery: Livery }) {
  const { ratings, boxed, reduced } = counter;
  const widths = ratings.map(widthOf);
  const digits = widths.reduce((sum, width) => sum + width, 0);
  const last = ratings.length - 1;
  const digit = Math.min(18.5, (88 - last * 7) / digits);
  const gap = Math.min(12.5, (88 - digit * digits) / Math.max(last, 1));
  const startOf = (index: number) =>
    widths.slice(0, index).reduce((x, width) => x + width * digit + gap, 50 - (digit * digits + gap * last) / 2);
  const xOf = (index: number) => startOf(index) + ((widths[index] ?? 0) * digit) / 2;
  const dash = Math.min(6, gap - 3);
  const pale = lightness(livery.colour) > 0.7;
  return (
    <g class={reduced ? "piece-stripe" : undefined} style={{ color: reduced ? (pale ? LIGHT : DARK) : undefined }}>
      {reduced && <rect y="62" width="100" height="33" fill={pale ? livery.ink : LIGHT} />}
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
          y={78.5 + digit * 0.62}
          font-size={digit * 1.89}
          style={{ color: boxed && index === last ? "#fff" : undefined }}
        >
          {rating}
        </text>
      ))}
      {ratings.slice(1, boxed ? -1 : undefined).map((_, index) => (
        <rect
          key={index}
          x={startOf(index + 1) - (gap + dash) / 2}
          y="78"
          width={dash}
          height="3"
          fill="currentColor"
        />
      ))}
    </g>
  );
}

/** A unit's type and name: a silhouette under its name, or a framed symbol with its size above and its name beside it. */
function Emblem({ counter }: { counter: Counter }) {
  const label = counter.label || counter.id.slice(counter.id.indexOf("-") + 1);
  const silhouette = SILHOUETTES[counter.symbol];
  if (silhouette) {
    return (
      <>
        <text
          class="piece-name"
          x={counter.badge ? 48 : 57}
          y="17.5"
          font-size={counter.badge && label.length > 6 ? 12.5 : 15}
        >
          {label}
        </text>
        <path
          class="piece-shape"
          d={silhouette}
          transform={counter.aircraft ? "translate(50 41.5) scale(0.62 0.53)" : "translate(50 44) scale(0.7)"}
        />
      </>
    );
  }
  const upright = label.length < 3;
  return (
    <>
      <text x="50" y="17.5" font-size="16" letter-spacing="0.5">
        {SIZE_MARKS[counter.size]}
      </text>
      <g class="piece-symbol" transform="translate(50 39) scale(0.345) translate(-100 -100)" style={{ color: DARK }}>
        <rect x="25" y="50" width="150" height="100" fill={LIGHT} />
        <UnitSymbol symbol={counter.symbol} />
      </g>
      <text
        class={counter.label ? "piece-name" : "piece-id"}
        transform={upright ? "translate(12.5 47)" : "translate(17.5 43) rotate(-90)"}
        font-size={upright ? 18 : counter.label ? 15.5 : 12.5}
      >
        {label}
      </text>
    </>
  );
}

export const isCutOff = ({ supply }: Counter): boolean => supply?.supplied === false;

/** Where a counter wears its warning. */
export const FLAG = { x: 1, y: 46 };

/** The warning that a unit is cut off from supply, or would be. */
export function CutOff({ x, y, size = 1 }: { x: number; y: number; size?: number }) {
  return (
    <g class="piece-cut-off" transform={`translate(${x} ${y}) scale(${size})`}>
      <path d="M0-21L21 15H-21Z" />
      <path d="M0-8V2M0 9.4V9.5" />
    </g>
  );
}

/** The markers on a counter, along its top edge from the `first` place. */
export function Worn({ chits, first = 0 }: { chits: readonly string[]; first?: number }) {
  return chits.map((kind, index) => (
    <g
      key={kind}
      class="piece-chit"
      data-chit={kind}
      transform={`translate(${(first + index) * 35 - 1} -2) scale(1.1)`}
    >
      {WAR_CHITS[kind]?.({}, NO_SIDE)}
    </g>
  ));
}

/** All that shows of a counter under another. */
export function CounterEdge({ counter, sides }: { counter: Counter; sides: readonly SideStyle[] }) {
  return (
    <>
      <rect class="piece-shadow" x="1" y="2" width="104" height="105" rx="11" />
      <rect class="piece-edge" width="101" height="101" rx="8" fill={liveryOf(counter, sides).colour} />
    </>
  );
}

export function CounterArt({ counter, sides }: { counter: Counter; sides: readonly SideStyle[] }) {
  const livery = liveryOf(counter, sides);
  const veil = lightness(livery.ink ?? DARK) < 0.05 ? "#c4c2be" : "#5f5b54"; // dark print stays legible under a pale one
  return (
    <>
      <Cardboard side={livery}>
        {counter.imprint ? (
          <Imprinted counter={counter} imprint={counter.imprint} />
        ) : (
          <>
            <Emblem counter={counter} />
            <Ratings counter={counter} livery={livery} />
          </>
        )}
        {counter.badge && (
          <g class="piece-symbol" style={{ color: DARK }}>
            <path d={BADGE} fill="#fff" stroke={DARK} stroke-width="1.5" />
            <text
              x="85.5"
              y={counter.badge === "*" ? 31 : counter.badge.length > 1 ? 21.5 : 22.8}
              font-size={counter.badge === "*" ? 30 : counter.badge.length > 1 ? 17 : 21}
            >
              {counter.badge}
            </text>
          </g>
        )}
      </Cardboard>
      {counter.spent && (
        <g>
          <rect width="100" height="100" rx="8" fill={veil} fill-opacity="0.4" />
          <g transform={counter.imprint ? "translate(13 14)" : "translate(88 44)"}>
            <circle r="11" fill={DARK} />
            <path d="M-5.5 .5l4 4 7-9" fill="none" stroke={LIGHT} stroke-width="3" />
          </g>
        </g>
      )}
      {isCutOff(counter) && <CutOff {...FLAG} />}
      <Worn chits={counter.chits ?? []} />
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
  if (counter.aircraft) states.push(counter.aircraft);
  if (counter.imprint?.damage) states.push(`damage ${counter.imprint.damage}`);
  states.push(...(counter.chits ?? []).map((kind) => kind.replace("_", " ")));
  if (counter.aboard) states.push(`aboard ${counter.aboard}`);
  if (isCutOff(counter)) states.push("cut off");
  return [counter.name, counter.side, counter.ratings.join("-"), ...states].join(", ");
}

interface FaceProps {
  sides: readonly SideStyle[];
  /** In pixels. */
  size?: number;
  /** What a screen reader calls it, and so the button that it is the face of. */
  label?: string;
}

export function CounterFace({
  counter,
  sides,
  size = 48,
  label = describe(counter),
}: FaceProps & { counter: Counter }) {
  return (
    <svg class="face" width={size} height={size} viewBox="-1 -1 108 108" role="img" aria-label={label}>
      <CounterArt counter={counter} sides={sides} />
    </svg>
  );
}

export function TokenFace({ token, sides, size = 40, label = token.label }: FaceProps & { token: Token }) {
  return (
    <svg class="face" width={size} height={size} viewBox="-1 -1 108 108" role="img" aria-label={label}>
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
