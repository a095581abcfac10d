/** Each side's off-table zone, along its base edge: batteries, flights and helicopters that have not come on. */
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Counter, Field } from "../api/types";
import { useTable } from "../game/context";
import { SideBadge } from "../parts/SideBadge";
import type { TablePoint } from "../tabletop/props";
import { StandFace } from "../tabletop/StandFace";

/** The boxes that make up a zone, the nearer to the table first. */
const BOXES = ["On station", "Off table", "Still to deploy"];
export const ZONE_PX = 46;

export const offTable = (counters: readonly Counter[], side: string) =>
  counters.filter((counter) => counter.side === side && BOXES.includes(counter.box ?? ""));

function pointOf(counter: string, event: (MouseEvent | FocusEvent) & { currentTarget: HTMLElement }): TablePoint {
  const { left, top, width, height } = event.currentTarget.getBoundingClientRect();
  const pointerType = "pointerType" in event ? event.pointerType : "";
  return {
    at: [0, 0],
    px: 1,
    onTable: false,
    counter,
    patch: null,
    obstacle: null,
    knob: null,
    shift: "shiftKey" in event && event.shiftKey,
    ctrl: false,
    alt: false,
    pointer: pointerType === "touch" ? "touch" : pointerType ? "mouse" : "keyboard",
    clientX: left + width / 2,
    clientY: top + height / 2,
  };
}

interface ZonesProps {
  field: Field;
  counters: readonly Counter[];
  selected?: string | null;
  canAct?: readonly string[];
  targets?: readonly string[];
  /** A stand to scroll to. */
  found?: string | null;
  onHover(point: TablePoint | null): void;
  onClick(point: TablePoint): void;
}

function Zone({ side, edge, ...props }: ZonesProps & { side: string; edge: string }) {
  const { counters, selected, canAct, targets, found, onHover, onClick } = props;
  const { sides } = useTable().board;
  const zone = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    zone.current?.querySelector("[aria-pressed=true], [data-found=true]")?.scrollIntoView({ inline: "nearest" });
  }, [selected, found]);
  const held = offTable(counters, side);
  if (held.length === 0) return null;
  return (
    <section ref={zone} class={`off-table ${edge}`} aria-label={`${side}'s off-table zone`}>
      <SideBadge side={side} />
      {BOXES.map((box) => {
        const here = held.filter((counter) => counter.box === box);
        if (here.length === 0) return null;
        return [
          <h4 key={box}>{box}</h4>,
          here.map((counter) => (
            <button
              key={counter.id}
              type="button"
              class="face-button"
              aria-pressed={counter.id === selected}
              data-counter={counter.id}
              data-can-act={canAct?.includes(counter.id) || undefined}
              data-target={targets?.includes(counter.id) || undefined}
              data-found={counter.id === found}
              onPointerEnter={(event) => onHover(pointOf(counter.id, event))}
              onPointerLeave={() => onHover(null)}
              onFocus={(event) => event.currentTarget.matches(":focus-visible") && onHover(pointOf(counter.id, event))}
              onBlur={({ currentTarget }) => currentTarget.matches(":hover") || onHover(null)}
              onClick={(event) => onClick(pointOf(counter.id, event))}
            >
              <StandFace counter={counter} sides={sides} size={34} />
            </button>
          )),
        ];
      })}
    </section>
  );
}

export function Zones(props: ZonesProps) {
  return (
    <>
      {Object.entries(props.field.edges).map(([side, edge]) => (
        <Zone key={side} side={side} edge={edge} {...props} />
      ))}
    </>
  );
}
