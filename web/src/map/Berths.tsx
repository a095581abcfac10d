/** The boxes of the displays, each with its control, its weather and any other marker. */
import type { MapMarker, SideStyle } from "../api/types";
import { Invitation } from "./Boxes";
import { BERTH_HEAD } from "./crowding";
import { inkOn, styleOf } from "./faces";
import { COUNTER, coords } from "./geometry";
import { Chit } from "./Markers";
import type { BoxHighlight } from "./props";
import type { Pile } from "./stacks";
import type { HoldingBox, Tabletop } from "./tabletop";
import "./berths.css";

const ROUNDING = { box: 5, sea: 30, inshore: 30, land: 14 };

/** Control is told by a word and by the rim's line, as well as by colour. */
function Control({ marker, sides, right }: { marker: MapMarker; sides: readonly SideStyle[]; right: number }) {
  const text = marker.side ?? marker.label.replace(/ \(.*/, "");
  const colour = marker.side ? styleOf(sides, marker.side).colour : "#fffaf0";
  const width = 26 + text.length * 11.5;
  return (
    <g class="map-berth-control" transform={`translate(${right - width / 2} -4)`}>
      <rect x={-width / 2} y="-14" width={width} height="28" rx="14" fill={colour} />
      <text y="7.5" fill={inkOn(colour)}>
        {text}
      </text>
    </g>
  );
}

interface BerthProps {
  box: HoldingBox;
  echo: boolean;
  sides: readonly SideStyle[];
  markers: readonly MapMarker[];
  pieces: number;
  choice: BoxHighlight | undefined;
  cursor: boolean;
}

function Berth({ box: { id, about, frame, kind = "box" }, echo, sides, markers, pieces, choice, cursor }: BerthProps) {
  const [width, height] = [frame.right - frame.left, frame.bottom - frame.top];
  const control = markers.find((marker) => marker.kind === "control");
  const chits = markers.filter((marker) => marker !== control);
  const side = control ? control.side : about.side;
  const { colour } = styleOf(sides, side);
  const down = Math.floor((height - 44) / 52) + 1;
  const shape = { width, height, rx: ROUNDING[kind] };
  return (
    <g
      class="map-berth"
      transform={`translate(${frame.left} ${frame.top})`}
      style={{ color: side ? colour : "#4a4034" }}
      data-box={echo ? undefined : id}
      data-echo={echo ? id : undefined}
      data-kind={kind}
      data-control={control && (side ?? "none")}
      data-weather={chits.find((marker) => marker.kind === "storm")?.kind}
      data-cursor={cursor || undefined}
      data-style={choice && "reach"}
    >
      <rect class="map-berth-glow" {...shape} />
      <rect class="map-berth-floor" {...shape} />
      <rect class="map-berth-tint" {...shape} />
      {kind === "box" && <rect width={width} height={BERTH_HEAD - 4} rx="5" fill={colour} />}
      <rect class="map-berth-rim" {...shape} />
      <text
        class="map-berth-name"
        x="18"
        y={kind === "box" ? 31 : 37}
        fill={kind === "box" ? inkOn(colour) : "#182f45"}
      >
        {id}
      </text>
      {echo && (
        <text class="map-berth-aside" x={width / 2} y={height - 24}>
          {pieces ? `${pieces} here: see the other chart` : "Also on the other chart"}
        </text>
      )}
      {control && <Control marker={control} sides={sides} right={width - 16} />}
      {chits.map((marker, index) => (
        <g
          key={marker.label}
          data-marker={marker.kind}
          transform={`translate(${width - 4 - Math.floor(index / down) * 52} ${44 + (index % down) * 52}) scale(1.4)`}
        >
          <Chit marker={marker} sides={sides} />
        </g>
      ))}
      {choice && <Invitation choice={choice} at={{ x: width / 2, y: height + 3 }} size={1} />}
    </g>
  );
}

interface BerthsProps {
  table: Tabletop;
  markers: readonly MapMarker[];
  piles: readonly Pile[];
  chosen: readonly BoxHighlight[];
  /** Where the keyboard's cursor is. */
  cursor: string | null;
}

export function Berths({ table, markers, piles, chosen, cursor }: BerthsProps) {
  const homes = table.boxes.filter(({ kind }) => kind);
  return (
    <g>
      <pattern id="map-rain" width="26" height="34" patternUnits="userSpaceOnUse" patternTransform="rotate(24)">
        <rect width="26" height="34" fill="rgb(44 54 70 / 0.3)" />
        <path d="M6 2v13M19 19v13" stroke="rgb(255 255 255 / 0.6)" stroke-width="2.4" />
      </pattern>
      {[...homes, ...table.echoes].map((box, index) => (
        <Berth
          key={index}
          box={box}
          echo={index >= homes.length}
          sides={table.board.sides}
          markers={markers.filter(({ hex }) => hex === box.id)}
          pieces={piles.reduce((sum, { site, counters }) => sum + (site.id === box.id ? counters.length : 0), 0)}
          choice={chosen.find((choice) => choice.box === box.id)}
          cursor={cursor === box.id}
        />
      ))}
    </g>
  );
}

/** A deck under each laden ship and its cargo. */
export function Hulls({ piles }: { piles: readonly Pile[] }) {
  return (
    <g class="map-hulls">
      {piles.map(({ counters, at, size, hull }) => {
        if (!hull) return null;
        const beam = (COUNTER * size) / 2 + 3;
        const bend = hull - beam * 0.75;
        return (
          <path
            key={counters[0]?.id}
            transform={`translate(${coords(at)})`}
            d={`M0 ${-beam}H${bend}Q${hull - 6} ${-beam * 0.8} ${hull + 2} 1Q${hull - 6} ${beam * 0.8 + 2} ${bend} ${beam + 2}H0Z`}
          />
        );
      })}
    </g>
  );
}
