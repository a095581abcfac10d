/** High ground as stepped terraces, each with a slope that is lit from the north-west. */
import { between, clamp, distance, holds, type Point, seeded } from "../../map/geometry";
import { fill, type Layer, type Pen, stroke } from "../../map/paint/pen";
import { ahead, along, clockwise, depthIn, heading, onMap } from "../plane";
import { type Area, each, eased, type Land, near } from "./land";
import { Batch, cast, lazy, mix, outline, SHADOW } from "./textures";
import type { Zone } from "./zones";

/** Below this scale a slope is too narrow to show its gullies. */
const GULLIES = 0.058;
const TONES = 7;

export interface Terrace {
  level: number;
  /** The width of its slope. */
  slope: number;
  depth: (point: Point) => number;
  ring: Point[];
  foot: Path2D;
  /** Its top, and the faces of its slope. */
  carved: () => { top: Path2D; faces: Batch };
}

const levelColour = ({ levels, slope }: Zone, level: number) => levels[Math.min(level, levels.length - 1)] ?? slope;

function carve(ring: Point[], slope: number, [shade, colour, light]: [string, string, string], random: () => number) {
  const foot = along([...ring, ...ring.slice(0, 1)], clamp(slope * 0.55, 22, 46));
  let swell = 0;
  const brow = foot.map((point, index) => {
    const [before, after] = [foot.at(index - 2) ?? point, foot[(index + 2) % foot.length] ?? point];
    swell = swell * 0.72 + (random() - 0.5) * 0.42;
    const inward = (slope * (1 + swell)) / (distance(before, after) || 1);
    return { x: point.x + (before.y - after.y) * inward, y: point.y + (after.x - before.x) * inward };
  });
  const tones = Array.from({ length: 2 * TONES + 1 }, (_, n) =>
    n < TONES ? mix(colour, shade, ((TONES - n) / TONES) * 0.52) : mix(colour, light, (n - TONES) / TONES),
  );
  const faces = new Batch();
  foot.forEach((a, index) => {
    const next = (index + 1) % foot.length;
    const [b = a, c = a, d = a] = [foot[next], brow[next], brow[index]];
    // The brow's wandering tilts each face, which gives spurs and gullies.
    const [from, to] = [between(a, d, 0.7), between(b, c, 0.7)];
    const lit = ((from.y - to.y) * SHADOW.x + (to.x - from.x) * SHADOW.y) / (distance(from, to) || 1);
    const tone = Math.round(clamp(lit * 0.9 + (random() - 0.5) * 0.16, -1, 1) * TONES) + TONES;
    faces.add(tones[tone] ?? colour, [a, between(a, b, 1.15), between(d, c, 1.15), d]);
  });
  return { top: outline(brow), faces };
}

export function terracing(land: Land): (hill: Area) => Terrace[] {
  return each((hill) => {
    const { patch, centre } = hill;
    const under = land.hills.filter((other) => other.patch.major && other !== hill && holds(other.box, centre));
    const rings = under.flatMap((other) => other.patch.contours);
    const base = patch.major ? 0 : rings.filter((ring) => depthIn(ring.map(onMap))(centre) > 0).length;
    const slope = clamp((Math.min(patch.width, patch.depth) / 2 / patch.contours.length) * 0.36, 22, 85);
    return patch.contours.map((contour, index) => {
      const corners = clockwise(contour.map(onMap));
      const ring = index ? eased(corners, 400) : hill.ring();
      const depth = lazy(() => depthIn(ring));
      const colours = (): [string, string, string] => {
        const { zone } = land;
        const top = patch.trees ? zone.floor : levelColour(zone, base + index);
        return [
          zone.shade,
          mix(zone.slope, top, patch.trees ? 0.55 : 0.2),
          mix(top, zone.sun, patch.trees ? 0.3 : 0.5),
        ];
      };
      return {
        level: base + index,
        slope,
        ring,
        depth: (point) => depth()(point),
        foot: index ? outline(ring) : hill.path(),
        carved: lazy(() => carve(ring, slope, colours(), seeded(`hill ${patch.number} ${index}`))),
      };
    });
  });
}

