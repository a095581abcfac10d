import type { Track } from "../../api/types";
import { clamp, distance } from "../../map/geometry";
import { heading, lengthOf, onMap } from "../plane";
import type { Placed } from "./Stands";

/** Shows a stand coming to where it has already been put: along its track, if that ends there. */
export function glide(element: SVGGElement, from: Placed, to: Placed, track: Track | undefined): void {
  const known = track?.points.map(onMap) ?? [];
  const end = known.at(-1);
  const way = [from.at, ...(end && distance(end, to.at) < 1 ? known : [to.at])].filter(
    (point, index, all) => !index || distance(point, all[index - 1] ?? point) > 0,
  );
  const whole = lengthOf(way);
  const timing = { duration: clamp(whole / 2.5, 220, 700), easing: "ease-in-out" };
  const offsets = way.map((_, index) => (whole ? lengthOf(way.slice(0, index + 1)) / whole : 1));
  if (whole) {
    element.animate(
      way.map(({ x, y }, index) => ({ translate: `${x - to.at.x}px ${y - to.at.y}px`, offset: offsets[index] })),
      timing,
    );
  }
  // It points along its track on the way, and takes each turn by the shorter side.
  const legs =
    track && way.length > 1 && !to.stance.repulsed
      ? way.slice(1).map((point, index) => heading(way[index] ?? point, point))
      : [];
  let turn = 0;
  const turns = [from.facing, ...legs, to.facing].toReversed().map((facing) => {
    turn += ((((facing - to.facing - turn) % 360) + 540) % 360) - 180;
    return turn;
  });
  const middles = legs.map((_, index) => ((offsets[index] ?? 0) + (offsets[index + 1] ?? 1)) / 2);
  const frames = turns
    .toReversed()
    .map((degrees, index) => ({ rotate: `${degrees}deg`, offset: [0, ...middles, 1][index] }));
  element.querySelector(".stand-body")?.animate(frames, timing);
}
