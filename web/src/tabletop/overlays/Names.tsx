/** The sides' names on their base edges, and the groups' names when stands are too small to read. */
import type { Field } from "../../api/types";
import { clamp, groupBy, thickOf } from "../../map/geometry";
import { moveTo, rimOf } from "../plane";
import { liveryOf } from "../stands/Art";
import { paintOf } from "../stands/Stands";
import { type Scene, Tag, tagRoom } from "./parts";

/** In pixels: a name is repeated along a long edge, so that one is always in view. */
const REPEAT = 900;

export function Edges({ scene: { table, px, look }, field }: { scene: Scene; field: Field }) {
  const rim = rimOf(table);
  const height = clamp((rim / px) * 0.66, 15, 26);
  const count = 2 * Math.floor(table.width / px / REPEAT / 2 + 0.25) + 1;
  return (
    <g>
      {Object.entries(field.edges).map(([side, edge]) => {
        const [y, out] = edge === "south" ? [0, 1] : [-table.depth, -1];
        const army = field.armies[side];
        const text = army && !army.includes(side) ? `${side} · ${army}` : side;
        const width = text.length * height * 0.46 + height * 1.4;
        return (
          <g key={side} class="tabletop-edge" style={paintOf(liveryOf(side, look.sides))} data-edge={edge}>
            <path d={`M0 ${y}h${table.width}v${out * height * 0.3 * px}H0Z`} />
            {Array.from({ length: count }, (_, n) => (
              <g
                key={n}
                transform={`${moveTo({ x: ((n + 0.5) / count) * table.width, y: y + out * (height / 2 + 1) * px })} scale(${px})`}
              >
                <rect x={-width / 2} y={-height / 2} width={width} height={height} rx="3" />
                <text y={height * 0.24} font-size={height * 0.7}>
                  {text}
                </text>
              </g>
            ))}
          </g>
        );
      })}
    </g>
  );
}

export function GroupNames({ scene, field }: { scene: Scene; field: Field }) {
  const { stands, px, look } = scene;
  const groups = groupBy(stands.values(), ({ counter, stance }) => `${counter.side} ${stance.group}`);
  const room = tagRoom(scene);
  return (
    <g>
      {field.groups.map(({ id, side, name }) => {
        const places = groups.get(`${side} ${id}`)?.map(({ at }) => at) ?? [];
        const middle = thickOf(places);
        if (!middle) return null;
        const rows = places.map(({ y }) => y).filter((y) => Math.abs(y - middle.y) < 60 * px);
        const clear = look.size / 2 + 12 * px;
        const [above, below] = [Math.min(...rows) - clear, Math.max(...rows) + clear];
        const ys = field.edges[side] === "north" ? [above, above - 19 * px, below] : [below, below + 19 * px, above];
        // Behind the group, if there is room, so that the ground between the armies stays clear.
        const at = room(
          name,
          ys.map((y) => ({ x: middle.x, y })),
        );
        return (
          at && (
            <g key={`${side} ${id}`} style={paintOf(liveryOf(side, look.sides))}>
              <Tag text={name} at={at} px={px} kind="group" />
            </g>
          )
        );
      })}
    </g>
  );
}
