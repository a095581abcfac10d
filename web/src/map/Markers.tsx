/** Markers in hexes and on hexsides. */
import type { VNode } from "preact";
import type { MapMarker, SideStyle } from "../api/types";
import { CHITS } from "./chits";
import { inkOn, styleOf } from "./faces";
import { coords, groupBy, type Point, polygons, star } from "./geometry";
import { inset } from "./grid";
import { DARK, Trefoil } from "./symbols";
import type { Tabletop } from "./tabletop";
import { WAR_CHITS } from "./war-chits";

const YELLOW = "#f6cf2e";

const poisoned = (hex: string) => (
  <>
    <path d={hex} fill="rgb(38 30 22 / 0.6)" stroke={DARK} stroke-width="7" />
    <path d={hex} fill="none" stroke={YELLOW} stroke-width="5" stroke-dasharray="8.9" />
    <circle r="27" fill={YELLOW} stroke={DARK} stroke-width="2" />
    <g transform="scale(0.45)" style={{ color: DARK }}>
      <Trefoil />
    </g>
  </>
);

/** Each is drawn around (0, 0); one on a hexside is crossed from left to right. `hex` is the outline of a hex. */
const DRAWINGS: Record<string, (hex: string) => VNode> = {
  irradiated: poisoned,
  contaminated: poisoned,
  interdiction: (hex) => (
    <>
      <path d={hex} fill="rgb(214 90 20 / 0.14)" stroke="#fffaf0" stroke-width="5" />
      <path d={hex} fill="none" stroke="#c2410c" stroke-width="5" stroke-dasharray="8.9" />
    </>
  ),
  target_destroyed: (hex) => (
    <>
      <path d={hex} fill="rgb(40 30 22 / 0.3)" stroke="rgb(29 23 18 / 0.7)" stroke-width="2" />
      <path d={star(11, 24, 42)} fill="rgb(40 26 16 / 0.3)" />
    </>
  ),
  control: (hex) => (
    <>
      <path d={hex} transform="scale(0.95)" fill="none" stroke="currentColor" stroke-opacity="0.4" stroke-width="2.6" />
      <path d="M-33-3V-28H-16V-12H-33" fill="currentColor" stroke={DARK} stroke-width="2" stroke-linecap="round" />
    </>
  ),
  beachhead: (hex) => (
    <>
      <path d={hex} fill="none" stroke="#fffaf0" stroke-width="8" />
      <path d={hex} fill="none" stroke="currentColor" stroke-width="5" />
    </>
  ),
  mines: (hex) => <path d={hex} fill="rgb(20 26 40 / 0.14)" />,
  clearing: (hex) => <path d={hex} fill="none" stroke="#e8890c" stroke-width="5" stroke-dasharray="8.9" />,
  nuclear: () => (
    <>
      <circle r="49" fill="rgb(200 30 20 / 0.14)" stroke="#fff" stroke-width="7" />
      <circle r="49" fill="none" stroke="#b91c1c" stroke-width="4.5" stroke-dasharray="13 6.24" />
      <g transform="translate(-33 -33)" style={{ color: "#fff" }}>
        <circle r="18" fill="#b91c1c" stroke="#fff" stroke-width="2" />
        <g transform="scale(0.29)">
          <Trefoil />
        </g>
      </g>
    </>
  ),
  bridge_demolished: () => (
    <>
      <circle r="14.5" fill="#fffaf0" stroke="#b91c1c" stroke-width="2.5" />
      <path d="M-11-4H11M-11 4H11" stroke={DARK} stroke-width="2" />
      <path d="M-7-8L7 8M-7 8L7-8" stroke="#fffaf0" stroke-width="8" />
      <path d="M-7-8L7 8M-7 8L7-8" stroke="#b91c1c" stroke-width="4" stroke-linecap="round" />
    </>
  ),
  temporary_bridge: () => (
    <g stroke={DARK} stroke-width="1.6">
      <rect x="-17" y="-16" width="34" height="32" rx="6" fill="#fffaf0" />
      {[-9, 0, 9].map((x) => (
        <rect key={x} x={x - 2.8} y="-12" width="5.6" height="24" rx="2.8" fill="#4d7fa3" />
      ))}
      <rect x="-20" y="-4.5" width="40" height="9" fill="#e2b765" />
    </g>
  ),
};

