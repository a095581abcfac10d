/** How each terrain, feature, hexside and kind of name is drawn. What a table lacks gets its fallback. */
import type { Lettering, Stroke } from "./pen";

export const PAPER = "#f3ecd9";
export const INK = "#33261a";
export const TABLE = "#2f281f";
export const SEA = "sea";
export const EXIT = "exit_edge";
export const [BEACH, ASSAULT, UNPLAYABLE, HARDENED] = ["beach", "assault", "unplayable", "hardened"];
export const GROUND = "#e7e4bd";
export const WATER = "#8db8d0";
export const SANS = '"Source Sans 3", sans-serif';
export const SERIF = '"Source Serif 4", serif';
const HALO = "rgb(250 246 230 / 0.9)";

export type Motif = "tuft" | "dune" | "knoll" | "peak" | "tree" | "reeds" | "crevasse";

export interface Scatter {
  motif: Motif;
  count: number;
  line: string;
  body?: string;
}

export interface TerrainStyle {
  /** Laid over the sheet's colour, to part terrains that the relief would make alike. */
  wash?: string;
  /** Dark or busy ground, where the grid and the hex numbers need more ink. */
  busy?: boolean;
  scatter?: Scatter;
  /** A second motif, among the first. */
  under?: Scatter;
}

const MEADOW = "rgb(196 216 154 / 0.17)";
const TUFTS = { motif: "tuft", count: 3, line: "rgb(104 128 62 / 0.36)" } as const;
const RIDGES = { motif: "peak", count: 2, line: "rgb(62 52 24 / 0.5)", body: "rgb(62 52 24 / 0.2)" } as const;
const KNOLLS = { motif: "knoll", count: 5, line: "rgb(104 78 36 / 0.55)", body: "rgb(104 78 36 / 0.16)" } as const;
const PEAKS = { motif: "peak", count: 3, line: "rgb(70 42 22 / 0.68)", body: "rgb(70 42 22 / 0.32)" } as const;
const TREES = { motif: "tree", count: 11, line: "rgb(48 84 40 / 0.7)", body: "rgb(84 128 62 / 0.6)" } as const;
const MARSH: TerrainStyle = { scatter: { motif: "reeds", count: 6, line: "rgb(48 112 122 / 0.72)" } };

export const TERRAIN: Record<string, TerrainStyle> = {
  city: { wash: MEADOW },
  clear: { wash: MEADOW, scatter: TUFTS },
  desert: { scatter: { motif: "dune", count: 6, line: "rgb(186 132 52 / 0.5)", body: "rgb(200 146 62 / 0.2)" } },
  rough: { busy: true, scatter: KNOLLS },
  mountain: { busy: true, wash: "rgb(186 128 90 / 0.2)", scatter: PEAKS },
  flat: { wash: MEADOW, scatter: TUFTS },
  flat_woods: { wash: "rgb(130 190 100 / 0.14)", scatter: { ...TREES, count: 8 } },
  rough_woods: {
    busy: true,
    wash: "rgb(150 176 84 / 0.16)",
    scatter: { ...TREES, count: 6 },
    under: { ...KNOLLS, count: 3 },
  },
  highland: { busy: true, scatter: RIDGES },
  highland_woods: { busy: true, wash: "rgb(96 156 92 / 0.16)", scatter: { ...TREES, count: 7 }, under: RIDGES },
  high_mountain: { busy: true, wash: "rgb(240 236 244 / 0.5)", scatter: { ...PEAKS, count: 4 } },
  forest: { scatter: TREES },
  salt_marsh: MARSH,
  marsh: MARSH,
  glacier: { scatter: { motif: "crevasse", count: 5, line: "rgb(70 136 180 / 0.75)", body: "rgb(130 190 226 / 0.4)" } },
};

export interface AreaStyle {
  wash?: string;
  /** A band inside its edge. */
  hem?: Stroke;
  /** Drains the colour from the terrain beneath. */
  grey?: boolean;
  hatch?: Stroke;
  edge?: Stroke;
}

