/** The colours and the scenery of each climatic zone. */

export type Species = "broadleaf" | "conifer" | "snowy" | "palm" | "scrub";

/** A kind of tree, with the colours of its shade, its body and its light. */
export type Tree = [Species, string, string, string];

export interface Zone {
  /** The mat's dark and light. */
  mat: [string, string];
  /** Bare or lush ground that shows through in places. */
  blotch: string;
  tufts: [string, string];
  dunes?: boolean;
  /** White would not show on it. */
  pale?: boolean;
  /** The colours of sunlight and of shade on a hill. */
  sun: string;
  shade: string;
  /** The share of the mat that is farmed, a field's width in metres, and the colours of crops and their borders. */
  farms: { share: number; size: number; crops: string[]; border: string };
  /** The tops of hills, by level. */
  levels: string[];
  slope: string;
  floor: string;
  trees: Tree[];
  paving: string;
  street: string;
  garden: string;
  roofs: string[];
  flatRoofs?: boolean;
  road: string;
  verge: string;
  bank: string;
  /** Shallow and deep. */
  water: [string, string];
}

export const JUNGLE: Tree[] = [
  ["broadleaf", "#0c3320", "#1b6335", "#4c9e48"],
  ["broadleaf", "#0d3526", "#17583a", "#3b8d55"],
  ["broadleaf", "#123a1b", "#2c7030", "#6cb044"],
  ["palm", "#14421f", "#3c8c35", "#93cc55"],
];

const TEMPERATE: Zone = {
  mat: ["#7f9c4f", "#a3b566"],
  blotch: "#b3b06c",
  tufts: ["#55753a", "#cdd48c"],
  sun: "#fffbd0",
  shade: "#1c2414",
  farms: {
    share: 0.55,
    size: 260,
    crops: ["#cdbd6c", "#d6c680", "#8bab52", "#a8905f", "#789a4b", "#b4bd64"],
    border: "#55733a",
  },
  levels: ["#a9b866", "#b8bd70", "#c5c07b", "#cdbd88", "#d6c599", "#dfd2ad"],
  slope: "#8f8c4c",
  floor: "#4c6535",
  trees: [
    ["broadleaf", "#1f3d1c", "#3f6d2c", "#7fa844"],
    ["broadleaf", "#1b391f", "#356331", "#6a9a48"],
    ["broadleaf", "#2b431a", "#557a2b", "#9dba4e"],
    ["conifer", "#14301f", "#295536", "#548552"],
  ],
  paving: "#b5a98c",
  street: "#8b867a",
  garden: "#87a058",
  roofs: ["#b9573a", "#c8704a", "#a04a36", "#6f747c"],
  road: "#77756f",
  verge: "#c9bf98",
  bank: "#a9a370",
  water: ["#76aab4", "#3f7b9c"],
};

