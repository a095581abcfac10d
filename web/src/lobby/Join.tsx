/** Where a link leads: into its game, to the offer of a seat, or to word that it is dead. */
import { useEffect, useState } from "preact/hooks";
import { api } from "../api/client";
import { isStranger } from "../api/http";
import { holderOf, keyring, type Ticket } from "../api/keyring";
import { myGames, opened, renewSeat } from "../api/links";
import type { CatalogEntry, MyGame } from "../api/types";
import { GameChanges } from "../packs/GameChanges";
import { useSetting } from "../parts/hooks";
import { called } from "../parts/sides";
import { gameHref, LOBBY_HREF, learnHref } from "../router";
import { PlayerName } from "./Creator";
import { Masthead } from "./Masthead";
import { Refusal } from "./Refusal";
import { isDamaged, progressOf, SideChips, scenarioOf } from "./seats";
import { useRequest } from "./useRequest";

interface Found {
  /** Missing if the link opens nothing. */
  offer?: MyGame;
  entry?: CatalogEntry;
  /** A seat that this browser already has in the game. */
  own?: Ticket;
}

const enter = ({ game, holder }: Ticket) => location.replace(gameHref(game, holder));

/** It keeps whatever else the browser has for that seat. */
function ticketFor({ summary, held, role }: MyGame, token: string): Ticket {
  const ticket = { game: summary.id, holder: holderOf(held), role, token, name: summary.name || summary.title };
  const kept = keyring.fresh(ticket);
  return keyring.keep({ ...kept, ...ticket, renewal: kept.token === token ? kept.renewal : undefined });
}

function Offer({ offer, entry, own, token, onDead }: Found & { offer: MyGame; token: string; onDead(): void }) {
  const [player, setPlayer] = useSetting<string>("player", "");
  const [comparing, setComparing] = useState(false);
  const { busy, failure, run } = useRequest();
  const { summary, held, players } = offer;
  const sides = entry?.sides ?? [];
  const host = players.find(({ side }) => !held.includes(side));
  const mine = called(sides, held[0] ?? null);
  const scenario = !summary.pack && entry?.scenarios.find(({ title }) => title === summary.scenario);
  const lesson = entry?.lessons?.[0];
  const take = (event: Event) => {
    event.preventDefault();
    run(async () => {
      const invitation = ticketFor(offer, token);
      try {
        enter(keyring.amend(await renewSeat(invitation, player.trim()), { welcome: true }));
      } catch (error) {
        if (!isStranger(error)) throw error;
        keyring.forget(invitation);
        onDead();
      }
    });
  };
  return (
    <section class="lobby-card" aria-label="Invitation">
      <header>
        <h2>
          {host?.name ? (
            <>
              <bdi>{host.name}</bdi> invites you
            </>
          ) : (
            "You are invited"
          )}{" "}
          to play {summary.title}
        </h2>
      </header>
      <p class="lobby-blurb">{entry?.description}</p>
      <form class="lobby-start" onSubmit={take}>
        <ul class="lobby-players">
          {players.map(({ side, name }) => (
            <li key={side} class="lobby-chair" data-mine={held.includes(side) || undefined}>
              <SideChips sides={sides.filter((style) => style.name === side)} />
              <b>{side}</b> <small>{held.includes(side) ? "Your seat" : name || "Your opponent"}</small>
            </li>
          ))}
        </ul>
        <dl class="lobby-terms">
          {Object.entries({
            Game: summary.name,
            Scenario: (
              <>
                {scenarioOf(summary)} {scenario && <small>{scenario.description}</small>}
              </>
            ),
            Components: summary.pack && (
              <>
                An owner's pack, “<bdi>{summary.pack}</bdi>”{" "}
                <button type="button" class="button" onClick={() => setComparing(true)}>
                  See what it changes
                </button>
              </>
            ),
            Options: summary.options?.join(" · ") || "The usual ones",
            Dice: summary.dice === "manual" && "Rolled by hand and typed in, so each of you trusts the other's",
            "So far": progressOf(summary),
          }).map(
            ([term, words]) =>
              words && (
                <div key={term}>
                  <dt>{term}</dt>
                  <dd>{words}</dd>
                </div>
              ),
          )}
        </dl>
        {own && (
          <p class="lobby-refusal">
            This browser already plays the other side, and an invitation works only once. Send it to your opponent, or{" "}
            <a href={gameHref(own.game, own.holder)}>go back to your seat</a>.
          </p>
        )}
        <div class="lobby-fields">
          <PlayerName value={player} onChange={setPlayer} />
        </div>
        <Refusal reason={failure} />
        <button type="submit" class="button primary lobby-go" disabled={busy}>
          Take the seat and play {mine}
        </button>
        <small>
          You need no account. Play at one sitting or over weeks: every move is stored as it is made.
          {lesson && (
            <>
              {" "}
              New to the game?{" "}
              <a href={learnHref(lesson.id)} target="_blank" rel="noopener">
                Learn it in ten minutes
              </a>
              , in another tab.
            </>
          )}
        </small>
      </form>
      {comparing && <GameChanges game={summary} token={token} onClose={() => setComparing(false)} />}
    </section>
  );
}

function Dead({ own }: Found) {
  return (
    <section class="lobby-card" aria-label="A dead link">
      <header>
        <h2>This link opens no game</h2>
      </header>
      <p class="lobby-blurb" role="alert">
        It has been used or replaced, or was not copied whole, or its game has been deleted. An invitation works once:
        if you took the seat on another device, copy your own link from there. Otherwise ask the sender for a new one.
      </p>
      <div class="lobby-actions">
        {own && (
          <a class="button primary" href={gameHref(own.game, own.holder)}>
            Open your seat in this game
          </a>
        )}
        <a class="button" href={LOBBY_HREF}>
          Go to the lobby
        </a>
      </div>
    </section>
  );
}

export function Join({ id, link }: { id: string; link: string | undefined }) {
  const [token] = useState(() => link ?? keyring.all(id).find(({ role }) => role === "invitation")?.token ?? "");
  const [found, setFound] = useState<Found | null>(null);
  const { failure, run } = useRequest();
  const look = () =>
    run(async () => {
      const [[game], kept] = await Promise.all([opened([token]), myGames(id)]);
      const seats = kept.flatMap(({ ticket, game }) => (game?.role === "seat" ? ticket : []));
      const taken = seats.find(({ from }) => from === token);
      if (taken) return enter(taken);
      if (game && game.role !== "invitation") return enter(ticketFor(game, token));
      const offer = game && !isDamaged(game.summary) ? game : undefined;
      const catalog = await api.catalog(game?.summary.game ?? "");
      setFound({ offer, entry: catalog.find((entry) => entry.id === game?.summary.game) ?? catalog[0], own: seats[0] });
    });
  useEffect(() => void look(), []);
  if (!found && !failure) return <main class="interlude">Opening the link…</main>;
  return (
    <div class="lobby">
      <Masthead entry={found?.entry} />
      <main class="lobby-main lobby-join">
        {!found ? (
          <Refusal reason={failure} onRetry={look} />
        ) : found.offer ? (
          <Offer {...found} offer={found.offer} token={token} onDead={() => setFound({ ...found, offer: undefined })} />
        ) : (
          <Dead {...found} />
        )}
      </main>
    </div>
  );
}
