/** The face of a modern counter, in a square from (0, 0) to (100, 100). */
import type { VNode } from "preact";
import type { Counter, Imprint } from "../api/types";
import { polygons, star } from "./geometry";
import { hexagon } from "./grid";
import { SILHOUETTES } from "./silhouettes";
import { DARK, LIGHT, SIZE_MARKS, UnitSymbol } from "./symbols";

const EFFICIENCY = polygons([hexagon({ x: 86, y: 45 }, "pointy", 13.2)]);

/** Around an HQ's second rating, which is in hexes. */
const RANGE = polygons([hexagon({ x: 49.5, y: 79.5 }, "pointy", 16.5)]);

const [STAR, SUN] = [star(5, 4.1, 10.5, -Math.PI / 2), star(12, 5.6, 10)];

/** It tells the PRC's from all the others without colour. */
const BAND = "M0 24V8Q0 0 8 0H92Q100 0 100 8V24Z";

/** They tell nations apart without colour. Any other has its letters. */
const ROUNDELS: Record<string, () => VNode> = {
  PRC: () => <path d={STAR} fill="#ffde45" />,
  ROC: () => <path d={SUN} fill="#fff" />,
  US: () => (
    <>
      <circle r="9.5" fill="#1b2c55" stroke="#fff" stroke-width="1.2" />
      <path d={STAR} fill="#fff" transform="scale(0.8)" />
    </>
  ),
  JPN: () => <circle r="8" fill="#c8202a" />,
  VN: () => (
    <>
      <circle r="9.5" fill="#c8202a" />
      <path d={STAR} fill="#ffde45" transform="scale(0.75)" />
    </>
  ),
  PH: () => <path d="M0-9L10.5 0L0 9L-10.5 0Z" fill="#c8202a" stroke="#1b2c55" stroke-width="2.6" />,
  MA: () => (
    <>
      <rect x="-9" y="-9" width="18" height="18" fill="#1b2c55" />
      <path d={SUN} fill="#ffde45" transform="scale(0.75)" />
    </>
  ),
  CW: () => <circle r="7.5" fill="#fff" stroke="#1b2c55" stroke-width="4" />,
};

/** What lies behind the movement allowance, and the ink on it. */
const GAITS: Record<string, { shape: string; ground: string; ink: string }> = {
  light: { shape: "M0-18.5L17 0L0 18.5L-17 0Z", ground: "#ffe36b", ink: DARK },
  motorized: { shape: "M-15 0a15 15 0 1 0 30 0a15 15 0 1 0-30 0", ground: "#fff", ink: DARK },
  mechanized: { shape: "M-10-15H10q4 0 4 4V11q0 4-4 4H-10q-4 0-4-4V-11q0-4 4-4", ground: DARK, ink: "#fff" },
};

function Damage({ points = 0, x, y }: { points?: number; x: number; y: number }) {
  return Array.from({ length: points }, (_, index) => (
    <path key={index} class="piece-damage" d={star(8, 7, 14)} transform={`translate(${x - index * 26} ${y})`} />
  ));
}

/** The ratings along the foot, each over its caption. */
function Captioned({ counter: { ratings, reduced }, imprint }: { counter: Counter; imprint: Imprint }) {
  const places = [[50], [24, 67], [19, 51, 83]][ratings.length - 1] ?? [];
  return (
    <g style={{ color: reduced ? DARK : undefined }} class={reduced ? "piece-stripe" : undefined}>
      {ratings.map((rating, index) => (
        <g key={index}>
          <text x={places[index]} y="85" font-size={String(rating).length > 3 ? 23 : 28}>
            {rating}
          </text>
          <text class="piece-fine" x={places[index]} y="94.5" font-size={ratings.length > 2 ? 9.5 : 10.5}>
            {imprint.captions?.[index]}
          </text>
        </g>
      ))}
    </g>
  );
}

function Framed({ symbol, colour, y = 47, size = 1 }: { symbol: string; colour?: string; y?: number; size?: number }) {
  return (
    <g class="piece-symbol" style={{ color: DARK }} transform={`translate(48 ${y}) scale(${size})`}>
      <g transform="scale(0.3 0.28) translate(-100 -100)">
        <rect x="25" y="50" width="150" height="100" fill={colour || LIGHT} />
        <UnitSymbol symbol={symbol} />
      </g>
    </g>
  );
}

/** A supply unit or a team: it has a symbol, and does not fight. */
function Service({ counter, imprint }: { counter: Counter; imprint: Imprint }) {
  const bare = counter.ratings.length === 0;
  return (
    <>
      <g transform="translate(2 0)">
        <Framed symbol={counter.symbol} y={bare ? 59 : 43} size={bare ? 1.6 : 1.15} />
      </g>
      <Captioned counter={counter} imprint={imprint} />
      <Damage points={imprint.damage} x={84} y={42} />
    </>
  );
}

