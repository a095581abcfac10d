import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Camera } from "./camera";
import { follower } from "./follower";
import type { Name } from "./paint/names";
import { loadPicture, type Picture } from "./paint/picture";
import type { Insets } from "./props";
import type { Tabletop } from "./tabletop";
import { Tiles } from "./tiles";

/** Puts the table under a camera. Gestures move the elements directly, and render nothing until they rest. */
export function useSheets(table: Tabletop, pictureUrl: (name: string) => string, insets: Insets) {
  const root = useRef<HTMLDivElement>(null);
  const ground = useRef<HTMLDivElement>(null);
  const pieces = useRef<HTMLDivElement>(null);
  const camera: RefObject<Camera | null> = useRef<Camera>(null);
  const covered = useRef(insets);
  covered.current = insets;
  const [names, setNames] = useState<readonly Name[]>([]);
  const reliefUrls = table.grids.map(({ sheet }) => sheet.relief && pictureUrl(sheet.relief));

  useLayoutEffect(() => {
    const [frame, host, overlay] = [root.current, ground.current, pieces.current];
    if (!frame || !host || !overlay) return;
    const paper = table.extent;
    let tiles: Tiles | undefined;
    let picture: Picture | undefined;
    const follow = follower(frame, overlay, paper, (scale) => {
      overlay.toggleAttribute("data-far", scale < 0.6);
      overlay.toggleAttribute("data-distant", scale < 0.27);
    });
    let gone = false;
    const lens = new Camera(
      frame,
      paper,
      table.opening ?? table.playArea,
      () => covered.current,
      (placement, view, moving) => {
        follow(placement, moving);
        if (picture && !moving) setNames(picture.namesAt(placement.scale));
        tiles?.show(placement, view, moving);
      },
    );
    camera.current = lens;
    loadPicture(table, reliefUrls).then((loaded) => {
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
  }, [table, reliefUrls.join()]);

  return { root, ground, pieces, camera, names };
}
