/** The counters and the places of the air display, each with its part in the question. */
import { type ComponentChildren, createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Choice, Counter, MapMarker } from "../api/types";
import { useTable } from "../game/context";
import { Marked, markData, marksOf } from "../map/Counters";
import { describe } from "../map/faces";
import { Chit } from "../map/Markers";
import type { MapPoint } from "../map/props";
import type { States } from "../map/stacks";

export interface Sky {
  counters: ReadonlyMap<string, Counter>;
  markers: readonly MapMarker[];
  states: States;
  onBox: ReadonlyMap<string, readonly Choice[]>;
  onHover(point: MapPoint | null): void;
  onClick(point: MapPoint): void;
}

export const SkyContext = createContext<Sky | null>(null);

export function useSky(): Sky {
  const sky = useContext(SkyContext);
  if (!sky) throw new Error("This component belongs inside the air display.");
  return sky;
}

function handlers({ onHover, onClick }: Sky, box: string | null, counter: string | null) {
  const pointOf = (event: Event): MapPoint => {
    const by = event instanceof PointerEvent ? event.pointerType : "";
    const pointer: MapPoint["pointer"] = by === "touch" ? by : by ? "mouse" : "keyboard";
    const button = event.currentTarget as Element;
    const head = () => {
      const { left, top, width } = button.getBoundingClientRect();
      return { x: left + width / 2, y: top + 20 };
    };
    const follow: MapPoint["follow"] = (report) => {
      const scrolled = () => report(head());
      addEventListener("scroll", scrolled, true);
      return () => removeEventListener("scroll", scrolled, true);
    };
    const at = { clientX: head().x, clientY: head().y, follow, shift: false, pointer };
    return { hex: null, box, counter, inTray: counter !== null, across: null, onHexside: false, ...at };
  };
  return {
    onClick(event: MouseEvent) {
      // A finger's second tap confirms, however soon it comes.
      const point = pointOf(event);
      if (event.detail <= 1 || point.pointer === "touch") onClick(point);
    },
    onPointerEnter: (event: Event) => onHover(pointOf(event)),
    onFocus: (event: Event) => (event.currentTarget as Element).matches(":focus-visible") && onHover(pointOf(event)),
    onPointerLeave: () => onHover(null),
    onBlur: () => onHover(null),
  };
}

export function AirCounter({ id }: { id: string }) {
  const sky = useSky();
  const { sides } = useTable().board;
  const counter = sky.counters.get(id);
  if (!counter) return null;
  const marks = marksOf(counter, sky.states);
  return (
    <button
      type="button"
      class="air-counter"
      title={[counter.name, ...counter.detail].join("\n")}
      aria-pressed={marks.canAct || marks.picked ? marks.picked || marks.selected : undefined}
      tabIndex={marks.canAct || marks.picked ? 0 : -1}
      data-counter={id}
      {...markData(marks)}
      {...handlers(sky, counter.hex ?? counter.box, id)}
    >
      <svg viewBox="-7 -7 116 116" role="img" aria-label={describe(counter)}>
        <Marked counter={counter} sides={sides} {...marks} />
      </svg>
    </button>
  );
}

export function Squadrons({ ids }: { ids: readonly string[] }) {
  return (
    <div class="air-squadrons">
      {ids.map((id) => (
        <AirCounter key={id} id={id} />
      ))}
    </div>
  );
}

interface SpotProps {
  name: string;
  class: string;
  /** Its markers are shown elsewhere. */
  bare?: boolean;
  children: ComponentChildren;
}

/** A base, a track or a site, with its markers. It is a button while it can be chosen. */
export function Spot({ name, class: kind, bare, children }: SpotProps) {
  const sky = useSky();
  const { sides } = useTable().board;
  const [choice] = sky.onBox.get(name) ?? [];
  const markers = bare ? [] : sky.markers.filter(({ hex }) => hex === name);
  const body = (
    <>
      {children}
      {markers.map((marker) => (
        <svg key={marker.label} class="air-chit" viewBox="-19 -19 38 38" role="img" data-marker={marker.kind}>
          <title>{marker.label}</title>
          <Chit marker={{ ...marker, of: "" }} sides={sides} />
        </svg>
      ))}
      {choice?.cost && <span class="air-offer">{choice.cost}</span>}
    </>
  );
  return choice ? (
    <button type="button" class={`air-spot ${kind}`} data-spot={name} {...handlers(sky, name, null)}>
      {body}
    </button>
  ) : (
    <div class={`air-spot ${kind}`} data-spot={name}>
      {body}
    </div>
  );
}