/** Paints a wooded top instead of a bare one, and says so, if the hill is in a wood. */
export type Undergrowth = (pen: Pen, hill: Area, top: Path2D, level: number) => boolean;

export function hills(land: Land, terracesOf: (hill: Area) => Terrace[], undergrowth: Undergrowth): Layer {
  return (pen) => {
    for (const hill of near(land.hills, pen.box)) {
      for (const { level, slope, foot, carved } of terracesOf(hill)) {
        let top = foot;
        if (pen.scale < GULLIES) {
          cast(pen, foot, Math.max(slope * 0.8, 1 / pen.scale), `${land.zone.shade}70`);
          cast(pen, foot, -Math.max(slope * 0.5, 0.7 / pen.scale), `${land.zone.sun}70`);
          if (pen.scale > 0.03) stroke(pen, foot, { colour: "#3a2e1880", width: 1 / pen.ctx.getTransform().a });
        } else {
          cast(pen, foot, slope * 0.62, "#1c1a1018");
          cast(pen, foot, slope * 0.32, "#1c1a1030");
          carved().faces.fill(pen);
          stroke(pen, foot, { colour: "#3a2e1880", width: 1 / pen.ctx.getTransform().a });
          top = carved().top;
        }
        if (!undergrowth(pen, hill, top, level)) fill(pen, top, levelColour(land.zone, level));
        if (top !== foot) stroke(pen, top, { colour: "#fffbe048", width: 1 / pen.ctx.getTransform().a });
      }
      if (pen.scale > 0.03 || hill.patch.major) ridge(pen, hill, land.zone);
    }
  };
}

/** Darkens the whole side of a hill that falls away from the light, and brightens the other. */
function ridge({ ctx }: Pen, { patch, path }: Area, { sun, shade }: Zone): void {
  if (!patch.crest) return;
  const [a, b] = patch.crest.map(onMap) as [Point, Point];
  const [middle, half] = [between(a, b), Math.min(patch.width, patch.depth) / 2];
  const sides = [-90, 90].map((turn) => ahead(middle, heading(a, b) + turn, half));
  const [lit = a, shaded = b] = sides.sort((p, q) => (p.x - q.x) * SHADOW.x + (p.y - q.y) * SHADOW.y);
  const shading = ctx.createLinearGradient(lit.x, lit.y, shaded.x, shaded.y);
  const stops = [
    [0, `${sun}00`],
    [0.48, `${sun}28`],
    [0.52, `${shade}2c`],
    [1, `${shade}0c`],
  ] as const;
  for (const [offset, colour] of stops) shading.addColorStop(offset, colour);
  ctx.fillStyle = shading;
  ctx.fill(path());
}

/** A stand's level matters in a town too, so the contours show through its streets. */
export function buriedContours(land: Land, terracesOf: (hill: Area) => Terrace[]): Layer {
  return (pen) => {
    if (pen.scale < GULLIES) return;
    for (const town of near(land.towns, pen.box)) {
      pen.ctx.save();
      pen.ctx.clip(town.path());
      for (const { foot } of near(land.hills, town.box).flatMap(terracesOf))
        stroke(pen, foot, { colour: "#3a2e1870", width: 12, least: 1 });
      pen.ctx.restore();
    }
  };
}

/** A crest blocks sight and gives cover, so it is drawn over the trees. */
export function crests(land: Land): Layer {
  return (pen) => {
    if (pen.scale < 0.03) return;
    const px = clamp(pen.scale * 9, 0.7, 2.2) / pen.scale;
    for (const { patch } of near(land.hills, pen.box)) {
      if (!patch.crest) continue;
      const line = outline(patch.crest.map(onMap), false);
      stroke(pen, line, { colour: "#fff8dc60", width: px * 2.6 });
      stroke(pen, line, { colour: "#5a3a1c", width: px * 1.1, dash: [px * 6, px * 2.2, px * 1.3, px * 2.2] });
    }
  };
}
