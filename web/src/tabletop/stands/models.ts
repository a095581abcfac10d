/** The miniatures from above, as path data. Each faces up and fits a square from -36 to 36. */
import { both, box, disc, grille, many, mirrored, missile, rod, soldiers, tracks, wheels } from "./shapes";

/** A model's parts, from the ground up. */
export interface Model {
  /** Tracks, wheels and mounts. */
  gear?: string;
  hull: string;
  /** Darker panels on the hull. */
  deck?: string;
  /** A turret, a cab or helmets, in a lighter paint. */
  top?: string;
  /** Barrels and blades. */
  steel?: string;
  /** Missiles. */
  white?: string;
  glass?: string;
  /** Fine lines, for a close look. */
  lines?: string;
  /** The radius of a rotor's disc. */
  rotor?: number;
  flies?: boolean;
}

const { rifles, ...section } = soldiers([-25, -2], [0, -13], [25, -2], [-13, 24], [14, 24]);

const TANK: Model = {
  gear: tracks(18, -15, 35),
  hull: mirrored(12, -16, 18, -11, 18, 33, 15, 35),
  deck: box(0, 25, 24, 33),
  top: mirrored(5, -7, 13, -1, 14.5, 13, 11, 22) + disc(5.5, 9, 4),
  steel: box(0, -36, 4.6, -5) + box(0, -28, 7, -22),
  lines: `${grille(24, [27.5, 30.5])}M-12 -11h24M-9 3h6v6h-6Z`,
};

