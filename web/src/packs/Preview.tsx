/** What an upload would make, before anything is kept. */
import { useState } from "preact/hooks";
import { Refusal } from "../lobby/Refusal";
import { useRequest } from "../lobby/useRequest";
import { focus } from "../parts/hooks";
import type { PackReview } from "./api";
import { Changes, counted } from "./Changes";
import { Faults, Notes } from "./Faults";
import { type KeptPack, LONGEST_PACK_NAME } from "./shelf";

export interface Upload {
  /** Of the files. */
  names: string[];
  review: PackReview;
  /** That it would update. */
  pack?: KeptPack;
}

interface PreviewProps {
  upload: Upload;
  suggestedName: string;
  onKeep(name: string): Promise<void>;
  onPick(): void;
  onClose(): void;
}

export function Preview({ upload: { names, review, pack }, suggestedName, onKeep, onPick, onClose }: PreviewProps) {
  const [name, setName] = useState(suggestedName);
  const { busy, failure, run } = useRequest();
  const faulty = review.faults.length > 0;
  const keepable = !faulty && (pack || Object.keys(review.files ?? {}).length > 0);
  const keep = (event: Event) => {
    event.preventDefault();
    run(() => onKeep(name.trim() || suggestedName));
  };
  return (
    <form class="pack-preview" aria-label="Preview" onSubmit={keep}>
      <h3 ref={focus} tabIndex={-1}>
        <bdi>{names.length === 1 ? names[0] : counted(names.length, "file")}</bdi>
      </h3>
      {faulty ? (
        <p class="lobby-refusal" role="alert">
          <b>Not imported: {counted(review.faults.length, "fault")}.</b> Nothing has changed. Mend{" "}
          {review.faults.length === 1 ? "it" : "them"}, save, and upload again.
        </p>
      ) : keepable ? (
        <p>
          No faults. {pack ? `With it, “${pack.name}” will differ` : "It differs"} from the game's own as follows. Games
          that have begun stay as they are.
        </p>
      ) : (
        <p>There is nothing to keep. Did you save the file after changing it?</p>
      )}
      <Notes review={review} />
      {faulty ? <Faults faults={review.faults} /> : <Changes changes={review.changes} />}
      <div class="lobby-fields pack-verdict">
        {keepable && (
          <label>
            The pack's name
            <input
              type="text"
              value={name}
              maxLength={LONGEST_PACK_NAME}
              onInput={(event) => setName(event.currentTarget.value)}
            />
          </label>
        )}
        <div class="sheet-buttons">
          <button type="button" class="button" onClick={onClose}>
            Cancel
          </button>
          {keepable ? (
            <button type="submit" class="button primary" disabled={busy}>
              {pack ? "Update the pack" : "Keep this pack"}
            </button>
          ) : (
            <button type="button" class="button primary" onClick={onPick}>
              Upload again…
            </button>
          )}
        </div>
        <Refusal reason={failure} />
      </div>
    </form>
  );
}
