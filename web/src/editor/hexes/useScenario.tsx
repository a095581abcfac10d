/** The scenario's settings, some of which are hexes to pick. */
import { useState } from "preact/hooks";
import { listIn, toggled } from "../Details";
import { Settings, setSetting } from "../Settings";
import { type Hand, Region, type Scene } from "./hand";

export function useScenario({ table, palette, draft, change }: Scene): Hand {
  const [id, choose] = useState<string | null>(null);
  const picked = listIn(draft.settings[id ?? ""]);
  return {
    counters: !id,
    click: (point) => id && point?.hex && setSetting(change, id, toggled(picked, point.hex), false),
    keys: { escape: () => choose(null) },
    overlay: <Region hexes={table.hexes(picked)} kind="editor-marked" />,
    panel: <Settings {...{ palette, draft, change }} picking={{ id, choose }} />,
  };
}
