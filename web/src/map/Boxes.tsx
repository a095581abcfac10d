/** The holding boxes, as printed cards on the table. */
import { inkOn, styleOf } from "./faces";
import { coords, type Point } from "./geometry";
import type { BoxHighlight } from "./props";
import { BOX_HEAD } from "./stacks";
import type { Tabletop } from "./tabletop";

const TITLE = 72;

export function Invitation({ choice, at, size }: { choice: BoxHighlight; at: Point; size: number }) {
  const text = [choice.look === "target" ? "Target" : "Move here", choice.cost].filter(Boolean).join(": ");
  return (
    <g class="map-path-cost" transform={`translate(${coords(at)}) scale(${size})`}>
      <rect x={-14 - text.length * 6.5} y="-17" width={28 + text.length * 13} height="34" rx="17" />
      <text y="8.5">{text}</text>
    </g>
  );
}

interface BoxesProps {
  table: Tabletop;
  chosen: readonly BoxHighlight[];
  /** Where the keyboard's cursor is. */
  cursor: string | null;
}

export function Boxes({ table, chosen, cursor }: BoxesProps) {
  return (
    <g>
      {table.boxes.map(({ id, about, frame, kind }) => {
        if (kind) return null;
        const [width, height] = [frame.right - frame.left, frame.bottom - frame.top];
        const { colour } = styleOf(table.board.sides, about.side);
        const choice = chosen.find(({ box }) => box === id);
        const note = `${about.note} (${about.rule})`;
        const split = note.length > 52 ? note.lastIndexOf(" ", note.length / 2 + 6) : note.length;
        return (
          <g
            key={id}
            class="map-box"
            transform={`translate(${frame.left} ${frame.top})`}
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
            {choice && <Invitation choice={choice} at={{ x: width / 2, y: height + 14 }} size={1.4} />}
          </g>
        );
      })}
    </g>
  );
}
