/** The links that this browser keeps. They are all that it has of a hosted game, and all that it needs. */
import type { Role } from "./types";

const PREFIX = "wartable.link.";
const SPECTATOR = "spectator";

export interface Ticket {
  game: string;
  /** Tells apart the tickets for one game. It is no secret, and goes in the address bar. */
  holder: string;
  role: Role;
  token: string;
  /** The tokens that this player gives out. The server cannot give them again. */
  invitation?: string;
  spectator?: string;
  /** The invitation that the seat was taken with. */
  from?: string;
  /** The id of a request for a new token, until its reply has come. */
  renewal?: string;
  /** The number of the last chat message that was read. */
  read?: number;
}

/** Those that storage would not take. The tab's history holds them too, so that they outlast a reload. */
const unstored = new Map<string, Ticket>(history.state?.tickets ?? []);
const chosen = new Map<string, string>();
const keyOf = ({ game, holder }: Pick<Ticket, "game" | "holder">) => `${PREFIX}${game}.${holder}`;

function carry(): void {
  if (unstored.size || history.state?.tickets) history.replaceState({ ...history.state, tickets: [...unstored] }, "");
}
addEventListener("hashchange", carry);

function stored(key: string): Ticket | undefined {
  try {
    const ticket = JSON.parse(localStorage.getItem(key) ?? "");
    return typeof ticket.token === "string" && keyOf(ticket) === key ? ticket : undefined;
  } catch {
    return undefined;
  }
}

function storedKeys(): string[] {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

const ticketAt = (key: string) => unstored.get(key) ?? stored(key);

export const holderOf = (held: readonly string[]): string =>
  held
    .join("-")
    .toLowerCase()
    .replace(/[^\w-]/g, "_") || SPECTATOR;

export const keyring = {
  all(game?: string): Ticket[] {
    const prefix = game ? `${PREFIX}${game}.` : PREFIX;
    const keys = [...new Set([...unstored.keys(), ...storedKeys()])].filter((key) => key.startsWith(prefix));
    return keys.sort().flatMap((key) => ticketAt(key) ?? []);
  },

  /** The one that this tab opens the game with: a seat's, unless another has been chosen. */
  of(game: string): Ticket | undefined {
    const holder = chosen.get(game);
    if (holder) return ticketAt(keyOf({ game, holder }));
    const tickets = keyring.all(game);
    return tickets.find(({ role }) => role === "seat") ?? tickets[0];
  },

  /** Settles which ticket this tab uses for a game, whatever other tabs add. */
  choose(game: string, holder?: string): void {
    chosen.delete(game);
    const ticket = (holder && ticketAt(keyOf({ game, holder }))) || keyring.of(game);
    if (ticket) chosen.set(game, ticket.holder);
  },

  /** As it is now: another tab may have changed it. */
  fresh: (ticket: Ticket): Ticket => ticketAt(keyOf(ticket)) ?? ticket,

  keep(ticket: Ticket): Ticket {
    const key = keyOf(ticket);
    try {
      localStorage.setItem(key, JSON.stringify(ticket));
      unstored.delete(key);
    } catch {
      unstored.set(key, ticket);
    }
    carry();
    return ticket;
  },

  amend: (ticket: Ticket, change: Partial<Ticket>): Ticket => keyring.keep({ ...keyring.fresh(ticket), ...change }),

  forget(ticket: Ticket): void {
    const key = keyOf(ticket);
    unstored.delete(key);
    if (stored(key)) localStorage.removeItem(key);
    carry();
  },

  /** False if it will be lost when this tab is closed. */
  lasts: (ticket: Ticket): boolean => !unstored.has(keyOf(ticket)),
};
