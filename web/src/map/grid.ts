import type { Cell, Picture, Sheet } from "../api/types";
import { type Box, bearing, between, boxAround, CORNER, chains, distance, HEX, type Point, step } from "./geometry";

export interface Hex extends Point {
  id: string;
  cell: Cell;
  spot: Point;
  /** Hexes that share a corner share its object. */
  corners: Point[];
  /** `around[i]` lies over the side from `corners[i]` to the next corner. */
  around: (Hex | undefined)[];
}

export interface Side {
  ends: [Point, Point];
  middle: Point;
  /** The direction in which it is crossed, in radians. */
  crossing: number;
}

const SIXTH = Math.PI / 3;
const SIX = [0, 1, 2, 3, 4, 5];

const squareAt = (column: number, row: number) => column * 4096 + row;

export function hexagon(centre: Point, orientation: Sheet["orientation"], radius = CORNER): Point[] {
  return SIX.map((index) => step(centre, (index - (orientation === "pointy" ? 0.5 : 0)) * SIXTH, radius));
}

/** A rectangle given in grid units from `origin`. */
export function frameOf({ left, top, width, height }: Picture, origin: Point): Box {
  const [x, y] = [origin.x + left * HEX, origin.y + top * HEX];
  return { left: x, top: y, right: x + width * HEX, bottom: y + height * HEX };
}

export const endsOf = (hex: Hex, side: number): [Point, Point] => [
  hex.corners[side] as Point,
  hex.corners[(side + 1) % 6] as Point,
];

/** A sheet's hexes by name and by position. It reads only their centres, so any numbering will do. */
export class Grid {
  readonly hexes: Hex[];
  readonly inPlay: Hex[];
  readonly picture: Box;
  private readonly named = new Map<string, Hex>();
  private readonly squares = new Map<number, Hex[]>();

  /** `origin` is where the sheet's own (0, 0) lies on the table. */
  constructor(
    readonly sheet: Sheet,
    readonly origin: Point = { x: 0, y: 0 },
  ) {
    this.hexes = sheet.cells.map((cell) => ({
      id: cell.hex,
      cell,
      ...this.point(cell.x, cell.y),
      spot: this.point(cell.spot[0] ?? cell.x, cell.spot[1] ?? cell.y),
      corners: [],
      around: [],
    }));
    for (const hex of this.hexes) {
      this.named.set(hex.id, hex);
      const square = squareAt(Math.floor(hex.x / HEX), Math.floor(hex.y / HEX));
      this.squares.set(square, [...(this.squares.get(square) ?? []), hex]);
    }
    for (const hex of this.hexes) this.join(hex);
    this.inPlay = this.hexes.filter((hex) => hex.cell.in_play !== false);
    this.picture = frameOf(sheet.picture, origin);
  }

  /** A point of the sheet, given in grid units. */
  point(x: number, y: number): Point {
    return { x: this.origin.x + x * HEX, y: this.origin.y + y * HEX };
  }

  private join(hex: Hex): void {
    const corners = hexagon(hex, this.sheet.orientation);
    const near = this.within(boxAround([hex], HEX * 1.1));
    hex.around = corners.map((corner) => {
      const centre = step(hex, bearing(hex, corner) + SIXTH / 2, HEX);
      return near.find((other) => distance(other, centre) < HEX / 4);
    });
    const known = hex.around.flatMap((other) => other?.corners ?? []);
    hex.corners = corners.map((corner) => known.find((other) => distance(other, corner) < HEX / 4) ?? corner);
  }

  get(id: string | null | undefined): Hex | undefined {
    return id == null ? undefined : this.named.get(id);
  }

  /** Those of the named hexes that are on this sheet. */
  all(ids: readonly string[]): Hex[] {
    return ids.flatMap((id) => this.named.get(id) ?? []);
  }

  /** Every hex whose centre is in the box, and some just outside it. */
  within(box: Box): Hex[] {
    const found: Hex[] = [];
    for (let row = Math.floor(box.top / HEX); row <= box.bottom / HEX; row++) {
      for (let column = Math.floor(box.left / HEX); column <= box.right / HEX; column++) {
        found.push(...(this.squares.get(squareAt(column, row)) ?? []));
      }
    }
    return found;
  }

  at(point: Point): Hex | undefined {
    return this.within(boxAround([point], CORNER)).find((hex) =>
      SIX.every((side) => {
        const [a, b] = endsOf(hex, side);
        return (b.x - a.x) * (point.y - a.y) >= (b.y - a.y) * (point.x - a.x);
      }),
    );
  }

  side(a: string, b: string): Side | undefined {
    const from = this.get(a);
    const to = this.get(b);
    if (!from || !to || !from.around.includes(to)) return undefined;
    return { ends: endsOf(from, from.around.indexOf(to)), middle: between(from, to), crossing: bearing(from, to) };
  }
}

/** The neighbour over the side of `hex` that is nearest to the point. */
export function across(hex: Hex, point: Point): Hex | undefined {
  const gaps = SIX.map((side) => distance(between(...endsOf(hex, side)), point));
  return hex.around[gaps.indexOf(Math.min(...gaps))];
}

/** A hex's outline around (0, 0), shrunk to `share` of its size. */
export const inset = (hex: Hex, share: number): Point[] =>
  hex.corners.map(({ x, y }) => ({ x: (x - hex.x) * share, y: (y - hex.y) * share }));

/** The rings around a set of hexes, holes included: fill them by the even-odd rule. */
export function outline(hexes: readonly Hex[]): Point[][] {
  const inside = new Set<Hex | undefined>(hexes);
  const sides = [...new Set(hexes)].flatMap((hex) =>
    SIX.filter((side) => !inside.has(hex.around[side])).map((side) => endsOf(hex, side)),
  );
  return chains(sides);
}
