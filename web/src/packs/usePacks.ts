import { useEffect, useState } from "preact/hooks";
import { explain } from "../api/http";
import type { CatalogEntry, ScenarioEntry } from "../api/types";
import { useStateFor } from "../parts/hooks";
import type { PackRoutes } from "./api";
import { type KeptPack, packShelf } from "./shelf";

/** A title's kept packs, read again whenever another tab may have changed them. */
export function usePacks(game: string) {
  const [packs, setPacks] = useState<KeptPack[] | null>(null);
  const [failure, setFailure] = useState("");
  async function refresh(): Promise<void> {
    try {
      setPacks(await packShelf.list(game));
      setFailure("");
    } catch (error) {
      setPacks([]);
      setFailure(explain(error));
    }
  }
  useEffect(() => {
    refresh();
    addEventListener("focus", refresh);
    return () => removeEventListener("focus", refresh);
  }, [game]);
  return { packs: packs ?? [], loaded: packs !== null, failure, refresh };
}

/** The scenarios that open with a pack. Until the server has said which, they are the game's own and not `ready`. */
export function useScenarios(entry: CatalogEntry, pack: KeptPack | undefined, routes: PackRoutes) {
  const [tries, setTries] = useState(0);
  const version = `${pack?.id} ${pack?.updated} ${tries}`;
  const [found, setFound] = useStateFor<{ scenarios?: ScenarioEntry[]; failure?: string }>(version, {});
  useEffect(() => {
    if (!pack) return;
    let wanted = true;
    routes.check(pack.files).then(
      ({ scenarios }) => {
        const failure = `No scenario opens with “${pack.name}”. Its faults are under Make it yours, Changes.`;
        if (wanted) setFound(scenarios.length > 0 ? { scenarios } : { failure });
      },
      (error) => wanted && setFound({ failure: explain(error) }),
    );
    return () => {
      wanted = false;
    };
  }, [version]);
  return {
    scenarios: found.scenarios ?? entry.scenarios,
    ready: !pack || Boolean(found.scenarios),
    failure: found.failure ?? "",
    retry: () => setTries(tries + 1),
  };
}