const MODELS: Record<string, Model> = {
  tank: TANK,
  "light-tank": {
    gear: tracks(13.5, -19, 28),
    hull: mirrored(8, -23, 14, -16, 14, 28),
    deck: box(0, 19, 18, 26),
    top: disc(0, 2, 11) + box(3, 3, 6, 9),
    steel: box(0, -33, 3.6, -7),
    lines: `${grille(18, [21.5, 24])}M-11 -15h22`,
  },
  micv: {
    gear: tracks(15, -21, 32),
    hull: mirrored(5, -33, 17, -21, 17, 33),
    deck: both((side) => box(side * 7.5, 13, 10, 30)),
    top: disc(0, -3, 10.5),
    steel: box(0, -30, 2.8, -11),
    white: box(7.5, -17, 3.6, 0),
    lines: `M-15 -20h30M-10 -25h20${disc(-3.5, -1, 3)}M-12 21.5h9M3 21.5h9`,
  },
  apc: {
    gear: tracks(16, -27, 29),
    hull: mirrored(15, -28, 17, -25, 17, 29),
    deck: box(0, 8, 22, 25) + box(0, -26, 26, -19),
    top: disc(2, -4, 6.5),
    steel: box(2, -21, 2.4, -6),
    lines: `M0 8v17${disc(-10, -12, 3.2)}`,
  },
  "wheeled-apc": {
    gear: wheels(15.5, [-20, -7, 12, 25]),
    hull: mirrored(4, -35, 14, -26, 14, 29, 10, 34),
    deck: box(0, 20, 18, 31) + both((side) => box(side * 5.5, 4, 8, 16)),
    top: disc(0, -8, 7),
    steel: box(0, -27, 2.4, -12),
    glass: both((side) => box(side * 6.5, -23, 7, -19.5)),
    lines: grille(18, [24, 27.5]),
  },
  "armoured-car": {
    gear: wheels(15.5, [-14, 16]),
    hull: mirrored(7, -27, 14, -19, 14, 21, 9, 27),
    deck: box(0, 15, 16, 24),
    top: mirrored(4, -9, 10, -3, 10, 6, 5, 11),
    steel: box(0, -33, 3, -8),
    lines: `${disc(0, 2, 3.6)}M-11 -18h22`,
  },
  "missile-vehicle": {
    gear: tracks(15, -25, 29),
    hull: mirrored(11, -29, 16, -23, 16, 29),
    deck: box(0, 17, 22, 26),
    top: box(0, -3, 40, 10) + disc(0, 4, 8),
    white: both((side) => box(side * 9.5, -19, 5, 12) + box(side * 16.5, -19, 5, 12)),
    glass: box(0, -7, 7, -2),
    lines: "M-13 -22h26",
  },
  "aa-vehicle": {
    gear: tracks(16, -24, 32),
    hull: mirrored(13, -26, 17, -21, 17, 32),
    top: mirrored(10, -10, 15, -5, 15, 15, 11, 19),
    steel: many([-9, -3.5, 3.5, 9], (x) => box(x, -36, 2.4, -8)),
    white: disc(0, 19, 8.5),
    lines: `M-13 0h26M-6 0v9M6 0v9${disc(0, 19, 2)}`,
  },
  sam: {
    gear: tracks(16, -24, 32),
    hull: mirrored(13, -28, 17, -23, 17, 32),
    top: disc(0, 10, 14),
    white: many([-12, 0, 12], (x) => missile(x, x ? -30 : -37, x ? 27 : 22, 3)),
  },
  truck: {
    gear: wheels(14, [-23, 11, 24]),
    hull: mirrored(8, -35, 10, -32, 10, -22, 14, -21, 14, -8),
    top: box(0, -5, 31, 34),
    glass: box(0, -21, 22, -16.5),
    lines: `${grille(31, [3, 11, 19, 27])}M0 -34v11`,
  },
  infantry: { ...section, steel: rifles },
  "infantry-atgw": {
    gear: both((side) => rod(side * 18, -8, side * 18 - 11, 1, 3) + rod(side * 18, -8, side * 18 + 11, 1, 3)),
    hull: soldiers([-21, 17], [21, 17]).hull,
    top: soldiers([-21, 17], [21, 17]).top,
    steel: both((side) => box(side * 18 - 7, -15, 7, -7)),
    white: both((side) => missile(side * 18, -35, 2, 3.4)),
  },
  mortars: {
    gear: both((side) => disc(side * 19, -1, 10) + rod(side * 19 - 11, -17, side * 19 + 11, -17, 3)),
    hull: soldiers([-16, 24], [16, 24]).hull,
    top: soldiers([-16, 24], [16, 24]).top + both((side) => box(side * 19, -27, 7, 0)),
    steel: both((side) => disc(side * 19, -27, 4.6)),
  },
  "aa-foot": {
    hull: soldiers([-21, 5], [12, 16]).hull,
    top: soldiers([-21, 5], [12, 16]).top,
    steel: rod(-17, 22, -5, -22, 5.5) + rod(16, 33, 28, -11, 5.5),
    white: "M-8 -23L-1 -36L-2 -21ZM25 -12L32 -25L31 -10Z",
  },
  helicopter: {
    gear: both((side) => box(side * 12, -14, 5, 2) + box(side * 18.5, -12, 4, 1)),
    hull: mirrored(2, -33, 5.5, -26, 6.5, -9, 20, -7, 20, -2, 6.5, -1, 3, 10, 1.8, 28, 9, 29, 9, 33, 1.5, 33, 1, 37),
    top: box(0, -11, 9, 4),
    steel: rod(-22, -28, 22, 16, 2.4) + rod(22, -28, -22, 16, 2.4),
    glass: mirrored(2, -29, 3.8, -24, 3.8, -15),
    rotor: 32,
    flies: true,
  },
  "transport-helicopter": {
    hull: mirrored(4, -31, 10, -25, 11, -12, 15, -10, 15, 3, 10, 6, 3.5, 14, 2, 29, 10, 30, 10, 34, 1.5, 34, 1, 37),
    top: both((side) => box(side * 3.6, -17, 6, 4)),
    steel: many([0, 1, 2, 3, 4], (n) =>
      rod(0, -6, Math.round(31 * Math.sin(n * 1.257 + 0.6)), Math.round(-6 - 31 * Math.cos(n * 1.257 + 0.6)), 2.4),
    ),
    glass: mirrored(3.5, -29, 8, -24, 8, -21),
    rotor: 32,
    flies: true,
  },
  gun: {
    gear: wheels(18, [3]) + both((side) => box(side * 21, 31, 10, 35)),
    hull: both((side) => rod(side * 4, 6, side * 21, 33, 5)) + box(0, -1, 30, 7),
    top: `${mirrored(7, -8, 17, -4, 17, -1, 7, -4)}${box(0, -14, 9, 14)}`,
    steel: box(0, -37, 4, 8) + box(0, -38, 7, -33),
  },
  rockets: {
    gear: wheels(14, [-23, 11, 24]),
    hull: mirrored(9, -35, 14, -30, 14, 33),
    top: box(0, -9, 27, 31),
    white: many([-10, -5, 0, 5, 10], (x) => `M${x} -16l2.2 7h-4.4Z`),
    glass: box(0, -29, 22, -24.5),
    lines: `${many([-7.5, -2.5, 2.5, 7.5], (x) => `M${x} -9v40`)}${grille(27, [0, 22])}`,
  },
  strike: {
    hull: mirrored(0, -38, 4, -26, 5, -14, 9, -11, 10, -4, 31, 13, 31, 18, 8, 12, 7, 21, 18, 31, 18, 35, 4, 32),
    top: box(0, -10, 5, 30),
    steel: both((side) => missile(side * 17, -7, 3, 2) + missile(side * 24, -1, 8, 2)),
    glass: mirrored(1, -27, 2.6, -22, 2, -12),
    flies: true,
  },
  cas: {
    hull: mirrored(
      2,
      -34,
      4.5,
      -26,
      4.5,
      -8,
      35,
      -5,
      35,
      3,
      4.5,
      6,
      3,
      25,
      15,
      25,
      15,
      22,
      17,
      22,
      17,
      35,
      15,
      33,
      1,
      33,
    ),
    top: both((side) => box(side * 8.5, 7, 8, 20)),
    steel: both((side) => many([13, 20, 27], (x) => box(side * x, -13, 2.6, -6))),
    glass: mirrored(1, -28, 2.8, -24, 2.4, -16),
    flies: true,
  },
  fighter: {
    hull: mirrored(0, -39, 3.5, -26, 4.5, -15, 8, -8, 28, 19, 28, 24, 7, 22, 6, 25, 14, 34, 3.5, 33),
    top: mirrored(2, -10, 3, 14, 1, 35),
    white: both((side) => missile(side * 29, 3, 25, 1.6)),
    glass: mirrored(1, -27, 2.4, -22, 2, -12),
    flies: true,
  },
  ewac: {
    gear: both((side) => box(side * 14, -13, 4, -2) + box(side * 25, -6, 4, 4)),
    hull: mirrored(1.5, -37, 4.5, -31, 4.5, -13, 37, 7, 37, 11, 4.5, 1, 3.5, 25, 14, 33, 14, 36, 1, 34),
    white: disc(0, 12, 11.5),
    glass: box(0, -33, 5.5, -30),
    lines: "M-11.5 12h23",
    flies: true,
  },
};

/** The small command stand that follows an HQ: a jeep with its aerial. */
export const COMMAND: Model = {
  gear: wheels(17, [-17, 18]),
  hull: mirrored(11, -31, 16, -26, 16, 30),
  deck: box(0, -5, 25, 25),
  top: both((side) => disc(side * 6.5, 3, 5.5)),
  glass: box(0, -12, 28, -7),
};

const GLYPHS: [string[], string][] = [
  [["tank", "light-tank"], box(0, -8, 38, 28) + box(0, -38, 12, -8)],
  [["infantry", "infantry-atgw", "aa-foot"], rod(-23, -23, 23, 23, 12) + rod(23, -23, -23, 23, 12)],
  [["mortars", "gun", "rockets"], disc(0, 0, 17)],
  [["missile-vehicle", "aa-vehicle", "sam"], mirrored(0, -30, 24, 22)],
];

/** What stands for a model from far off. */
export const glyphOf = (symbol: string): string =>
  GLYPHS.find(([symbols]) => symbols.includes(symbol))?.[1] ??
  (modelOf(symbol).flies ? mirrored(0, -32, 32, 18, 0, 4) : box(0, -24, 22, 26));

export const modelOf = (symbol: string): Model => MODELS[symbol] ?? TANK;
