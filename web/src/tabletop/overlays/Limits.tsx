/** What the question allows and forbids, drawn on the ground. */
import { useMemo } from "preact/hooks";
import type { Handling, Tabletop } from "../../api/types";
import { type Box, polygons, polyline } from "../../map/geometry";
import { circle, matOf, onMap } from "../plane";
import { Line } from "./parts";
import { reachOutlines } from "./reach";

const boxPath = ({ left, top, right, bottom }: Box) => `M${left} ${top}H${right}V${bottom}H${left}Z`;

type Circles = NonNullable<Handling["bans"]>;

/** The outline of the ground that any of the circles covers, as arcs. */
function rimOfAll(circles: Circles): string {
  const whole = 2 * Math.PI;
  const discs = [
    ...new Map(
      circles.map((disc) => [`${disc.centre} ${disc.radius}`, { ...onMap(disc.centre), r: disc.radius }]),
    ).values(),
  ];
  return discs
    .flatMap((disc) => {
      const { x, y, r } = disc;
      const hidden: [number, number][] = [];
      for (const other of discs) {
        const apart = Math.hypot(other.x - x, other.y - y);
        if (other === disc || apart >= r + other.r || apart + other.r <= r) continue;
        if (apart + r <= other.r) return [];
        const half = Math.acos((r * r + apart * apart - other.r ** 2) / (2 * r * apart));
        const start = (Math.atan2(other.y - y, other.x - x) - half + whole) % whole;
        hidden.push([start, start + 2 * half], [start - whole, start + 2 * half - whole]);
      }
      const at = (angle: number) => `${Math.round(x + r * Math.cos(angle))} ${Math.round(y + r * Math.sin(angle))}`;
      let from = 0;
      return [...hidden.sort((a, b) => a[0] - b[0]), [whole, whole] as const].flatMap(([start, end]) => {
        const shown =
          start > from ? [`M${at(from)}A${r} ${r} 0 0 1 ${at((from + start) / 2)}A${r} ${r} 0 0 1 ${at(start)}`] : [];
        from = Math.max(from, end);
        return shown;
      });
    })
    .join("");
}

const discsOf = (circles: Circles) => circles.map(({ centre, radius }) => circle(onMap(centre), radius)).join("");

export function Limits({ table, handling }: { table: Tabletop; handling: Handling }) {
  return useMemo(() => {
    const { reach, zone, barred = [], river_barred, bans = [], ranges = [] } = handling;
    const mat = matOf(table);
    const allowed = zone && { left: zone[0], top: -zone[3], right: zone[2], bottom: -zone[1] };
    const numbers = new Set(barred);
    const closed = table.patches.filter(({ number }) => numbers.has(number));
    const rings = closed.map(({ outline }) => outline.map(onMap));
    const outlines = reach ? reachOutlines(reach, bans, mat) : [];
    return (
      <g clip-path="url(#tabletop-mat)">
        <clipPath id="tabletop-mat">
          <path d={boxPath(mat)} />
        </clipPath>
        {rings.length > 0 && <path class="tabletop-barred" d={polygons(rings)} />}
        {river_barred && table.river.length > 1 && (
          <path class="tabletop-barred-river" d={polyline(table.river.map(onMap))} stroke-width={table.river_width} />
        )}
        {allowed && (
          <g data-zone={zone.join()}>
            <path class="tabletop-outside" d={boxPath(mat) + boxPath(allowed)} />
            <Line kind="zone" d={boxPath(allowed)} />
          </g>
        )}
        {bans.length > 0 && (
          <g data-bans={bans.length}>
            <path class="tabletop-ban" d={discsOf(bans)} />
            <Line kind="ban" d={rimOfAll(bans)} />
          </g>
        )}
        {outlines.map((d, index) => (
          <g key={index} data-reach={index}>
            {/* A march may fill the view, so what lies beyond it is shaded instead. */}
            {outlines.length > 1 ? (
              <path class="tabletop-reach" d={d} />
            ) : (
              <path class="tabletop-outside" d={boxPath(mat) + d} />
            )}
            <Line kind={index < outlines.length - 1 ? "half" : "full"} d={d} />
          </g>
        ))}
        {ranges.length > 0 && <Line kind="range" d={rimOfAll(ranges)} />}
      </g>
    );
  }, [table.key, handling]);
}

/** The squares that terrain is diced for. */
export function Squares({ table: { width, depth, square } }: { table: Tabletop }) {
  const steps = (length: number) => Array.from({ length: Math.ceil(length / square) - 1 }, (_, n) => (n + 1) * square);
  const lines = [...steps(width).map((x) => `M${x} 0V${-depth}`), ...steps(depth).map((y) => `M0 ${-y}H${width}`)];
  return <Line kind="squares" d={lines.join("")} />;
}
