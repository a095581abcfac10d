import type { Value } from "./api";
import type { BenchProps } from "./Bench";
import { Details, type Picking } from "./Details";
import type { Change } from "./useHistory";

export const setSetting = (change: Change, id: string, value: Value, merged = true): void =>
  change((draft) => ({ ...draft, settings: { ...draft.settings, [id]: value } }), merged ? `setting ${id}` : undefined);

export function Settings({
  palette,
  draft,
  change,
  picking,
}: Pick<BenchProps, "palette" | "draft" | "change"> & { picking?: Picking }) {
  return (
    <>
      <h2>Scenario</h2>
      {picking?.id && <p class="editor-prompt">Click hexes on the map to add them or take them away.</p>}
      <Details
        details={palette.settings}
        values={draft.settings}
        onChange={(id, value) => setSetting(change, id, value)}
        picking={picking}
      />
    </>
  );
}
