/** The move or the shot that the computer advises. */
import type { Advice } from "../../api/types";
import { between, distance, type Point, polyline } from "../../map/geometry";
import { lengthOf, onMap } from "../plane";
import { Arrowhead, Line, type Scene } from "./parts";

const ring = ({ x, y }: Point, r: number) => `M${x - r} ${y}a${r} ${r} 0 1 1 ${2 * r} 0a${r} ${r} 0 1 1 ${-2 * r} 0`;

export function Advised({ scene: { stands, px, look }, advice }: { scene: Scene; advice: Advice }) {
  const radius = Math.max(look.size * 0.85, 12 * px);
  const ways = new Map(advice.tracks.map(({ counter, points }) => [counter, points.map(onMap)]));
  const endOf = (id: string) => ways.get(id)?.at(-1) ?? stands.get(id)?.at;
  const rings = [...advice.counters.map((id) => stands.get(id)?.at), ...[...ways.keys()].map(endOf)];
  const shots = advice.shots.flatMap((pair) => {
    const [from, to] = pair.map((id) => endOf(String(id)));
    if (!from || !to) return [];
    const clear = Math.min(0.4, radius / (distance(from, to) || 1));
    return [[between(from, to, clear), between(to, from, clear)]];
  });
  const arrow = (kind: string) => (way: Point[]) => (
    <g key={polyline(way)} data-advised={kind}>
      <Line kind={`advised ${kind}`} d={polyline(way)} />
      <Arrowhead points={way} px={px * 1.3} kind={`advised ${kind}`} />
    </g>
  );
  return (
    <g>
      {rings.map(
        (at, index) =>
          at && (
            <g key={index} data-advised="ring">
              <Line kind="advised" d={ring(at, radius)} />
            </g>
          ),
      )}
      {[...ways.values()].filter((way) => lengthOf(way) > 0).map(arrow("move"))}
      {shots.map(arrow("shot"))}
    </g>
  );
}
