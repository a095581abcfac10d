/** The ruler, the rubber band, the facing arrow, the grips of a held piece and the keyboard's cursor. */
import { between, clamp, coords, distance, type Point, pairs, polygons, polyline } from "../../map/geometry";
import { lengthText } from "../lengths";
import { ahead, cornersOf, heading, lengthOf, onMap } from "../plane";
import type { Drag, Held, Knob, Spot } from "../props";
import { Arrowhead, DOT, Line, type Scene, Sign, Tag } from "./parts";

export function Ruler({ scene: { px, scale, table }, spots }: { scene: Scene; spots: readonly Spot[] }) {
  const points = spots.map(onMap);
  const [before, end] = points.slice(-2);
  if (!before || !end) return null;
  // A notch for each stand's length, or for as many as leave room.
  const gap = table.stand_size * 4 ** Math.max(0, Math.ceil(Math.log((8 * px) / table.stand_size) / Math.log(4)));
  const notches: string[] = [];
  let [count, run] = [0, 0];
  for (const [a, b] of pairs(points)) {
    const length = distance(a, b);
    for (; length && count * gap <= run + length; count++) {
      const edge = ahead(between(a, b, (count * gap - run) / length), heading(a, b) - 90, 5 * px);
      notches.push(`M${coords(edge)}L${coords(ahead(edge, heading(a, b) + 90, (count % 4 ? 5 : 10) * px))}`);
    }
    run += length;
  }
  const metres = Math.round(lengthOf(points));
  return (
    <g data-ruler={metres}>
      <Line kind="tape" d={polyline(points)} />
      <path class="tabletop-notches" d={notches.join("")} />
      {points.map((point, index) => (
        <Sign key={index} d={DOT} at={point} px={px} kind="pin" />
      ))}
      <Tag
        text={lengthText(metres, scale, table.stand_size)}
        at={{ x: end.x, y: end.y + (before.y < end.y ? 24 : -22) * px }}
        px={px}
        kind="length"
      />
    </g>
  );
}

export function Dragging({ scene, drag: { grip, from, to } }: { scene: Scene; drag: Drag }) {
  const [a, b] = [onMap(from.at), onMap(to.at)];
  if (grip === "measure") return <Ruler scene={scene} spots={[from.at, to.at]} />;
  if (grip === "box") return <Line kind="rubber" d={`M${coords(a)}H${b.x}V${b.y}H${a.x}Z`} />;
  if (grip === "carry") return null;
  return (
    <>
      <Line
        kind="plan"
        d={polyline([between(a, b, clamp((scene.look.size * 0.6) / (distance(a, b) || 1), 0, 1)), b])}
      />
      <Arrowhead points={[a, b]} px={scene.px} kind="pin" />
    </>
  );
}

export function knobsOf(held: Held, px: number): { knob: Knob; at: Point }[] {
  const turn = ahead(onMap(held.centre), held.angle ?? 0, held.depth / 2 + 26 * px);
  return held.knobs.flatMap((knob) => (knob === "size" ? cornersOf(held) : [turn]).map((at) => ({ knob, at })));
}

export function HeldPiece({ px, held }: { px: number; held: Held }) {
  const knobs = knobsOf(held, px);
  const stalks = knobs
    .filter(({ knob }) => knob === "turn")
    .map(({ at }) => polyline([at, ahead(at, (held.angle ?? 0) + 180, 26 * px)]));
  return (
    <g data-held={held.centre.join()}>
      {knobs.length > 0 && <Line kind="quarter" d={polygons([cornersOf(held)]) + stalks.join("")} />}
      <Line kind="held" d={polygons([held.outline?.map(onMap) ?? cornersOf(held)])} />
      {knobs.map(({ knob, at }, index) => (
        <g key={index} data-knob={knob}>
          <Sign
            d={knob === "size" ? "M-5 -5H5V5H-5Z" : "M-7 0a7 7 0 1 1 14 0a7 7 0 1 1 -14 0"}
            at={at}
            px={px}
            kind="pin"
            turn={held.angle}
          />
        </g>
      ))}
    </g>
  );
}

export function Cursor({ px, spot }: { px: number; spot: Spot }) {
  return (
    <g data-cursor={spot.join()}>
      <Sign d="M-2 -17H2V-6H-2ZM-2 17H2V6H-2ZM-17 -2V2H-6V-2ZM17 -2V2H6V-2Z" at={onMap(spot)} px={px} kind="pin" />
    </g>
  );
}
