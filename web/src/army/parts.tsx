/** Small pieces that the builder's panes share. */
import { createContext } from "preact";
import { useContext, useState } from "preact/hooks";
import type { Counter } from "../api/types";
import { metresText } from "../tabletop/lengths";
import { StandFace } from "../tabletop/StandFace";
import type { Catalogue, Fault, StandType } from "./lists";

export interface Bench {
  catalogue: Catalogue;
  /** The catalogue's, and the list's own that are sound. */
  types: ReadonlyMap<string, StandType>;
  side: string;
  openRule(id: string): void;
}

export const BenchContext = createContext<Bench | null>(null);

export function useBench(): Bench {
  const bench = useContext(BenchContext);
  if (!bench) throw new Error("This component belongs inside the army builder.");
  return bench;
}

const BLANK = { id: "", hex: null, box: null, size: "", boxed: false, reduced: false, badge: null, spent: false };

export function Model({ type, size, hq }: { type: StandType | undefined; size: number; hq?: "flag" | "model" }) {
  const { catalogue, side } = useBench();
  const counter: Counter = {
    ...{ ...BLANK, ratings: [], tags: [], detail: [] },
    side,
    name: type?.name ?? "",
    symbol: type?.symbol ?? "truck",
    stance: hq && { kind: "", group: "", grade: "", hq },
  };
  return <StandFace counter={counter} sides={catalogue.sides} size={size} silent />;
}

export const weaponsText = ({ weapons }: StandType): string =>
  weapons.map(({ name, range }) => (range ? `${name} ${metresText(range).replace(" ", "\u00a0")}` : name)).join(", ") ||
  "Unarmed";

export const bodyText = ({ targets, speed, features }: StandType): string =>
  [targets[0]?.name, speed, ...features].join(" · ");

export function Faults({ faults }: { faults: readonly Fault[] }) {
  const { openRule } = useBench();
  if (faults.length === 0) return null;
  return (
    <ul class="army-faults">
      {faults.map(({ text, rule }) => (
        <li key={text}>
          {text}{" "}
          <button type="button" class="rule-link" title={`Read rule ${rule}`} onClick={() => openRule(rule)}>
            {rule}
          </button>
        </li>
      ))}
    </ul>
  );
}

interface FigureProps {
  label: string;
  value: number;
  span: readonly [number, number];
  onChange(value: number): void;
}

/** A whole number. What is being typed is left alone, and counts only while it is within the span. */
export function Figure({ label, value, span, onChange }: FigureProps) {
  const [typed, setTyped] = useState<string | null>(null);
  return (
    <label>
      {label}
      <input
        type="number"
        required
        min={span[0]}
        max={span[1]}
        title={`A whole number from ${span[0]} to ${span[1]}`}
        value={typed ?? value}
        onInput={({ currentTarget }) => {
          setTyped(currentTarget.value);
          if (currentTarget.validity.valid) onChange(currentTarget.valueAsNumber);
        }}
        onBlur={() => setTyped(null)}
      />
    </label>
  );
}

interface TickProps {
  label: string;
  hint?: string;
  on: boolean;
  onChange(on: boolean): void;
}

export function Tick({ label, hint, on, onChange }: TickProps) {
  return (
    <label class="army-tick" title={hint}>
      <input type="checkbox" checked={on} onChange={() => onChange(!on)} /> {label}
    </label>
  );
}
