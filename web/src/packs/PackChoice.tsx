import type { KeptPack } from "./shelf";

interface PackChoiceProps {
  packs: readonly KeptPack[];
  /** Empty for the game's own. */
  value: string;
  onChange(id: string): void;
}

/** Somebody who keeps no pack is not asked. */
export function PackChoice({ packs, value, onChange }: PackChoiceProps) {
  if (packs.length === 0) return null;
  return (
    <label>
      Components
      <select value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        <option value="">The game's own</option>
        {packs.map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}
