/** The yes that a risky choice needs. A warning at the end of a phase can be waived for the rest of the game. */
import { useLayoutEffect, useState } from "preact/hooks";
import type { Choice } from "../api/types";
import { Confirm } from "../parts/Dialog";
import { useSetting } from "../parts/hooks";
import { FinalMark } from "../parts/Icon";
import { Cited } from "../parts/Rule";
import type { Asking } from "./Frame";

/** Two warnings are the same if they differ only in the count that they begin with. */
const gist = ({ warning }: Choice) => (warning ?? "").replace(/^\d+ |s\b/g, "");

export interface Waivers {
  covers(choice: Choice): boolean;
  add(choice: Choice): void;
  /** Null if there are none. */
  clear: (() => void) | null;
}

export function useWaivers(game: string): Waivers {
  const [waived, setWaived] = useSetting<string>(`waived.${game}`, "");
  return {
    covers: (choice) => Boolean(choice.ends_phase) && waived.split("\n").includes(gist(choice)),
    add: (choice) => setWaived(`${waived}${gist(choice)}\n`),
    clear: waived ? () => setWaived("") : null,
  };
}

export function Warning({ choice, asking, waivers }: { choice: Choice; asking: Asking; waivers: Waivers }) {
  const [waived] = useState(() => waivers.covers(choice));
  const [waiving, setWaiving] = useState(false);
  useLayoutEffect(() => {
    if (!waived) return;
    asking.cancel();
    asking.send(choice);
  }, []);
  if (waived) return null;
  const agree = () => {
    if (waiving) waivers.add(choice);
    asking.send(choice);
  };
  return (
    <Confirm
      title={choice.hex ? "Are you sure?" : `${choice.label}?`}
      yes={
        <>
          {choice.hex ? "Go ahead" : choice.label} {choice.final && <FinalMark />}
        </>
      }
      onYes={agree}
      onClose={asking.cancel}
    >
      <Cited text={[choice.warning, choice.note].filter(Boolean).join(" ")} />
      {choice.ends_phase && (
        <label class="waiver">
          <input type="checkbox" checked={waiving} onChange={() => setWaiving(!waiving)} /> Do not warn me of this again
          in this game
        </label>
      )}
    </Confirm>
  );
}
