/** The links that this browser keeps. They are all that it has of a hosted game, and all that it needs. */
import type { Role } from "./types";

const PREFIX = "wartable.link.";
const MARKS = "wartable.marks.";
const SPECTATOR = "spectator";

/** How far a player has got. They change often and in any tab, so they are stored apart from the tokens. */
interface Marks {
  /** The number of the last chat message that was read. */
  read?: number;
  /** How many lines of the log have been seen. */
  seen?: number;
  /** The seat is new, and its links have yet to be shown. */
  welcome?: boolean;
  /** The hash of the seed, as this browser first saw it. */
  seal?: string;
}

export interface Ticket extends Marks {
  game: string;
  /** Tells apart the tickets for one game. It is no secret, and goes in the address bar. */
  holder: string;
  role: Role;
  token: string;
  /** The game's, for when the token no longer opens it. */
  name: string;
  /** The tokens that this player gives out. The server cannot give them again. */
  invitation?: string;
  spectator?: string;
  /** The invitation that the seat was taken with. */
  from?: string;
  /** The id of a request for a new token, until its reply has come. */
  renewal?: string;
}

type Whose = Pick<Ticket, "game" | "holder">;

/** What storage would not take. The tab's history holds it too, so that it outlasts a reload. */
const unstored = new Map<string, object>(history.state?.unstored ?? []);
const chosen = new Map<string, string>();
const keyOf = ({ game, holder }: Whose, prefix = PREFIX) => `${prefix}${game}.${holder}`;

function carry(): void {
  if (unstored.size || history.state?.unstored) history.replaceState({ ...history.state, unstored: [...unstored] }, "");
}
addEventListener("hashchange", carry);

function get(key: string): Partial<Ticket> | undefined {
  try {
    return unstored.get(key) ?? JSON.parse(localStorage.getItem(key) ?? "");
  } catch {
    return undefined;
  }
}

/** With no value, it removes the key. */
function put(key: string, value?: object): void {
  unstored.delete(key);
  try {
    if (value) localStorage.setItem(key, JSON.stringify(value));
    else localStorage.removeItem(key);
  } catch {
    if (value) unstored.set(key, value);
  }
  carry();
}

function storedKeys(): string[] {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

function ticketAt(key: string): Ticket | undefined {
  const ticket = get(key) as Ticket | undefined;
  if (typeof ticket?.token !== "string" || keyOf(ticket) !== key) return undefined;
  return { ...ticket, ...get(keyOf(ticket, MARKS)) };
}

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
    const { read, seen, welcome, seal, ...tokens } = ticket;
    put(keyOf(ticket), tokens);
    return ticket;
  },

  /** Changes the tokens, or else the marks. */
  amend(ticket: Ticket, change: Partial<Ticket>): Ticket {
    const { read, seen, welcome, seal, ...tokens } = change;
    const now = { ...keyring.fresh(ticket), ...change };
    if (Object.keys(tokens).length > 0) return keyring.keep(now);
    put(keyOf(ticket, MARKS), { ...get(keyOf(ticket, MARKS)), ...change });
    return now;
  },

  forget(ticket: Ticket): void {
    put(keyOf(ticket));
    put(keyOf(ticket, MARKS));
  },

  /** False if it will be lost when this tab is closed. */
  lasts: (ticket: Ticket): boolean => !unstored.has(keyOf(ticket)),
};
