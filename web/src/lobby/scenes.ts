/** The imaginary scraps of map that head the lobby. */
import type { Counter } from "../api/types";

export interface Scene {
  /** A letter a hex; a hex is named by its row's letter and its column. Odd rows sit half a hex to the right. */
  rows: string[];
  /** Each letter's terrain and colour. */
  terrains: Record<string, [string, string]>;
  /** By row, the last column west of the line. */
  river: number[];
  border?: number[];
  roads: Record<string, string[]>;
  places: Record<string, string>;
  features: Record<string, string[]>;
  /** `seat` is the side's place in the game's list. */
  units: (Partial<Counter> & { hex: string; seat: number })[];
}

const division = (hex: string, seat: number, symbol: string, ...ratings: number[]) => ({
  ...{ hex, seat, symbol, ratings },
  size: "division",
  boxed: ratings[2] === 6,
});

export const FRONT: Scene = {
  rows: ["ddd...ff...rrmmmm", "dd....f.....rrmmm", "ddd..........rrmm", "dd......f.....rmm", "ddd....ff...d.rrm"],
  terrains: {
    ".": ["clear", "#e7e4bd"],
    d: ["desert", "#f2dba4"],
    r: ["rough", "#dac795"],
    m: ["mountain", "#d9bd96"],
    f: ["forest", "#bcd09a"],
  },
  river: [9, 8, 8, 8, 9],
  border: [11, 10, 10, 9, 10],
  roads: { road: ["c0 c1 c2 c3 b3 b4 b5 c6 c7 c8 c9 c10 c11 c12 d12 d13 e14", "c6 d5 e5", "c12 b12 a13"] },
  places: { c6: "city", b3: "town", d13: "town" },
  features: {},
  units: [
    division("b9", 1, "infantry", 2, 4, 3),
    division("c10", 1, "armor", 6, 4, 6),
    division("d7", 1, "artillery", 3, 1, 3),
    division("b11", 0, "infantry", 3, 4, 3),
    division("c11", 0, "armor", 7, 5, 6),
    division("d10", 0, "mechanized", 5, 5, 6),
  ],
};

const ship = (hex: string, symbol: string, label: string, ...ratings: (number | string)[]) => ({
  ...{ hex, seat: 0, symbol, label, ratings },
  imprint: { nation: "PRC", captions: ["support", "load"], ship: true },
});

const troops = (hex: string, seat: number, symbol: string, label: string, gait: string, ...ratings: number[]) => ({
  ...{ hex, seat, symbol, label, ratings },
  size: "brigade",
  imprint: {
    nation: seat ? "ROC" : "PRC",
    colour: seat ? "#ffe36b" : "#a9e2f5",
    efficiency: 6 - seat,
    stacking: "1",
    gait,
  },
});

const LANDING: Scene = {
  rows: ["~~~~~~~~~~..wwhmm", "~~~~~~~~~...whhmm", "~~~~~~~~~....whmm", "~~~~~~~~~....whhm", "~~~~~~~~~~....whm"],
  terrains: {
    ".": ["flat", "#dfe5b4"],
    "~": ["sea", "#8db8d0"],
    w: ["flat_woods", "#c3dca2"],
    h: ["highland_woods", "#a3b479"],
    m: ["mountain", "#d9bd96"],
  },
  river: [12, 12, 12, 11, 12],
  roads: { highway: ["a11 b10 c11 d10 e11"], primary_road: ["c11 c12 c13 b13 a14"] },
  places: { c11: "urban", b13: "town" },
  features: { beach: ["b9", "c9", "d9"], assault: ["b8", "c8", "d8"], airbase: ["d12"] },
  units: [
    ship("b5", "cv", "CV 1", 1),
    ship("c7", "sag", "SAG 2", 1),
    ship("b8", "amph", "AMPH 1", 1, "3/3"),
    troops("c9", 0, "marine", "1 Mar", "leg", 2, 2, 4),
    troops("b11", 1, "infantry", "A/8", "leg", 2, 4, 4),
    troops("c12", 1, "armor", "564/8", "mechanized", 6, 4, 7),
  ],
};

/** The games that have one of their own. */
export const SCENES: Record<string, Scene> = { taiwan: LANDING };
