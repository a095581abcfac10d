import type { Scale, Tabletop } from "../api/types";
import { metresText, modelText } from "./lengths";

const LONGEST_PIXELS = 150;
const STANDS = [0.2, 0.4, 1, 2, 4, 8, 20, 40, 80];

interface ScaleBarProps {
  table: Tabletop;
  px: number;
  scale: Scale | null;
  onScale: ((scale: Scale | null) => void) | undefined;
}

export function ScaleBar({ table, px, scale, onScale }: ScaleBarProps) {
  const lengths = STANDS.map((stands) => stands * table.stand_size);
  const metres = lengths.findLast((length) => length / px <= LONGEST_PIXELS) ?? table.stand_size;
  return (
    <div class="tabletop-scale">
      <div>
        <span>{metresText(metres)}</span>
        <div class="tabletop-bar" style={{ width: `${metres / px}px` }} />
        {scale && <span>{modelText(metres, scale, table.stand_size)}</span>}
      </div>
      {onScale && (
        <select
          aria-label="Scale of the models"
          value={scale?.models ?? ""}
          onChange={({ currentTarget }) =>
            onScale(table.scales.find(({ models }) => models === currentTarget.value) ?? null)
          }
        >
          <option value="">Metres only</option>
          {table.scales.map(({ models }) => (
            <option key={models} value={models}>
              {models}
            </option>
          ))}
        </select>
      )}
    </div>
  );
}
