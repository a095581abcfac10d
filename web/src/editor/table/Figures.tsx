import { Whole } from "../Details";

export type Figure = [label: string, value: number, low: number, high: number, onChange: (value: number) => void];

/** The same changes as by dragging, for the keyboard and for exact figures. */
export function Figures({ figures }: { figures: readonly Figure[] }) {
  return (
    <div class="editor-fields">
      {figures.map(([label, value, low, high, onChange]) => (
        <div key={label} data-narrow>
          <Whole {...{ label, value, low, high }} onChange={(typed) => typed !== null && onChange(typed)} />
        </div>
      ))}
    </div>
  );
}
