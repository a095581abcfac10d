/** Roads, the river and its bridges. */
import { between, boxAround, distance, grow, holds, type Point, seeded } from "../../map/geometry";
import { fill, type Layer, stroke } from "../../map/paint/pen";
import { ahead, along, heading, oblong, onMap, turned } from "../plane";
import { eased, type Land, near } from "./land";
import { cast, lazy, mix, outline, trace } from "./textures";

export function river({ table, zone }: Land): Layer {
  const width = table.river_width;
  const course = lazy(() => {
    const points = eased(table.river.map(onMap), width * 0.8, false);
    const random = seeded("river");
    const marks = along(points, 26).map((at) => ({ ...at, aside: random() - 0.5, size: random() }));
    return { path: outline(points, false), marks };
  });
  return (pen) => {
    if (table.river.length < 2) return;
    const { path, marks } = course();
    const reach = grow(pen.box, width + 4 / pen.scale);
    const here = marks.filter((mark) => holds(reach, mark));
    if (!here.length) return;
    const [shallow, deep] = zone.water;
    stroke(pen, path, { colour: `${zone.bank}70`, width: width * 1.5 });
    stroke(pen, path, { colour: zone.bank, width: width * 1.24 });
    stroke(pen, path, { colour: mix(deep, "#1c2414", 0.55), width: width * 1.04, least: 4.5 });
    for (const [step, share] of [0.97, 0.82, 0.66, 0.48].entries()) {
      stroke(pen, path, { colour: mix(shallow, deep, (step + 0.4) / 3.4), width: width * share, least: 3 * share });
    }
    if (pen.scale < 0.07) return;
    const [ripples, reeds] = [new Path2D(), new Path2D()];
    for (const mark of here) {
      const { facing, aside, size } = mark;
      if (size < 0.45) {
        const from = turned(mark, facing, aside * width * 0.75, 0);
        trace(ripples, [from, ahead(from, facing, 25 + size * 130)], false);
      } else {
        const { x, y } = turned(mark, facing, (Math.sign(aside) * 0.5 + aside * 0.2) * width, 0);
        reeds.moveTo(x, y);
        reeds.arc(x, y, size * 13, 0, 7);
      }
    }
    stroke(pen, ripples, { colour: "#ffffff48", width: 4, least: 0.7 });
    fill(pen, reeds, `${zone.tufts[0]}c0`);
  };
}

export function roads({ table, zone }: Land): Layer {
  const width = table.road_width;
  const all = table.roads.map((road) => {
    const points = road.map(onMap);
    return { box: boxAround(points, width * 2), path: lazy(() => outline(eased(points, width * 0.7, false), false)) };
  });
  return (pen) => {
    const here = near(all, pen.box);
    const pass = (style: Parameters<typeof stroke>[2]) => {
      for (const { path } of here) stroke(pen, path(), style);
    };
    if (pen.scale < 0.035) {
      pass({ colour: mix(zone.road, "#2a241c", 0.3), width: 1 / pen.ctx.getTransform().a });
      return;
    }
    if (pen.scale > 0.07) pass({ colour: `${zone.verge}60`, width });
    pass({ colour: zone.verge, width: width * 0.78 });
    if (pen.scale > 0.12) pass({ colour: mix(zone.road, "#000000", 0.2), width: width * 0.58 });
    pass({ colour: zone.road, width: width * 0.5 });
    if (pen.scale > 0.09) pass({ colour: "#f4efdcb0", width: 4, least: 0.6, dash: [38, 34] });
  };
}

export function bridges({ table, zone }: Land): Layer {
  return (pen) => {
    const wide = Math.max(table.road_width * 0.95, 3.5 / pen.scale);
    for (const ends of table.bridges) {
      const [a, b] = ends.map(onMap) as [Point, Point];
      const [middle, facing] = [between(a, b), heading(a, b)];
      const long = Math.max(distance(a, b) + 50, 8 / pen.scale);
      if (!holds(grow(pen.box, long), middle)) continue;
      const deck = outline(oblong(middle, wide, long, facing));
      for (const share of [-0.17, 0.17]) {
        fill(pen, outline(oblong(ahead(middle, facing, long * share), wide * 1.45, 24, facing)), "#8d8676");
      }
      cast(pen, deck, 30, "#0c141c66");
      fill(pen, deck, "#c4bca8");
      fill(pen, outline(oblong(middle, wide * 0.55, long + 4, facing)), zone.road);
      for (const side of [-1, 1]) {
        const at = (out: number, on: number) => turned(middle, facing, side * wide * out, long * on);
        const parapet = outline([at(0.75, -0.58), at(0.48, -0.46), at(0.48, 0.46), at(0.75, 0.58)], false);
        stroke(pen, parapet, { colour: "#3c362c", width: 19, least: 1.5 });
        if (pen.scale > 0.05) stroke(pen, parapet, { colour: "#ebe4d0", width: 10 });
      }
    }
  };
}
