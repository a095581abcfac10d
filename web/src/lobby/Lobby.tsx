/** The first screen: start a game, or go back to one. */
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { api, explain } from "../api/client";
import type { CatalogEntry, ScenarioEntry, Summary } from "../api/types";
import { Dialog } from "../parts/Dialog";
import { useSetting, useStateFor } from "../parts/hooks";
import { RuleReference } from "../reference/RuleReference";
import { armyHref } from "../router";
import { Banner } from "./Banner";
import { Games } from "./Games";
import { Import } from "./Import";
import { takeProposal } from "./proposal";
import { Start } from "./Start";
import { waitsOnComputer } from "./seats";
import { TableBanner } from "./TableBanner";
import "./lobby.css";

/** How often the list is read again while the computer is moving in one of its games. */
const WATCH_MS = 3000;

function useShelf() {
  const [shelf, setShelf] = useState<{ catalog: CatalogEntry[]; games: Summary[] } | null>(null);
  const [failure, setFailure] = useState("");
  const latest = useRef(0);
  async function refresh(): Promise<void> {
    const request = ++latest.current;
    try {
      const [catalog, games] = await Promise.all([api.catalog(), api.games(50)]);
      if (request !== latest.current) return;
      setShelf((before) => ({ catalog: before?.catalog ?? catalog, games }));
      setFailure("");
    } catch (error) {
      if (request === latest.current) setFailure(explain(error));
    }
  }
  useEffect(() => {
    document.title = "Wartable";
    refresh();
    addEventListener("focus", refresh);
    return () => removeEventListener("focus", refresh);
  }, []);
  useEffect(() => {
    if (!shelf?.games.some(waitsOnComputer)) return;
    const timer = setTimeout(refresh, WATCH_MS);
    return () => clearTimeout(timer);
  }, [shelf]);
  return { shelf, failure, refresh };
}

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
  const { shelf, failure, refresh } = useShelf();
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
      <header class="lobby-head">
        {entry &&
          (entry.open_table ? <TableBanner sides={entry.sides} /> : <Banner game={entry.id} sides={entry.sides} />)}
        <div>
          <h1>Wartable</h1>
          <p>Every rule enforced. Every roll explained.</p>
        </div>
      </header>
      <main class="lobby-main">
        {failure && (
          <p class="lobby-refusal" role="alert">
            {failure}{" "}
            <button type="button" class="button" onClick={refresh}>
              Try again
            </button>
          </p>
        )}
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
        {entry && scenario && (
          <Title key={entry.id} entry={entry}>
            <Start entry={entry} scenario={scenario} options={proposed?.options} onScenario={setScenarioId} />
          </Title>
        )}
        {shelf && (
          <section class="lobby-card" aria-label="Your games">
            <header>
              <h2>Your games</h2>
              <Import
                catalog={shelf.catalog}
                onImported={(game) => {
                  setImported(game);
                  refresh();
                }}
              />
            </header>
            <p class="lobby-news" role="status">
              {imported &&
                shelf.games.some(({ id }) => id === imported.id) &&
                `Imported “${imported.name || imported.title}”.`}
            </p>
            <Games games={shelf.games} catalog={shelf.catalog} onDeleted={refresh} />
          </section>
        )}
        {entry && scenario && <Edition entry={entry} scenario={scenario} />}
      </main>
    </div>
  );
}
