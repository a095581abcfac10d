/** The stands on the table. */
import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Counter, SideStyle, Stance, Track } from "../../api/types";
import { wantsStillness } from "../../map/camera";
import { type Box, coords, holds, type Point } from "../../map/geometry";
import { moveTo, onMap } from "../plane";
import type { Spot } from "../props";
import { Art, type Detail, detailAt, isFar, type Livery, liveryOf, Square } from "./Art";
import { Badges, describe, Overlay, Underlay } from "./Badges";
import { glide } from "./glide";

/** In pixels. Far out, a stand is drawn larger than it is. */
const SMALLEST = 7;

export interface Placed {
  counter: Counter;
  stance: Stance;
  spot: Spot;
  at: Point;
  facing: number;
}

export function placed(counters: readonly Counter[]): Placed[] {
  return counters.flatMap((counter) => {
    const { stance } = counter;
    return stance?.at ? [{ counter, stance, spot: stance.at, at: onMap(stance.at), facing: stance.facing ?? 0 }] : [];
  });
}

/** How stands are drawn at a scale. `size` is a stand's side in metres. */
export interface Look {
  size: number;
  detail: Detail;
  sides: readonly SideStyle[];
}

export const lookAt = (scale: number, standSize: number, sides: readonly SideStyle[]): Look => ({
  size: Math.max(standSize, Math.round(SMALLEST / scale)),
  detail: detailAt(standSize * scale),
  sides,
});

export const paintOf = ({ colour }: Livery) => ({ "--side": colour });

export interface Roles {
  selected: string | null | undefined;
  canAct: readonly string[];
  linked: readonly string[];
  linkable: readonly string[];
  targets: readonly string[];
  leftBehind: readonly string[];
}

const rolesOf = (id: string, roles: Roles) => ({
  "data-selected": id === roles.selected || undefined,
  "data-can-act": roles.canAct.includes(id) || undefined,
  "data-linked": roles.linked.includes(id) || undefined,
  "data-linkable": roles.linkable.includes(id) || undefined,
  "data-target": roles.targets.includes(id) || undefined,
  "data-left-behind": roles.leftBehind.includes(id) || undefined,
});

/** The latest known track of a stand. */
export type TrackOf = (counter: string) => Track | undefined;

interface StandProps {
  stand: Placed;
  /** Null while it is out of view. */
  look: Look | null;
  roles: ReturnType<typeof rolesOf>;
  trackOf: TrackOf;
}

