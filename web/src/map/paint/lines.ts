/** What follows or crosses hexsides: borders, rivers, routes and bridges. */
import type { Hexside, SideStyle } from "../../api/types";
import {
  bearing,
  between,
  chains,
  clamp,
  coords,
  distance,
  groupBy,
  type Point,
  pairs,
  polygons,
  polyline,
  rounded,
  step,
} from "../geometry";
import { type Grid, type Hex, outline, type Side } from "../grid";
import { fill, type Layer, Pieces, type Stroke, stroke } from "./pen";
import { HEXSIDES, type HexsideStyle, OTHER_HEXSIDE } from "./styles";

const styleOf = (kind: string): HexsideStyle => HEXSIDES[kind] ?? OTHER_HEXSIDE;

const sidesOf = (grid: Grid, rows: readonly Hexside[]): Side[] => rows.flatMap(({ a, b }) => grid.side(a, b) ?? []);

function stroked(pieces: Pieces, strokes: readonly Stroke[]): Layer {
  return (pen) => {
    const path = pieces.within(pen.box);
    if (path) for (const style of strokes) stroke(pen, path, style);
  };
}

function alongSides(sides: readonly Side[]): Pieces {
  const pieces = new Pieces();
  for (const line of chains(sides.map((side) => side.ends))) pieces.add(() => polyline(line), line);
  return pieces;
}

/** A band of each country's colour on its own side of the border. */
export function ribbonLayers(grid: Grid, players: readonly SideStyle[]): Layer[] {
  const rows = grid.sheet.hexsides.filter(({ kind }) => styleOf(kind).runs === "border");
  return [...groupBy(grid.hexes, (hex) => hex.cell.country)].map(([country, hexes]) => {
    const own = rows.filter(({ a, b }) => grid.all([a, b]).some((hex) => hex.cell.country === country));
    const border = alongSides(sidesOf(grid, own));
    const land = new Path2D(polygons(outline(hexes)));
    const colour = players.find((side) => side.name === country)?.colour ?? "#77716a";
    return (pen) => {
      const line = border.within(pen.box);
      if (!line) return;
      pen.ctx.clip(land, "evenodd");
      pen.ctx.globalAlpha = 0.24;
      for (const width of [40, 22]) stroke(pen, line, { colour, width });
    };
  });
}

/** A bend at every corner, from the middle of one side to the middle of the next. A fork gets a bend for each pair of arms. */
function riverCourse(sides: readonly Side[]): Pieces {
  const pieces = new Pieces();
  const arms = sides.flatMap((side) => side.ends.map((corner) => ({ corner, middle: side.middle })));
  for (const [corner, meeting] of groupBy(arms, (arm) => arm.corner)) {
    const middles = meeting.map((arm) => arm.middle);
    const bends = pairs(middles).map(([from, to]) => rounded([from, corner, to], 0.9));
    pieces.add(() => bends.join("") || polyline([corner, ...middles]), [corner, ...middles]);
  }
  return pieces;
}

/** How far a route steps aside at the hexsides that another has taken. */
const ASIDE = 13;

interface Stop {
  at: Point;
  heading: number;
  /** The hex that the route goes on through; at its last stop, the one where it ends. */
  hex: Hex | undefined;
}

/** Slides a route's crossings along their hexsides to ease its bends. One at a bridge keeps to the middle. */
function eased(grid: Grid, route: readonly Hex[], bridges: readonly Side[], taken: readonly Side[]): Stop[] {
  const sides = pairs(route).flatMap(([a, b]) => grid.side(a.id, b.id) ?? []);
  const bridged = sides.map((side) => bridges.some((bridge) => distance(bridge.middle, side.middle) < 1));
  const points = [(route[0] as Hex).spot, ...sides.map((side) => side.middle), (route.at(-1) as Hex).spot];
  for (let pass = 0; pass < 3; pass++) {
    sides.forEach(({ middle, crossing }, index) => {
      if (bridged[index]) return;
      const aim = between(points[index] as Point, points[index + 2] as Point);
      const along = crossing + Math.PI / 2;
      const slide = (aim.x - middle.x) * Math.cos(along) + (aim.y - middle.y) * Math.sin(along);
      points[index + 1] = step(middle, along, clamp(slide * 0.6, -11, 11));
    });
  }
  sides.forEach(({ middle, crossing }, index) => {
    if (bridged[index] || !taken.some((side) => distance(side.middle, middle) < 1)) return;
    points[index + 1] = step(points[index + 1] as Point, crossing + Math.PI / 2, ASIDE);
  });
  return points.map((at, index) => ({
    at,
    heading: bearing(points[index - 1] ?? at, points[index + 1] ?? at),
    hex: route[index] ?? route.at(-1),
  }));
}

