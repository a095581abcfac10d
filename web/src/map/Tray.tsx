/** An opened stack: its counters side by side over the map, at one size whatever the zoom. */
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Counter, SideStyle } from "../api/types";
import { Marked, markData, marksOf } from "./Counters";
import type { Camera } from "./camera";
import { describe } from "./faces";
import { clamp, groupBy, HEX, type Point } from "./geometry";
import type { MapPoint } from "./props";
import type { States } from "./stacks";
import type { Site } from "./tabletop";
import "./tray.css";

const ROWS = { flying: "In the air", land: "On the ground", parked: "Parked", ships: "Ships" };
const GAP = 10;

interface TrayProps {
  site: Site;
  title: string;
  counters: readonly Counter[];
  sides: readonly SideStyle[];
  states: States;
  camera: Camera;
  /** It was opened by a key, so the keys move into it. */
  keyed: boolean;
  onHover: ((point: MapPoint | null) => void) | undefined;
  onChoose(point: MapPoint): void;
  onClose(): void;
}

/** Above its hex, or else below or beside it, and always within the part of the window that no panel covers. */
function place(tray: HTMLElement, camera: Camera, site: Site): void {
  const { left, top, right, bottom } = camera.window;
  const at = camera.toWindow(site);
  const clear = camera.toWindow({ x: site.x + HEX * 0.58, y: site.y }).x - at.x + GAP;
  tray.style.maxWidth = `${right - left - 2 * GAP}px`;
  tray.style.maxHeight = `${bottom - top - 2 * GAP}px`;
  const [width, height] = [tray.offsetWidth, tray.offsetHeight];
  let [x, y] = [at.x - width / 2, at.y - clear - height];
  if (y < top + GAP) y = at.y + clear;
  if (y + height > bottom - GAP) {
    [x, y] = [at.x + clear + width > right - GAP ? at.x - clear - width : at.x + clear, at.y - height / 2];
  }
  tray.style.left = `${Math.round(clamp(x, left + GAP, right - GAP - width))}px`;
  tray.style.top = `${Math.round(clamp(y, top + GAP, bottom - GAP - height))}px`;
}

/** Each row with its heading. A laden ship has a row to itself, with its cargo. */
function rowsOf(counters: readonly Counter[]): [string, Counter[]][] {
  const holds = groupBy(counters, ({ aboard }) => aboard ?? null);
  const loose = holds.get(null)?.filter(({ id }) => !holds.has(id)) ?? [];
  const kinds = groupBy(loose, ({ aircraft, imprint }) => aircraft ?? (imprint?.ship ? "ships" : "land"));
  const rows = (["flying", "land", "parked", "ships"] as const).map((kind): [string, Counter[]] => [
    ROWS[kind],
    kinds.get(kind) ?? [],
  ]);
  for (const [ship, cargo] of holds) {
    const carrier = counters.filter(({ id }) => id === ship);
    if (ship) rows.push([`Aboard ${carrier[0]?.name ?? ship}`, [...carrier, ...cargo]]);
  }
  return rows.filter(([, row]) => row.length > 0);
}

export function Tray({ site, title, counters, sides, states, camera, keyed, onHover, onChoose, onClose }: TrayProps) {
  const element = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const follow = () => element.current && place(element.current, camera, site);
    follow();
    return camera.watch(follow);
  }, [camera, site, counters.length]);
  useLayoutEffect(() => {
    const first = (selector: string) => element.current?.querySelector<HTMLElement>(selector);
    if (keyed) (first("[data-can-act]") ?? first("[data-counter]"))?.focus({ preventScroll: true });
  }, [site, keyed]);

  const touched = useRef(false);
  useLayoutEffect(() => () => onHover?.(null), []);

  const pointOf = (counter: Counter, event: UIEvent & { shiftKey?: boolean }): MapPoint => {
    const button = event.currentTarget as Element;
    const head = () => {
      const { left, top, width } = button.getBoundingClientRect();
      return { x: left + width / 2, y: top };
    };
    const pointer = event.type === "click" && event.detail === 0 ? "keyboard" : touched.current ? "touch" : "mouse";
    const where = {
      hex: counter.hex,
      box: counter.box,
      across: null,
      onHexside: false,
      clientX: head().x,
      clientY: head().y,
      follow: (report: (client: Point) => void) => camera.watch(() => report(head())),
    };
    return { ...where, counter: counter.id, inTray: true, shift: event.shiftKey ?? false, pointer };
  };
  const rows = rowsOf(counters);
  return (
    <section ref={element} class="map-tray" aria-label={`Stack in ${title}`} data-at={site.id}>
      <header>
        <b>{title}</b>
        <button type="button" aria-label="Close the stack" title="Close (Escape)" onClick={onClose}>
          <svg viewBox="0 0 12 12" aria-hidden="true">
            <path d="M2 2l8 8M10 2l-8 8" />
          </svg>
        </button>
      </header>
      {rows.map(([heading, row]) => (
        <div key={heading}>
          {(rows.length > 1 || heading !== ROWS.land) && <small>{heading}</small>}
          <div class="map-tray-row">
            {row.map((counter) => (
              <button
                key={counter.id}
                type="button"
                data-counter={counter.id}
                {...markData(marksOf(counter, states))}
                onClick={(event) => onChoose(pointOf(counter, event))}
                onPointerEnter={(event) => {
                  touched.current = event.pointerType === "touch";
                  if (!touched.current) onHover?.(pointOf(counter, event));
                }}
                onPointerLeave={() => onHover?.(null)}
                onFocus={(event) => touched.current || onHover?.(pointOf(counter, event))}
              >
                <svg
                  viewBox="-14 -14 130 126"
                  role="img"
                  aria-label={`${describe(counter)}${states.canAct.includes(counter.id) ? ", can act" : ""}`}
                >
                  <Marked counter={counter} sides={sides} {...marksOf(counter, states)} />
                </svg>
                <span aria-hidden="true">{counter.name}</span>
              </button>
            ))}
          </div>
        </div>
      ))}
    </section>
  );
}
