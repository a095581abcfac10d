/** Standing orders: one from the question that it would answer, or all of them as a list. */
import { useState } from "preact/hooks";
import type { Order, OrderEntry } from "../api/types";
import type { Sheet } from "../game/Sheets";
import type { Session } from "../game/session";
import { useRequest } from "../lobby/useRequest";
import { Dialog } from "../parts/Dialog";
import { FinalMark, Icon } from "../parts/Icon";
import { Failure, type SheetProps, submitting } from "./parts";

const [ASK, STAFF] = ["ask", "staff"];

const STANDS = "Stands until you change it";

const orderOf = ({ topic, chosen, until }: OrderEntry): Order => ({ topic, choice: chosen, until });
const differs = (order: Order, entry: OrderEntry) =>
  order.choice !== entry.chosen || (order.choice !== ASK && order.until !== entry.until);

/** Beside a question that is put out of turn. A shared screen is not told what the order is. */
export function NextTime({ session, onSheet }: { session: Session; onSheet(sheet: Sheet): void }) {
  const entry = session.state.snapshot.orders.find(({ asked }) => asked);
  if (!entry) return null;
  const unsettled = entry.note && !session.hotSeat;
  return (
    <button
      type="button"
      class="button"
      title={unsettled ? entry.note : `Give a standing order: ${entry.name}`}
      onClick={() => onSheet({ name: "order", topic: entry.topic })}
    >
      {session.hotSeat ? "Next time…" : unsettled ? "Your order does not fit here" : "Next time: ask me"}
      <Icon name="down" />
    </button>
  );
}

/** Changes in the making. The one that answers the present question goes last, as it may hand the screen over. */
function useDrafts({ session, onClose }: SheetProps) {
  const { snapshot, viewer } = session.state;
  const [drafts, setDrafts] = useState<Record<string, Order>>({});
  const { busy, failure, run } = useRequest();
  const draftOf = (entry: OrderEntry) => drafts[entry.topic] ?? orderOf(entry);
  const changed = snapshot.orders.filter((entry) => differs(draftOf(entry), entry));
  const give = () =>
    run(async () => {
      for (const entry of changed.toSorted((a, b) => Number(a.asked) - Number(b.asked))) {
        await session.send({ do: "order", order: draftOf(entry), seat: viewer.seat ?? undefined });
      }
      onClose();
    });
  return {
    draftOf,
    change: (entry: OrderEntry, change: Partial<Order>) =>
      setDrafts((all) => ({ ...all, [entry.topic]: { ...draftOf(entry), ...change } })),
    ready: changed.length > 0 && !busy,
    answers: changed.some((entry) => entry.asked && draftOf(entry).choice !== ASK),
    failure,
    give,
  };
}

type Drafts = ReturnType<typeof useDrafts>;

function Footer({ drafts, other, onOther }: { drafts: Drafts; other: string; onOther(): void }) {
  return (
    <footer>
      {drafts.answers && <p class="aside">The order also answers the question that is before you now, if it fits.</p>}
      <Failure>{drafts.failure}</Failure>
      <div class="sheet-buttons">
        <button type="button" class="button apart" onClick={onOther}>
          {other}
        </button>
        <button type="submit" class="button primary" disabled={!drafts.ready}>
          {drafts.answers ? "Save and answer" : "Save"} {drafts.answers && <FinalMark />}
        </button>
      </div>
    </footer>
  );
}

function ThisTurnOnly({ entry, drafts }: { entry: OrderEntry; drafts: Drafts }) {
  const { choice, until } = drafts.draftOf(entry);
  return (
    <label class="tick">
      <input
        type="checkbox"
        disabled={choice === ASK}
        checked={choice !== ASK && until === "turn"}
        onChange={(event) => drafts.change(entry, { until: event.currentTarget.checked ? "turn" : "changed" })}
      />
      This turn only
    </label>
  );
}

function lapse(entry: OrderEntry, draft: Order): string {
  if (differs(draft, entry)) return "Not saved yet";
  return entry.lapses || (entry.chosen === ASK ? "" : STANDS);
}

export function OrderSheet({ topic, onAll, ...props }: SheetProps & { topic: string; onAll(): void }) {
  const entry = props.session.state.snapshot.orders.find((each) => each.topic === topic);
  const drafts = useDrafts(props);
  if (!entry) return null;
  const draft = drafts.draftOf(entry);
  return (
    <Dialog title={entry.name} onClose={props.onClose}>
      <form class="form" onSubmit={submitting(drafts.give)}>
        <p>
          {entry.help} {entry.note && <b>{entry.note}</b>}
        </p>
        <fieldset class="options">
          <legend>Next time</legend>
          {entry.choices.map(({ id, label }) => (
            <label key={id}>
              <input
                type="radio"
                name="order"
                data-default={id === entry.chosen || undefined}
                checked={id === draft.choice}
                onChange={() => drafts.change(entry, { choice: id })}
              />
              {label}
            </label>
          ))}
        </fieldset>
        <div class="lasting">
          <ThisTurnOnly entry={entry} drafts={drafts} />
          <small>
            {differs(draft, entry) ? draft.choice !== ASK && draft.until !== "turn" && STANDS : lapse(entry, draft)}
          </small>
        </div>
        <Footer drafts={drafts} other="All standing orders" onOther={onAll} />
      </form>
    </Dialog>
  );
}

export function OrdersSheet(props: SheetProps) {
  const { snapshot, viewer } = props.session.state;
  const drafts = useDrafts(props);
  const restToStaff = () => {
    for (const entry of snapshot.orders)
      if (drafts.draftOf(entry).choice === ASK) drafts.change(entry, { choice: STAFF });
  };
  return (
    <Dialog title={`Standing orders of ${viewer.seat}`} size="medium" onClose={props.onClose}>
      <form class="form" onSubmit={submitting(drafts.give)}>
        <p>
          An order answers for you out of turn, so that the game need not wait. The other side is not told of it, your
          log says what it did, and you are asked whenever it does not fit.
        </p>
        <div>
          {snapshot.orders.map((entry) => (
            <fieldset key={entry.topic} class="topic" aria-label={entry.name}>
              <div>
                <h3>{entry.name}</h3>
                <small>{entry.help}</small>
              </div>
              <div>
                <select
                  aria-label={entry.name}
                  value={drafts.draftOf(entry).choice}
                  onChange={(event) => drafts.change(entry, { choice: event.currentTarget.value })}
                >
                  {entry.choices.map(({ id, label }) => (
                    <option key={id} value={id}>
                      {label}
                    </option>
                  ))}
                </select>
                <div class="lasting">
                  {drafts.draftOf(entry).choice !== ASK && <ThisTurnOnly entry={entry} drafts={drafts} />}
                  <small>{lapse(entry, drafts.draftOf(entry))}</small>
                </div>
              </div>
            </fieldset>
          ))}
        </div>
        <Footer drafts={drafts} other="Leave the rest to the staff" onOther={restToStaff} />
      </form>
    </Dialog>
  );
}
