import type { OptionEntry, Setting, SideStyle } from "../api/types";
import { called } from "../parts/sides";

type Chosen = Record<string, Setting>;

interface OptionsProps {
  options: readonly OptionEntry[];
  sides: readonly SideStyle[];
  chosen: Chosen;
  onChoose(id: string, value: Setting): void;
}

/** Of all that was ever chosen, what these options offer and no other of them overrides. */
export function inForce(options: readonly OptionEntry[], chosen: Chosen): Chosen {
  const offered = (option: OptionEntry) => option.span || option.values.includes(chosen[option.id] as Setting);
  const own = options.filter((option) => option.id in chosen && offered(option) && !overrider(option, options, chosen));
  return Object.fromEntries(own.map(({ id }) => [id, chosen[id] as Setting]));
}

const overrider = ({ id }: OptionEntry, options: readonly OptionEntry[], chosen: Chosen) =>
  options.find((other) => id in (other.sets ?? {}) && (chosen[other.id] ?? other.values[0]) === true);

interface ControlProps {
  option: OptionEntry;
  value: Setting | undefined;
  disabled: boolean;
  onChoose(value: Setting): void;
}

/** A tick box for an option that is on or off, a field for a number, and a list for any other. */
function Control({ option: { values, span }, value, disabled, onChoose }: ControlProps) {
  if (typeof value === "boolean")
    return <input type="checkbox" checked={value} disabled={disabled} onChange={() => onChoose(!value)} />;
  if (span) {
    // What was typed is kept as it is until it is a number in the span, and the browser holds the form back till then.
    const read = (input: HTMLInputElement) => (input.validity.valid ? input.valueAsNumber : input.value);
    return (
      <input
        type="number"
        required
        min={span[0]}
        max={span[1]}
        value={value}
        disabled={disabled}
        onInput={({ currentTarget }) => onChoose(read(currentTarget))}
      />
    );
  }
  const inOrder = values.toSorted((a, b) => `${a}`.localeCompare(`${b}`, "en", { numeric: true }));
  return (
    <select
      value={`${value}`}
      disabled={disabled}
      onChange={({ currentTarget }) => onChoose(inOrder[currentTarget.selectedIndex] ?? "")}
    >
      {inOrder.map((each) => (
        <option key={`${each}`}>{`${each}`}</option>
      ))}
    </select>
  );
}

/** Options with a `group` are folded under it, and its heading says which of them were changed. */
export function Options({ options, sides, chosen, onChoose }: OptionsProps) {
  if (options.length === 0) return null;
  const own = inForce(options, chosen);
  const under = (heading: string) => options.filter(({ group }) => (group ?? "") === heading);
  const headings = [...new Set(options.map(({ group }) => group ?? ""))].filter(Boolean);
  const changes = (heading: string) =>
    under(heading)
      .filter(({ id, values }) => id in own && own[id] !== values[0])
      .map(({ id, label }) => (own[id] === true ? label : `${label}: ${own[id] === false ? "off" : own[id]}`));
  const paid = (points: number, side: string) => `${points} VP to ${called(sides, side)}`;
  const bill = sides.flatMap(({ name }) => {
    const owed = options.filter(({ id, price }) => own[id] === true && price?.side === name);
    return owed.length > 0
      ? paid(
          owed.reduce((sum, { price }) => sum + (price?.points ?? 0), 0),
          name,
        )
      : [];
  });
  const entry = (option: OptionEntry) => {
    const { id, label, description, values, price } = option;
    const by = overrider(option, options, chosen);
    return (
      // biome-ignore lint/a11y/noLabelWithoutControl: Control is one
      <label key={id} data-overridden={by && true}>
        <Control
          option={option}
          value={by?.sets?.[id] ?? own[id] ?? values[0]}
          disabled={Boolean(by)}
          onChoose={(value) => onChoose(id, value)}
        />
        <span>
          <b>{label}</b> {price && <i class="lobby-price">{paid(price.points, price.side)}</i>}{" "}
          <small>{by ? `Set by “${by.label}”.` : description}</small>
        </span>
      </label>
    );
  };
  return (
    <fieldset>
      <legend>Options {bill.length > 0 && <i class="lobby-price lobby-bill">In all, {bill.join(" and ")}</i>}</legend>
      <div class="lobby-options">{under("").map(entry)}</div>
      {headings.map((heading) => (
        <details key={heading} class="lobby-fold">
          <summary>
            <b>{heading}</b>{" "}
            {changes(heading).length > 0 ? (
              <mark>{changes(heading).join(", ")}</mark>
            ) : (
              <small>
                {under(heading)
                  .map(({ label }) => label)
                  .join(", ")}
              </small>
            )}
          </summary>
          <div class="lobby-options">{under(heading).map(entry)}</div>
        </details>
      ))}
    </fieldset>
  );
}
