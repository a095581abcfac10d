/** The fields that a game describes. */
import type { ComponentChildren, Ref } from "preact";
import { useId, useState } from "preact/hooks";
import { groupBy } from "../map/geometry";
import type { Detail, Value, Values } from "./api";

export function Field({
  label,
  help,
  children,
}: {
  label: string;
  help?: string;
  children(id: string): ComponentChildren;
}) {
  const id = useId();
  return (
    <div class="editor-field">
      <label for={id}>{label}</label>
      {children(id)}
      {help && <small>{help}</small>}
    </div>
  );
}

interface TypedProps<T> {
  label: string;
  help?: string;
  shown: string;
  /** The value of a text, or undefined if it has none. */
  read(text: string): T | undefined;
  /** Said while it has none. */
  wanted?: string;
  onChange(value: T): void;
  numeric?: boolean;
  list?: string;
  input?: Ref<HTMLInputElement>;
}

/** What is typed counts as soon as it means something, and stays as typed until the field is left. */
export function Typed<T>({ label, help, shown, read, wanted, onChange, numeric, list, input }: TypedProps<T>) {
  const [typing, setTyping] = useState<string | null>(null);
  const wrong = typing !== null && read(typing) === undefined;
  return (
    <Field label={label} help={wrong ? wanted : help}>
      {(id) => (
        <input
          id={id}
          ref={input}
          type="text"
          value={typing ?? shown}
          list={list}
          maxLength={400}
          autocomplete="off"
          inputMode={numeric ? "decimal" : undefined}
          aria-invalid={wrong}
          onInput={({ currentTarget: { value: text } }) => {
            setTyping(text);
            const value = read(text);
            if (value !== undefined) onChange(value);
          }}
          onKeyDown={({ key, currentTarget }) => (key === "Enter" || key === "Escape") && currentTarget.blur()}
          onBlur={() => setTyping(null)}
        />
      )}
    </Field>
  );
}

interface WholeProps extends Pick<Detail, "label" | "help" | "low" | "high" | "optional"> {
  value: Value | undefined;
  onChange(value: number | null): void;
}

export function Whole({ label, help, low = 0, high = 99, optional, value, onChange }: WholeProps) {
  function read(text: string): number | null | undefined {
    if (!text.trim()) return optional ? null : undefined;
    const number = Number(text.replace(/[\s,](?=\d{3})/g, ""));
    return Number.isInteger(number) && number >= low && number <= high ? number : undefined;
  }
  const wanted = `A whole number from ${low.toLocaleString("en")} to ${high.toLocaleString("en")}`;
  return <Typed {...{ label, help, read, wanted, onChange }} shown={String(value ?? "")} numeric={low >= 0} />;
}

interface SelectProps extends Pick<Detail, "label" | "help" | "choices"> {
  value: string;
  onChange(id: string): void;
}

export function Select({ label, help, choices, value, onChange }: SelectProps) {
  return (
    <Field label={label} help={help}>
      {(id) => (
        <select id={id} value={value} onChange={({ currentTarget }) => onChange(currentTarget.value)}>
          {choices?.map((choice) => (
            <option key={choice.id} value={choice.id}>
              {choice.label}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

export function Check({ label, on, onChange }: { label: string; on: boolean; onChange(on: boolean): void }) {
  return (
    <label class="editor-check">
      <input type="checkbox" checked={on} onChange={({ currentTarget }) => onChange(currentTarget.checked)} />
      {label}
    </label>
  );
}

export const listIn = (value: Value | undefined): string[] => (Array.isArray(value) ? value : []);

export const toggled = (list: readonly string[], item: string): string[] =>
  list.includes(item) ? list.filter((each) => each !== item) : [...list, item];

function hexesIn(text: string): string[] | undefined {
  const words = text.split(/[\s,;]+/).filter(Boolean);
  return words.every((word) => /^\d{4}$/.test(word)) ? [...new Set(words)] : undefined;
}

/** Which list of hexes the map's clicks go to. */
export interface Picking {
  id: string | null;
  choose(id: string | null): void;
}

interface EntryProps {
  detail: Detail;
  value: Value | undefined;
  onChange(value: Value): void;
  picking?: Picking;
}

function Entry({ detail, value, onChange, picking }: EntryProps) {
  const { id, label, help, optional, choices = [] } = detail;
  switch (detail.kind) {
    case "number":
      return <Whole {...detail} value={value} onChange={onChange} />;
    case "text":
      return (
        <Typed
          {...{ label, help, onChange }}
          shown={String(value ?? "")}
          read={(text) => text || (optional ? null : "")}
        />
      );
    case "prose":
      return (
        <Field label={label} help={help}>
          {(field) => (
            <textarea
              id={field}
              rows={4}
              maxLength={4000}
              value={String(value ?? "")}
              onInput={({ currentTarget }) => onChange(currentTarget.value)}
            />
          )}
        </Field>
      );
    case "flag":
      return (
        <div class="editor-field">
          <Check label={label} on={value === true} onChange={onChange} />
          {help && <small>{help}</small>}
        </div>
      );
    case "choice":
      return (
        <Select
          {...{ label, help }}
          value={String(value ?? "")}
          choices={
            (optional || value == null) && choices.every((each) => each.id)
              ? [{ id: "", label: "" }, ...choices]
              : choices
          }
          onChange={(chosen) => onChange(chosen || (optional ? null : ""))}
        />
      );
    case "many":
      return (
        <fieldset class="editor-field editor-many">
          <legend>{label}</legend>
          {choices.map((choice) => (
            <Check
              key={choice.id}
              label={choice.label}
              on={listIn(value).includes(choice.id)}
              onChange={() => onChange(toggled(listIn(value), choice.id))}
            />
          ))}
          {help && <small>{help}</small>}
        </fieldset>
      );
    case "hexes":
      return (
        <div class="editor-hexes">
          <Typed
            {...{ label, help, onChange }}
            shown={listIn(value).join(" ")}
            read={hexesIn}
            wanted="Hex numbers, such as 0101 0102"
          />
          {picking && (
            <button
              type="button"
              class="button"
              aria-label={`Pick on the map: ${label}`}
              aria-pressed={picking.id === id}
              onClick={() => picking.choose(picking.id === id ? null : id)}
            >
              Pick
            </button>
          )}
        </div>
      );
  }
}

interface DetailsProps {
  details: readonly Detail[];
  values: Values | undefined;
  onChange(id: string, value: Value): void;
  picking?: Picking;
}

export function Details({ details, values, onChange, picking }: DetailsProps) {
  const sections = [...groupBy(details, ({ heading }) => heading ?? "")].sort(
    ([a], [b]) => Number(a !== "") - Number(b !== ""),
  );
  // With little above it, the first fold is open.
  const opened = details.filter(({ heading }) => !heading).length < 4 && sections.find(([heading]) => heading)?.[0];
  return (
    <>
      {sections.map(([heading, held]) => {
        const fields = (
          <div key={heading} class="editor-fields">
            {held.map((detail) => (
              <div
                key={detail.id}
                data-detail={detail.id}
                data-narrow={(detail.kind === "number" && !detail.help) || undefined}
              >
                <Entry
                  detail={detail}
                  value={values?.[detail.id]}
                  onChange={(value) => onChange(detail.id, value)}
                  picking={picking}
                />
              </div>
            ))}
          </div>
        );
        return heading ? (
          <details key={heading} class="editor-fold" open={heading === opened}>
            <summary>{heading}</summary>
            {fields}
          </details>
        ) : (
          fields
        );
      })}
    </>
  );
}
