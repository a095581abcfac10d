/** The stored games: resume, export, delete. */
import { useState } from "preact/hooks";
import { api } from "../api/client";
import type { CatalogEntry, Summary } from "../api/types";
import { forgetDrafts } from "../army/drafts";
import { Confirm } from "../parts/Dialog";
import { levelWords } from "../parts/result";
import { gameHref } from "../router";
import { describeSeats, isDamaged, isHotSeat, peopleOf, SideChips, waitsOnComputer, waitsOnPerson } from "./seats";
import { useRequest } from "./useRequest";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

function statusOf(game: Summary): string {
  const { result, waiting_on } = game;
  if (isDamaged(game)) return "Damaged";
  if (result) return result.winner ? `${result.winner} won` : "No winner";
  if (!waitsOnPerson(game)) return "Computer's move";
  return isHotSeat(game) ? `${waiting_on} to move` : "Your move";
}

interface GameProps {
  game: Summary;
  entry: CatalogEntry | undefined;
  onDeleted(): Promise<void>;
}

function Game({ game, entry, onDeleted }: GameProps) {
  const [asking, setAsking] = useState<"delete" | "export" | null>(null);
  const { busy, failure, run } = useRequest();
  const name = game.name || game.title;
  const download = () => run(() => api.exportSave(game));
  const remove = () =>
    run(() =>
      api
        .remove(game.id)
        .then(() => forgetDrafts(game.id))
        .finally(onDeleted),
    );
  const close = () => setAsking(null);
  return (
    <li class="lobby-game" data-game={game.id} data-waiting={waitsOnPerson(game) || undefined}>
      <SideChips sides={entry?.sides.filter((side) => peopleOf(game).includes(side.name)) ?? []} />
      <div class="lobby-about">
        <h3>
          {name} <span class="lobby-status">{statusOf(game)}</span>
        </h3>
        <p hidden={isDamaged(game)}>
          {game.turn ? `Turn ${game.turn}` : "Setting up"} · {game.result ? levelWords(game.result) : game.phase}
        </p>
        <small>
          {[game.name && game.title, game.scenario, ...(game.options ?? []), describeSeats(game, entry?.sides ?? [])]
            .filter(Boolean)
            .join(" · ")}{" "}
          · <time dateTime={game.updated}>{WHEN.format(new Date(game.updated))}</time>
        </small>
      </div>
      <div class="lobby-actions">
        {!isDamaged(game) && (
          <>
            <a class={waitsOnPerson(game) ? "button primary" : "button"} href={gameHref(game.id)}>
              {game.result ? "Review" : "Resume"}
            </a>
            <button
              type="button"
              class="button"
              disabled={busy}
              onClick={isHotSeat(game) && !game.result ? () => setAsking("export") : download}
            >
              Export
            </button>
          </>
        )}
        <button type="button" class="button" disabled={busy} onClick={() => setAsking("delete")}>
          Delete
        </button>
      </div>
      {failure && (
        <p class="lobby-refusal" role="alert">
          {failure}
        </p>
      )}
      {asking === "export" && (
        <Confirm title="Export a hot-seat game" yes="Export" onYes={download} onClose={close}>
          The file holds both sides' secrets, if any, and the dice to come. Give it only to someone who may see them.
        </Confirm>
      )}
      {asking === "delete" && (
        <Confirm title="Delete this game?" yes="Delete" onYes={remove} onClose={close}>
          “{name}” will be gone for good. {!isDamaged(game) && "Export it first if you may want it again."}
        </Confirm>
      )}
    </li>
  );
}

interface GamesProps {
  games: readonly Summary[];
  catalog: readonly CatalogEntry[];
  onDeleted(): Promise<void>;
}

export function Games({ games, catalog, onDeleted }: GamesProps) {
  if (!games.length)
    return (
      <p class="lobby-empty">
        No games yet. Every move is stored as you play, so you can leave a game and resume it here.
      </p>
    );
  const rank = (game: Summary) => (waitsOnPerson(game) ? 0 : waitsOnComputer(game) ? 1 : 2);
  return (
    <ul class="lobby-games">
      {games
        .toSorted((a, b) => rank(a) - rank(b))
        .map((game) => (
          <Game key={game.id} game={game} entry={catalog.find(({ id }) => id === game.game)} onDeleted={onDeleted} />
        ))}
    </ul>
  );
}
