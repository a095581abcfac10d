import { useLayoutEffect, useRef } from "preact/hooks";
import type { Board } from "../api/types";
import { boxAround } from "./geometry";
import { hexagon } from "./grid";
import { isMarker, MarkerArt } from "./Markers";
import { SWATCH, swatchLayer } from "./paint/swatch";
import "./map.css";

/** Lines of the key that show a marker, and what it lies on. */
const MARKED: Record<string, { marker: string; on: string }> = {
  demolished_bridge: { marker: "bridge_demolished", on: "bridge" },
  bridge_demolished: { marker: "bridge_demolished", on: "bridge" },
  temporary_bridge: { marker: "temporary_bridge", on: "river" },
};

/** A terrain, feature, hexside or marker as it looks on the map. `size` is in pixels. */
export function TerrainSwatch({ board, terrain, size = 56 }: { board: Board; terrain: string; size?: number }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { marker, on } = MARKED[terrain] ?? { marker: terrain, on: terrain };
  const pixels = Math.round(size * devicePixelRatio);
  useLayoutEffect(() => {
    const ctx = canvas.current?.getContext("2d");
    const sheet = board.sheets.find(({ colours }) => on in colours) ?? board.sheets[0];
    if (!ctx || !sheet) return;
    ctx.reset();
    ctx.setTransform(pixels / SWATCH, 0, 0, pixels / SWATCH, pixels / 2, pixels / 2);
    swatchLayer(sheet, board.sides, on)({ ctx, box: boxAround([{ x: 0, y: 0 }], SWATCH / 2), scale: size / SWATCH });
  }, [board, on, pixels, size]);
  return (
    <span class="swatch" style={{ width: `${size}px`, height: `${size}px` }} data-terrain={terrain}>
      <canvas ref={canvas} width={pixels} height={pixels} />
      {isMarker(marker) && (
        <svg viewBox={`${-SWATCH / 2} ${-SWATCH / 2} ${SWATCH} ${SWATCH}`} aria-hidden="true">
          <g transform={marker === on ? undefined : "scale(1.4)"}>
            <MarkerArt
              kind={marker}
              label=""
              hex={hexagon({ x: 0, y: 0 }, board.sheets[0]?.orientation ?? "pointy", 53.4)}
            />
          </g>
        </svg>
      )}
    </span>
  );
}
