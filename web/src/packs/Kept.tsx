/** One of this browser's packs, and what can be done with it. */
import { useState } from "preact/hooks";
import type { CatalogEntry } from "../api/types";
import { Refusal } from "../lobby/Refusal";
import { useRequest } from "../lobby/useRequest";
import { focus } from "../parts/hooks";
import { editorHref, oddsHref } from "../router";
import type { PackReview, PackRoutes } from "./api";
import { Changes, counted } from "./Changes";
import { Faults, Notes } from "./Faults";
import { type KeptPack, LONGEST_PACK_NAME, packShelf } from "./shelf";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

interface KeptProps {
  entry: CatalogEntry;
  pack: KeptPack;
  routes: PackRoutes;
  onPlay(): void;
  onUpdate(): void;
  onChanged(): Promise<void>;
}

export function Kept({ entry, pack, routes, onPlay, onUpdate, onChanged }: KeptProps) {
  const [asking, setAsking] = useState<"name" | "delete" | null>(null);
  const [name, setName] = useState(pack.name);
  const [review, setReview] = useState<PackReview | null>(null);
  const { busy, failure, run } = useRequest();
  const names = Object.keys(pack.files);
  const scenarios = names.filter((file) => file.startsWith("scenarios/")).length;
  const others = names.length - scenarios;
  const button = (label: string, onClick: () => unknown, primary = false) => (
    <button type="button" class={primary ? "button primary" : "button"} disabled={busy} onClick={onClick}>
      {label}
    </button>
  );
  const rename = (event: Event) => {
    event.preventDefault();
    run(async () => {
      const latest = await packShelf.get(pack.id); // the editor may have saved to it in another tab
      if (latest) await packShelf.put({ ...latest, name: name.trim() || pack.name });
      await onChanged();
      setAsking(null);
    });
  };
  return (
    <li class="pack-kept" aria-label={pack.name} aria-busy={busy}>
      <h4>
        <bdi>{pack.name}</bdi>{" "}
        <small>
          {[others && counted(others, "file"), scenarios && counted(scenarios, "scenario")]
            .filter(Boolean)
            .join(", ") || "Empty"}{" "}
          · <time dateTime={pack.updated}>{WHEN.format(new Date(pack.updated))}</time>
        </small>
      </h4>
      {asking === "name" ? (
        <form class="lobby-fields pack-asking" onSubmit={rename}>
          <label>
            New name
            <input
              ref={focus}
              type="text"
              value={name}
              maxLength={LONGEST_PACK_NAME}
              onInput={(event) => setName(event.currentTarget.value)}
            />
          </label>
          {button("Cancel", () => setAsking(null))}
          <button type="submit" class="button primary" disabled={busy}>
            Rename
          </button>
        </form>
      ) : asking === "delete" ? (
        <div class="pack-asking">
          <p role="alert">
            It will be gone for good, unless you have downloaded it. Games that use it keep their copy.
          </p>
          <button ref={focus} type="button" class="button" onClick={() => setAsking(null)}>
            Go back
          </button>
          {button("Delete the pack", () => run(() => packShelf.remove(pack.id).then(onChanged)), true)}
        </div>
      ) : (
        <div class="lobby-actions">
          {button("Play", onPlay, true)}
          <button
            type="button"
            class="button"
            aria-expanded={Boolean(review)}
            disabled={busy}
            onClick={() => run(async () => setReview(review ? null : await routes.check(pack.files)))}
          >
            Changes
          </button>
          {button("Update…", onUpdate)}
          {button("Workbook", () => run(() => routes.download("xlsx", pack)))}
          {button("CSV files", () => run(() => routes.download("zip", pack)))}
          {entry.editor && (
            <a class="button" href={editorHref(pack.game, pack.id)}>
              Editor
            </a>
          )}
          {entry.odds && (
            <a class="button" href={`${oddsHref(pack.game)}/${pack.id}`}>
              Odds
            </a>
          )}
          {button("Rename", () => setAsking("name"))}
          {button("Delete", () => setAsking("delete"))}
        </div>
      )}
      <Refusal reason={failure} />
      {review && <Notes review={review} />}
      {review && review.faults.length > 0 && <Faults faults={review.faults} />}
      {review && <Changes changes={review.changes} />}
    </li>
  );
}