/** Markers that lie on top of the counters. */
const RAISED = new Set(["nuclear"]);

/** Chits that are drawn in their side's colour. */
const LIVERIED = new Set(["beachhead", "missiles", "salvo", "team", "mission"]);

/** A side's letter, for what only colour would tell. */
function Initial({ side, at, ink }: { side: SideStyle; at: string; ink: string }) {
  return (
    <text transform={`translate(${at})`} y="5" font-size="14" fill={ink}>
      {side.letter}
    </text>
  );
}

/** The part of a marker that stays in sight beside the counters, around (0, 0). */
export function Chit({ marker, sides }: { marker: MapMarker; sides: readonly SideStyle[] }) {
  const side = styleOf(sides, marker.side);
  return (
    <>
      {CHITS[marker.kind]?.draw(marker.value ?? null, side) ?? WAR_CHITS[marker.kind]?.(marker, side)}
      {marker.side && LIVERIED.has(marker.kind) && (
        <>
          <circle cx="-12" cy="-12" r="7.5" fill="#fffaf0" stroke={DARK} stroke-width="1.2" />
          <Initial side={side} at="-12 -12" ink={DARK} />
        </>
      )}
    </>
  );
}

export const isMarker = (kind: string): boolean => kind in DRAWINGS;

/** `hex` is the outline of its hex, around (0, 0). */
export function MarkerArt({ kind, label, hex }: { kind: string; label: string; hex: readonly Point[] }) {
  return (
    DRAWINGS[kind]?.(polygons([hex])) ?? (
      <g class="map-tag" transform="translate(0 42)">
        <rect x={-7 - label.length * 4.3} y="-10" width={14 + label.length * 8.6} height="19" rx="4" />
        <text y="5">{label}</text>
      </g>
    )
  );
}

/** Where the markers that have no corner of their own lie in a hex, in the order in which they are taken. */
const FAN = ["-50 14", "-28 48", "10 52", "46 46", "-10 -52", "-50 -22"];

function Loose({ table, markers }: { table: Tabletop; markers: readonly MapMarker[] }) {
  const loose = markers.filter(({ kind }) => kind in WAR_CHITS);
  return [...groupBy(loose, ({ hex, across }) => `${hex} ${across}`).values()].flatMap((together) =>
    together.map((marker, index) => {
      const { kind, hex, across } = marker;
      const at = across ? table.side(hex, across)?.middle : table.hex(hex);
      const aside = across ? `${index * 26} 0` : FAN[index % FAN.length];
      return (
        at && (
          <g
            key={`${hex} ${across} ${index}`}
            data-marker={kind}
            transform={`translate(${coords(at)}) translate(${aside})`}
          >
            <Chit marker={marker} sides={table.board.sides} />
          </g>
        )
      );
    }),
  );
}

export function Markers({
  table,
  markers,
  raised,
}: {
  table: Tabletop;
  markers: readonly MapMarker[];
  raised: boolean;
}) {
  return (
    <g>
      {markers.map((marker, index) => {
        const { kind, label, hex, across } = marker;
        const chit = CHITS[kind];
        const side = across ? table.side(hex, across) : undefined;
        const within = table.hex(hex);
        const at = side?.middle ?? within;
        if (!within || !at || kind in WAR_CHITS) return null;
        if (raised !== (side !== undefined || RAISED.has(kind))) {
          return (
            raised &&
            chit && (
              <g key={index} data-chit={kind} transform={`translate(${coords(at)}) translate(${chit.corner})`}>
                <Chit marker={marker} sides={table.board.sides} />
              </g>
            )
          );
        }
        const owner = marker.side ? styleOf(table.board.sides, marker.side) : null;
        const turn = side && isMarker(kind) ? (side.crossing * 180) / Math.PI : 0;
        return (
          <g
            key={index}
            data-marker={kind}
            style={owner ? { color: owner.colour } : undefined}
            transform={`translate(${coords(at)}) rotate(${turn})`}
          >
            <MarkerArt kind={kind} label={label} hex={inset(within, 0.925)} />
            {owner && kind === "control" && <Initial side={owner} at="-24.5 -20" ink={inkOn(owner.colour)} />}
          </g>
        );
      })}
      {raised && <Loose table={table} markers={markers} />}
    </g>
  );
}
