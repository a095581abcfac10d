/** Where things lie on the table: in a hex of one of the sheets, or in a holding box. */
import type { Board, Counter, TerrainEntry } from "../api/types";

/** In hexes. Places further apart than this do not fit the screen with their counters readable. */
const IN_ONE_VIEW = 12;

export class Places {
  private readonly cells = new Map<string, { sheet: number; x: number; y: number }>();
  private readonly boxes: ReadonlySet<string>;

  constructor(board: Board) {
    board.sheets.forEach(({ cells }, sheet) => {
      for (const { hex, x, y } of cells) this.cells.set(hex, { sheet, x, y });
    });
    this.boxes = new Set(board.boxes?.map(({ name }) => name));
  }

  /** Its hex or its box; null if it is not on the table. */
  of(counter: Counter | undefined): string | null {
    return counter?.hex ?? (counter?.box && this.boxes.has(counter.box) ? counter.box : null);
  }

  isOnTable(place: string): boolean {
    return this.boxes.has(place) || this.cells.has(place);
  }

  inTheAir(counter: Counter | undefined): boolean {
    return counter?.on_air_display === true;
  }

  /** The last of these places, and those of the others that can be seen with it. A hex is preferred to a box. */
  inOneView(places: readonly string[]): string[] {
    const anchor = places.map((place) => this.cells.get(place)).findLast(Boolean);
    if (!anchor) return places.slice(-1);
    return places.filter((place) => {
      const cell = this.cells.get(place);
      return cell?.sheet === anchor.sheet && Math.hypot(cell.x - anchor.x, cell.y - anchor.y) <= IN_ONE_VIEW;
    });
  }
}

/** What is printed in a hex and on its sides. Null for a box. */
export function groundOf(board: Board, hex: string) {
  const sheet = board.sheets.find(({ cells }) => cells.some((cell) => cell.hex === hex));
  const cell = sheet?.cells.find((each) => each.hex === hex);
  if (!sheet || !cell) return null;
  const hexsides = sheet.hexsides.filter(({ a, b }) => a === hex || b === hex);
  const kinds = new Set([cell.terrain, ...cell.features, ...hexsides.map(({ kind }) => kind)]);
  return {
    where: [sheet.places.find((place) => place.hex === hex)?.name, cell.country].filter(Boolean).join(", "),
    inPlay: cell.in_play !== false,
    terrain: [...kinds].flatMap((kind): TerrainEntry[] => board.terrain.filter(({ terrain }) => terrain === kind)),
  };
}
