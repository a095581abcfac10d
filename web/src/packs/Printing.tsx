/** The map, the counter sheet and the charts as a PDF. */
import { useState } from "preact/hooks";
import type { CatalogEntry } from "../api/types";
import { Refusal } from "../lobby/Refusal";
import { useRequest } from "../lobby/useRequest";
import { useSetting } from "../parts/hooks";
import type { PackRoutes, Paper } from "./api";
import { PackChoice } from "./PackChoice";
import type { KeptPack } from "./shelf";
import { useScenarios } from "./usePacks";

const USUAL_PAPER = /-(US|CA|MX|PH)$/.test(navigator.language) ? "letter" : "a4";

interface PrintingProps {
  entry: CatalogEntry;
  packs: readonly KeptPack[];
  routes: PackRoutes;
  /** The scenario and the pack to begin with. */
  first: { scenario: string; pack?: string };
}

export function Printing({ entry, packs, routes, first }: PrintingProps) {
  const [paper, setPaper] = useSetting<Paper>("paper", USUAL_PAPER);
  const [packId, setPackId] = useState(first.pack ?? "");
  const [scenarioId, setScenarioId] = useState("");
  const { busy, failure, run } = useRequest();
  const pack = packs.find(({ id }) => id === packId);
  const offered = useScenarios(entry, pack, routes);
  const scenario = offered.scenarios.find(({ id }) => id === (scenarioId || first.scenario)) ?? offered.scenarios[0];
  const print = (event: Event) => {
    event.preventDefault();
    if (scenario) run(() => routes.print(paper, scenario.id, pack));
  };
  return (
    <form class="pack-printing lobby-fields" aria-label="Print" onSubmit={print}>
      <PackChoice packs={packs} value={pack?.id ?? ""} onChange={setPackId} />
      {offered.scenarios.length > 1 && (
        <label>
          Scenario
          <select value={scenario?.id} onChange={(event) => setScenarioId(event.currentTarget.value)}>
            {offered.scenarios.map(({ id, title }) => (
              <option key={id} value={id}>
                {title}
              </option>
            ))}
          </select>
        </label>
      )}
      <label>
        Paper
        <select value={paper} onChange={(event) => setPaper(event.currentTarget.value as Paper)}>
          <option value="a4">A4</option>
          <option value="letter">US Letter</option>
          <option value="poster">Poster and A4</option>
        </select>
      </label>
      <button type="submit" class="button" disabled={busy || !offered.ready}>
        {busy ? "Making the PDF…" : "Download the PDF"}
      </button>
      <Refusal reason={failure} />
      <Refusal reason={offered.failure} onRetry={offered.retry} />
    </form>
  );
}
