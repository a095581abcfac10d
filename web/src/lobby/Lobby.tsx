/** The first screen: start a game, or go back to one. */
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { CatalogEntry, ScenarioEntry, Summary } from "../api/types";
import { Dialog } from "../parts/Dialog";
import { useSetting, useStateFor } from "../parts/hooks";
import { RuleReference } from "../reference/RuleReference";
import { armyHref } from "../router";
import { Games } from "./Games";
import { Import } from "./Import";
import { Masthead } from "./Masthead";
import { takeProposal } from "./proposal";
import { Refusal } from "./Refusal";
import { Start } from "./Start";
import { useShelf } from "./useShelf";
import "./lobby.css";

function Title({ entry, children }: { entry: CatalogEntry; children: ComponentChildren }) {
  const [reading, setReading] = useState(false);
  return (
    <section class="lobby-card lobby-title" aria-label={entry.title}>
      <header>
        <h2>{entry.title}</h2>
        {entry.army_builder && (
          <a class="button" href={armyHref(entry.id)}>
            Army builder
          </a>
        )}
        <button type="button" class="button" onClick={() => setReading(true)}>
          Rules
        </button>
      </header>
      <p class="lobby-blurb">{entry.description}</p>
      {children}
      {reading && (
        <Dialog title={`${entry.title}: rules`} size="wide" onClose={() => setReading(false)}>
          <RuleReference game={entry.id} />
        </Dialog>
      )}
    </section>
  );
}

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

export function Lobby() {
  const { shelf, failure, refresh, showMore } = useShelf();
  const [chosen, setChosen] = useSetting<string>("lobby-game", "");
  const [proposal] = useState(takeProposal);
  useEffect(() => proposal && setChosen(proposal.game), []);
  const proposed = proposal?.game === chosen ? proposal : undefined;
  const [scenarioId, setScenarioId] = useStateFor(chosen, proposed?.scenario ?? "");
  const [imported, setImported] = useState<Summary | null>(null);
  const entry = shelf?.catalog.find(({ id }) => id === chosen) ?? shelf?.catalog[0];
  const scenario = entry?.scenarios.find(({ id }) => id === scenarioId) ?? entry?.scenarios[0];
  return (
    <div class="lobby">
      <Masthead entry={entry} />
      <main class="lobby-main">
        <Refusal reason={failure} onRetry={refresh} />
        {shelf && shelf.catalog.length > 1 && (
          <nav class="lobby-titles" aria-label="Games">
            {shelf.catalog.map(({ id, title }) => (
              <button
                key={id}
                type="button"
                class="button"
                aria-pressed={id === entry?.id}
                onClick={() => setChosen(id)}
              >
                {title}
              </button>
            ))}
          </nav>
        )}
        {shelf && entry && scenario && (
          <Title key={entry.id} entry={entry}>
            <Start
              service={shelf.service}
              entry={entry}
              scenario={scenario}
              options={proposed?.options}
              onScenario={setScenarioId}
            />
          </Title>
        )}
        {shelf && (
          <section class="lobby-card" aria-label="Your games">
            <header>
              <h2>Your games</h2>
              <Import
                service={shelf.service}
                catalog={shelf.catalog}
                onImported={(game) => {
                  setImported(game);
                  refresh();
                }}
              />
            </header>
            <p class="lobby-news" role="status">
              {imported &&
                shelf.games.some(({ summary }) => summary.id === imported.id) &&
                `Imported “${imported.name || imported.title}”.`}
            </p>
            <Games games={shelf.games} dead={shelf.dead} catalog={shelf.catalog} onDeleted={refresh} />
            {shelf.more && (
              <button type="button" class="button" onClick={showMore}>
                Show older games
              </button>
            )}
            {shelf.service.hosted && (
              <p class="lobby-note">
                There are no accounts: this list is of the links that this browser keeps. To bring a game from another
                device, open its link here.
              </p>
            )}
          </section>
        )}
        {entry && scenario && <Edition entry={entry} scenario={scenario} />}
      </main>
    </div>
  );
}