/** Features and terrains that cover their whole hex. */
export const AREAS: Record<string, AreaStyle> = {
  cease_fire: {
    wash: "rgb(255 236 226 / 0.26)",
    hatch: { colour: "rgb(178 44 38 / 0.46)", width: 1.9, least: 0.7 },
    edge: { colour: "rgb(168 40 34 / 0.75)", width: 2, least: 0.9 },
  },
  kashmir: {
    hem: { colour: "rgb(112 58 150 / 0.2)", width: 20, least: 5 },
    edge: { colour: "rgb(96 44 136 / 0.85)", width: 6, least: 2.2, dash: [5, 6.55] },
  },
  prohibited: { wash: "rgb(222 218 208 / 0.55)", grey: true },
  neutral: { wash: "rgb(222 218 208 / 0.55)", grey: true },
};

export interface HexsideStyle {
  /** A river runs along its hexsides, a route crosses them, and a bridge stands where the two meet. */
  runs: "river" | "route" | "border" | "bridge" | "edge";
  strokes: Stroke[];
  /** A route that steps aside where it shares a hexside with another. */
  yields?: boolean;
}

const river = (width: number): HexsideStyle => ({
  runs: "river",
  strokes: [
    { colour: "rgb(150 196 170 / 0.3)", width: width + 11 },
    { colour: "#35759f", width: width + 2.6, least: Math.min(3, width * 0.45) },
    { colour: "#7dbce2", width, least: Math.min(1.8, width * 0.225) },
    { colour: "#a3d3ee", width: width * 0.36 },
  ],
});

const road = (width: number, colour: string): HexsideStyle => ({
  runs: "route",
  strokes: [
    { colour: "rgb(252 246 226 / 0.55)", width: width + 6 },
    { colour: "#74401f", width: width + 2.2, least: 2.3 },
    { colour, width, least: 0.9 },
  ],
});

const TRACK: HexsideStyle = {
  runs: "route",
  strokes: [
    { colour: "rgb(253 246 222 / 0.8)", width: 6.4, least: 2.2 },
    { colour: "#6b3413", width: 3, least: 1.1, dash: [9, 6] },
  ],
};

const STRAIT: HexsideStyle = {
  runs: "edge",
  strokes: [
    { colour: "rgb(240 250 252 / 0.7)", width: 9 },
    { colour: "#1c4f80", width: 5.5, least: 1.4, dash: [7, 4.55] },
  ],
};

export const HEXSIDES: Record<string, HexsideStyle> = {
  river: river(8),
  main_river: river(10),
  major_river: river(10),
  minor_river: river(3.4),
  sea_hexside: STRAIT,
  water_hexside: STRAIT,
  impassable: {
    runs: "edge",
    strokes: [
      { colour: "#fffaf0", width: 10 },
      { colour: "#7a1c16", width: 7, least: 2 },
    ],
  },
  road: road(3.6, "#d68c4c"),
  highway: road(5.6, "#d44a34"),
  primary_road: road(3.6, "#f3c56a"),
  secondary_road: TRACK,
  track: TRACK,
  tunnel: {
    runs: "route",
    strokes: [
      { colour: "#2b241d", width: 12, least: 3.5, dash: [] },
      { colour: "#fffaf0", width: 4, least: 1.2, dash: [5, 6] },
    ],
  },
  corps_boundary: {
    runs: "edge",
    strokes: [
      { colour: "rgb(252 246 230 / 0.6)", width: 7.5, least: 3 },
      { colour: "#5b2f86", width: 4, least: 1.7, dash: [11, 6] },
    ],
  },
  railway: {
    runs: "route",
    yields: true,
    strokes: [
      { colour: "rgb(252 246 226 / 0.5)", width: 9 },
      { colour: "#352c26", width: 4.6, least: 1.1 },
      { colour: "#fbf6e6", width: 2.4, dash: [10, 10] },
    ],
  },
  bridge: { runs: "bridge", strokes: [{ colour: INK, width: 2.3, least: 0.9 }] },
  border: {
    runs: "border",
    strokes: [
      { colour: "rgb(252 246 230 / 0.75)", width: 5.4, least: 2 },
      { colour: "#42201f", width: 3.2, least: 1.3, dash: [13, 4.5, 3.4, 4.5] },
    ],
  },
};

export const OTHER_HEXSIDE: HexsideStyle = { runs: "edge", strokes: [{ colour: "#5b4a3a", width: 5, least: 1.5 }] };

export interface BadgeStyle {
  colour: string;
  /** Path data within ten of (0, 0): filled, and stroked. */
  body?: string;
  line?: string;
}