/** Stars after the first rating are set small and high. */
function Aircraft({ counter, imprint, shape }: { counter: Counter; imprint: Imprint; shape: string }) {
  const [range, skill] = imprint.corners ?? [];
  const [first = "", ...others] = counter.ratings.map(String);
  const rating = first.replaceAll("*", "");
  const stars = first.length - rating.length;
  return (
    <>
      <path class="piece-shape" d={shape} transform="translate(50 43.5) rotate(-90) scale(0.4 0.52)" />
      <text x="14" y="52" font-size="23">
        {range}
      </text>
      {skill !== "0" && (
        <g class="piece-symbol">
          <circle cx="85" cy="44" r="12" fill={skill?.startsWith("-") ? "#fff" : DARK} />
          <text x="84.6" y="50" font-size="18" style={{ color: skill?.startsWith("-") ? DARK : "#fff" }}>
            {skill?.replace("-", "−")}
          </text>
        </g>
      )}
      <g style={{ color: counter.reduced ? DARK : undefined }} class={counter.reduced ? "piece-stripe" : undefined}>
        <text x={stars ? 15 : 21} y="91" font-size={rating.length > 1 ? 29 : 35}>
          {rating}
        </text>
        {Array.from({ length: stars }, (_, index) => (
          <path key={index} d={STAR} fill="currentColor" transform={`translate(31 ${73 + index * 13}) scale(0.66)`} />
        ))}
        {others.map((figure, index) => (
          <text key={index} x={55 + index * 29} y="91" font-size={figure.length > 1 ? 24 : 31}>
            {figure}
          </text>
        ))}
      </g>
    </>
  );
}

function Troops({ counter, imprint }: { counter: Counter; imprint: Imprint }) {
  const gait = GAITS[imprint.gait ?? ""];
  return (
    <>
      <text class="piece-fine" x="48" y="30.5" font-size="12.5" letter-spacing="1">
        {SIZE_MARKS[counter.size]}
      </text>
      <Framed symbol={counter.symbol} colour={imprint.colour} />
      <g class="piece-symbol" style={{ color: DARK }}>
        <path d={EFFICIENCY} fill="#fff" stroke={DARK} stroke-width="1.4" />
        <text x="86" y="52.2" font-size="22">
          {imprint.efficiency}
        </text>
      </g>
      <text x="13" y="54" font-size={(imprint.stacking?.length ?? 0) > 1 ? 16 : 22}>
        {imprint.stacking}
      </text>
      <g style={{ color: counter.reduced ? DARK : undefined }} class={counter.reduced ? "piece-stripe" : undefined}>
        {gait && <path d={gait.shape} transform="translate(80.5 79.5)" fill={gait.ground} stroke={DARK} />}
        {counter.ratings.map((rating, index) => {
          const plated = index === 2 && gait;
          const size =
            (plated || (index === 1 && imprint.captions?.length) ? 29 : 35) * (String(rating).length > 1 ? 0.74 : 1);
          return (
            <text
              key={index}
              x={18.5 + index * 31}
              y={79.5 + size * 0.325}
              font-size={size}
              style={{ color: plated ? plated.ink : undefined }}
            >
              {rating}
            </text>
          );
        })}
        {imprint.captions?.length ? (
          <path d={RANGE} fill="none" stroke="currentColor" stroke-width="2" />
        ) : (
          <path d={gait ? "M31 79h6v3h-6Z" : "M31 79h6v3h-6ZM62 79h6v3h-6Z"} fill="currentColor" />
        )}
      </g>
      {imprint.damage ? (
        <g class="piece-symbol" transform="translate(66 32)" style={{ color: DARK }}>
          <path class="piece-damage" d={star(9, 10, 15.5)} />
          <text y="6" font-size="18">
            {imprint.damage}
          </text>
        </g>
      ) : null}
    </>
  );
}

function Craft({ counter, imprint, shape }: { counter: Counter; imprint: Imprint; shape: string }) {
  return (
    <>
      <path class="piece-shape" d={shape} transform="translate(50 45) scale(0.74)" />
      {imprint.ship && (
        <path class="piece-wake" d="M7 60q5.4-4 10.75 0t10.75 0t10.75 0t10.75 0t10.75 0t10.75 0t10.75 0t10.75 0" />
      )}
      <Damage points={imprint.damage} x={80} y={38} />
      <Captioned counter={counter} imprint={imprint} />
    </>
  );
}

export function Imprinted({ counter, imprint }: { counter: Counter; imprint: Imprint }) {
  const { label = "" } = counter;
  const shape = SILHOUETTES[counter.symbol] ?? "";
  const Body = imprint.corners ? Aircraft : shape ? Craft : imprint.gait ? Troops : Service;
  return (
    <>
      {counter.reduced && <rect y="63" width="100" height="33" fill="#f3e9d2" />}
      {imprint.nation === "PRC" && <path d={BAND} fill="#3a0906" />}
      <g transform="translate(13.5 14)">
        {ROUNDELS[imprint.nation]?.() ?? (
          <text y="5" font-size="13">
            {imprint.nation}
          </text>
        )}
      </g>
      <text class="piece-title" x={label.length > 4 ? 60 : 50} y="19.5" font-size={label.length > 7 ? 16.5 : 19.5}>
        {label}
      </text>
      <Body {...{ counter, imprint, shape }} />
    </>
  );
}
