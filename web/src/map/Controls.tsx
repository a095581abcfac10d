/** The buttons in the map's corner. */
import type { Box } from "./geometry";
import type { Insets, MapHandle } from "./props";
import type { Tabletop } from "./tabletop";

const BUTTONS = [
  { does: "zoomIn", label: "Zoom in", key: "+", icon: "M4 10H16M10 4V16" },
  { does: "zoomOut", label: "Zoom out", key: "-", icon: "M4 10H16" },
  { does: "fit", label: "Show the whole play area", key: "0", icon: "M3 8V3H8M12 3H17V8M17 12V17H12M8 17H3V12" },
] as const;

export const ZOOM_STEP = 1.5;

export function ZoomButtons({ controls }: { controls: Pick<MapHandle, "zoomIn" | "zoomOut" | "fit"> }) {
  return (
    <div class="map-zoom">
      {BUTTONS.map(({ does, label, key, icon }) => (
        <button
          key={does}
          type="button"
          aria-label={label}
          title={`${label} (${key})`}
          onClick={() => controls[does]()}
        >
          <svg viewBox="0 0 20 20" aria-hidden="true">
            <path d={icon} />
          </svg>
        </button>
      ))}
    </div>
  );
}

interface ControlsProps {
  table: Tabletop;
  controls: MapHandle;
  insets: Insets;
  /** Goes to the sheet with this index, or to the boxes. */
  visit(where: number | "boxes"): void;
  /** Goes to a display. */
  consult(frame: Box): void;
}

export function Controls({ table, controls, insets, visit, consult }: ControlsProps) {
  const stops = table.grids.map(({ sheet }, index) => ({
    name: sheet.subtitle || sheet.title,
    go: () => visit(index),
  }));
  if (table.boxes.some(({ kind }) => !kind)) stops.splice(1, 0, { name: "Boxes", go: () => visit("boxes") });
  for (const { about, frame } of table.displays.toSorted((a, b) => a.frame.left - b.frame.left)) {
    const west = frame.left < (table.grids[0]?.picture.left ?? Number.NEGATIVE_INFINITY);
    stops.splice(west ? 0 : stops.length, 0, { name: about.title, go: () => consult(frame) });
  }
  return (
    <div
      class="map-controls"
      style={{ right: `${(insets.right ?? 0) + 12}px`, bottom: `${(insets.bottom ?? 0) + 12}px` }}
    >
      {stops.length > 1 && (
        <div class="map-stops">
          {stops.map(({ name, go }, index) => (
            <button key={index} type="button" onClick={go}>
              {name}
            </button>
          ))}
        </div>
      )}
      <ZoomButtons controls={controls} />
    </div>
  );
}
