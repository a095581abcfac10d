/** The first screen: start a game, or go back to one. */
import { useEffect, useState } from "preact/hooks";
import type { Summary } from "../api/types";
import { useSetting } from "../parts/hooks";
import { ThemeSwitch } from "../parts/ThemeSwitch";
import { Games } from "./Games";
import { Import } from "./Import";
import { Masthead } from "./Masthead";
import { takeProposal } from "./proposal";
import { Refusal } from "./Refusal";
import { Title } from "./Title";
import { useShelf } from "./useShelf";
import "./lobby.css";

export function Lobby() {
  const [chosen, setChosen] = useSetting<string>("lobby-game", "");
  const [proposal, setProposal] = useState(takeProposal);
  const { shelf, failure, refresh, showMore } = useShelf(proposal?.game ?? chosen);
  useEffect(() => proposal && setChosen(proposal.game), []);
  const [imported, setImported] = useState<Summary | null>(null);
  const entry = shelf?.catalog.find(({ id }) => id === chosen) ?? shelf?.catalog[0];
  return (
    <div class="lobby">
      <Masthead entry={entry} />
      <main class="lobby-main">
        <Refusal reason={failure} onRetry={refresh} />
        <div class="lobby-bar">
          {shelf && shelf.catalog.length > 1 && (
            <nav class="lobby-titles" aria-label="Games">
              {shelf.catalog.map(({ id, title }) => (
                <button
                  key={id}
                  type="button"
                  class="button"
                  aria-pressed={id === entry?.id}
                  onClick={() => {
                    setChosen(id);
                    setProposal(undefined);
                  }}
                >
                  {title}
                </button>
              ))}
            </nav>
          )}
          <ThemeSwitch />
        </div>
        {shelf && entry && (
          <Title
            key={entry.id}
            service={shelf.service}
            entry={entry}
            proposal={proposal?.game === entry.id ? proposal : undefined}
          >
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
              {shelf.service.hosted ? (
                <p class="lobby-note">
                  There are no accounts: this list is of the links that this browser keeps. To bring a game from another
                  device, open its link here.{" "}
                </p>
              ) : (
                <p class="lobby-note">
                  To play a friend by link, start Wartable with <code>wartable serve</code>.
                </p>
              )}
            </section>
          </Title>
        )}
      </main>
    </div>
  );
}
