/** The stored games: resume, export, delete. */
import { useState } from "preact/hooks";
import { api } from "../api/client";
import { keyring, type Ticket } from "../api/keyring";
import type { CatalogEntry, SideStyle } from "../api/types";
import { forgetDrafts } from "../army/drafts";
import { GameChanges } from "../packs/GameChanges";
import { Confirm } from "../parts/Dialog";
import { called } from "../parts/sides";
import { gameHref, joinHref } from "../router";
import { KeptLinks } from "./KeptLinks";
import { Refusal } from "./Refusal";
import { guestOf, isDamaged, peopleOf, progressOf, SideChips, scenarioOf, waitsOnComputer } from "./seats";
import { useRequest } from "./useRequest";
import type { Listed } from "./useShelf";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

const heldIn = ({ summary, link }: Listed) => link?.held ?? peopleOf(summary);
const isHotSeat = (game: Listed) => heldIn(game).length > 1;
/** The other person, if there is one. */
const rivalIn = ({ link }: Listed) =>
  link?.players.find(({ side, status }) => status !== "computer" && !link.held.includes(side));

function statusOf(game: Listed, sides: readonly SideStyle[]): string {
  const { summary, waiting, link } = game;
  const { result, waiting_on } = summary;
  if (isDamaged(summary)) return "Damaged";
  if (link?.role === "invitation") return "Invitation";
  if (result) return result.winner ? `${result.winner} won` : "No winner";
  if (waiting && isHotSeat(game)) return `${waiting_on} to move`;
  if (waiting) return heldIn(game).includes(waiting_on ?? "") ? "Your move" : "Your consent is asked";
  if (waitsOnComputer(summary)) return "Computer's move";
  if (link?.role === "spectator") return `${waiting_on} to move`;
  const rival = rivalIn(game);
  return rival ? `Waiting for ${rival.name || called(sides, rival.side)}` : "Your staff is deciding";
}

function describeSeats(game: Listed, sides: readonly SideStyle[]): string {
  const [mine] = heldIn(game);
  const rival = rivalIn(game);
  if (isDamaged(game.summary)) return "It can only be deleted";
  if (isHotSeat(game)) return "Hot-seat";
  if (game.link && !mine) {
    return `You watch ${game.link.players.map(({ side, name }) => name || called(sides, side)).join(" against ")}`;
  }
  if (!mine) return "The computer plays both sides";
  const you = `You play ${called(sides, mine)}`;
  if (rival?.status === "invited") return `${you}, and the other seat is not yet taken`;
  return `${you} against ${rival ? rival.name || "a friend" : "the computer"}`;
}

interface GameProps {
  game: Listed;
  sides: readonly SideStyle[];
  onDeleted(): Promise<void>;
}

