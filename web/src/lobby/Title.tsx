/** One title in the lobby: its form, its owner's packs, and what is said of its edition. */
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { CatalogEntry, ScenarioEntry, Service } from "../api/types";
import { packRoutes } from "../packs/api";
import { PackChoice } from "../packs/PackChoice";
import type { KeptPack } from "../packs/shelf";
import { usePacks, useScenarios } from "../packs/usePacks";
import { Yours } from "../packs/Yours";
import { Dialog } from "../parts/Dialog";
import { useSetting } from "../parts/hooks";
import { Icon } from "../parts/Icon";
import { RuleReference } from "../reference/RuleReference";
import { armyHref, learnHref } from "../router";
import { useCreator } from "./Creator";
import type { Proposal } from "./proposal";
import { Refusal } from "./Refusal";
import { Start } from "./Start";

function Edition({ entry, scenario }: { entry: CatalogEntry; scenario: ScenarioEntry }) {
  return (
    <footer class="lobby-edition">
      {scenario.house.length > 0 && (
        <section>
          <h2>House-made components{entry.scenarios.length > 1 && `: ${scenario.title}`}</h2>
          <ul>
            {scenario.house.map((line) => (
              <li key={line}>{line}</li>
            ))}
          </ul>
        </section>
      )}
      <section>
        <h2>About this edition</h2>
        <p>{entry.credit}</p>
        <p>
          This edition is unofficial. House values are ours, not the publisher's.{" "}
          {entry.open_table ? "No" : "Borders are drawn for play only, and no"} result is a forecast.
        </p>
      </section>
    </footer>
  );
}

function Lessons({ entry }: { entry: CatalogEntry }) {
  if (!entry.lessons?.length) return null;
  return (
    <div class="lobby-lessons">
      {entry.lessons.map(({ id, summary, button }) => (
        <a key={id} class="button" href={learnHref(id)} title={summary}>
          <Icon name="play" /> {button}
        </a>
      ))}
      <small>{entry.lessons.length > 1 ? "Guided battles" : "A guided battle"} of ten minutes</small>
    </div>
  );
}

interface TitleProps {
  service: Service;
  entry: CatalogEntry;
  proposal?: Proposal;
  /** What stands beside it. */
  children: ComponentChildren;
}

export function Title({ service, entry, proposal, children }: TitleProps) {
  const [open, setOpen] = useState<"rules" | "yours" | null>(null);
  const [scenarioId, setScenarioId] = useState(proposal?.scenario ?? "");
  const [packId, setPackId] = useSetting<string>(`lobby-pack.${entry.id}`, "");
  useEffect(() => {
    if (!proposal) return;
    setPackId(proposal.pack ?? "");
    setScenarioId(proposal.scenario);
  }, [proposal]);
  const creator = useCreator(service);
  const routes = packRoutes(entry, creator.key, creator.accept);
  const kept = usePacks(entry.id);
  const pack = kept.packs.find(({ id }) => id === packId);
  const offered = useScenarios(entry, pack, routes);
  const scenario = offered.scenarios.find(({ id }) => id === scenarioId) ?? offered.scenarios[0];
  const close = () => setOpen(null);
  const choose = ({ id }: KeptPack) => {
    if (id !== packId) setScenarioId("");
    setPackId(id);
  };
  if (!scenario)
    return (
      <>
        <section class="lobby-card lobby-title" aria-label={entry.title} aria-busy="true">
          <header>
            <h2>{entry.title}</h2>
          </header>
          <p class="lobby-blurb">{entry.description}</p>
          <small>Reading its scenarios…</small>
        </section>
        {children}
      </>
    );
  return (
    <>
      <section class="lobby-card lobby-title" aria-label={entry.title}>
        <header>
          <h2>{entry.title}</h2>
          {entry.army_builder && (
            <a class="button" href={armyHref(entry.id)}>
              Army builder
            </a>
          )}
          <button type="button" class="button" onClick={() => setOpen("yours")}>
            Make it yours
          </button>
          <button type="button" class="button" onClick={() => setOpen("rules")}>
            Rules
          </button>
        </header>
        <div class="lobby-opening">
          <p class="lobby-blurb">{entry.description}</p>
          <Lessons entry={entry} />
        </div>
        <Start
          service={service}
          creator={creator}
          entry={entry}
          pack={pack}
          ready={offered.ready && (kept.loaded || !packId)}
          scenarios={offered.scenarios}
          scenario={scenario}
          options={proposal?.options}
          onScenario={setScenarioId}
        >
          {kept.packs.length > 0 && (
            <div class="lobby-fields lobby-components">
              <PackChoice packs={kept.packs} value={pack?.id ?? ""} onChange={setPackId} />
              <small role="status">{!offered.ready && !offered.failure && "Reading the pack…"}</small>
              <Refusal reason={offered.failure} onRetry={offered.retry} />
            </div>
          )}
        </Start>
        {open === "rules" && (
          <Dialog title={`${entry.title}: rules`} size="wide" onClose={close}>
            <RuleReference game={entry.id} />
          </Dialog>
        )}
        {open === "yours" && (
          <Yours
            entry={entry}
            kept={kept}
            routes={routes}
            chosen={{ scenario: scenario.id, pack: pack?.id }}
            keyField={creator.keyField}
            onChoose={choose}
            onClose={close}
          />
        )}
      </section>
      {children}
      <Edition entry={entry} scenario={scenario} />
    </>
  );
}
