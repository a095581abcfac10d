/** What the player is considering: moves, fields of fire and lines of sight. */
import type { Counter, Track } from "../../api/types";
import { between, coords, distance, type Point, polyline } from "../../map/geometry";
import { lengthText, metresText } from "../lengths";
import { ahead, arc, circle, heading, lengthOf, moveTo, onMap } from "../plane";
import type { Arcs, SightLine } from "../props";
import { Art, isFar, liveryOf } from "../stands/Art";
import { Cased, CROSS, paintOf } from "../stands/Stands";
import { Line, type Room, type Scene, Sign, Tag, tagWidth } from "./parts";

interface GhostsProps {
  scene: Scene;
  ghosts: readonly Track[];
  counters: readonly Counter[];
  room: Room;
}

export function Ghosts({ scene, ghosts, counters, room }: GhostsProps) {
  const { look, px, table, scale } = scene;
  const ways = ghosts.map(({ points }) => points.map(onMap));
  const [lead = [], ...rest] = ways;
  const [end, length] = [lead.at(-1), Math.round(lengthOf(lead))];
  const text = lengthText(length, scale, table.stand_size);
  // The length goes on the side that the track does not come from, if it can.
  const sides = end && (lead.at(-2) ?? end).y < end.y ? [1, -1] : [-1, 1];
  const labelAt =
    end &&
    length > 0 &&
    room(
      text,
      sides.map((side) => ({ x: end.x, y: end.y + side * (look.size * 0.7 + 12 * px) })),
    );
  return (
    <g>
      <Line
        kind="follower"
        d={rest
          .filter((way) => way.length > 1)
          .map(polyline)
          .join("")}
      />
      {length > 0 && <Line kind="plan" d={polyline(lead)} />}
      {ghosts.toReversed().map(({ counter: id, points, facing }) => {
        const [counter, spot] = [counters.find((other) => other.id === id), points.at(-1)];
        if (!counter || !spot) return null;
        const livery = liveryOf(counter.side, look.sides);
        const follows = id !== ghosts[0]?.counter;
        return (
          <g
            key={id}
            class="ghost"
            style={paintOf(livery)}
            transform={`${moveTo(onMap(spot))} scale(${look.size / 100}) rotate(${facing})`}
            data-follows={follows || undefined}
            data-ghost={id}
            data-at={spot.join()}
            data-facing={facing}
          >
            <Art
              counter={counter}
              livery={livery}
              facing={facing}
              detail={follows && !isFar(look.detail) ? "middle" : look.detail}
            />
            <Cased class="stand-target ghost-refused" d={CROSS} />
          </g>
        );
      })}
      {labelAt && <Tag text={text} at={labelAt} px={px} kind="length" />}
    </g>
  );
}

const FIELDS_OF_FIRE = { "all round": 180, "front and sides": 135, front: 45 };

export function FieldOfFire({
  scene: { table, stands, px, look },
  arcs,
  room,
}: {
  scene: Scene;
  arcs: Arcs;
  room: Room;
}) {
  const stand = stands.get(arcs.counter);
  const kind = stand && table.kinds[stand.stance.kind];
  if (!stand || !kind) return null;
  const at = arcs.at ? onMap(arcs.at) : stand.at;
  const facing = arcs.facing ?? stand.facing;
  const half = FIELDS_OF_FIRE[kind.shoots];
  const bands = kind.bands.map((band) => ({ ...band, radius: band.metres + table.stand_size }));
  const furthest = Math.max(0, ...bands.map(({ radius }) => radius));
  const spoke = (turn: number, to: number) =>
    `M${coords(ahead(at, facing + turn, look.size * 0.7))}L${coords(ahead(at, facing + turn, to))}`;
  const collar = look.size * 0.8 + 7 * px;
  return (
    <g data-arcs={arcs.counter}>
      <Line
        kind="band"
        d={bands
          .map(({ radius }) => (half < 180 ? arc(at, radius, facing - half, facing + half) : circle(at, radius)))
          .join("")}
      />
      {half < 180 && furthest > 0 && <Line kind="band" d={spoke(-half, furthest) + spoke(half, furthest)} />}
      {kind.flanks && (
        <>
          <Line kind="quarter" d={[45, 135, 225, 315].map((turn) => spoke(turn, collar + 34 * px)).join("")} />
          {["front", "flank", "rear", "flank"].map((name, quarter) => (
            <Line
              key={quarter}
              kind={name}
              d={arc(at, collar, facing + quarter * 90 - 39, facing + quarter * 90 + 39)}
            />
          ))}
        </>
      )}
      {bands.map(({ label, metres, radius }, index) => {
        const text = `${label} ${metresText(metres)}`;
        const turns = [-70, 70, -110, 110, -40, 40, -25, 25, 160, -160].filter((turn) => Math.abs(turn) < half);
        const onTable = ({ x, y }: Point) => x > 0 && x < table.width && y < 0 && y > -table.depth;
        const places = turns.map((turn) => ahead(at, facing + turn, radius)).filter(onTable);
        const place = radius > 45 * px && room(text, places);
        return place && <Tag key={index} text={text} at={place} px={px} kind="quiet" />;
      })}
    </g>
  );
}

