/** What this browser keeps for the editor, in IndexedDB: work in progress, and scans. */
import { Unkept, uniqueId } from "../api/http";
import type { Pin } from "../map/scans";
import { packShelf } from "../packs/shelf";
import type { Blankness, Draft, Origin } from "./api";

export interface Work {
  origin: Origin;
  draft: Draft;
  /** Of its scenario in the pack, once it has one. */
  name?: string;
  /** The pack that it is saved to, as it was when it was last read or written. */
  pack?: { id: string; updated: string };
  /** The blank sheet that it began as. */
  blank?: Blankness;
  unsaved: boolean;
}

export interface KeptScan {
  image: Blob;
  name: string;
  pins: Pin[];
  opacity: number;
  inPlay: boolean;
}

const STORES = ["work", "scans"] as const;
let opening: Promise<IDBDatabase> | undefined;

function open(): Promise<IDBDatabase> {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open("wartable-editor", 1);
    request.onupgradeneeded = () => {
      for (const store of STORES) request.result.createObjectStore(store);
    };
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** One thing for each of a game's packs, and one for work that has no pack yet. */
function drawer<T>(store: (typeof STORES)[number]) {
  async function transact<R>(mode: IDBTransactionMode, ask: (store: IDBObjectStore) => IDBRequest<R>): Promise<R> {
    try {
      opening ??= open();
      const transaction = (await opening).transaction(store, mode);
      const request = ask(transaction.objectStore(store));
      // Without waiting for the page, which may be about to go.
      transaction.commit();
      return await new Promise((resolve, reject) => {
        transaction.oncomplete = () => resolve(request.result);
        transaction.onabort = () => reject(transaction.error);
      });
    } catch {
      opening = undefined;
      throw new Unkept("This browser cannot keep your work: its storage is full or switched off. Download it.");
    }
  }
  return {
    get: (game: string, pack = "") => transact<T | undefined>("readonly", (held) => held.get([game, pack])),
    put: (game: string, pack = "", value: T) => transact("readwrite", (held) => held.put(value, [game, pack])),
    keys: () => transact("readonly", (held) => held.getAllKeys()) as Promise<[string, string][]>,
    remove: (game: string, pack = "") => transact("readwrite", (held) => held.delete([game, pack])),
  };
}

const stampName = (game: string, pack = "") => `wartable.draft.${game}.${pack}`;

/** It changes with every write of that work, from any tab. It is in localStorage, which answers at once. */
export function stampOf(game: string, pack?: string): string | null {
  try {
    return localStorage.getItem(stampName(game, pack));
  } catch {
    return null;
  }
}

function restamp(game: string, pack: string | undefined, kept: boolean): void {
  try {
    if (kept) localStorage.setItem(stampName(game, pack), uniqueId());
    else localStorage.removeItem(stampName(game, pack));
  } catch {
    // The work itself may still be kept.
  }
}

/** What begins the key of work that has parted from another tab's, in place of a pack's id. */
export const COPY = "copy-";

const drafts = drawer<Work>("work");
export const works: typeof drafts = {
  ...drafts,
  put(game, pack, work) {
    restamp(game, pack, true);
    return drafts.put(game, pack, work);
  },
  remove(game, pack) {
    restamp(game, pack, false);
    return drafts.remove(game, pack);
  },
};

export async function copiesOf(game: string): Promise<{ key: string; work: Work }[]> {
  const copies = [];
  for (const [title, key] of await works.keys()) {
    const work = title === game && key.startsWith(COPY) && (await works.get(game, key));
    if (work) copies.push({ key, work });
  }
  return copies;
}

export const keptScans = drawer<KeptScan[]>("scans");

/** Throws away what was kept for packs that have since been removed, apart from the one that is open. */
export async function tidy(game: string, open: string | undefined): Promise<void> {
  for (const held of [works, keptScans]) {
    for (const [title, pack] of await held.keys()) {
      if (title !== game || !pack || pack === open) continue;
      if (!(await (pack.startsWith(COPY) ? works.get(game, pack) : packShelf.get(pack)))) await held.remove(game, pack);
    }
  }
}
