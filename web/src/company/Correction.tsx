/** A correction's form. It lies in the column and not over the board, where a click fills its blanks. */
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Blank, Counter, Form } from "../api/types";
import { useTable } from "../game/context";
import { IconButton } from "../parts/Icon";
import { Failure, type SheetProps, submitting } from "./parts";
import { useAmending } from "./useAmending";

/** What was clicked on the map or the open table. */
export interface Pointed {
  counter: string | null;
  hex?: string | null;
  box?: string | null;
  at?: readonly number[];
}

type Values = Record<string, string>;

const offers = (blank: Blank, id: string | null | undefined) => blank.choices?.some((choice) => choice.id === id);
const isPlace = ({ pointed }: Blank) => pointed === "place" || pointed === "x" || pointed === "y";

/** A counter that is chosen keeps its facing, unless the player changes that. */
function withCounter(form: Form, counter: Counter | undefined): Values {
  const facing = form.blanks.find(({ pointed }) => pointed === "facing");
  return facing ? { [facing.id]: String(counter?.stance?.facing ?? 0) } : {};
}

function placed(form: Form, { hex, box, at = [] }: Pointed): Values {
  const [x, y] = at.map(Math.round);
  const found: Record<string, string | number | null | undefined> = { place: hex ?? box, x, y };
  return Object.fromEntries(
    form.blanks.flatMap(({ id, pointed }) => (pointed && found[pointed] != null ? [[id, String(found[pointed])]] : [])),
  );
}

function Field({ blank, value, onValue }: { blank: Blank; value: string; onValue(value: string): void }) {
  const { label, kind, choices = [], low = 0, high = 0, hint } = blank;
  const id = `blank-${blank.id}`;
  return (
    <div class="blank" data-kind={kind}>
      <label for={id}>{label}</label>
      {kind === "choice" ? (
        <select id={id} required value={value} onChange={(event) => onValue(event.currentTarget.value)}>
          <option value="">Choose…</option>
          {choices.map((choice) => (
            <option key={choice.id} value={choice.id}>
              {choice.label}
            </option>
          ))}
        </select>
      ) : (
        <input
          id={id}
          required
          autocomplete="off"
          value={value}
          {...(kind === "number" ? { type: "number", min: low, max: high } : { type: "text" })}
          onInput={(event) => onValue(event.currentTarget.value)}
        />
      )}
      {hint && <small>{hint}</small>}
    </div>
  );
}

export function Correction({ pointed, ...props }: SheetProps & { pointed?: Pointed }) {
  const { find, places } = useTable();
  const { counters } = props.session.state.snapshot.view.position;
  const { offered, consenter, blocked, failure, propose } = useAmending(props);
  const [chosen, choose] = useState("");
  const [typed, setTyped] = useState<Values>({});
  const forms = offered?.corrections ?? [];
  const form = forms.find(({ id }) => id === chosen) ?? forms[0];
  const blanks = form?.blanks ?? [];
  const entered = (blank: Blank) =>
    blank.kind !== "choice" || offers(blank, typed[blank.id]) ? (typed[blank.id] ?? "") : "";
  const counterOf = (id: string | null) => counters.find((counter) => counter.id === id);

  const unit = blanks.find(({ pointed }) => pointed === "counter");
  const inSight = unit?.choices?.some(({ id }) => places.of(counterOf(id)) || counterOf(id)?.stance?.at);
  const wantsPlace = blanks.some(isPlace);
  const wantsUnit = unit && inSight && (!entered(unit) || !wantsPlace);
  const fill = (values: Values) => setTyped((all) => ({ ...all, ...values }));
  const change = (blank: Blank) => (value: string) => {
    fill({ [blank.id]: value, ...(form && blank === unit && withCounter(form, counterOf(value))) });
    if (blank === unit && value) find([], [value]);
  };
  useLayoutEffect(() => {
    if (!pointed || !form) return;
    if (wantsUnit) {
      if (pointed.counter && offers(unit, pointed.counter)) change(unit)(pointed.counter);
    } else if (wantsPlace) {
      fill(placed(form, pointed));
      if (pointed.hex) find([pointed.hex]);
    }
  }, [pointed]);

  const card = useRef<HTMLElement>(null);
  useLayoutEffect(() => card.current?.focus(), []);
  const values = Object.fromEntries(blanks.map((blank) => [blank.id, entered(blank)]));
  const closeByKey = (event: KeyboardEvent) => event.key === "Escape" && props.onClose();
  return (
    <section ref={card} class="card correction" aria-label="Correction" tabIndex={-1} onKeyDown={closeByKey}>
      <header>
        <h3>Correct the position</h3>
        <IconButton icon="close" label="Close the correction" hint="Esc" onClick={props.onClose} />
      </header>
      {form ? (
        <form class="form" onSubmit={submitting(() => propose({ kind: "correction", id: form.id, values }))}>
          <div class="blank">
            <select
              aria-label="What to correct"
              value={form.id}
              onChange={(event) => choose(event.currentTarget.value)}
            >
              {forms.map(({ id, title }) => (
                <option key={id} value={id}>
                  {title}
                </option>
              ))}
            </select>
            <small>{form.help}</small>
          </div>
          {(wantsUnit || wantsPlace) && (
            <div class="field-row cue">
              <p role="status">Click the {wantsUnit ? "counter" : "place"} on the board.</p>
              {!wantsUnit && unit && inSight && (
                <button type="button" class="button" onClick={() => change(unit)("")}>
                  Pick again
                </button>
              )}
            </div>
          )}
          {blanks.map((blank) => (
            <Field key={blank.id} blank={blank} value={entered(blank)} onValue={change(blank)} />
          ))}
          <Failure>{failure}</Failure>
          <button type="submit" class="button primary" disabled={blocked}>
            {consenter ? "Propose" : "Make the correction"}
          </button>
          <p class="aside">
            {consenter && (
              <>
                <bdi>{consenter}</bdi> must agree.{" "}
              </>
            )}
            The log records it, a step in progress begins again, and no take-back can cross it.
          </p>
        </form>
      ) : (
        <>
          <Failure>{failure}</Failure>
          <p class="aside">{offered ? "Nothing can be corrected just now." : !failure && "Fetching the forms…"}</p>
        </>
      )}
    </section>
  );
}
