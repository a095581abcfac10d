/** The editor: it finds the work that this browser has kept, or opens a scenario. */
import { useEffect, useMemo, useState } from "preact/hooks";
import { api } from "../api/client";
import { explain, isStranger, Unkept } from "../api/http";
import type { CatalogEntry } from "../api/types";
import { packShelf } from "../packs/shelf";
import { Icon } from "../parts/Icon";
import { editorHref, LOBBY_HREF } from "../router";
import { type DraftRoutes, draftRoutes } from "./api";
import { keptScans, stampOf, tidy, works } from "./drawer";
import { KeyAsking } from "./KeyAsking";
import { Opening, type Wanted } from "./Opening";
import { type Session, Workshop } from "./Workshop";
import "./editor.css";

async function opened(routes: DraftRoutes, game: string, wanted: Wanted): Promise<Session> {
  const pack = wanted.pack ? await packShelf.get(wanted.pack) : undefined;
  const key = wanted.blank ? undefined : wanted.pack;
  const stamp = stampOf(game, key);
  const [kept, scans = []] = await Promise.all([works.get(game, key), keptScans.get(game, key)]).catch(() => []);
  const current = kept && kept.pack?.updated === pack?.updated;
  if (kept && !wanted.afresh && (current || kept.unsaved)) {
    return { ...(await routes.open(kept.origin, kept.blank)), work: kept, key, scans, stamp };
  }
  if (wanted.pack && pack?.game !== game) throw new Unkept("This browser has no such pack.");
  const files = pack?.files ?? {};
  const found = await routes.open({ pack: files, scenario: wanted.scenario }, wanted.blank);
  const own = key !== undefined && `scenarios/${found.scenario}.toml` in files;
  const work = {
    origin: { pack: files, scenario: found.scenario },
    draft: found.draft,
    name: own ? found.scenario : undefined,
    pack: pack && key ? { id: pack.id, updated: pack.updated } : undefined,
    blank: wanted.blank,
    unsaved: false,
  };
  if (wanted.afresh) await works.put(game, key, work).catch(() => undefined);
  return { ...found, work, key, scans, stamp: wanted.afresh ? stampOf(game, key) : stamp };
}

export function EditorPage({ game, pack }: { game: string; pack?: string }) {
  const routes = useMemo(() => draftRoutes(game), [game]);
  const [entry, setEntry] = useState<CatalogEntry>();
  const [shown, setShown] = useState<{ session: Session; count: number }>();
  const [failure, setFailure] = useState("");
  const [locked, setLocked] = useState(false);
  const [choosing, setChoosing] = useState(false);

  async function open(wanted: Wanted): Promise<void> {
    const [catalog, session] = await Promise.all([api.catalog(), opened(routes, game, wanted)]);
    setEntry(catalog.find(({ id }) => id === game));
    setShown((last) => ({ session, count: (last?.count ?? 0) + 1 }));
    history.replaceState(history.state, "", editorHref(game, session.key));
    tidy(game, session.key).catch(() => undefined);
  }
  useEffect(() => {
    document.title = "Editor · Wartable";
    setShown(undefined);
    open({ pack: pack || undefined }).catch((error) => {
      setFailure(explain(error));
      setLocked(isStranger(error));
      api.catalog().then(
        (catalog) => setEntry(catalog.find(({ id }) => id === game)),
        () => undefined,
      );
    });
  }, [pack]);

  return (
    <main class="editor">
      {shown && entry ? (
        <Workshop key={shown.count} {...{ entry, routes }} session={shown.session} onOpen={() => setChoosing(true)} />
      ) : (
        <div class="editor-waiting">
          <p role={failure ? "alert" : "status"}>{failure || "Opening the editor…"}</p>
          {locked && <KeyAsking onGiven={() => location.reload()} />}
          {failure && (
            <div class="editor-row">
              <a class="button" href={LOBBY_HREF}>
                <Icon name="back" /> Lobby
              </a>
              {entry && (
                <button type="button" class="button" onClick={() => setChoosing(true)}>
                  Open something else
                </button>
              )}
            </div>
          )}
        </div>
      )}
      {choosing && entry && <Opening entry={entry} onOpen={open} onClose={() => setChoosing(false)} />}
    </main>
  );
}