interface SightsProps {
  scene: Scene;
  sights: readonly SightLine[];
}

/** The most telling first. `short` gives the point that is so many metres before the stand that is looked at. */
function laidOut({ scene: { stands, look }, sights }: SightsProps) {
  const rank = ({ bold, blockedAt }: SightLine) => (bold ? 0 : blockedAt ? 2 : 1);
  return sights
    .toSorted((a, b) => rank(a) - rank(b))
    .flatMap((sight) => {
      const target = stands.get(sight.counter)?.at;
      if (!target) return [];
      const eye = onMap(sight.from);
      const whole = distance(eye, target) || 1;
      const short = (metres: number) => between(target, eye, Math.min(0.5, metres / whole));
      const [from, to] = [between(eye, target, Math.min(0.5, (look.size * 0.55) / whole)), short(look.size * 0.55)];
      const cut = sight.blockedAt && onMap(sight.blockedAt);
      const kind = `${cut ? "blocked" : (sight.tone ?? "plain")} ${sight.bold ? "bold" : ""}`;
      return [{ sight, from, to, cut, kind, short }];
    });
}

export function SightLines(props: SightsProps) {
  return (
    <g>
      {laidOut(props)
        .toReversed()
        .map(({ sight, from, to, cut, kind }, index) => (
          <g key={index} data-sight={sight.counter} data-blocked={cut ? true : undefined}>
            <Line kind={`sight ${kind}`} d={polyline([from, cut ?? to])} />
            {cut && <path class="tabletop-unseen" d={polyline([cut, to])} />}
            {cut && <Sign d="M-7 -2H7V2H-7Z" at={cut} px={props.scene.px} kind="cut" turn={heading(from, to)} />}
          </g>
        ))}
    </g>
  );
}

/** What blocks a line is named only where that hides no stand, unless it is the line that is pointed at. */
export function SightTags({ room, ...props }: SightsProps & { room: Room }) {
  const { px, look } = props.scene;
  const tags = laidOut(props).map(({ sight: { label, blocker, bold }, cut, kind, short }, index) => {
    const before = [20, 40, 60, 80, 100].map((back) => short(look.size * 0.6 + back * px));
    const around = (text: string, { x, y }: Point) =>
      [0, 1, -1].flatMap((side) =>
        [-16, 16].map((down) => ({ x: x + side * tagWidth(text) * px * 0.6, y: y + down * px })),
      );
    const labelAt = label && room(label, before);
    const blockerAt = cut && blocker && room(blocker, around(blocker, cut), !bold);
    return (
      <g key={index}>
        {blockerAt && <Tag text={blocker} at={blockerAt} px={px} kind="quiet" />}
        {labelAt && <Tag text={label} at={labelAt} px={px} kind={kind} />}
      </g>
    );
  });
  return <g>{tags.toReversed()}</g>;
}
