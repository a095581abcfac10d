/** Fitting a scan to the grid by three of its hexes. */
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { ZOOM_STEP, ZoomButtons } from "../../map/Controls";
import { Camera } from "../../map/camera";
import { holds, type Point } from "../../map/geometry";
import { fit, type Pin } from "../../map/scans";
import type { Tabletop } from "../../map/tabletop";
import { ARROWS, ZOOMS } from "../../map/usePointing";
import { Dialog } from "../../parts/Dialog";
import { gridOf } from "./hand";

const THREE = [0, 1, 2];
/** A fit that stretches one way this much more than another suggests a wrong number. */
const STRETCH = 1.12;

const numbered = (text: string) => text.trim().padStart(4, "0");

/** Why the pins cannot be used, or what is odd about them. */
function judged(pins: readonly Pin[], table: Tabletop): { refusal?: string; doubt?: string } {
  const stray = pins.find(({ hex }) => !table.hex(hex));
  if (stray) return { refusal: `There is no hex ${stray.hex} on this map.` };
  const hexes = gridOf(table, pins[0]?.hex)?.all(pins.map(({ hex }) => hex)) ?? [];
  if (new Set(hexes).size < 3) return { refusal: "Give three different hexes of one sheet." };
  const fitted = fit(pins, hexes);
  if (!fitted) return { refusal: "Those three are in a line, or nearly. Choose hexes near three corners of the map." };
  const { a, b, c, d } = fitted;
  const [turned, flipped] = [Math.hypot(a + d, b - c), Math.hypot(a - d, b + c)];
  if (flipped > turned) return { doubt: "These numbers would show the scan in a mirror. Check them." };
  const uneven = (turned + flipped) / (turned - flipped) > STRETCH;
  return uneven ? { doubt: "These numbers would stretch the scan out of shape. Check them." } : {};
}

interface AligningProps {
  picture: ImageBitmap;
  pins: readonly Pin[];
  table: Tabletop;
  onDone(pins: Pin[]): void;
  onClose(): void;
}

export function Aligning({ picture, table, onDone, onClose, ...props }: AligningProps) {
  const root = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const camera = useRef<Camera | null>(null);
  const fields = useRef<(HTMLInputElement | null)[]>([]);
  const [, moved] = useState({});
  const [points, setPoints] = useState<(Point | undefined)[]>([...props.pins]);
  const [numbers, setNumbers] = useState(THREE.map((index) => props.pins[index]?.hex ?? ""));
  /** The pin that the next click sets. */
  const [next, setNext] = useState(props.pins.length);
  const paper = { left: 0, top: 0, right: picture.width, bottom: picture.height };

  useLayoutEffect(() => {
    if (!root.current) return;
    canvas.current?.getContext("2d")?.drawImage(picture, 0, 0);
    const lens = new Camera(
      root.current,
      paper,
      paper,
      () => ({}),
      ({ x, y, scale }) => {
        canvas.current?.style.setProperty("transform", `translate(${x}px, ${y}px) scale(${scale})`);
        moved({});
      },
      { closest: 6, closestFit: 3, readable: 1 },
    );
    camera.current = lens;
    return () => lens.dispose();
  }, [picture]);

  function pin(at: Point | undefined): void {
    if (!at || next > 2 || !holds(paper, at)) return;
    const pinned = THREE.map((index) => (index === next ? at : points[index]));
    setPoints(pinned);
    setNext(pinned.includes(undefined) ? pinned.indexOf(undefined) : 3);
    fields.current[next]?.focus();
  }
  const controls = {
    zoomIn: () => camera.current?.zoomBy(ZOOM_STEP),
    zoomOut: () => camera.current?.zoomBy(1 / ZOOM_STEP),
    fit: () => camera.current?.fit(paper),
  };
  function onKey(event: KeyboardEvent): void {
    const [way, zoom, step] = [ARROWS[event.key], ZOOMS[event.key], event.shiftKey ? 80 : 8];
    if (way) camera.current?.panBy(way.x * step, way.y * step);
    else if (zoom) controls[zoom]();
    else if (event.key === "Enter") pin(camera.current?.middle);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  const pins = THREE.flatMap((index) => {
    const [at, text] = [points[index], numbers[index]?.trim()];
    return at && text ? [{ x: at.x, y: at.y, hex: numbered(text) }] : [];
  });
  const { refusal, doubt } = pins.length === 3 ? judged(pins, table) : {};
  return (
    <Dialog title="Align the scan" size="wide" onClose={onClose}>
      <div class="editor-aligning">
        <div class="editor-lightbox">
          <div
            ref={root}
            role="application"
            // biome-ignore lint/a11y/noNoninteractiveTabindex: it is worked by keys
            tabIndex={0}
            aria-label="The scan. Arrow keys pan, and Enter marks the middle of the view."
            onClick={({ clientX, clientY }) => pin(camera.current?.toMap(clientX, clientY))}
            onKeyDown={onKey}
          >
            <canvas ref={canvas} width={picture.width} height={picture.height} />
            {points.map((at, index) => {
              const { x, y } = (at && camera.current?.toWindow(at)) ?? {};
              return at && <b key={index} style={{ translate: `${x}px ${y}px` }} data-pin={index + 1} />;
            })}
          </div>
          <div class="map-controls">
            <ZoomButtons controls={controls} />
          </div>
        </div>
        <form
          onSubmit={(event) => {
            event.preventDefault();
            if (pins.length === 3 && !refusal) onDone(pins);
          }}
        >
          <p>
            Click the centres of three hexes, far apart and not in a line, and give the number of each. Zoom in to be
            exact.
          </p>
          {THREE.map((index) => (
            <div key={index} class="editor-pin">
              <label>
                Hex {index + 1}
                <input
                  ref={(input) => {
                    fields.current[index] = input;
                  }}
                  type="text"
                  inputMode="numeric"
                  maxLength={4}
                  value={numbers[index]}
                  onInput={({ currentTarget }) => setNumbers(numbers.with(index, currentTarget.value))}
                />
              </label>
              <button type="button" class="button" aria-pressed={index === next} onClick={() => setNext(index)}>
                {points[index] && index !== next ? "Move it" : "Click it"}
              </button>
            </div>
          ))}
          <p class="editor-alarm" role="alert">
            {refusal ?? doubt}
          </p>
          <button type="submit" class="button primary" disabled={pins.length < 3 || Boolean(refusal)}>
            {doubt ? "Align it anyway" : "Align"}
          </button>
        </form>
      </div>
    </Dialog>
  );
}
