/** The chart of a finished game: how the computer judges the standing at the start of each side's turn. */
import "./computer.css";
import { useEffect, useState } from "preact/hooks";
import { api, explain } from "../api/client";
import type { Fortune, SideStyle } from "../api/types";
import { useTable } from "../game/context";
import type { Session } from "../game/session";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [560, 150, 34, 12, 8, 20];
const MIDDLE = (TOP + HEIGHT - BOTTOM) / 2;
const MOST_TURN_LABELS = 16;
const [LEVEL, CLEAR] = [0.1, 0.5];

function describe({ turn, side, standing, scores }: Fortune, sides: readonly SideStyle[]): string {
  const lead = Math.abs(standing);
  const leader = sides[standing > 0 ? 0 : 1]?.name;
  const verdict = lead < LEVEL ? "about even" : `${leader} ${lead < CLEAR ? "ahead" : "well ahead"}`;
  const score = Object.entries(scores).map((each) => each.join(" "));
  return `${side ? `Turn ${turn}, ${side} to play` : "The end"}: ${verdict}. Score: ${score.join(", ")}`;
}

interface FortunesProps {
  session: Session;
  /** A line of the log, or null for the end. */
  onMoment(line: number | null): void;
}

export function Fortunes({ session, onMoment }: FortunesProps) {
  const { sides } = useTable().board;
  const { viewer } = session.state;
  const seat = viewer.discreet ? null : viewer.seat;
  const [fortunes, setFortunes] = useState<Fortune[] | string | null>(null);
  const [pointed, setPointed] = useState<Fortune | null>(null);
  useEffect(() => {
    api.standings(session.id, seat).then(setFortunes, (error) => setFortunes(explain(error)));
  }, [seat]);
  if (typeof fortunes === "string") return <p class="aside">The chart could not be fetched. {fortunes}</p>;
  if (fortunes === null) return <figure class="fortunes" aria-busy="true" />;
  if (fortunes.length < 2) return null;

  const gap = (WIDTH - LEFT - RIGHT) / (fortunes.length - 1);
  const points = fortunes.map((fortune, index) => {
    const opensTurn = fortune.side !== null && fortune.turn !== fortunes[index - 1]?.turn;
    return { fortune, opensTurn, x: LEFT + index * gap, y: MIDDLE - fortune.standing * (MIDDLE - TOP) };
  });
  const line = points.map(({ x, y }) => `${x},${y}`).join(" ");
  const turns = points.filter(({ opensTurn }) => opensTurn);
  const labelled = Math.ceil(turns.length / MOST_TURN_LABELS);
  return (
    <figure class="fortunes">
      <div>
        <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} aria-hidden="true">
          {sides.map(({ name, colour }, index) => {
            const half = { x: LEFT, y: index ? MIDDLE : TOP, width: WIDTH - LEFT - RIGHT, height: MIDDLE - TOP };
            return (
              <g key={name} fill={colour}>
                <clipPath id={`fortunes-${index}`}>
                  <rect {...half} />
                </clipPath>
                <rect {...half} opacity="0.08" />
                <polygon
                  points={`${LEFT},${MIDDLE} ${line} ${WIDTH - RIGHT},${MIDDLE}`}
                  clip-path={`url(#fortunes-${index})`}
                  opacity="0.5"
                />
                <text class="leader" x={LEFT + 5} y={index ? HEIGHT - BOTTOM - 5 : TOP + 13}>
                  {name} ahead
                </text>
              </g>
            );
          })}
          <path class="rule" d={`${turns.map(({ x }) => `M${x} ${TOP}V${HEIGHT - BOTTOM}`).join("")}`} />
          <path class="even" d={`M${LEFT} ${MIDDLE}H${WIDTH - RIGHT}`} />
          <text y={MIDDLE + 4}>Even</text>
          <text y={HEIGHT - 5}>Turn</text>
          {turns
            .filter((_, index) => index % labelled === 0)
            .map(({ fortune, x }) => (
              <text key={x} x={x} y={HEIGHT - 5} text-anchor="middle">
                {fortune.turn}
              </text>
            ))}
          <polyline points={line} />
          {points.map(({ fortune, x, y }) => (
            <circle key={x} cx={x} cy={y} r={fortune === pointed ? 5.5 : 2.5} />
          ))}
        </svg>
        {points.map(({ fortune, x }) => {
          const [from, to] = [Math.max(0, x - gap / 2), Math.min(WIDTH, x + gap / 2)];
          return (
            <button
              key={x}
              type="button"
              aria-label={describe(fortune, sides)}
              style={{ left: `${(100 * from) / WIDTH}%`, width: `${(100 * (to - from)) / WIDTH}%` }}
              onPointerEnter={() => setPointed(fortune)}
              onPointerLeave={() => setPointed(null)}
              onFocus={() => setPointed(fortune)}
              onBlur={() => setPointed(null)}
              onClick={() => onMoment(fortune.side ? fortune.line : null)}
            />
          );
        })}
      </div>
      <figcaption>
        {pointed ? describe(pointed, sides) : "The standing as the computer judges it. Click a moment to open it."}
      </figcaption>
    </figure>
  );
}
