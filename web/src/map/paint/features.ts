/** The badges of airfields, ports and the like, set in a hex's corners where a counter leaves them in sight. */
import { bearing, boxAround, grow, HEX, meets, type Point, step } from "../geometry";
import type { Grid, Hex } from "../grid";
import { fill, type Layer, type Pen, stroke, write } from "./pen";
import { BADGES, EXIT, HARDENED, INK, SANS, SEA } from "./styles";

const RADIUS = 11.5;
const DISC = `M${-RADIUS} 0a${RADIUS} ${RADIUS} 0 1 0 ${2 * RADIUS} 0a${RADIUS} ${RADIUS} 0 1 0 ${-2 * RADIUS} 0`;
const ARROW = "M-20-7H2V-16L23 0L2 16V7H-20Z";
/** The corners that badges take, in turn. */
const CORNERS = { flat: [3, 0, 2, 1, 4, 5], pointy: [3, 4, 5, 1, 2, 0] };

function stamp(pen: Pen, at: Point, size: number, turn: number, draw: () => void): void {
  pen.ctx.save();
  pen.ctx.translate(at.x, at.y);
  pen.ctx.scale(size, size);
  pen.ctx.rotate(turn);
  draw();
  pen.ctx.restore();
}

interface Extras {
  hardened?: boolean;
  capacity?: number | null | undefined;
}

export function drawBadge(pen: Pen, feature: string, at: Point, size: number, extras: Extras = {}): void {
  const badge = BADGES[feature];
  if (!badge) return;
  stamp(pen, at, size, 0, () => {
    const disc = new Path2D(DISC);
    if (extras.hardened) stroke(pen, disc, { colour: "#1d1712", width: 9 });
    if (extras.capacity) {
      const tab = new Path2D(`M0 ${-RADIUS + 2}h-19a9.5 9.5 0 0 0 0 19H0Z`);
      fill(pen, tab, "#fffaf0");
      stroke(pen, tab, { colour: badge.colour, width: 1.4 });
      write(pen, String(extras.capacity), { x: -19, y: 0 }, { font: `700 # ${SANS}`, size: 19, colour: "#123c5c" });
    }
    stroke(pen, disc, { colour: "rgb(252 246 226 / 0.9)", width: 3 });
    fill(pen, disc, badge.colour);
    if (badge.body) fill(pen, new Path2D(badge.body), "#fffaf0");
    if (badge.line) stroke(pen, new Path2D(badge.line), { colour: "#fffaf0", width: 1.7 });
  });
}

/** Square to the nearest edge of the sheet. */
function outward({ picture }: Grid, { x, y }: Hex): number {
  const gaps = [picture.right - x, picture.bottom - y, x - picture.left, y - picture.top];
  return (gaps.indexOf(Math.min(...gaps)) * Math.PI) / 2;
}

export function drawExit(pen: Pen, at: Point, heading: number): void {
  stamp(pen, at, 1.15, heading, () => {
    const arrow = new Path2D(ARROW);
    stroke(pen, arrow, { colour: "#fffaf0", width: 6 });
    stroke(pen, arrow, { colour: INK, width: 2.4 });
    fill(pen, arrow, "#b3402a");
  });
}

const isPort = (feature: string) => feature === "port";
const isDry = (hex: Hex, corner: number) =>
  [corner, (corner + 5) % 6].every((side) => hex.around[side]?.cell.terrain !== SEA);

function badgesOf({ sheet }: Grid, hex: Hex): { feature: string; at: Point }[] {
  const free = [...CORNERS[sheet.orientation]];
  const features = hex.cell.features.filter((feature) => feature in BADGES);
  // A port chooses first, so that the tab with its capacity points out of the hex. The rest keep out of the sea.
  return [...features.filter(isPort), ...features.filter((feature) => !isPort(feature))].map((feature) => {
    const dry = isPort(feature) ? 0 : free.findIndex((corner) => isDry(hex, corner));
    const [corner = 0] = free.splice(Math.max(dry, 0), 1);
    return { feature, at: step(hex, bearing(hex, hex.corners[corner] ?? hex), 43) };
  });
}

export function featureLayer(grid: Grid): Layer {
  const marked = grid.hexes.filter((hex) => badgesOf(grid, hex).length > 0 || hex.cell.features.includes(EXIT));
  const capacities = new Map(grid.sheet.places.map(({ hex, capacity }) => [hex, capacity]));
  return (pen) => {
    for (const hex of marked) {
      if (!meets(boxAround([hex]), grow(pen.box, HEX))) continue;
      if (hex.cell.features.includes(EXIT)) {
        const heading = outward(grid, hex);
        drawExit(pen, step(hex.spot, heading, 26), heading);
      }
      if (pen.scale < 0.2) continue;
      for (const { feature, at } of badgesOf(grid, hex)) {
        const extras = isPort(feature)
          ? { capacity: capacities.get(hex.id) }
          : { hardened: hex.cell.features.includes(HARDENED) };
        drawBadge(pen, feature, at, pen.scale < 0.7 ? 1.15 : 1, extras);
      }
    }
  };
}
