import { useLayoutEffect, useRef } from "preact/hooks";
import type { Choice, Counter, Entry, Section } from "../api/types";
import { useTable } from "../game/context";
import { CounterFace } from "../map/faces";
import { once, useStateFor } from "../parts/hooks";
import { Icon } from "../parts/Icon";
import { Cited } from "../parts/Rule";
import type { Answering } from "./useAnswering";
import "./listing.css";

const FACE_PX = 32;

interface ListingProps {
  answering: Answering;
  counters: readonly Counter[];
  onPoint(choice: Choice | null): void;
}

interface RowProps extends ListingProps {
  entry: Entry;
}

function Face({ id, counters, label }: { id?: string | null; counters: readonly Counter[]; label?: string }) {
  const { sides } = useTable().board;
  const counter = counters.find((each) => each.id === id);
  return counter ? (
    <CounterFace counter={{ ...counter, spent: false }} sides={sides} size={FACE_PX} label={label} />
  ) : (
    label
  );
}

function Name({ entry, many }: { entry: Entry; many?: boolean }) {
  return (
    <span class="entry-name">
      <b>
        {entry.name}
        {many && ` ×${entry.ids.length}`}
      </b>
      {entry.detail && <small>{entry.detail}</small>}
    </span>
  );
}

const Figures = ({ figures = [] }: { figures?: readonly string[] }) =>
  figures.map((figure, index) => (
    <span key={index} class="figure">
      {figure}
    </span>
  ));

/** A click sets it on the red button and finds it on the table. A double click sends it. */
function ChoiceRow({ entry, answering, counters, onPoint }: RowProps) {
  const { find } = useTable();
  const clicked = useRef<Choice | null>(null);
  const choice = answering.question?.listed.find(({ id }) => id === entry.ids[0]);
  if (!choice) return null;
  const click = ({ detail }: MouseEvent) => {
    if (detail === 2 && clicked.current === choice) return answering.choose(choice);
    clicked.current = choice;
    answering.turnDial(choice);
    if (choice.hex || choice.counter) find(choice.hex ? [choice.hex] : [], entry.counter ? [entry.counter] : []);
  };
  return (
    <button
      type="button"
      class="entry"
      data-entry={entry.ids.join(" ")}
      aria-pressed={entry.ids.includes(answering.ready?.id ?? "")}
      onClick={click}
      onMouseEnter={() => onPoint(choice)}
      onMouseLeave={() => onPoint(null)}
      onFocus={() => onPoint(choice)}
      onBlur={() => onPoint(null)}
    >
      <Face id={entry.counter} counters={counters} />
      <Name entry={entry} many={entry.ids.length > 1} />
      <Figures figures={entry.figures} />
    </button>
  );
}

function PickRow({ entry, answering, counters }: RowProps) {
  const picks = answering.question?.prompt.picks ?? [];
  const places = entry.ids.map((id) => picks.findIndex((pick) => pick.id === id));
  return (
    <div class="entry" data-chosen={places.some((place) => answering.toggled.includes(place)) || undefined}>
      <Name entry={entry} />
      <span class="faces picks">
        {places.map((place) => {
          const pick = picks[place];
          return (
            pick && (
              <button
                key={pick.id}
                type="button"
                class="face-button"
                data-pick={pick.id}
                data-barred={pick.barred ? "" : undefined}
                title={[pick.label, pick.barred].filter(Boolean).join("\n")}
                aria-pressed={answering.toggled.includes(place)}
                onClick={() => answering.toggle(place)}
              >
                <Face id={pick.counter} counters={counters} label={pick.label} />
              </button>
            )
          );
        })}
      </span>
      <Figures figures={entry.figures} />
    </div>
  );
}

interface HeadProps {
  section: Section;
  open: boolean;
  /** How many of its picks are in the group, if it has picks. */
  chosen: number | null;
  onFold(): void;
}

function Head({ section: { title, heads, entries }, open, chosen, onFold }: HeadProps) {
  const all = entries.flatMap(({ ids }) => ids).length;
  const tally = chosen === null ? all : `${chosen} of ${all}`;
  if (!title && !heads?.length && chosen === null) return null;
  return title ? (
    <button type="button" class="listing-head" aria-expanded={open} onClick={onFold}>
      <span class="entry-name">
        <span>
          <Icon name={open ? "down" : "forward"} /> {title} <small>{tally}</small>
        </span>
      </span>
      {open && <Figures figures={heads} />}
    </button>
  ) : (
    <div class="listing-head">
      <span class="entry-name">{chosen !== null && `${tally} chosen`}</span>
      <Figures figures={heads} />
    </div>
  );
}

/** The choices or picks of a question as a table, with the figures to judge them by. */
export function Listing(props: ListingProps) {
  const { question, toggled, follow } = props.answering;
  const [turned, setTurned] = useStateFor<Record<string, boolean>>(question?.prompt.kind, {});
  const scroller = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => scroller.current?.scrollTo(0, 0), [question?.prompt.kind]);
  if (!question?.prompt.listing) return null;
  const { listing, picks = [] } = question.prompt;
  const Row = picks.length > 0 ? PickRow : ChoiceRow;
  const on = new Set(toggled.map((place) => picks[place]?.id));
  return (
    <div class="listing">
      {Boolean(listing.presets?.length) && (
        <div class="presets">
          {listing.presets?.map(({ label, answer, on }) => (
            <button
              key={label}
              type="button"
              class="button"
              data-preset={label}
              aria-pressed={on}
              onClick={once(() => on || follow([answer]))}
            >
              {label}
            </button>
          ))}
        </div>
      )}
      <div ref={scroller} class="listing-rows">
        {listing.sections.map((section) => {
          const open = turned[section.title] ?? !section.folded;
          const chosen = section.entries.flatMap(({ ids }) => ids).filter((id) => on.has(id)).length;
          return (
            <section key={section.title}>
              <Head
                section={section}
                open={open}
                chosen={picks.length > 0 ? chosen : null}
                onFold={() => setTurned({ ...turned, [section.title]: !open })}
              />
              {open && section.entries.map((entry) => <Row key={entry.ids[0]} entry={entry} {...props} />)}
            </section>
          );
        })}
      </div>
      {listing.key && (
        <small class="listing-key">
          <Cited text={listing.key} />
        </small>
      )}
    </div>
  );
}
