/** A form's inputs, as controls for one thumb. */
import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";
import { Icon, IconButton } from "../parts/Icon";
import { Cited, Rule } from "../parts/Rule";
import type { Input } from "./api";
import { changed, type Entry, entryOf, type Plain, stepped, type Values } from "./values";

/** Choices whose labels come to no more than this many letters lie side by side. */
const ROOM_FOR_BUTTONS = 16;

interface ControlProps {
  input: Input;
  label: string;
  id: string;
  value: Plain;
  onChange(value: Plain): void;
}

function Stepper({ input, label, id, value, onChange }: ControlProps) {
  const { low = 0, high = 0 } = input;
  const [typing, setTyping] = useState<string | null>(null);
  const type = (text: string) => {
    setTyping(text);
    if (/^\d+$/.test(text.trim())) onChange(Math.min(high, Math.max(low, Number(text))));
  };
  const step = (by: 1 | -1) => {
    setTyping(null);
    onChange(stepped(input, Number(value), by));
  };
  const button = (by: 1 | -1, words: string, sign: string) => (
    <button
      type="button"
      class="button"
      aria-label={`${label}: ${words}`}
      aria-disabled={stepped(input, Number(value), by) === value}
      onClick={() => step(by)}
    >
      {sign}
    </button>
  );
  return (
    <span class="odds-stepper">
      {button(-1, "less", "−")}
      <input
        id={id}
        aria-label={label}
        inputMode="numeric"
        autocomplete="off"
        data-wide={high > 999}
        value={typing ?? String(value)}
        onFocus={(event) => event.currentTarget.select()}
        onInput={(event) => type(event.currentTarget.value)}
        onBlur={() => setTyping(null)}
        onKeyDown={({ key }) => (key === "ArrowUp" ? step(1) : key === "ArrowDown" && step(-1))}
      />
      {button(1, "more", "+")}
    </span>
  );
}

function Chooser({ input: { choices = [] }, label, id, value, onChange }: ControlProps) {
  if (choices.map((choice) => choice.label).join("").length > ROOM_FOR_BUTTONS)
    return (
      <select id={id} value={String(value)} onChange={(event) => onChange(event.currentTarget.value)}>
        {choices.map((choice) => (
          <option key={choice.id} value={choice.id}>
            {choice.label}
          </option>
        ))}
      </select>
    );
  return (
    <fieldset class="odds-choices" aria-label={label}>
      {choices.map((choice) => (
        <button
          key={choice.id}
          type="button"
          class="button"
          aria-pressed={choice.id === value}
          onClick={() => onChange(choice.id)}
        >
          {choice.label}
        </button>
      ))}
    </fieldset>
  );
}

function Help({ text }: { text?: string }) {
  return text ? (
    <p class="aside">
      <Cited text={text} />
    </p>
  ) : null;
}

function Field({ input, value, onChange }: Omit<ControlProps, "id" | "label">) {
  const id = useId();
  const Control = { number: Stepper, choice: Chooser, flag: null, list: null }[input.kind];
  return (
    <div class="odds-field" data-input={input.id}>
      <label for={id}>
        {!Control && <input id={id} type="checkbox" checked={!!value} onChange={() => onChange(!value)} />}
        {input.label}
      </label>
      <Rule id={input.rule} />
      {Control && <Control input={input} label={input.label} id={id} value={value} onChange={onChange} />}
      <Help text={input.help} />
    </div>
  );
}

interface EntryProps {
  list: Input;
  name: string;
  entry: Entry;
  onChange(entry: Entry): void;
  onRemove?(): void;
}

/** One unit or marker: its number, and beneath it whatever else is said of it. */
function ListEntry({ list, name, entry, onChange, onRemove }: EntryProps) {
  const [first, ...others] = list.parts ?? [];
  const [open, setOpen] = useState(false);
  const id = useId();
  if (!first) return null;
  const folded = others.filter(({ seldom }) => seldom);
  const change = (part: Input) => (value: Plain) => onChange({ ...entry, [part.id]: value });
  return (
    <li>
      <div class="odds-entry">
        <label for={id}>
          {name} <small>{first.label}</small>
        </label>
        <Stepper input={first} label={name} id={id} value={entry[first.id] ?? 0} onChange={change(first)} />
        {folded.length > 0 && (
          <button
            type="button"
            class="button square"
            aria-label={`More about ${name}`}
            aria-expanded={open}
            onClick={() => setOpen(!open)}
          >
            <Icon name="down" />
          </button>
        )}
        <IconButton icon="close" label={`Remove ${name}`} disabled={!onRemove} onClick={() => onRemove?.()} />
      </div>
      {others
        .filter(({ seldom }) => open || !seldom)
        .map((part) => (
          <Field key={part.id} input={part} value={entry[part.id] ?? false} onChange={change(part)} />
        ))}
      {!open && <p class="odds-changed">{changed(folded, entry).join(" · ")}</p>}
    </li>
  );
}

function List({ input, value, onChange }: { input: Input; value: Entry[]; onChange(value: Entry[]): void }) {
  const { low = 0, high = 0, label, parts = [] } = input;
  if (low === 1 && high === 1)
    return <Fields inputs={parts} values={value[0] ?? {}} onChange={(entry) => onChange([entry as Entry])} />;
  const number = parts[0]?.id ?? "";
  return (
    <div class="odds-list" data-input={input.id}>
      <ul>
        {value.map((entry, at) => (
          <ListEntry
            key={at}
            list={input}
            name={high > 1 ? `${label} ${at + 1}` : label}
            entry={entry}
            onChange={(edited) => onChange(value.map((each, n) => (n === at ? edited : each)))}
            onRemove={value.length > low ? () => onChange(value.filter((_, n) => n !== at)) : undefined}
          />
        ))}
      </ul>
      <div class="odds-field">
        <button
          type="button"
          class="button odds-add"
          aria-label={`Add: ${label}`}
          disabled={value.length >= high}
          onClick={() => onChange([...value, entryOf(input, { [number]: value.at(-1)?.[number] })])}
        >
          + {label}
        </button>
        <Rule id={input.rule} />
        {value.length > 1 && <Help text={input.help} />}
      </div>
    </div>
  );
}

interface FieldsProps {
  inputs: readonly Input[];
  values: Values;
  onChange(values: Values): void;
}

/** What is seldom wanted is folded away, and the fold says which of it is in force. */
export function Fields({ inputs, values, onChange }: FieldsProps) {
  const drawn = (input: Input): ComponentChildren => {
    const value = values[input.id] ?? false;
    const change = (next: Plain | Entry[]) => onChange({ ...values, [input.id]: next });
    return Array.isArray(value) ? (
      <List key={input.id} input={input} value={value} onChange={change} />
    ) : (
      <Field key={input.id} input={input} value={value} onChange={change} />
    );
  };
  const folded = inputs.filter(({ seldom }) => seldom);
  return (
    <>
      {inputs.filter(({ seldom }) => !seldom).map(drawn)}
      {folded.length > 0 && (
        <details class="odds-more">
          <summary>
            <Icon name="down" /> More <span class="odds-changed">{changed(folded, values).join(" · ")}</span>
          </summary>
          {folded.map(drawn)}
        </details>
      )}
    </>
  );
}
