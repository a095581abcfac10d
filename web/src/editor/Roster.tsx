/** Lists of units, and of the kinds that can be added. */
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Counter, SideStyle } from "../api/types";
import { CounterFace } from "../map/faces";
import { groupBy } from "../map/geometry";
import { StandFace } from "../tabletop/StandFace";
import type { Detail, Draft, DraftUnit, Palette, Template } from "./api";

export function Face({ counter, sides, size = 40 }: { counter: Counter; sides: readonly SideStyle[]; size?: number }) {
  return counter.stance ? (
    <StandFace {...{ counter, sides, size }} />
  ) : (
    <CounterFace counter={{ ...counter, spent: false }} {...{ sides, size }} />
  );
}

export interface Line {
  id: string;
  heading: string;
  counter: Counter;
  note: string;
}

interface RosterProps {
  label: string;
  lines: readonly Line[];
  sides: readonly SideStyle[];
  chosen?: string;
  onChoose(id: string): void;
}

/** A list shorter than this is shown unfolded. */
const SHORT = 14;

/** Its faces are drawn only while it is open. */
export function Fold({
  summary,
  open,
  children,
}: {
  summary: ComponentChildren;
  open?: boolean;
  children(): ComponentChildren;
}) {
  const [chosen, setChosen] = useState<boolean | null>(null);
  const shown = chosen ?? open;
  return (
    <details
      class="editor-fold"
      open={shown}
      onToggle={({ currentTarget }) => currentTarget.open !== Boolean(shown) && setChosen(currentTarget.open)}
    >
      <summary>{summary}</summary>
      {shown && children()}
    </details>
  );
}

export function Lines({ lines, sides, chosen, onChoose }: Omit<RosterProps, "label">) {
  return (
    <ul class="editor-lines">
      {lines.map(({ id, counter, note }) => (
        <li key={id}>
          <button type="button" aria-pressed={id === chosen} data-line={id} onClick={() => onChoose(id)}>
            <span aria-hidden="true">
              <Face counter={counter} sides={sides} />
            </span>
            <span>
              <b>{counter.name}</b> <small>{note}</small>
            </span>
          </button>
        </li>
      ))}
    </ul>
  );
}

export function Roster({ label, lines, ...rest }: RosterProps) {
  const [query, setQuery] = useState("");
  const words = query.toLowerCase().split(/\s+/);
  const found = lines.filter(({ id, heading, counter, note }) => {
    const text = `${id} ${heading} ${counter.name} ${counter.symbol} ${note}`.toLowerCase();
    return words.every((word) => text.includes(word));
  });
  return (
    <div class="editor-roster">
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        value={query}
        onInput={({ currentTarget }) => setQuery(currentTarget.value)}
      />
      {[...groupBy(found, ({ heading }) => heading)].map(([heading, held]) => (
        <Fold
          key={heading}
          open={found.length < SHORT * (query ? 3 : 1)}
          summary={
            <>
              {heading} <small>{held.length}</small>
            </>
          }
        >
          {() => <Lines lines={held} {...rest} />}
        </Fold>
      ))}
      {found.length === 0 && <p class="aside">{query ? "Nothing matches." : "There are none."}</p>}
    </div>
  );
}

/** The kinds of unit that the draft can still take. */
export function templateLines(palette: Palette, draft: Draft): Line[] {
  const used = new Set(draft.units.map(({ id }) => id));
  return palette.templates
    .filter(({ id, unique }) => !unique || !used.has(id))
    .map(({ id, heading, counter, unique }) => ({ id, heading, counter, note: unique ? id : "" }));
}

export const templateOf = (palette: Palette, id: string | null | undefined): Template | undefined =>
  palette.templates.find((template) => template.id === id);

export function detailsOf(palette: Palette, unit: DraftUnit): Detail[] {
  const own = templateOf(palette, unit.template)?.details ?? [];
  return palette.unit_details.filter(({ id }) => own.length === 0 || own.includes(id));
}

interface HeadProps {
  counter: Counter;
  sides: readonly SideStyle[];
  back: string;
  onBack(): void;
}

export function UnitHead({ counter, sides, back, onBack }: HeadProps) {
  return (
    <>
      <button type="button" class="editor-back" onClick={onBack}>
        {back}
      </button>
      <div class="editor-unit">
        <Face counter={counter} sides={sides} size={64} />
        <div>
          <h2>{counter.name}</h2>
          <small>
            {counter.id}, {counter.side}
          </small>
        </div>
      </div>
    </>
  );
}
