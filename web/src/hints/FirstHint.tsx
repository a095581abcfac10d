import "./hints.css";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useTable } from "../game/context";
import type { Screen } from "../game/useScreen";
import { useLesson } from "../lesson/context";
import { once } from "../parts/hooks";
import { IconButton } from "../parts/Icon";
import { Cited } from "../parts/Rule";
import { markSeen, stopHints, useUnseen } from "./memory";

/** A line on a kind of question that is new to this browser. It stays until it is dismissed or another kind is put. */
export function FirstHint({ screen }: { screen: Screen }) {
  const { view } = screen.session.state.snapshot;
  const kind = view.prompt?.kind ?? "";
  const id = `${view.game}:${kind}`;
  const text = useTable().board.hints?.[kind];
  const inLesson = useLesson() !== null;
  const showing = useUnseen(id) && screen.prompt && !inLesson && text;

  // A question that came and went behind a replay has not been seen.
  const shown = useRef<string | null>(null);
  useLayoutEffect(() => {
    if (shown.current && shown.current !== id) markSeen(shown.current);
    if (showing || shown.current !== id) shown.current = showing ? id : null;
  }, [id, showing]);

  return (
    <div class="first-hint" aria-live="polite">
      {showing && (
        <div key={id} role="note" aria-label="Hint">
          <p>
            <b>Hint.</b> <Cited text={showing} />{" "}
            <button type="button" class="no-more" title="The menu brings them back" onClick={once(stopHints)}>
              No more hints
            </button>
          </p>
          <IconButton icon="close" label="Close the hint" onClick={once(() => markSeen(id))} />
        </div>
      )}
    </div>
  );
}
