import type { TabletopViewProps } from "./props";

export type * from "./props";

/** The open table. It fills its parent, which must have a size. */
export function TabletopView(_props: TabletopViewProps) {
  return <div class="tabletop" />;
}
