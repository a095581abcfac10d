/** What has just happened. */
import type { Tracer, Track } from "../../api/types";
import { between, distance, type Point, polyline, star } from "../../map/geometry";
import { heading, lengthOf, moveTo, onMap } from "../plane";
import { Arrowhead, DOT, Line, type Scene, Sign } from "./parts";

const BURST = star(10, 0.5, 1);
const BURSTS = { "": 7, pinned: 11, repulsed: 14, destroyed: 19 };

/** Drawn under the stands, which are at their ends. */
export function Tracks({ px, tracks }: { px: number; tracks: readonly Track[] }) {
  const ways = tracks.map(({ points }) => points.map(onMap)).filter((way) => lengthOf(way) > 0);
  return (
    <g data-tracks={ways.length}>
      <Line kind="track" d={ways.map(polyline).join("")} />
      {ways.map(([start], index) => start && <Sign key={index} d={DOT} at={start} px={px} kind="track" />)}
    </g>
  );
}

export function Tracers({ scene: { px }, tracers }: { scene: Scene; tracers: readonly Tracer[] }) {
  return (
    <g>
      {tracers.map(({ start, end, result }, index) => {
        const [from, to] = [onMap(start), onMap(end)];
        return (
          <g key={`${index} ${start} ${end}`} class="tabletop-tracer" data-tracer={result}>
            <Line kind="tracer" d={polyline([from, to])} />
            <Sign d="M0 -22L4 -8L0 -3L-4 -8Z" at={from} px={px} kind="flash" turn={heading(from, to)} />
            <g transform={`${moveTo(to)} scale(${BURSTS[result] * px})`}>
              <g class="tabletop-burst">
                <path d={BURST} />
                {result && <path d={BURST} transform="rotate(18) scale(.55)" />}
              </g>
            </g>
          </g>
        );
      })}
    </g>
  );
}

export function Engagements({
  scene: { stands, px, look },
  pairs,
}: {
  scene: Scene;
  pairs: readonly (readonly string[])[];
}) {
  return (
    <g>
      {pairs.map((pair, index) => {
        const [from, to] = pair.map((id) => stands.get(id)?.at);
        if (!from || !to) return null;
        const clear = Math.min(0.4, (look.size * 0.6) / (distance(from, to) || 1));
        const way = [between(from, to, clear), between(to, from, clear)];
        return (
          <g key={index} data-engaged={pair.join()}>
            <Line kind="engaged" d={polyline(way)} />
            <Arrowhead points={way} px={px} kind="engaged" />
          </g>
        );
      })}
    </g>
  );
}

export function Pulses({ scene: { look, px }, places }: { scene: Scene; places: readonly Point[] }) {
  return (
    <g>
      {places.map((place, index) => (
        <g key={index} transform={`${moveTo(place)} scale(${Math.max(look.size * 0.85, 14 * px) / 58})`}>
          <circle class="map-pulse" r="58" />
        </g>
      ))}
    </g>
  );
}
