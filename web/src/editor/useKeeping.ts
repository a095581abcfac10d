/** Keeping the work in this browser as it changes, and saving it as a pack. */
import { useRef, useState } from "preact/hooks";
import { explain, Unkept, uniqueId } from "../api/http";
import type { CatalogEntry } from "../api/types";
import { type Files, type KeptPack, LONGEST_PACK_NAME, packShelf } from "../packs/shelf";
import { editorHref } from "../router";
import type { Draft, DraftRoutes } from "./api";
import { COPY, type KeptScan, keptScans, stampOf, type Work, works } from "./drawer";
import { scenariosIn } from "./Opening";

const UNTITLED = "My scenario";
const PARTED =
  "Another tab has changed this draft, so your work here goes on as a copy. Open… lists it until you save it.";

export const titleOf = (draft: Draft): string => String(draft.settings.title ?? "").trim() || UNTITLED;

/** The first of a name and its numbered forms that is not taken. */
function untaken(name: string, joint: string, taken: readonly string[]): string {
  let free = name;
  for (let number = 2; taken.includes(free); number++) free = `${name}${joint}${number}`;
  return free;
}

function slug(title: string): string {
  const words = title
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .match(/[a-z0-9]+/g);
  return words?.join("-").slice(0, 36).replace(/-$/, "") ?? "scenario";
}

/** `key` is the id of the pack that the work is kept under. */
export function useKeeping(
  entry: CatalogEntry,
  routes: DraftRoutes,
  first: { work: Work; key?: string; scans: KeptScan[]; stamp: string | null },
) {
  const game = entry.id;
  const held = useRef({ work: first.work, key: first.key, scans: first.scans });
  const stamp = useRef(first.stamp);
  const [notice, setNotice] = useState("");
  const [, render] = useState({});
  const [failure, setFailure] = useState("");
  const watch = (writing: Promise<unknown>) =>
    writing.then(
      () => setFailure(""),
      (error) => setFailure(explain(error)),
    );

  function write(): Promise<unknown> {
    const writing = works.put(game, held.current.key, held.current.work);
    stamp.current = stampOf(game, held.current.key);
    return writing;
  }

  /** What another tab has written meanwhile is never overwritten. */
  function partIfOvertaken(): void {
    const { work, key, scans } = held.current;
    if (stampOf(game, key) === stamp.current) return;
    held.current = { work: { ...work, pack: undefined, unsaved: true }, key: COPY + uniqueId(), scans };
    history.replaceState(history.state, "", editorHref(game, held.current.key));
    watch(Promise.all([write(), keptScans.put(game, held.current.key, scans)]));
    setNotice(PARTED);
  }

  function keep(draft: Draft): void {
    partIfOvertaken();
    held.current.work = { ...held.current.work, draft, unsaved: true };
    watch(write());
  }

  function keepScans(scans: KeptScan[]): void {
    held.current.scans = scans;
    render({});
    watch(keptScans.put(game, held.current.key, scans));
  }

  /** The whole pack, with the draft as its scenario `name`. */
  async function packed(): Promise<{ draft: Draft; name: string; files: Files; broken: string[] }> {
    const { origin, draft, blank, name: given } = held.current.work;
    const others = scenariosIn(origin.pack ?? {});
    const name = given ?? untaken(slug(titleOf(draft)), "-", [...others, ...entry.scenarios.map(({ id }) => id)]);
    const { files, verdict, broken = [] } = await routes.pack(origin, draft, name);
    const fault = verdict.faults.find(({ warning }) => !warning);
    if (fault) throw new Unkept(`This cannot be played yet. ${fault.text}`);
    // Those were made for other ground.
    for (const other of blank ? others : broken) delete files[`scenarios/${other}.toml`];
    return { draft, name, files, broken: blank ? [] : broken };
  }

  /** A pack that has been changed elsewhere meanwhile, or whose other scenarios would break, is left alone, and this becomes a new one. */
  async function save(): Promise<{ pack: KeptPack; name: string }> {
    const { draft, name, files, broken } = await packed();
    const shelf = await packShelf.list(game);
    partIfOvertaken();
    const { pack: last } = held.current.work;
    const unchanged = shelf.find(({ id, updated }) => id === last?.id && updated === last.updated);
    const same = broken.some((other) => unchanged?.files[`scenarios/${other}.toml`]) ? undefined : unchanged;
    const called = untaken(
      titleOf(draft).slice(0, LONGEST_PACK_NAME - 4),
      " ",
      shelf.map((each) => each.name),
    );
    const pack = await packShelf.put({ id: same?.id, game, name: same?.name ?? called, files });
    const { work, key, scans } = held.current;
    const saved = { ...work, name, pack: { id: pack.id, updated: pack.updated }, unsaved: work.draft !== draft };
    held.current = { work: saved, key: pack.id, scans };
    history.replaceState(history.state, "", editorHref(game, pack.id));
    await write();
    if (key !== pack.id) {
      await Promise.all([keptScans.put(game, pack.id, scans), works.remove(game, key), key ?? keptScans.remove(game)]);
    }
    const spared = `With your changes, ${broken.join(", ")} could not be played. So your work is in a pack of its own, “${pack.name}”, and the pack that it began from is as it was.`;
    setNotice(broken.length > 0 && !same ? spared : "");
    render({});
    return { pack, name };
  }

  const { work, scans } = held.current;
  return { work, scans, failure, notice, dismiss: () => setNotice(""), keep, keepScans, packed, save };
}
