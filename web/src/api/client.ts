/** Every route of the server. */
import type {
  Action,
  Board,
  CatalogEntry,
  Gesture,
  NewGame,
  Overlay,
  Preview,
  Reel,
  Reference,
  Refusal,
  Snapshot,
  Summary,
} from "./types";

const PATIENCE_MS = 30_000;

/** The server answered, and said no. Any other error means that no answer came. */
export class Refused extends Error {
  constructor(
    readonly status: number,
    readonly refusal: Refusal,
  ) {
    super(refusal.reason);
  }
}

/** Words for a failed request. */
export function explain(error: unknown): string {
  return error instanceof Refused ? error.message : "The server cannot be reached. Is Wartable still running?";
}

/** Whose eyes a game is seen through. No seat is a spectator; `discreet` hides the seat's own secrets too. */
export interface Viewer {
  seat: string | null;
  discreet: boolean;
}

type Query = Record<string, string | number | boolean | null | undefined>;

export function address(path: string, query: Query = {}): string {
  const given = Object.entries(query).filter(([, value]) => value != null && value !== false);
  const search = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return search ? `${path}?${search}` : path;
}

export async function request(url: string, init: RequestInit = {}): Promise<Response> {
  const response = await fetch(url, { cache: "no-store", signal: AbortSignal.timeout(PATIENCE_MS), ...init });
  if (response.ok) return response;
  const body = await response.json().catch(() => null);
  const unworded = { reason: `The server answered with error ${response.status}.` };
  throw new Refused(response.status, typeof body?.reason === "string" ? body : unworded);
}

export async function read<T>(url: string, init?: RequestInit): Promise<T> {
  return (await request(url, init)).json();
}

export function post<T>(url: string, body: unknown): Promise<T> {
  return read(url, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });
}

export function download(file: Blob, name: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), PATIENCE_MS);
}

export const catalogued = (game: string) => `/api/catalog/${encodeURIComponent(game)}`;
const stored = (id: string) => `/api/games/${encodeURIComponent(id)}`;

export const api = {
  catalog: () => read<CatalogEntry[]>("/api/catalog"),
  rules: (game: string) => read<Reference>(`${catalogued(game)}/rules`),
  pictureUrl: (game: string, name: string) =>
    `${catalogued(game)}/pictures/${name.split("/").map(encodeURIComponent).join("/")}`,

  games: () => read<Summary[]>("/api/games"),
  create: (game: NewGame) => post<Summary>("/api/games", game),
  /** `seats` are players in the order of the game's sides; without them the file's own are kept. */
  importSave: (file: Blob, seats?: string[], name?: string) =>
    read<Summary>(address("/api/games/import", { seats: seats?.join(","), name }), {
      method: "POST",
      headers: { "Content-Type": "application/octet-stream" },
      body: file,
    }),
  async remove(id: string): Promise<void> {
    await request(stored(id), { method: "DELETE" });
  },

  snapshot: (id: string, viewer: Viewer, since = 0) => read<Snapshot>(address(stored(id), { ...viewer, since })),
  board: (id: string) => read<Board>(`${stored(id)}/board`),
  overlay: (id: string, lens: string, side: string) =>
    read<Overlay>(address(`${stored(id)}/overlays/${encodeURIComponent(lens)}`, { side })),
  act: (id: string, action: Action, discreet: boolean, since: number) =>
    post<Snapshot>(address(`${stored(id)}/actions`, { discreet, since }), action),
  preview: (id: string, seat: string | null, gesture: Gesture) =>
    post<Preview>(address(`${stored(id)}/preview`, { seat }), gesture),
  replay: (id: string, seat: string | null, since: number) =>
    read<Reel>(address(`${stored(id)}/replay`, { seat, since })),
  live(id: string, viewer: Viewer, since: number): WebSocket {
    const url = new URL(address(`${stored(id)}/live`, { ...viewer, since }), location.href);
    url.protocol = url.protocol.replace("http", "ws");
    return new WebSocket(url);
  },

  /** Hands the save to the browser as a download. Unlike a link, it throws the reason for a refusal. */
  async exportSave({ id, name, title }: Summary): Promise<void> {
    download(await (await request(`${stored(id)}/export`)).blob(), `${name || title}.wartable`);
  },
};
