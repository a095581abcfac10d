/** The holding boxes, as printed cards on the table. */
import { inkOn, styleOf } from "./faces";
import type { BoxHighlight } from "./props";
import { BOX_HEAD } from "./stacks";
import type { Tabletop } from "./tabletop";

const TITLE = 72;

interface BoxesProps {
  table: Tabletop;
  chosen: readonly BoxHighlight[];
  /** Where the keyboard's cursor is. */
  cursor: string | null;
}

export function Boxes({ table, chosen, cursor }: BoxesProps) {
  return (
    <g>
      {table.boxes.map(({ id, about, frame }) => {
        const [width, height] = [frame.right - frame.left, frame.bottom - frame.top];
        const { colour } = styleOf(table.board.sides, about.side);
        const choice = chosen.find(({ box }) => box === id);
        const note = `${about.note} (${about.rule})`;
        const split = note.length > 52 ? note.lastIndexOf(" ", note.length / 2 + 6) : note.length;
        const invitation = choice?.cost ? `Move here: ${choice.cost}` : "Move here";
        return (
          <g
            key={id}
            class="map-box"
            transform={`translate(${frame.left} ${frame.top})`}
            aria-label={`${id} box. ${note}`}
            data-box={id}
            data-cursor={cursor === id || undefined}
            data-style={choice && "reach"}
          >
            <rect class="map-box-card" x="-14" y="-14" width={width + 28} height={height + 28} rx="6" />
            <rect class="map-box-floor" y={BOX_HEAD} width={width} height={height - BOX_HEAD} fill={colour} />
            <rect width={width} height={TITLE} fill={colour} />
            <path class="map-box-rule" d={`M0 0H${width}V${height}H0ZM0 ${TITLE}H${width}`} />
            <text class="map-box-name" x={width / 2} y="52" fill={inkOn(colour)}>
              {id}
            </text>
            {[note.slice(0, split), note.slice(split)].map((line, index) => (
              <text key={index} class="map-box-note" x={width / 2} y={(split < note.length ? 96 : 107) + index * 23}>
                {line}
              </text>
            ))}
            {choice && (
              <g class="map-path-cost" transform={`translate(${width / 2} ${height + 14}) scale(1.4)`}>
                <rect
                  x={-14 - invitation.length * 6.5}
                  y="-17"
                  width={28 + invitation.length * 13}
                  height="34"
                  rx="17"
                />
                <text y="8.5">{invitation}</text>
              </g>
            )}
          </g>
        );
      })}
    </g>
  );
}
