import { useState } from "preact/hooks";
import { Dialog } from "../parts/Dialog";
import { Failure, type SheetProps, submitting } from "./parts";
import { useAmending } from "./useAmending";

export function TakeBackSheet({ onCorrect, ...props }: SheetProps & { onCorrect(): void }) {
  const { offered, consenter, blocked, failure, propose } = useAmending(props);
  const [chosen, choose] = useState<string | null>(null);
  const points = offered?.take_backs ?? [];
  const point = chosen === null ? points[0] : points.find(({ id }) => id === chosen);
  return (
    <Dialog title="Take back" size="medium" onClose={props.onClose}>
      <form class="form" onSubmit={submitting(() => point && propose({ kind: "take_back", id: point.id }))}>
        <p>
          Undo stops at a roll, a reveal or the other side's decision. A take-back goes further
          {consenter && (
            <>
              , if <bdi>{consenter}</bdi> agrees
            </>
          )}
          . The log records it, and the dice that follow are fresh.
          {props.session.state.snapshot.summary.dice === "manual" && " A die that was typed in is asked for again."}
        </p>
        {points.length > 0 ? (
          <fieldset class="options">
            <legend>Go back to</legend>
            {points.map(({ id, text, detail }) => (
              <label key={id}>
                <input type="radio" name="point" checked={id === point?.id} onChange={() => choose(id)} />
                <span>
                  {text}
                  <small>{detail}</small>
                </span>
              </label>
            ))}
          </fieldset>
        ) : (
          <p class="aside">
            {offered
              ? "There is no decision of yours to go back to. A take-back cannot cross a correction or an import."
              : !failure && "Looking through the log…"}
          </p>
        )}
        <footer>
          <Failure>{failure}</Failure>
          <div class="sheet-buttons">
            <button type="button" class="button apart" onClick={onCorrect}>
              Correct the position instead…
            </button>
            <button type="submit" class="button primary" disabled={blocked || !point}>
              {consenter ? "Propose" : "Take back"}
            </button>
          </div>
        </footer>
      </form>
    </Dialog>
  );
}
