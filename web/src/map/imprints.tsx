/** The face of a modern counter, in a square from (0, 0) to (100, 100). */
import type { VNode } from "preact";
import type { Counter, Imprint } from "../api/types";
import { polygons, star } from "./geometry";
import { hexagon } from "./grid";
import { SILHOUETTES } from "./silhouettes";
import { DARK, LIGHT, SIZE_MARKS, UnitSymbol } from "./symbols";

const EFFICIENCY = polygons([hexagon({ x: 86, y: 45 }, "pointy", 13.2)]);

const [STAR, SUN] = [star(5, 4.1, 10.5, -Math.PI / 2), star(12, 5.6, 10)];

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
};

/** What lies behind the movement allowance, and the ink on it. */
const GAITS: Record<string, { shape: string; ground: string; ink: string }> = {
  light: { shape: "M0-18.5L17 0L0 18.5L-17 0Z", ground: "#ffe36b", ink: DARK },
  motorized: { shape: "M-15 0a15 15 0 1 0 30 0a15 15 0 1 0-30 0", ground: "#fff", ink: DARK },
  mechanized: { shape: "M-10-15H10q4 0 4 4V11q0 4-4 4H-10q-4 0-4-4V-11q0-4 4-4", ground: DARK, ink: "#fff" },
};

function Troops({ counter, imprint }: { counter: Counter; imprint: Imprint }) {
  const gait = GAITS[imprint.gait ?? ""];
  return (
    <>
      <text class="piece-fine" x="48" y="30.5" font-size="12.5" letter-spacing="1">
        {SIZE_MARKS[counter.size]}
      </text>
      <g class="piece-symbol" style={{ color: DARK }}>
        <g transform="translate(48 47) scale(0.3 0.28) translate(-100 -100)">
          <rect x="25" y="50" width="150" height="100" fill={imprint.colour || LIGHT} />
          <UnitSymbol symbol={counter.symbol} />
        </g>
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
          const size = (plated ? 29 : 35) * (String(rating).length > 1 ? 0.74 : 1);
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
        <path d={gait ? "M31 79h6v3h-6Z" : "M31 79h6v3h-6ZM62 79h6v3h-6Z"} fill="currentColor" />
      </g>
    </>
  );
}

function Craft({ counter, imprint, shape }: { counter: Counter; imprint: Imprint; shape: string }) {
  const { ratings, reduced } = counter;
  const xOf = (index: number) => (ratings.length > 1 ? 24 + index * 43 : 50);
  return (
    <>
      <path class="piece-shape" d={shape} transform="translate(50 45) scale(0.74)" />
      {imprint.ship && (
        <path class="piece-wake" d="M7 60q5.4-4 10.75 0t10.75 0t10.75 0t10.75 0t10.75 0t10.75 0t10.75 0t10.75 0" />
      )}
      {Array.from({ length: imprint.damage ?? 0 }, (_, index) => (
        <path key={index} class="piece-damage" d={star(8, 7, 14)} transform={`translate(${80 - index * 26} 38)`} />
      ))}
      <g style={{ color: reduced ? DARK : undefined }} class={reduced ? "piece-stripe" : undefined}>
        {ratings.map((rating, index) => (
          <g key={index}>
            <text x={xOf(index)} y="85" font-size={String(rating).length > 3 ? 23 : 28}>
              {rating}
            </text>
            <text class="piece-fine" x={xOf(index)} y="94.5" font-size="10.5">
              {imprint.captions?.[index]}
            </text>
          </g>
        ))}
      </g>
    </>
  );
}

export function Imprinted({ counter, imprint }: { counter: Counter; imprint: Imprint }) {
  const { label = "" } = counter;
  const shape = SILHOUETTES[counter.symbol];
  return (
    <>
      {counter.reduced && <rect y="63" width="100" height="33" fill="#f3e9d2" />}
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
      {shape ? <Craft {...{ counter, imprint, shape }} /> : <Troops {...{ counter, imprint }} />}
    </>
  );
}
