import { type Name, strengthOf } from "./paint/names";
import { HALO_WIDTH, MIDLINE } from "./paint/pen";

/** The names that lie over the counters, lettered as the rest are on the canvas. */
export function RaisedNames({ names }: { names: readonly Name[] }) {
  return (
    <g class="map-names">
      {names
        .filter(({ raised }) => raised)
        .map(({ hex, text, at, style: { font, size, colour, halo, spacing = 0, capitals } }) => (
          <text
            key={hex.id}
            x={at.x}
            y={at.y + size * MIDLINE}
            fill={colour}
            stroke={halo}
            stroke-width={size * HALO_WIDTH}
            opacity={strengthOf(hex)}
            style={{ font: font.replace("#", `${size}px`), letterSpacing: `${spacing}em` }}
          >
            {capitals ? text.toUpperCase() : text}
          </text>
        ))}
    </g>
  );
}