function Game({ game, sides, onDeleted }: GameProps) {
  const [asking, setAsking] = useState<"delete" | "export" | "links" | "changes" | null>(null);
  const { busy, failure, run } = useRequest();
  const { summary, waiting, link } = game;
  const name = summary.name || summary.title;
  const mine = !link || link.role === "seat";
  const shared = rivalIn(game)?.status === "seated";
  const unread = link ? link.messages - (keyring.fresh(link.ticket).read ?? 0) : 0;
  const download = () => run(() => api.exportSave(summary, link?.ticket));
  const remove = () =>
    run(async () => {
      try {
        if (mine) await api.remove(summary.id, link?.ticket).then(() => forgetDrafts(summary.id));
        if (link) keyring.forget(link.ticket);
      } finally {
        await onDeleted();
      }
    });
  const close = () => setAsking(null);
  const button = (label: string, onClick: () => void) => (
    <button type="button" class="button" disabled={busy} onClick={onClick}>
      {label}
    </button>
  );
  return (
    <li class="lobby-game" data-game={summary.id} data-waiting={waiting || undefined}>
      <SideChips sides={sides.filter((side) => link?.role === "spectator" || heldIn(game).includes(side.name))} />
      <div class="lobby-about">
        <h3>
          <bdi>{name}</bdi> <span class="lobby-status">{statusOf(game, sides)}</span>
        </h3>
        <p hidden={isDamaged(summary)}>
          {progressOf(summary)}
          {unread > 0 && <span class="lobby-unread">{unread === 1 ? "1 new message" : `${unread} new messages`}</span>}
        </p>
        <small>
          {[summary.name && summary.title, scenarioOf(summary), ...(summary.options ?? []), describeSeats(game, sides)]
            .filter(Boolean)
            .join(" · ")}{" "}
          · <time dateTime={summary.updated}>{WHEN.format(new Date(summary.updated))}</time>
        </small>
        {(summary.pack || summary.dice === "manual") && (
          <p class="lobby-tags">
            {summary.pack && (
              <span>
                Owner's pack: <bdi>{summary.pack}</bdi>
              </span>
            )}
            {summary.dice === "manual" && <span>Dice rolled by hand</span>}
          </p>
        )}
      </div>
      <div class="lobby-actions">
        {link?.role === "invitation" ? (
          <a class="button" href={joinHref(summary.id)}>
            Open
          </a>
        ) : (
          !isDamaged(summary) && (
            <>
              <a class={waiting ? "button primary" : "button"} href={gameHref(summary.id, link?.ticket.holder)}>
                {summary.result ? "Review" : mine ? "Resume" : "Watch"}
              </a>
              {link && mine && button(guestOf(link.players) ? "Invite" : "My link", () => setAsking("links"))}
              {summary.pack && button("Changes", () => setAsking("changes"))}
              {button("Export", isHotSeat(game) && !summary.result ? () => setAsking("export") : download)}
            </>
          )
        )}
        {!(mine && shared && !summary.result) && button(mine ? "Delete" : "Forget", () => setAsking("delete"))}
      </div>
      <Refusal reason={failure} />
      {asking === "links" && link && (
        <KeptLinks ticket={link.ticket} players={link.players} sides={sides} onClose={close} />
      )}
      {asking === "changes" && <GameChanges game={summary} token={link?.ticket.token} onClose={close} />}
      {asking === "export" && (
        <Confirm title="Export a hot-seat game" yes="Export" onYes={download} onClose={close}>
          The file holds both sides' secrets, if any{!link && ", and the dice to come"}. Give it only to someone who may
          see them.
        </Confirm>
      )}
      {asking === "delete" &&
        (mine ? (
          <Confirm title="Delete this game?" yes="Delete" onYes={remove} onClose={close}>
            “{name}” will be gone for good{shared && ", though your opponent keeps it"}.{" "}
            {!isDamaged(summary) && "Export it first if you may want it again."}
          </Confirm>
        ) : (
          <Confirm title="Forget this game?" yes="Forget" onYes={remove} onClose={close}>
            “{name}” will leave this list. Its link will bring it back.
          </Confirm>
        ))}
    </li>
  );
}

/** It is not dropped unasked, since a server that is restored may know it again. */
function DeadLink({ ticket, onDeleted }: { ticket: Ticket; onDeleted(): void }) {
  const forget = () => {
    keyring.forget(ticket);
    onDeleted();
  };
  return (
    <li class="lobby-game" data-game={ticket.game}>
      <span />
      <div class="lobby-about">
        <h3>
          <bdi>{ticket.name}</bdi> <span class="lobby-status">Dead link</span>
        </h3>
        <small>This browser's link has been replaced, or the game has been deleted.</small>
      </div>
      <div class="lobby-actions">
        <button type="button" class="button" onClick={forget}>
          Forget
        </button>
      </div>
    </li>
  );
}

interface GamesProps {
  games: readonly Listed[];
  dead: readonly Ticket[];
  catalog: readonly CatalogEntry[];
  onDeleted(): Promise<void>;
}

export function Games({ games, dead, catalog, onDeleted }: GamesProps) {
  if (games.length + dead.length === 0)
    return (
      <p class="lobby-empty">
        No games yet. Every move is stored as you play, so you can leave a game and resume it here.
      </p>
    );
  const rank = ({ waiting, summary }: Listed) => (waiting ? 0 : summary.waiting_on && !summary.result ? 1 : 2);
  return (
    <ul class="lobby-games">
      {games
        .toSorted((a, b) => rank(a) - rank(b))
        .map((game) => (
          <Game
            key={`${game.summary.id}/${game.link?.ticket.holder}`}
            game={game}
            sides={catalog.find(({ id }) => id === game.summary.game)?.sides ?? []}
            onDeleted={onDeleted}
          />
        ))}
      {dead.map((ticket) => (
        <DeadLink key={`${ticket.game}/${ticket.holder}`} ticket={ticket} onDeleted={onDeleted} />
      ))}
    </ul>
  );
}
