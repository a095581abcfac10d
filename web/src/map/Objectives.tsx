/** What each objective is worth: a shield in the shape and colour of the side that scores it, filled while that side holds it. */
import { inkOn, styleOf } from "./faces";
import { coords, groupBy } from "./geometry";
import type { MapViewProps } from "./props";
import type { Pile } from "./stacks";
import type { Tabletop } from "./tabletop";

/** The first side's comes to a point, and the second's is swallow-tailed. */
const SHIELDS = ["M-12-10H12V2Q12 10 0 14.5Q-12 10-12 2Z", "M-12-10H12V17L0 10.5L-12 17Z"];

interface ObjectivesProps {
  table: Tabletop;
  objectives: NonNullable<MapViewProps["objectives"]>;
  piles: readonly Pile[];
}

/** A shield stands beside its town, moves out to the corner of a counter, and gives way to aircraft overhead. */
export function Objectives({ table, objectives, piles }: ObjectivesProps) {
  const taken = groupBy(piles, ({ site }) => site.id);
  const scored = objectives.filter(({ hex, points }) => points && !taken.get(hex)?.some(({ flying }) => flying));
  return (
    <g class="map-objectives">
      {[...groupBy(scored, ({ hex }) => table.hex(hex))].flatMap(([hex, here]) =>
        here.map(({ side, points, held_by }, index) => {
          if (!hex) return null;
          const { colour } = styleOf(table.board.sides, side);
          const shield = SHIELDS[side === table.board.sides[0]?.name ? 0 : 1];
          const held = held_by === side;
          // A modern counter's name runs into its corner.
          const named = taken.get(hex.id)?.some(({ counters }) => counters[0]?.imprint);
          const [across, up] = named ? [46, 35] : taken.has(hex.id) ? [41, 29] : [27, 22];
          const at = { x: hex.x + across, y: hex.y - up + index * 28 };
          return (
            <g key={`${hex.id} ${side}`} transform={`translate(${coords(at)})`} data-objective={hex.id}>
              <path d={shield} fill={held ? colour : "#fffaf0"} stroke="#1d1712" stroke-width="1.4" />
              {!held && <path d={shield} transform="scale(0.87)" fill="none" stroke={colour} stroke-width="2.6" />}
              <text y="6" fill={held ? inkOn(colour) : "#1d1712"}>
                {points}
              </text>
            </g>
          );
        }),
      )}
    </g>
  );
}
