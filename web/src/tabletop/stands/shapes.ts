/** The parts that miniatures are made of, as path data. */
import { circle } from "../plane";

export const disc = (x: number, y: number, r: number) => circle({ x, y }, r);
export const box = (x: number, top: number, wide: number, bottom: number) =>
  `M${x - wide / 2} ${top}h${wide}V${bottom}h${-wide}Z`;
export const both = (draw: (side: number) => string) => draw(-1) + draw(1);
export const many = (places: number[], draw: (at: number) => string) => places.map(draw).join("");

/** An outline from its right half, given as x, y, x, y from front to back. */
export function mirrored(...half: number[]): string {
  const points = half.flatMap((x, index) => (index % 2 ? [] : [[x, half[index + 1] ?? 0] as const]));
  return `M${[...points, ...points.toReversed().map(([x, y]) => [-x, y])].map((point) => point.join(" ")).join("L")}Z`;
}

export function rod(x: number, y: number, toX: number, toY: number, thick: number): string {
  const share = thick / 2 / Math.hypot(toX - x, toY - y);
  const [dx, dy] = [(toY - y) * share, (x - toX) * share].map((length) => Math.round(length * 10) / 10) as [
    number,
    number,
  ];
  return `M${x + dx} ${y + dy}L${toX + dx} ${toY + dy}L${toX - dx} ${toY - dy}L${x - dx} ${y - dy}Z`;
}

export const tracks = (x: number, top: number, bottom: number) => both((side) => box(side * x, top, 9, bottom));
export const wheels = (x: number, axles: number[]) =>
  both((side) => many(axles, (y) => box(side * x, y - 5.5, 8, y + 5.5)));
export const grille = (wide: number, rows: number[]) => many(rows, (y) => `M${-wide / 2} ${y}h${wide}`);
export const missile = (x: number, top: number, bottom: number, r = 2.4) =>
  `M${x} ${top}l${r} ${r * 2.6}V${bottom - r * 2.4}l${r * 0.9} ${r * 2.4}h${-r * 3.8}l${r * 0.9} ${-r * 2.4}V${top + r * 2.6}Z`;

/** Soldiers, each as shoulders, arms, a pack and a helmet. */
export function soldiers(...places: [number, number][]) {
  const all = (draw: (x: number, y: number) => string) => places.map(([x, y]) => draw(x, y)).join("");
  return {
    hull: all((x, y) => `M${x - 11} ${y + 2}q0 -5 4 -8l9 -7l4 2l1 6q4 2 4 7q0 5 -5 6v4h-12v-4q-5 -1 -5 -6Z`),
    top: all((x, y) => disc(x, y, 6)),
    rifles: all((x, y) => rod(x + 6, y - 3, x + 3, y - 22, 2.6)),
  };
}