const ZONES: Record<string, Zone> = {
  temperate: TEMPERATE,
  desert: {
    mat: ["#d3b47c", "#e8d3a0"],
    blotch: "#c39c68",
    tufts: ["#9c7c4e", "#f6e9c4"],
    dunes: true,
    pale: true,
    sun: "#fff3d0",
    shade: "#3a2014",
    farms: { share: 0, size: 200, crops: [], border: "#a58a58" },
    levels: ["#d9b67c", "#d3a86f", "#cb9963", "#c28b5b", "#cf9f74", "#ddb891"],
    slope: "#ad7c4e",
    floor: "#a39c5e",
    trees: [
      ["palm", "#2f4820", "#5b7d35", "#a4b85a"],
      ["scrub", "#434a26", "#6f7a3e", "#a9ae68"],
      ["palm", "#2a4524", "#4c7438", "#8fac58"],
    ],
    paving: "#b99f76",
    street: "#d6c29a",
    garden: "#9a9c5c",
    roofs: ["#f3ead6", "#e6d3ae", "#f7f2e6", "#d6b487"],
    flatRoofs: true,
    road: "#857c70",
    verge: "#efe0b8",
    bank: "#9fa462",
    water: ["#7fb8b0", "#438c9c"],
  },
  steppe: {
    ...TEMPERATE,
    mat: ["#adab66", "#cdc381"],
    blotch: "#c2a86c",
    tufts: ["#82823f", "#ebe2ab"],
    farms: { share: 0.4, size: 420, crops: ["#dfc56e", "#e4d28c", "#93805a", "#a9ad5c", "#d2b45c"], border: "#8b8a4c" },
    levels: ["#c6bd78", "#cdbb78", "#d0b477", "#cfab76", "#d6b88b", "#e0c9a3"],
    slope: "#a38652",
    floor: "#6b7440",
    trees: [
      ["broadleaf", "#33441e", "#5e7a31", "#a3b552"],
      ["scrub", "#364424", "#62763a", "#9dac5c"],
      ["broadleaf", "#454a1c", "#7c8632", "#c2c05a"],
    ],
    paving: "#a99c82",
    garden: "#969f58",
    roofs: ["#8b9194", "#b2623f", "#5f8472", "#d9d3c1"],
    verge: "#ddd0a2",
    bank: "#8f9a58",
  },
  tropical: {
    ...TEMPERATE,
    mat: ["#6c9a4c", "#95b55e"],
    blotch: "#b59a5c",
    tufts: ["#3f7634", "#c4dc7c"],
    farms: {
      share: 0.42,
      size: 170,
      crops: ["#9fcb5c", "#86b894", "#b9d068", "#74ad58", "#97c0a6"],
      border: "#7c7440",
    },
    levels: ["#8db556", "#a0bb5d", "#b2bc68", "#bfb873", "#c9b884", "#d4c59a"],
    slope: "#a3744a",
    floor: "#3c6634",
    trees: [
      ["broadleaf", "#1a4220", "#3a7c30", "#84bb46"],
      ["palm", "#1c4a20", "#4a9436", "#a5d25c"],
      ["broadleaf", "#174022", "#2f7036", "#68ab4a"],
    ],
    paving: "#bfa47c",
    street: "#9c7c58",
    garden: "#6fa04c",
    roofs: ["#d2b56c", "#a9b0ae", "#b45c3a", "#bf9a55"],
    road: "#8a7462",
    verge: "#d0a672",
    bank: "#a8905a",
    water: ["#8aae94", "#4f8a86"],
  },
  cold: {
    ...TEMPERATE,
    mat: ["#ccd7dc", "#eff3f2"],
    blotch: "#b4bdb6",
    tufts: ["#8c9484", "#ffffff"],
    dunes: true,
    pale: true,
    sun: "#ffffff",
    shade: "#27405e",
    farms: { share: 0.22, size: 280, crops: ["#f5f7f6", "#c6cdc9", "#dcdccd", "#d3dde3"], border: "#8f9a94" },
    levels: ["#d5dddd", "#dee5e6", "#e7edee", "#eff3f4", "#f6f9fa", "#fdfefe"],
    slope: "#97a3ad",
    floor: "#8fa39e",
    trees: [
      ["snowy", "#13302a", "#2a5444", "#e9f2f2"],
      ["conifer", "#122c26", "#265040", "#5b8770"],
      ["snowy", "#17332b", "#335e48", "#d5e4e2"],
    ],
    paving: "#b4b6b3",
    street: "#8c8f91",
    garden: "#e3e9e9",
    roofs: ["#9c4535", "#59636e", "#f1f4f5", "#7a5a44"],
    road: "#74777b",
    verge: "#b9bab4",
    bank: "#f7fafb",
    water: ["#a9cad8", "#4c7d9e"],
  },
};

/** Plain baize, until the zone is known. */
const BARE: Zone = {
  ...TEMPERATE,
  mat: ["#74915a", "#829d64"],
  blotch: "#7d9860",
  farms: { ...TEMPERATE.farms, share: 0 },
};

export const zoneNamed = (name: string): Zone => ZONES[name] ?? BARE;
