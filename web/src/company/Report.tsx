import { useEffect, useState } from "preact/hooks";
import { api } from "../api/client";
import { useRequest } from "../lobby/useRequest";
import { Dialog } from "../parts/Dialog";
import { Failure, type SheetProps, submitting } from "./parts";

const MAX_NOTE = 2000;

/** Opening it saves the report. A note is an afterthought. */
export function ReportSheet({ session, onClose }: SheetProps) {
  const { summary, view } = session.state.snapshot;
  const [note, setNote] = useState("");
  const [saved, setSaved] = useState("");
  const { busy, failure, run } = useRequest();
  const save = () =>
    run(async () => {
      setSaved("");
      await api.report(summary, note);
      setSaved(`The report${note && ", with your note,"} is in your downloads.`);
    });
  useEffect(() => void save(), []);
  return (
    <Dialog title="Report a problem" onClose={onClose}>
      <form class="form" onSubmit={submitting(save)}>
        <p class="cue" role="status">
          {busy ? "Making the report…" : saved}
        </p>
        <p>
          The file holds{" "}
          {view.result ? "the whole game" : "the game as a spectator sees it, with neither side's secrets"}, and no link
          or chat. Nothing has been sent: pass it to whoever runs this server or maintains Wartable.
        </p>
        <div class="blank">
          <label for="report-note">What went wrong? (optional)</label>
          <textarea
            id="report-note"
            rows={4}
            maxLength={MAX_NOTE}
            value={note}
            onInput={(event) => setNote(event.currentTarget.value)}
          />
        </div>
        <Failure>{failure}</Failure>
        <div class="sheet-buttons">
          <button type="submit" class="button" disabled={busy}>
            {note ? "Save it with this note" : "Save it again"}
          </button>
          <button type="button" class="button primary" data-default onClick={onClose}>
            Done
          </button>
        </div>
      </form>
    </Dialog>
  );
}
