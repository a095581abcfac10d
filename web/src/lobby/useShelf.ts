/** What the lobby lists, kept fresh: a local server's games, or those that this browser has links for. */
import { useEffect, useRef, useState } from "preact/hooks";
import { api, explain } from "../api/client";
import type { Ticket } from "../api/keyring";
import { myGames } from "../api/links";
import type { CatalogEntry, MyGame, Service, Summary } from "../api/types";
import { waitsOnComputer, waitsOnPerson } from "./seats";

const PAGE = 50;
/** How often the list is read again while the computer is moving in one of its games, and while a person may be. */
const [COMPUTER_MS, PERSON_MS] = [3000, 15_000];

export interface Listed {
  summary: Summary;
  /** On this browser's player. */
  waiting: boolean;
  /** On a hosted server. */
  link?: MyGame & { ticket: Ticket };
}

interface Listing {
  games: Listed[];
  /** Those that open nothing any more. */
  dead: Ticket[];
  more: boolean;
}

async function storedGames(pages: number): Promise<Listing> {
  const summaries: Summary[] = [];
  let more = true;
  for (let page = 0; more && page < pages; page++) {
    const some = await api.games(PAGE + 1, summaries.at(-1));
    more = some.length > PAGE;
    summaries.push(...some.slice(0, PAGE));
  }
  return { games: summaries.map((summary) => ({ summary, waiting: waitsOnPerson(summary) })), dead: [], more };
}

async function linkedGames(): Promise<Listing> {
  const kept = await myGames();
  const games = kept.flatMap(({ ticket, game }) =>
    game ? { summary: game.summary, waiting: game.waiting, link: { ...game, ticket } } : [],
  );
  games.sort((a, b) => b.summary.updated.localeCompare(a.summary.updated));
  return { games, dead: kept.flatMap(({ ticket, game }) => (game ? [] : ticket)), more: false };
}

/** The scenarios of the game `first` come first, since a server that has just started is slow to read them all. */
export function useShelf(first: string) {
  const [shelf, setShelf] = useState<(Listing & { service: Service; catalog: CatalogEntry[] }) | null>(null);
  const [failure, setFailure] = useState("");
  const held = useRef({ request: 0, pages: 1, timer: 0, catalog: null as CatalogEntry[] | null }).current;

  async function refresh(): Promise<void> {
    const request = ++held.request;
    let waitMs = PERSON_MS;
    clearTimeout(held.timer);
    try {
      const [service, catalog] = await Promise.all([api.service(), held.catalog ?? api.catalog(first)]);
      const listing = await (service.hosted ? linkedGames() : storedGames(held.pages));
      if (request !== held.request) return;
      setShelf({ service, catalog, ...listing });
      setFailure("");
      held.catalog ??= await api.catalog();
      if (request !== held.request) return;
      if (catalog !== held.catalog) setShelf({ service, catalog: held.catalog, ...listing });
      if (listing.games.some(({ summary }) => waitsOnComputer(summary))) waitMs = COMPUTER_MS;
      else if (!service.hosted || listing.games.length === 0) return;
    } catch (error) {
      if (request !== held.request) return;
      setFailure(explain(error));
    }
    held.timer = setTimeout(refresh, waitMs);
  }

  useEffect(() => {
    const events = ["focus", "online"];
    refresh();
    for (const name of events) addEventListener(name, refresh);
    return () => {
      held.request++;
      clearTimeout(held.timer);
      for (const name of events) removeEventListener(name, refresh);
    };
  }, []);

  const waiting = shelf?.games.filter((game) => game.waiting && game.link).length;
  useEffect(() => {
    document.title = waiting ? `(${waiting}) Your move · Wartable` : "Wartable";
    return () => {
      document.title = "Wartable";
    };
  }, [waiting]);

  function showMore(): void {
    held.pages++;
    refresh();
  }
  return { shelf, failure, refresh, showMore };
}
