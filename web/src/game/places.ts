/** Where things lie on the table: in a hex of one of the sheets, or in a holding box. */
import type { Board, Counter } from "../api/types";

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