/** Each stretch of route between two places or forks. */
function stretches(grid: Grid, rows: readonly Hexside[], bridges: readonly Side[], taken: readonly Side[]): Stop[][] {
  const settled = new Set(grid.sheet.places.map((place) => place.hex));
  const links = rows.flatMap(({ a, b }) => pairs(grid.all([a, b])));
  return chains(links, (hex) => settled.has(hex.id)).map((route) => eased(grid, route, bridges, taken));
}

/** The two points that bend the curve between two stops. */
function handles(from: Stop, to: Stop): [Point, Point] {
  const reach = distance(from.at, to.at) * 0.36;
  return [step(from.at, from.heading, reach), step(to.at, to.heading, -reach)];
}

/** Carries a route that ends in open country on to the one of another kind that sweeps through its hex. */
function joinEnds(routes: readonly Stop[][]): void {
  const passing = new Map<Hex | undefined, Point>();
  for (const [from, to] of routes.flatMap((route) => pairs(route.slice(1, -1)))) {
    passing.set(from.hex, between(between(from.at, to.at), between(...handles(from, to)), 0.75));
  }
  for (const end of routes.flatMap((route) => [...route.slice(0, 1), ...route.slice(-1)])) {
    end.at = passing.get(end.hex) ?? end.at;
  }
}

function routeCourse(routes: readonly Stop[][]): Pieces {
  const pieces = new Pieces();
  for (const [from, to] of routes.flatMap(pairs)) {
    const curve = [...handles(from, to), to.at];
    pieces.add(() => `M${coords(from.at)}C${curve.map(coords).join(" ")}`, [from.at, ...curve]);
  }
  return pieces;
}

function bridgeLayers(sides: readonly Side[], stops: readonly Stop[], strokes: readonly Stroke[]) {
  const decks = new Pieces();
  const rails = new Pieces();
  for (const { middle, crossing } of sides) {
    const heading = stops.find((stop) => distance(stop.at, middle) < 1)?.heading ?? crossing;
    const at = (along: number, out: number) => step(step(middle, heading, along), heading + Math.PI / 2, out);
    decks.add(() => polygons([[at(-10, -6), at(10, -6), at(10, 6), at(-10, 6)]]), [middle]);
    for (const hand of [-1, 1]) {
      rails.add(() => polyline([at(-14, 10 * hand), at(-10, 6 * hand), at(10, 6 * hand), at(14, 10 * hand)]), [middle]);
    }
  }
  const deck: Layer = (pen) => {
    const path = decks.within(pen.box);
    if (path) fill(pen, path, "#f6ecd2");
  };
  return { deck, rails: stroked(rails, strokes) };
}

/** The layers, lowest first, and points along every line for names to keep clear of. */
export function lineLayers(grid: Grid, keepAshore: Layer): { layers: Layer[]; trace: Point[] } {
  const kinds = [...groupBy(grid.sheet.hexsides, (row) => row.kind)].map(([kind, rows]) => ({
    ...styleOf(kind),
    rows,
    sides: sidesOf(grid, rows),
  }));
  const running = (...ways: HexsideStyle["runs"][]) => kinds.filter(({ runs }) => ways.includes(runs));
  const spans = running("bridge").flatMap(({ sides }) => sides);
  const firm = running("route").flatMap(({ sides, yields }) => (yields ? [] : sides));
  const routes = running("route").map(({ rows, strokes, yields }) => ({
    strokes,
    yields,
    stretches: stretches(grid, rows, spans, yields ? firm : []),
  }));
  joinEnds(routes.flatMap((route) => (route.yields ? [] : route.stretches)));
  // Every river's banks are drawn before any river's water, so that two kinds flow together.
  const rivers = running("river").map(({ sides, strokes }) => ({ course: riverCourse(sides), strokes }));
  const flow: Layer = (pen) => {
    keepAshore(pen);
    const courses = rivers.map(({ course, strokes }) => ({ path: course.within(pen.box), strokes }));
    for (let pass = 0; courses.some(({ strokes }) => strokes[pass]); pass++) {
      for (const { path, strokes } of courses) {
        const style = strokes[pass];
        if (path && style) stroke(pen, path, style);
      }
    }
  };
  const stops = routes.flatMap((route) => route.stretches.flat());
  const bridges = running("bridge").map(({ sides, strokes }) => bridgeLayers(sides, stops, strokes));
  const trace = [
    ...running("river", "border").flatMap(({ sides }) => sides.flatMap((side) => [...side.ends, side.middle])),
    ...routes.flatMap((route) => route.stretches.flatMap(pairs).flatMap(([a, b]) => [a.at, between(a.at, b.at)])),
    // A bridge matters to play, so it weighs as much as a long stretch of road.
    ...spans.flatMap(({ middle }) => Array<Point>(8).fill(middle)),
  ];
  const layers = [
    flow,
    ...running("border", "edge").map(({ sides, strokes }) => stroked(alongSides(sides), strokes)),
    ...bridges.map(({ deck }) => deck),
    ...routes.map((route) => stroked(routeCourse(route.stretches), route.strokes)),
    ...bridges.map(({ rails }) => rails),
  ];
  return { layers, trace };
}
