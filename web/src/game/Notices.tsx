import { SeatNotices } from "../lobby/SeatNotices";
import { IconButton } from "../parts/Icon";
import { Cited, Rule } from "../parts/Rule";
import type { Replay } from "../replay/useReplay";
import { useTable } from "./context";
import type { Session } from "./session";

/** Messages over the top of the map. Each stays until it is dismissed or overtaken. */
export function Notices({ session, replay }: { session: Session; replay: Replay }) {
  const { find } = useTable();
  const { refusal, saving, hitch } = session.state;
  const { offer } = replay;
  const hex = refusal?.hex;
  return (
    <div class="notices">
      {saving === "unsaved" && (
        <div class="notice unsaved" role="alert">
          <p>Your last move is not saved. {hitch ?? "The server cannot be reached"}. This page will keep trying.</p>
          <button type="button" class="button" onClick={session.retryNow}>
            Try now
          </button>
        </div>
      )}
      {saving !== "unsaved" && hitch && (
        <div class="notice" role="alert">
          <p>This page may be out of date. {hitch}. It will keep trying.</p>
        </div>
      )}
      {refusal && (
        <div class="notice refusal" role="alert">
          <p>
            <Cited text={refusal.reason} /> <Rule id={refusal.rule} />
          </p>
          {hex && (
            <button type="button" class="button" onClick={() => find([hex])}>
              Show {hex}
            </button>
          )}
          <IconButton icon="close" label="Dismiss" hint="Esc" onClick={() => session.tell(null)} />
        </div>
      )}
      {replay.fetching && (
        <div class="notice" role="status">
          <p>Fetching the replay…</p>
          <IconButton icon="close" label="Do not watch" onClick={replay.stop} />
        </div>
      )}
      {offer !== null && (
        <div class="notice">
          <p>Things have happened since you last acted.</p>
          <button type="button" class="button primary" onClick={() => replay.start(offer)}>
            Watch them
          </button>
          <IconButton icon="close" label="Do not watch" onClick={replay.decline} />
        </div>
      )}
      <SeatNotices session={session} />
    </div>
  );
}
