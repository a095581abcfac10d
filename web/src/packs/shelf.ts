/** The user's packs, which this browser keeps in IndexedDB. The server stores none apart from a game's own. */
import { Unkept, uniqueId } from "../api/http";

/** By name, the files that override the game's own. A picture's text is base64. */
export type Files = Record<string, string>;

export interface KeptPack {
  id: string;
  /** A title's id. */
  game: string;
  name: string;
  files: Files;
  /** ISO 8601. */
  updated: string;
}

export const LONGEST_PACK_NAME = 80;
const STORE = "packs";

function open(): Promise<IDBDatabase> {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open("wartable-packs", 1);
    request.onupgradeneeded = () =>
      request.result.createObjectStore(STORE, { keyPath: "id" }).createIndex("game", "game");
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** It answers once the whole transaction is done, since a full disk shows only then. */
async function transact<T>(mode: IDBTransactionMode, ask: (store: IDBObjectStore) => IDBRequest<T>): Promise<T> {
  let database: IDBDatabase | undefined;
  try {
    database = await open();
    const transaction = database.transaction(STORE, mode);
    const request = ask(transaction.objectStore(STORE));
    return await new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
    });
  } catch {
    throw new Unkept("This browser cannot keep packs: its storage is full or switched off. Nothing was changed.");
  } finally {
    database?.close();
  }
}

export const packShelf = {
  /** A title's packs, by name. */
  async list(game: string): Promise<KeptPack[]> {
    const packs = await transact<KeptPack[]>("readonly", (store) => store.index("game").getAll(game));
    return packs.sort((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }));
  },
  get: (id: string) => transact<KeptPack | undefined>("readonly", (store) => store.get(id)),
  /** Without an id the pack is a new one. */
  async put({ id, game, name, files }: Pick<KeptPack, "game" | "name" | "files"> & { id?: string }): Promise<KeptPack> {
    const pack = { id: id ?? uniqueId(), game, name, files, updated: new Date().toISOString() };
    await transact("readwrite", (store) => store.put(pack));
    return pack;
  },
  remove: (id: string): Promise<void> => transact("readwrite", (store) => store.delete(id)),
};
