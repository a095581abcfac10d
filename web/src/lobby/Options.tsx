import type { OptionEntry, Setting } from "../api/types";

interface OptionsProps {
  options: readonly OptionEntry[];
  chosen: Record<string, Setting>;
  onChoose(id: string, value: Setting): void;
}

/** A tick box for each option that is on or off, and a list for any other. */
export function Options({ options, chosen, onChoose }: OptionsProps) {
  if (options.length === 0) return null;
  return (
    <fieldset class="lobby-options">
      <legend>Options</legend>
      {options.map(({ id, label, description, values }) => {
        const value = chosen[id] ?? values[0];
        const inOrder = values.toSorted((a, b) => `${a}`.localeCompare(`${b}`, "en", { numeric: true }));
        return (
          // biome-ignore lint/a11y/noLabelWithoutControl: it holds one or the other
          <label key={id}>
            {typeof value === "boolean" ? (
              <input type="checkbox" checked={value} onChange={() => onChoose(id, !value)} />
            ) : (
              <select
                value={`${value}`}
                onChange={({ currentTarget }) => onChoose(id, inOrder[currentTarget.selectedIndex] ?? "")}
              >
                {inOrder.map((each) => (
                  <option key={`${each}`}>{`${each}`}</option>
                ))}
              </select>
            )}
            <span>
              <b>{label}</b> <small>{description}</small>
            </span>
          </label>
        );
      })}
    </fieldset>
  );
}
