import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Tabletop } from "../api/types";
import { Camera, type Lens } from "../map/camera";
import { follower } from "../map/follower";
import { type Box, clamp, grow, holds, type Point } from "../map/geometry";
import type { Insets } from "../map/props";
import { Tiles } from "../map/tiles";
import { pictureOf, type Sky } from "./paint/picture";
import { matOf, rimOf } from "./plane";

/** As the side of a stand, in pixels. */
const [CLOSEST, CLOSEST_FIT, READABLE] = [150, 64, 40];
const NEARBY_PIXELS = 220;
const BACKDROP_PIXELS = 2.5e5;

export const paperOf = (table: Tabletop): Box => grow(matOf(table), rimOf(table));
export const framing = (table: Tabletop): Box => grow(matOf(table), Math.max(rimOf(table) * 1.25, table.depth * 0.035));

/** The nearest middle to a point from which a close view shows no more of the floor than it must. */
export function inboard({ x, y }: Point, table: Tabletop, window: Box): Point {
  const { left, top, right, bottom } = paperOf(table);
  const kept = (at: number, low: number, high: number, pixels: number) => {
    const half = Math.min(high - low, (pixels * table.stand_size) / READABLE) / 2;
    return clamp(at, low + half, high - half);
  };
  return { x: kept(x, left, right, window.right - window.left), y: kept(y, top, bottom, window.bottom - window.top) };
}

/** Puts the table under a camera. Gestures move the elements directly, and render nothing until they rest. */
export function useGround(table: Tabletop, sky: Sky, insets: Insets, takes: Lens["takes"]) {
  const root = useRef<HTMLDivElement>(null);
  const ground = useRef<HTMLDivElement>(null);
  const pieces = useRef<HTMLDivElement>(null);
  const camera: RefObject<Camera | null> = useRef<Camera>(null);
  /** The picture that is being painted is last. Those before it stay on show until it is sharp. */
  const pictures = useRef<{ tiles: Tiles; host: HTMLElement }[]>([]);
  const covered = useRef(insets);
  covered.current = insets;
  /** Pixels to a metre, when the camera was last at rest. */
  const [zoom, setZoom] = useState(0);
  /** The view and a margin round it. It is renewed before a pan can leave it. */
  const [nearby, setNearby] = useState(paperOf(table));

  function discard(keep: number): void {
    for (const { tiles, host } of pictures.current.splice(0, pictures.current.length - keep)) {
      tiles.dispose();
      host.remove();
    }
  }

  useLayoutEffect(() => {
    const [frame, overlay] = [root.current, pieces.current];
    if (!frame || !overlay) return;
    const paper = paperOf(table);
    const [closest, closestFit, readable] = [CLOSEST, CLOSEST_FIT, READABLE].map(
      (pixels) => pixels / table.stand_size,
    ) as [number, number, number];
    const follow = follower(frame, overlay, paper, setZoom);
    let around = paper;
    const lens = new Camera(
      frame,
      paper,
      framing(table),
      () => covered.current,
      (placement, view, moving) => {
        const { scale } = placement;
        const toScale = follow(placement, moving);
        const needed = grow(view, table.stand_size);
        const escaped =
          !holds(around, { x: needed.left, y: needed.top }) || !holds(around, { x: needed.right, y: needed.bottom });
        if (!moving || (escaped && toScale)) {
          around = grow(needed, NEARBY_PIXELS / scale);
          setNearby(around);
        }
        frame.dataset.view = `${-view.left * scale} ${-view.top * scale} ${scale}`;
        for (const { tiles } of pictures.current) tiles.show(placement, view, moving);
      },
      { closest, closestFit, readable, takes },
    );
    camera.current = lens;
    return () => {
      lens.dispose();
      discard(0);
      frame.removeAttribute("data-ready");
    };
  }, [table.width, table.depth]);

  useLayoutEffect(() => {
    const frame = root.current;
    if (!frame || !ground.current) return;
    const host = ground.current.appendChild(document.createElement("div"));
    const onSharp = (sharp: boolean) => {
      if (pictures.current.at(-1)?.host !== host) return;
      frame.toggleAttribute("data-sharp", sharp);
      if (!sharp) return;
      frame.toggleAttribute("data-ready", true);
      // Not in the midst of the camera's round of the pictures.
      queueMicrotask(() => pictures.current.at(-1)?.host === host && discard(1));
    };
    discard(Math.min(2, pictures.current.length));
    pictures.current.push({
      host,
      tiles: new Tiles(host, paperOf(table), pictureOf(table, sky), onSharp, BACKDROP_PIXELS),
    });
    camera.current?.report();
  }, [table.key, table.width, table.depth, sky.light, sky.adverse]);

  useLayoutEffect(() => camera.current?.resized(), [insets.top, insets.right, insets.bottom]);

  return { root, ground, pieces, camera, zoom, nearby };
}