const PLANE = "M0-9L1.4-7V-3L8.6 1.4V3.4L1.4 1.2V5.2L3.8 7V8.4L0 7.4L-3.8 8.4V7L-1.4 5.2V1.2L-8.6 3.4V1.4L-1.4-3V-7Z";
const WORKS: BadgeStyle = { colour: "#7d2c24", body: "M-7 6V-7.5H-4V-1L1.2-4V-1L7-4V6Z" };

/** Features that are shown by a small sign. */
export const BADGES: Record<string, BadgeStyle> = {
  airfield: { colour: "#4b5560", body: PLANE },
  airbase: { colour: "#a3271f", body: PLANE },
  port: {
    colour: "#1f6191",
    line: "M0-4.4V7.6M-3.6-2H3.6M-6.6 2.2Q-5.4 7.4 0 7.6Q5.4 7.4 6.6 2.2M0-4.4a1.8 1.8 0 1 1 .1 0",
  },
  oil: { colour: "#1d1712", body: "M0-8.6C2-4.6 5.4-1.4 5.4 2.4A5.4 5.4 0 0 1-5.4 2.4C-5.4-1.4-2-4.6 0-8.6Z" },
  installation: WORKS,
  factory: WORKS,
};

export interface PlaceStyle {
  /** How far its streets spread; with none it is a ringed dot. */
  spread: number;
  name: Lettering;
  /** The name's smallest size on screen, in pixels. */
  least: number;
  /** Its roofs, if they are not red. */
  roofs?: readonly string[];
  /** It is only a name, for the sign in its hex. */
  bare?: boolean;
  /** The name is left out below this scale. */
  from: number;
  /** The name is written over the counters, so that a crowd cannot hide it. */
  raised?: boolean;
}

const CITY: PlaceStyle = {
  spread: 31,
  name: { font: `700 # ${SANS}`, size: 18.5, colour: "#24170e", halo: HALO, spacing: 0.06, capitals: true },
  least: 10.5,
  from: 0,
  raised: true,
};

export const TOWN: PlaceStyle = {
  spread: 0,
  name: { font: `600 # ${SANS}`, size: 17, colour: "#2b1f14", halo: HALO },
  least: 10,
  from: 0.24,
};

export const PLACES: Record<string, PlaceStyle> = {
  urban: { ...CITY, spread: 45, roofs: ["#4d4a4c", "#66605f", "#3b393d"] },
  city: CITY,
  town: TOWN,
  site: {
    ...TOWN,
    bare: true,
    from: 0.4,
    name: { ...TOWN.name, font: `italic 600 # ${SERIF}`, size: 15, colour: "#4a3b28" },
  },
};

export const REGION: Lettering = {
  font: `italic 600 # ${SERIF}`,
  size: 33,
  colour: "#5d4022",
  halo: "rgb(244 230 196 / 0.45)",
  spacing: 0.1,
};

export const LABELS: Record<string, Lettering> = {
  country: { font: `700 # ${SERIF}`, size: 66, colour: "rgb(84 66 40 / 0.4)", spacing: 0.6, capitals: true },
  neutral: { font: `700 # ${SERIF}`, size: 36, colour: "rgb(70 66 60 / 0.62)", spacing: 0.25, capitals: true },
  region: REGION,
  waters: { font: `italic 600 # ${SERIF}`, size: 33, colour: "#0c3a5e", spacing: 0.1 },
  corps: { font: `700 # ${SANS}`, size: 21, colour: "#4b2474", spacing: 0.08, capitals: true },
  title: { font: `700 # ${SERIF}`, size: 50, colour: INK, spacing: 0.08, capitals: true },
  subtitle: { font: `italic 600 # ${SERIF}`, size: 30, colour: "#7d2c24" },
  river: { font: `italic 600 # ${SERIF}`, size: 23, colour: "#1f6191", halo: "rgb(244 244 222 / 0.7)", spacing: 0.06 },
  sea: { font: `italic 600 # ${SERIF}`, size: 44, colour: "#2c648c", spacing: 0.3 },
};

/** Every face that the canvas uses: it must be loaded before the first tile is drawn. */
export const FONTS = [
  `400 16px ${SANS}`,
  `600 16px ${SANS}`,
  `700 16px ${SANS}`,
  `700 16px ${SERIF}`,
  `italic 600 16px ${SERIF}`,
];
