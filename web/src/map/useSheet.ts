import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Board } from "../api/types";
import { Camera } from "./camera";
import { type Box, boxAround, HEX } from "./geometry";
import type { Grid } from "./grid";
import { paperOf } from "./paint/margin";
import type { Name } from "./paint/names";
import { loadPicture, type SheetPicture } from "./paint/picture";
import type { Insets } from "./props";
import { Tiles } from "./tiles";

export const playArea = (grid: Grid): Box => boxAround(grid.inPlay.length ? grid.inPlay : grid.hexes, HEX * 0.95);

/** Puts a sheet under a camera. Gestures move the elements directly, and render nothing until they rest. */
export function useSheet(grid: Grid, board: Board, reliefUrl: string, insets: Insets) {
  const root = useRef<HTMLDivElement>(null);
  const ground = useRef<HTMLDivElement>(null);
  const pieces = useRef<HTMLDivElement>(null);
  const camera: RefObject<Camera | null> = useRef<Camera>(null);
  const covered = useRef(insets);
  covered.current = insets;
  const [names, setNames] = useState<readonly Name[]>([]);

  useLayoutEffect(() => {
    const [frame, host, overlay] = [root.current, ground.current, pieces.current];
    if (!frame || !host || !overlay) return;
    const paper = paperOf(grid);
    let tiles: Tiles | undefined;
    let picture: SheetPicture | undefined;
    let drawnAt = 0;
    let gone = false;
    const lens = new Camera(
      frame,
      paper,
      playArea(grid),
      () => covered.current,
      (placement, view, moving) => {
        const { x, y, scale } = placement;
        if (drawnAt !== scale && (!moving || !drawnAt)) {
          drawnAt = scale;
          overlay.style.width = `${(paper.right - paper.left) * scale}px`;
          overlay.style.height = `${(paper.bottom - paper.top) * scale}px`;
          overlay.toggleAttribute("data-far", scale < 0.6);
        }
        overlay.style.transform = `translate(${x}px, ${y}px) scale(${scale / drawnAt})`;
        frame.toggleAttribute("data-moving", moving);
        if (picture && !moving) setNames(picture.namesAt(scale));
        tiles?.show(placement, view, moving);
      },
    );
    camera.current = lens;
    loadPicture(grid, board, reliefUrl).then((loaded) => {
      if (gone) return;
      picture = loaded;
      tiles = new Tiles(host, paper, loaded.draw, (sharp) => {
        frame.toggleAttribute("data-sharp", sharp);
        if (sharp) frame.toggleAttribute("data-ready", true);
      });
      lens.report();
    });
    return () => {
      gone = true;
      lens.dispose();
      tiles?.dispose();
      frame.removeAttribute("data-ready");
    };
  }, [grid, board, reliefUrl]);

  return { root, ground, pieces, camera, names };
}
