import type { MapViewProps } from "./props";

export type * from "./props";

/** The board. It fills its parent, which must have a size. */
export function MapView({ board }: MapViewProps) {
  return <section class="map" aria-label={`Map of ${board.title}`} />;
}
