import type { Switch } from "./hands/hand";

/** What a click on the table can be made to do. */
export function ToolBar({ sets }: { sets: readonly (readonly Switch[])[] }) {
  return (
    <div class="tool-bar" role="toolbar" aria-label="Tools">
      {sets.map(
        (set, index) =>
          set.length > 0 && (
            <div key={index}>
              {set.map(({ label, hint, key, on, press }) => (
                <button
                  key={label}
                  type="button"
                  title={hint}
                  aria-label={label}
                  aria-pressed={on}
                  aria-keyshortcuts={key}
                  onClick={press}
                >
                  {label} <kbd>{key}</kbd>
                </button>
              ))}
            </div>
          ),
      )}
    </div>
  );
}
