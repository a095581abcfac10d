/** Every route of the server. Those of one game carry this browser's token for it. */
import { address, bearing, download, json, read, stored, upload } from "./http";
import { keyring, type Ticket } from "./keyring";
import { requestAs } from "./links";
import type {
  Action,
  AddressSet,
  Advice,
  Amendments,
  Board,
  CatalogEntry,
  Delta,
  Dice,
  Fortune,
  Gesture,
  LessonPage,
  LessonTurn,
  NewGame,
  Overlay,
  Preview,
  Reel,
  Reference,
  Service,
  Snapshot,
  Started,
  Summary,
} from "./types";

export { explain, Refused } from "./http";

/** Whose eyes a game is seen through. No seat is a spectator; `discreet` hides the seat's own secrets too. */
export interface Viewer {
  seat: string | null;
  discreet: boolean;
}

/** Who sits where in an imported game. */
export interface Seating extends Pick<NewGame, "name" | "seat" | "player" | "hot_seat"> {
  /** Players in the order of the game's sides; without them the file's own are kept. */
  seats?: string[];
}

/** What goes with a request for a new game. */
export interface Credentials {
  /** The operator's. */
  key?: string;
  /** A request that is sent again with it gets the same game and links. */
  request: string;
}

export const signed = ({ key, request }: Credentials, init: RequestInit) =>
  bearing(key, { ...init, headers: { ...init.headers, "Idempotency-Key": request } });

/** What the page already has: its log up to `since`, and the snapshot tagged `base`. */
export interface Known {
  since: number;
  base: string;
}

export const catalogued = (game: string) => `/api/catalog/${encodeURIComponent(game)}`;

/** By its game's id, how far a lesson has come. The server keeps nothing of one, so this goes in place of a token. */
export const lessonPlaces = new Map<string, string>();

export async function ask<T>(id: string, path: string, init?: RequestInit): Promise<T> {
  if (lessonPlaces.has(id)) return read(stored(id) + path, bearing(lessonPlaces.get(id), init));
  return (await requestAs(keyring.of(id), stored(id) + path, init)).json();
}

let service: Promise<Service> | undefined;

export const api = {
  /** Asked for once. */
  service(): Promise<Service> {
    service ??= read<Service>("/api/server").catch((error) => {
      service = undefined;
      throw error;
    });
    return service;
  },
  catalog: (only?: string) => read<CatalogEntry[]>(address("/api/catalog", { only })),
  rules: (game: string) => read<Reference>(`${catalogued(game)}/rules`),
  pictureUrl: (game: string, name: string) =>
    `${catalogued(game)}/pictures/${name.split("/").map(encodeURIComponent).join("/")}`,

  lesson: (id: string, turn: LessonTurn) => read<LessonPage>(`/api/lessons/${encodeURIComponent(id)}`, json(turn)),

  /** A page of a local server's games: those played before `last`. */
  games: (limit: number, last?: Summary) =>
    read<Summary[]>(address("/api/games", { limit, before: last && `${last.updated}/${last.id}` })),
  create: (game: NewGame, by: Credentials) => read<Started>("/api/games", signed(by, json(game))),
  importSave: (file: Blob, { seats, ...more }: Seating, by: Credentials) =>
    read<Started>(address("/api/games/import", { seats: seats?.join(","), ...more }), signed(by, upload(file))),
  async remove(id: string, ticket = keyring.of(id)): Promise<void> {
    await requestAs(ticket, stored(id), { method: "DELETE" });
  },

  /** With no seat named, a token that holds one seat sees through it. */
  snapshot: (id: string, viewer: Viewer, since = 0) => ask<Snapshot>(id, address("", { ...viewer, since })),
  board: (id: string) => ask<Board>(id, "/board"),
  overlay: (id: string, lens: string, side: string, past?: { seat: string | null; line: number }) =>
    ask<Overlay>(id, address(`/overlays/${encodeURIComponent(lens)}`, { side, ...past })),
  act: (id: string, action: Action, discreet: boolean, known: Known) =>
    ask<Snapshot | Delta>(id, address("/actions", { discreet, ...known }), json(action)),
  preview: (id: string, seat: string | null, gesture: Gesture) =>
    ask<Preview>(id, address("/preview", { seat }), json(gesture)),
  replay: (id: string, seat: string | null, since: number) => ask<Reel>(id, address("/replay", { seat, since })),
  advice: (id: string, seat: string, revision: number) => ask<Advice>(id, "/advice", json({ seat, revision })),
  standings: (id: string, seat: string | null) => ask<Fortune[]>(id, address("/standings", { seat })),
  dice: (id: string, seat: string | null) => ask<Dice>(id, address("/dice", { seat })),
  amendments: (id: string, seat: string | null) => ask<Amendments>(id, address("/amendments", { seat })),
  /** Where turn notices go. An empty address stops them. */
  setAddress: (id: string, to: string, code = "") =>
    ask<AddressSet>(id, "/address", json({ address: to, code }, "PUT")),
  live(id: string, viewer: Viewer, known: Known): WebSocket {
    const url = new URL(address(`${stored(id)}/live`, { ...viewer, ...known }), location.href);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = new WebSocket(url);
    const token = keyring.of(id)?.token;
    if (token) socket.addEventListener("open", () => socket.send(token));
    return socket;
  },

  /** Hands the save to the browser as a download. Unlike a link, it throws the reason for a refusal. */
  async exportSave({ id, name, title }: Summary, ticket: Ticket | undefined = keyring.of(id)): Promise<void> {
    download(await (await requestAs(ticket, `${stored(id)}/export`)).blob(), `${name || title}.wartable`);
  },
  /** Downloads a save that holds neither side's secrets. */
  async report({ id, name, title }: Summary, note: string): Promise<void> {
    const reply = await requestAs(keyring.of(id), `${stored(id)}/report`, json({ note }));
    download(await reply.blob(), `${name || title} report.wartable`);
  },
};
