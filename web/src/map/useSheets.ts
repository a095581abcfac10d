import type { RefObject } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Camera, HEX_LENS, type Lens } from "./camera";
import { changedPart } from "./changes";
import { follower } from "./follower";
import type { Name } from "./paint/names";
import { loadReliefs, type Picture, pictureOf, type Reliefs } from "./paint/picture";
import type { Insets } from "./props";
import type { Scan } from "./scans";
import type { Tabletop } from "./tabletop";
import { Tiles } from "./tiles";

interface Painted {
  table: Tabletop;
  reliefs: Reliefs;
  scans: readonly Scan[];
  picture: Picture;
  tiles: Tiles;
}

/**
 * Puts the table under a camera. Gestures move the elements directly, and render nothing until they rest.
 * A table that is edited keeps its camera, and is painted again where it has changed.
 */
export function useSheets(
  table: Tabletop,
  pictureUrl: (name: string) => string,
  insets: Insets,
  scans: readonly Scan[],
  takes: Lens["takes"],
) {
  const root = useRef<HTMLDivElement>(null);
  const ground = useRef<HTMLDivElement>(null);
  const pieces = useRef<HTMLDivElement>(null);
  const camera: RefObject<Camera | null> = useRef<Camera>(null);
  const painted = useRef<Painted | null>(null);
  const covered = useRef(insets);
  covered.current = insets;
  const [names, setNames] = useState<readonly Name[]>([]);
  const [reliefs, setReliefs] = useState<Reliefs | null>(null);
  const urls = useMemo(
    () =>
      table.grids.map(({ sheet: { relief } }) => (!relief || relief.startsWith("data:") ? relief : pictureUrl(relief))),
    [table, pictureUrl],
  );
  const layout = JSON.stringify([table.board.scenario, table.extent, table.grids.map(({ origin }) => origin)]);

  useLayoutEffect(() => {
    let wanted = true;
    loadReliefs(urls).then((loaded) => wanted && setReliefs(loaded));
    return () => {
      wanted = false;
    };
  }, [useMemo(() => urls.join(), [urls])]);

  useLayoutEffect(() => {
    const [frame, overlay] = [root.current, pieces.current];
    if (!frame || !overlay) return;
    const follow = follower(frame, overlay, table.extent, (scale) => {
      overlay.toggleAttribute("data-far", scale < 0.6);
      overlay.toggleAttribute("data-distant", scale < 0.27);
    });
    const lens = new Camera(
      frame,
      table.extent,
      table.opening ?? table.playArea,
      () => covered.current,
      (placement, view, moving) => {
        follow(placement, moving);
        if (painted.current && !moving) setNames(painted.current.picture.namesAt(placement.scale));
        painted.current?.tiles.show(placement, view, moving);
      },
      { ...HEX_LENS, takes },
    );
    camera.current = lens;
    return () => {
      lens.dispose();
      painted.current?.tiles.dispose();
      painted.current = null;
      frame.removeAttribute("data-ready");
    };
  }, [layout]);

  useLayoutEffect(() => {
    const [frame, host, was] = [root.current, ground.current, painted.current];
    if (!frame || !host || !reliefs) return;
    const picture = pictureOf(table, reliefs, scans);
    const onSharp = (sharp: boolean) => {
      frame.toggleAttribute("data-sharp", sharp);
      if (sharp) frame.toggleAttribute("data-ready", true);
    };
    const tiles = was?.tiles ?? new Tiles(host, table.extent, picture.draw, onSharp);
    if (was) {
      const alike = was.reliefs === reliefs && was.scans === scans;
      tiles.repaint(picture.draw, alike ? changedPart(was.table, table) : table.extent);
    }
    painted.current = { table, reliefs, scans, picture, tiles };
    camera.current?.report();
  }, [table, reliefs, scans]);

  return { root, ground, pieces, camera, names };
}
