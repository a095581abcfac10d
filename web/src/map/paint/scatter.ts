/** The small symbols strewn over a terrain. */
import { clamp, coords, distance, groupBy, type Point, seeded, step } from "../geometry";
import type { Grid, Hex } from "../grid";
import { fill, type Layer, Pieces, stroke } from "./pen";
import { type Motif, TERRAIN } from "./styles";

/** Path data for a symbol's lines and for its shaded part. `at` turns the symbol's own coordinates into the map's. */
type Drawing = (at: (x: number, y: number) => string, random: () => number) => { line: string; body?: string };

const MOTIFS: Record<Motif, Drawing> = {
  tuft: (at) => ({
    line: `M${at(-1.8, 2)}L${at(-3.8, -1.2)}M${at(0, 2)}L${at(0, -2.8)}M${at(1.8, 2)}L${at(3.8, -1.2)}`,
  }),
  dune: (at) => {
    const crest = `M${at(-10, 2.5)}C${at(-5, 1.5)} ${at(-3, -3)} ${at(1.5, -2.5)}S${at(6, 1.5)} ${at(10, 2)}`;
    return { line: crest, body: `M${at(0, -2.5)}C${at(6, -3)} ${at(6, 1.5)} ${at(10, 2)}Q${at(3, 4)} ${at(0, -2.5)}` };
  },
  knoll: (at) => ({
    line: `M${at(-9, 3)}C${at(-5, 1)} ${at(-4, -4)} ${at(0, -4)}S${at(5, 1)} ${at(9, 3)}`,
    body: `M${at(0, -4)}C${at(4, -4)} ${at(5, 1)} ${at(9, 3)}L${at(1.5, 3)}Q${at(3, -1)} ${at(0, -4)}`,
  }),
  peak: (at, random) => {
    const top = at(random() * 3 - 1.5, -9);
    const flank = `${top}L${at(5, -1.5)}L${at(7, -2.5 + random() * 2)}L${at(13, 7)}`;
    return {
      line: `M${at(-13, 7)}L${at(-7, -1 - random() * 2)}L${at(-5, -1.5)}L${flank}`,
      body: `M${flank}L${at(3, 7)}L${at(-0.5, 2)}L${at(1.2, -2)}Z`,
    };
  },
  reeds: (at) => ({
    line:
      `M${at(-9, 2)}L${at(9, 2)}M${at(-4.5, 5)}L${at(4.5, 5)}` +
      `M${at(-2.5, 2)}L${at(-5, -2.5)}M${at(0, 2)}L${at(0, -4.5)}M${at(2.5, 2)}L${at(5, -2.5)}`,
  }),
  crevasse: (at) => {
    const lip = `M${at(-11, 3)}L${at(-5, -2)}L${at(-1, -0.5)}L${at(4, -4)}L${at(11, -2)}`;
    return { line: lip, body: `${lip}L${at(4, 0)}L${at(-1, 3.5)}L${at(-5, 2)}Z` };
  },
  tree: (at) => {
    const crown = `M${at(-5, 2)}C${at(-7, -6)} ${at(7, -6)} ${at(5, 2)}Q${at(0, 5)} ${at(-5, 2)}`;
    return { line: crown, body: crown };
  },
};

/** Well-spread spots in a hex: each is the roomiest of a few throws. */
function spots(hex: Hex, count: number, random: () => number): Point[] {
  const found: Point[] = [];
  const room = (spot: Point) => Math.min(...found.map((other) => distance(spot, other)), 45);
  while (found.length < count) {
    const throws = Array.from({ length: 9 }, () => {
      const spot = step(hex, random() * 2 * Math.PI, Math.sqrt(random()) * 35);
      return { x: spot.x, y: hex.y + (spot.y - hex.y) * 0.88 + 5 };
    });
    found.push(throws.reduce((best, spot) => (room(spot) > room(best) ? spot : best)));
  }
  return found;
}

export function scatterLayers(grid: Grid): Layer[] {
  const settled = new Set(grid.sheet.places.map((place) => place.hex));
  return [...groupBy(grid.hexes, (hex) => hex.cell.terrain)].flatMap(([terrain, hexes]) => {
    const { scatter, under } = TERRAIN[terrain] ?? {};
    const count = (scatter?.count ?? 0) + (under?.count ?? 0);
    return [under, scatter].flatMap((style): Layer[] => {
      if (!style) return [];
      const from = style === under ? 0 : count - style.count;
      const lines = new Pieces();
      const bodies = new Pieces();
      for (const hex of hexes) {
        const drawn = () => {
          const random = seeded(hex.id);
          return spots(hex, count, random)
            .slice(from, from + style.count)
            .filter((spot) => !settled.has(hex.id) || distance(spot, hex.spot) > 24)
            .map((spot) => {
              const size = 0.8 + random() * 0.4;
              return MOTIFS[style.motif]((x, y) => coords({ x: spot.x + x * size, y: spot.y + y * size }), random);
            });
        };
        let symbols: ReturnType<Drawing>[] | undefined;
        const part = (name: "line" | "body") => () => {
          symbols ??= drawn();
          return symbols.map((symbol) => symbol[name] ?? "").join("");
        };
        lines.add(part("line"), hex.corners, 4);
        if (style.body) bodies.add(part("body"), hex.corners, 4);
      }
      return [
        (pen) => {
          pen.ctx.globalAlpha = clamp((pen.scale - 0.22) / 0.5, 0, 1);
          if (pen.ctx.globalAlpha === 0) return;
          const body = bodies.within(pen.box);
          if (body && style.body) fill(pen, body, style.body);
          const line = lines.within(pen.box);
          if (line) stroke(pen, line, { colour: style.line, width: 1.1, least: 0.6 });
        },
      ];
    });
  });
}
