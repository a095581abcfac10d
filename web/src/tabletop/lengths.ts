import type { Scale } from "../api/types";

// By hand, because the first call of toLocaleString costs as much as painting several tiles.
export const figure = (value: number, decimals = 0) =>
  String(Number(value.toFixed(decimals))).replace(/\B(?=(\d{3})+(?!\d))/g, ",");

export const metresText = (metres: number): string => `${figure(metres)} m`;

/** The same length on a real table, where a stand of `standSize` metres is `scale.length` long. */
export const modelText = (metres: number, scale: Scale, standSize: number): string =>
  `${figure((metres / standSize) * scale.length, 1)} ${scale.unit}`;

/** Such as "1,250 m · 5 in". */
export const lengthText = (metres: number, scale: Scale | null | undefined, standSize: number): string =>
  scale ? `${metresText(metres)} · ${modelText(metres, scale, standSize)}` : metresText(metres);
