/** Cities as street blocks and towns as ringed dots. */
import { between, boxAround, meets, type Point, polygons, seeded, step } from "../geometry";
import type { Grid, Hex } from "../grid";
import { fill, type Layer, type Pen, stroke } from "./pen";
import { INK, PLACES, type PlaceStyle, TOWN } from "./styles";

const BLOCK = 9.4;
const ROOFS = ["#8f2f27", "#a8473a", "#6f2a25"];

function cityLayer(hex: Hex, { spread, roofs: colours }: PlaceStyle): Layer {
  const random = seeded(`city ${hex.id}`);
  const centre = between(hex, hex.spot, 0.15);
  const turn = random() * Math.PI;
  const at = (x: number, y: number) => step(step(centre, turn, x), turn + Math.PI / 2, y);
  const plot = (x: number, y: number, wide: number, deep: number) =>
    polygons([[at(x, y), at(x + wide, y), at(x + wide, y + deep), at(x, y + deep)]]);
  const roofs = (colours ?? ROOFS).map((colour) => ({ colour, path: new Path2D() }));
  const ground = new Path2D();
  const span = Math.ceil(spread / BLOCK);
  for (let row = -span; row < span; row++) {
    for (let column = -span; column < span; column++) {
      const [x, y] = [column * BLOCK, row * BLOCK];
      const out = Math.hypot(x + BLOCK / 2, y + BLOCK / 2) / spread;
      if (out > 0.8 + random() * 0.32) continue;
      ground.addPath(new Path2D(plot(x - 1, y - 1, BLOCK + 2, BLOCK + 2)));
      const side = BLOCK - 2.2;
      const half = side / 2 - 0.6;
      const plans = [
        plot(x + 1.1, y + 1.1, side, side),
        plot(x + 1.1, y + 1.1, half, side) + plot(x + 2.3 + half, y + 1.1, half, side * 0.7),
        plot(x + 1.1, y + 1.1, side, half) + plot(x + 1.1, y + 2.3 + half, side * 0.6, half),
      ];
      const plan = plans[out < 0.45 ? 0 : Math.floor(random() * plans.length)];
      roofs[Math.floor(random() * roofs.length)]?.path.addPath(new Path2D(plan));
    }
  }
  const box = boxAround([centre], spread * 1.6);
  return (pen) => {
    if (!meets(box, pen.box)) return;
    stroke(pen, ground, { colour: "rgb(110 60 40 / 0.55)", width: 1.6 });
    // From afar the streets would only bleach the roofs.
    fill(pen, ground, pen.scale < 0.55 ? (colours ? "#c4bdb2" : "#cf9d84") : "#f3e0c2");
    for (const { colour, path } of roofs) fill(pen, path, colour);
  };
}

function disc(pen: Pen, { x, y }: Point, radius: number, colour: string): void {
  const path = new Path2D();
  path.arc(x, y, radius, 0, 2 * Math.PI);
  fill(pen, path, colour);
}

function townLayer({ spot }: Hex): Layer {
  const box = boxAround([spot], 40);
  return (pen) => {
    if (!meets(box, pen.box)) return;
    const radius = Math.max(11, 3.2 / pen.scale);
    disc(pen, spot, radius * 1.2, "rgb(252 246 226 / 0.7)");
    disc(pen, spot, radius, INK);
    disc(pen, spot, radius * 0.78, "#fffaf0");
    disc(pen, spot, radius * 0.42, "#8f2f27");
  };
}

export function placeLayers(grid: Grid): Layer[] {
  return grid.sheet.places.flatMap((place) => {
    const hex = grid.get(place.hex);
    const style = PLACES[place.kind] ?? TOWN;
    return hex && !style.bare ? [style.spread ? cityLayer(hex, style) : townLayer(hex)] : [];
  });
}
