/** Using, taking up and replacing the links of a hosted server. */
import { bearing, isStranger, json, read, request, stored, uniqueId } from "./http";
import { keyring, type Ticket } from "./keyring";
import type { Link, MyGame, MyGames, Role } from "./types";

/** The most that the server takes in one request. */
const TOKENS_AT_ONCE = 500;

async function newToken({ game, token }: Ticket, kind: Role, id: string, player = ""): Promise<string> {
  return (await read<Link>(`${stored(game)}/links`, bearing(token, json({ id, kind, player })))).token;
}

/**
 * Takes the seat that an invitation offers, or replaces a seat's link. The request's id is kept first: if the reply is
 * lost the old token is dead, and only the same request can fetch the new one.
 */
export async function renewSeat(old: Ticket, player = ""): Promise<Ticket> {
  const now = keyring.fresh(old);
  if (now.token !== old.token) return now;
  const renewal = now.renewal ?? uniqueId();
  keyring.amend(now, { renewal });
  const token = await newToken(now, "seat", renewal, player);
  const from = now.role === "invitation" ? now.token : now.from;
  return keyring.amend(now, { token, role: "seat", renewal: undefined, from });
}

/** Makes a new link in place of this player's own, their invitation or their spectators'. */
export async function replaceLink(ticket: Ticket, kind: Role): Promise<Ticket> {
  const now = keyring.fresh(ticket);
  if (kind === "seat") return renewSeat(now);
  return keyring.amend(now, { [kind]: await newToken(now, kind, uniqueId()) });
}

/** The ticket that has taken the place of a dead one, if this browser replaced it. */
async function successor(dead: Ticket): Promise<Ticket | null> {
  const now = keyring.fresh(dead);
  if (now.token !== dead.token) return now;
  if (!now.renewal) return null;
  return renewSeat(now).catch((error) => {
    if (isStranger(error)) return null;
    throw error;
  });
}

/** A request with a ticket's token. A local server needs none. */
export async function requestAs(ticket: Ticket | undefined, url: string, init?: RequestInit): Promise<Response> {
  try {
    return await request(url, bearing(ticket?.token, init));
  } catch (error) {
    const next = ticket && isStranger(error) && (await successor(ticket));
    if (!next) throw error;
    return request(url, bearing(next.token, init));
  }
}

/** What each token opens, in their order. */
export async function opened(tokens: readonly string[]): Promise<(MyGame | undefined)[]> {
  const found: (MyGame | undefined)[] = tokens.map(() => undefined);
  for (let first = 0; first < tokens.length; first += TOKENS_AT_ONCE) {
    const some = tokens.slice(first, first + TOKENS_AT_ONCE);
    const { games } = await read<MyGames>("/api/games/mine", json({ tokens: some }));
    for (const game of games) found[first + game.token] = game;
  }
  return found;
}

export interface Kept {
  ticket: Ticket;
  /** Missing if the ticket opens nothing any more. */
  game?: MyGame;
}

/** This browser's tickets, for one game or for all, each with what it opens. */
export async function myGames(id?: string): Promise<Kept[]> {
  const tickets = keyring.all(id);
  const games = await opened(tickets.map(({ token }) => token));
  return Promise.all(
    tickets.map(async (ticket, place) => {
      const next = !games[place] && (await successor(ticket));
      return next ? { ticket: next, game: (await opened([next.token]))[0] } : { ticket, game: games[place] };
    }),
  );
}
