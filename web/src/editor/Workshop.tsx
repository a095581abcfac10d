/** One draft being edited, under the bar that saves and plays it. */
import { useEffect, useMemo, useState } from "preact/hooks";
import { download, explain, isStranger } from "../api/http";
import type { CatalogEntry } from "../api/types";
import { playPack } from "../packs/play";
import { useKeys } from "../parts/hooks";
import { Icon, IconButton } from "../parts/Icon";
import { LOBBY_HREF } from "../router";
import type { DraftRoutes, Fault, Opened } from "./api";
import type { KeptScan, Work } from "./drawer";
import { HexBench } from "./hexes/HexBench";
import { KeyAsking } from "./KeyAsking";
import { Report } from "./Report";
import { setSetting } from "./Settings";
import { TableBench } from "./table/TableBench";
import { useAnswer } from "./useAnswer";
import { useHistory } from "./useHistory";
import { titleOf, useKeeping } from "./useKeeping";

export interface Session extends Pick<Opened, "palette" | "board"> {
  work: Work;
  /** The id of the pack that it is kept under. */
  key?: string;
  scans: KeptScan[];
  /** Of the kept work, when it was read. */
  stamp: string | null;
}

interface WorkshopProps {
  entry: CatalogEntry;
  routes: DraftRoutes;
  session: Session;
  onOpen(): void;
}

/** How long edits must rest before the server is asked how they look, and what is wrong with them. */
const [LOOK_MS, CHECK_MS] = [120, 700];
const NONE: never[] = [];

export function Workshop({ entry, routes, session, onOpen }: WorkshopProps) {
  const { palette, board } = session;
  const { origin } = session.work;
  const keeping = useKeeping(entry, routes, session);
  const { draft, change, undo, redo, canUndo, canRedo } = useHistory(session.work.draft, keeping.keep);
  const [sought, setSought] = useState<Fault | null>(null);
  const [seat, setSeat] = useState("");
  const [errand, setErrand] = useState<{ busy: boolean; failure: string; locked?(): Promise<unknown> }>({
    busy: false,
    failure: "",
  });

  const pieces = useMemo(() => draft, [draft.units, draft.settings, draft.table, draft.groups]);
  const look = useAnswer(pieces, (asked) => routes.appearance(origin, asked), LOOK_MS);
  const check = useAnswer(draft, (asked) => routes.faults(origin, asked), CHECK_MS);

  useEffect(() => setErrand((last) => (last.failure ? { ...last, failure: "" } : last)), [draft]);
  const run = (task: () => Promise<unknown>) => () => {
    if (errand.busy) return;
    setErrand({ busy: true, failure: "" });
    task().then(
      () => setErrand({ busy: false, failure: "" }),
      (error) => setErrand({ busy: false, failure: explain(error), locked: isStranger(error) ? task : undefined }),
    );
  };
  const save = run(keeping.save);
  const play = run(() => keeping.save().then(({ pack, name }) => playPack(pack, name, seat || undefined)));
  const give = run(async () => download(await routes.archive((await keeping.packed()).files), `${titleOf(draft)}.zip`));
  useKeys({ "ctrl+s": save });

  const faults = check.answer?.faults ?? NONE;
  const report = (
    <Report
      faults={faults}
      current={check.current && look.current}
      failure={check.failure ?? look.failure}
      palette={palette}
      onSeek={setSought}
      onRetry={() => [check, look].forEach(({ retry }) => void retry())}
    />
  );
  const bench = { game: entry.id, board, palette, draft, change, appearance: look.answer, faults, sought, report };
  const { unsaved, pack } = keeping.work;
  const alarm = errand.failure || keeping.failure;
  return (
    <>
      <header class="editor-bar">
        <a class="button" href={LOBBY_HREF}>
          <Icon name="back" /> Lobby
        </a>
        <h1>{entry.title}</h1>
        <input
          type="text"
          aria-label="Title of the scenario"
          placeholder="Title"
          maxLength={80}
          value={String(draft.settings.title ?? "")}
          onInput={({ currentTarget }) => setSetting(change, "title", currentTarget.value)}
        />
        <span class="joined">
          <IconButton icon="undo" label="Undo" hint="Ctrl+Z" disabled={!canUndo} onClick={undo} />
          <span class="editor-redo">
            <IconButton icon="undo" label="Redo" hint="Ctrl+Y" disabled={!canRedo} onClick={redo} />
          </span>
        </span>
        <span class="editor-state" role="status">
          {errand.busy
            ? "Working…"
            : unsaved
              ? keeping.failure
                ? "Not kept"
                : "Draft kept in this browser"
              : pack
                ? "Saved"
                : ""}
        </span>
        <button type="button" class="button" onClick={onOpen}>
          Open…
        </button>
        <button
          type="button"
          class="button"
          title="Keep it among your packs (Ctrl+S)"
          disabled={errand.busy}
          onClick={save}
        >
          Save
        </button>
        <button type="button" class="button" title="The pack's files, as a zip" disabled={errand.busy} onClick={give}>
          Download
        </button>
        <span class="joined">
          <select aria-label="Who plays" value={seat} onChange={({ currentTarget }) => setSeat(currentTarget.value)}>
            <option value="">Both sides</option>
            {entry.sides.map(({ name }) => (
              <option key={name} value={name}>
                As {name}
              </option>
            ))}
          </select>
          <button
            type="button"
            class="button primary"
            title="Save it, and start a game"
            disabled={errand.busy}
            onClick={play}
          >
            <Icon name="play" /> Play
          </button>
        </span>
      </header>
      {alarm && (
        <div class="editor-banner" role="alert">
          {alarm}
          {errand.failure && errand.locked && <KeyAsking onGiven={run(errand.locked)} />}
          {errand.failure && (
            <IconButton icon="close" label="Dismiss" onClick={() => setErrand({ ...errand, failure: "" })} />
          )}
        </div>
      )}
      {keeping.notice && (
        <p class="editor-banner editor-notice" role="alert">
          {keeping.notice}
          <IconButton icon="close" label="Dismiss" onClick={keeping.dismiss} />
        </p>
      )}
      {draft.table ? (
        <TableBench {...bench} />
      ) : (
        <HexBench
          {...bench}
          scans={keeping.scans}
          onScans={keeping.keepScans}
          unshaded={check.answer?.unshaded ?? NONE}
        />
      )}
    </>
  );
}
