/** Requests, and how they fail. */
import type { Refusal } from "./types";

const PATIENCE_MS = 30_000;

/** The server answered, and said no. Any other error means that no answer came. */
export class Refused extends Error {
  constructor(
    readonly status: number,
    readonly refusal: Refusal,
    /** How long the server asks to be left alone. */
    readonly waitMs = 0,
  ) {
    super(refusal.reason);
  }
}

/** The browser's own storage, or a file that was picked, has failed. */
export class Unkept extends Error {}

/** Words for a failed request. */
export function explain(error: unknown): string {
  const worded = error instanceof Refused || error instanceof Unkept;
  return worded ? error.message : "The server cannot be reached. Are you online, and is it running?";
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
  const waitMs = Number(response.headers.get("Retry-After")) * 1000 || 0;
  throw new Refused(response.status, typeof body?.reason === "string" ? body : unworded, waitMs);
}

export async function read<T>(url: string, init?: RequestInit): Promise<T> {
  return (await request(url, init)).json();
}

export const json = (body: unknown, method = "POST"): RequestInit => ({
  method,
  headers: { "Content-Type": "application/json" },
  body: JSON.stringify(body),
});

export const upload = (body: Blob): RequestInit => ({
  method: "POST",
  headers: { "Content-Type": "application/octet-stream" },
  body,
});

export const bearing = (token: string | undefined, init: RequestInit = {}): RequestInit =>
  token ? { ...init, headers: { ...init.headers, Authorization: `Bearer ${token}` } } : init;

export const isStranger = (error: unknown): boolean => error instanceof Refused && error.status === 401;

export const stored = (id: string) => `/api/games/${encodeURIComponent(id)}`;

export function uniqueId(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function download(file: Blob, name: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), PATIENCE_MS);
}