function Stand({ stand, look, roles, trackOf }: StandProps) {
  const { counter, stance, spot, at, facing } = stand;
  const element = useRef<SVGGElement>(null);
  const before = useRef(stand);
  useLayoutEffect(() => {
    const from = before.current;
    before.current = stand;
    if (from !== stand && element.current && !wantsStillness())
      glide(element.current, from, stand, trackOf(counter.id));
  }, [at.x, at.y, facing]);

  // Every snapshot brings new objects for the same counters: draw one again only when it differs.
  return useMemo(() => {
    const named = {
      role: "img" as const,
      "aria-label": describe(counter),
      "data-counter": counter.id,
      "data-side": counter.side,
      "data-at": spot.join(),
      "data-facing": facing,
      "data-spent": counter.spent || undefined,
      ...roles,
    };
    if (!look) return <g {...named} />;
    const { size, detail, sides } = look;
    const livery = liveryOf(counter.side, sides);
    const far = isFar(detail);
    const spent = counter.spent && !roles["data-selected"];
    const ringed = roles["data-selected"] || roles["data-linked"] || roles["data-linkable"] || roles["data-can-act"];
    return (
      <g
        ref={element}
        class="stand"
        transform={`${moveTo(at)} scale(${size / 100})`}
        style={paintOf(livery)}
        data-far={far || undefined}
        {...named}
      >
        <g class="stand-body" transform={`rotate(${facing})`}>
          {!far && <Underlay stance={stance} round={livery.round} />}
          {ringed && <Square class="stand-ring-case" half={far ? 60 : 54} round={livery.round} />}
          {ringed && <Square class="stand-ring" half={far ? 60 : 54} round={livery.round} />}
          {roles["data-selected"] && !far && <Cased class="stand-brackets" d={BRACKETS} />}
          <Art counter={counter} livery={livery} facing={facing} detail={detail} />
          {!far && spent && <Square class="stand-veil" half={49} round={livery.round} />}
          {!far && <Overlay stance={stance} />}
        </g>
        {!far && (
          <Badges
            counter={{ ...counter, spent }}
            stance={stance}
            facing={facing}
            size={detail === "middle" ? 1.35 : detail === "near" ? 1 : 0.85}
          />
        )}
        {far && stance.hq && <path class="badge-hq" d="M-40 -20V-105L35 -78L-32 -55Z" />}
        {far && (stance.pinned || stance.repulsed) && (
          <g class={stance.repulsed ? "badge-repulsed" : "badge-pinned"}>
            <path d="M38 -72L72 -38L38 -4L4 -38Z" />
          </g>
        )}
        {roles["data-linked"] && !roles["data-selected"] && (
          <g class="stand-linked" transform="translate(-44 44)">
            <circle r="23" />
            <path d={PLUS} />
          </g>
        )}
        {roles["data-target"] && <Cased class="stand-target" d={SIGHTS} />}
        {roles["data-left-behind"] && <Cased class="stand-target" d={CROSS} />}
      </g>
    );
  }, [JSON.stringify([stance, counter.spent, counter.side, counter.symbol, counter.label, counter.name, roles]), look]);
}

const SIGHTS = "M0 -62A62 62 0 1 1 0 62A62 62 0 1 1 0 -62M0 -76V-46M0 76V46M-76 0H-46M76 0H46";
export const CROSS = "M-36 -36L36 36M36 -36L-36 36";
const BRACKETS = "M-72 -40V-72H-40M40 -72H72V-40M72 40V72H40M-40 72H-72V40";
const PLUS = "M-15 0H15M0 -15V15";

export function Cased({ d, class: name }: { d: string; class: string }) {
  return (
    <g class={name}>
      <path d={d} />
      <path d={d} />
    </g>
  );
}

interface StandsProps {
  stands: readonly Placed[];
  look: Look;
  /** Stands beyond it are the dots of one shape: every shape on the table, in view or not, slows each frame. */
  nearby: Box;
  roles: Roles;
  trackOf: TrackOf;
}

export function Stands({ stands, look, nearby, roles, trackOf }: StandsProps) {
  const distant = useMemo(
    () =>
      look.sides.map(({ name, colour }) => {
        const beyond = stands.filter(({ counter, at }) => counter.side === name && !holds(nearby, at));
        const d = beyond.map(({ at }) => `M${coords(at)}h1`).join("");
        return <path key={name} d={d} stroke={colour} stroke-width={look.size} stroke-linecap="square" />;
      }),
    [stands, look, nearby],
  );
  // Preact passes over an element that it was given the last time, which is most of an army.
  const elements = useRef(new WeakMap<Placed, VNode<StandProps>>());
  function drawn(props: StandProps): VNode<StandProps> {
    const last = elements.current.get(props.stand);
    if (last?.props.look === props.look && JSON.stringify(last.props.roles) === JSON.stringify(props.roles))
      return last;
    const element = <Stand key={props.stand.counter.id} {...props} />;
    elements.current.set(props.stand, element);
    return element;
  }
  // The selected stand is drawn last, so that its neighbours do not hide its ring.
  const last = ({ counter }: Placed) => Number(counter.id === roles.selected);
  return (
    <g>
      {distant}
      {stands
        .toSorted((a, b) => last(a) - last(b))
        .map((stand) =>
          drawn({
            stand,
            look: holds(nearby, stand.at) ? look : null,
            roles: rolesOf(stand.counter.id, roles),
            trackOf,
          }),
        )}
    </g>
  );
}
