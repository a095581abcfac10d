/** What belongs to a whole sheet: its scan, its title and scale, and the names written across it. */
import { useState } from "preact/hooks";
import type { Label, Sheet } from "../../api/types";
import { HEX } from "../../map/geometry";
import { IconButton } from "../../parts/Icon";
import type { DraftSheet } from "../api";
import { Check, Select, Typed, Whole } from "../Details";
import { Fold } from "../Roster";
import { amended, onSheet } from "./ground";
import { gridOf, type Hand, type Scene } from "./hand";
import { type ScanProps, Scans } from "./Scans";

const LETTERING = ["Region", "Country", "River", "Sea"].map((label) => ({ id: label.toLowerCase(), label }));

function kilometres(text: string): number | undefined {
  const number = Number(text.replace(",", "."));
  return number > 0 && number <= 1000 ? number : undefined;
}

export function useSheet({ table, draft, change }: Scene, scans: ScanProps): Hand {
  const [label, setLabel] = useState<Pick<Label, "text" | "kind" | "angle">>({ text: "", kind: "region", angle: 0 });
  const edit = (hex: string | undefined, parts: (sheet: Sheet) => Partial<Sheet>, field?: string) =>
    change((now) => onSheet(now, hex, (each) => amended(each, parts(each.sheet))), field && `sheet ${hex} ${field}`);

  function particulars({ folder, sheet }: DraftSheet) {
    const hex = sheet.cells[0]?.hex;
    const set =
      <K extends keyof Sheet>(key: K) =>
      (value: Sheet[K]) =>
        edit(hex, () => ({ [key]: value }), key);
    return (
      <Fold key={folder} summary={sheet.subtitle || sheet.title}>
        {() => (
          <>
            <Typed
              label="Title of the sheet"
              shown={sheet.title}
              read={(text) => text.trim() || undefined}
              wanted="It needs a title"
              onChange={set("title")}
            />
            <Typed label="Subtitle" shown={sheet.subtitle} read={(text) => text} onChange={set("subtitle")} />
            <Typed
              label="Kilometres to the hex"
              numeric
              shown={String(sheet.km_per_hex)}
              read={kilometres}
              wanted="A number up to 1,000"
              onChange={set("km_per_hex")}
            />
            {sheet.relief && <Check label="Hill shading" on onChange={() => edit(hex, () => ({ relief: "" }))} />}
            <ul class="editor-labels">
              {sheet.labels.map(({ text }, index) => (
                <li key={index}>
                  {text}
                  <IconButton
                    icon="close"
                    label={`Remove ${text}`}
                    onClick={() => edit(hex, ({ labels }) => ({ labels: labels.toSpliced(index, 1) }))}
                  />
                </li>
              ))}
            </ul>
          </>
        )}
      </Fold>
    );
  }

  return {
    click(point) {
      const [grid, text] = [gridOf(table, point?.hex), label.text.trim()];
      if (!grid || !point?.at || !text) return;
      const [x = 0, y = 0] = [point.at.x - grid.origin.x, point.at.y - grid.origin.y].map(
        (length) => Math.round(length) / HEX,
      );
      edit(grid.hexes[0]?.id, ({ labels }) => ({ labels: [...labels, { ...label, text, x, y }] }));
      setLabel({ ...label, text: "" });
    },
    panel: (
      <>
        <Scans {...scans} table={table} />
        <h2>Lettering</h2>
        <Typed
          label="A name to write on the map"
          shown={label.text}
          read={(text) => text.slice(0, 60)}
          onChange={(text) => setLabel({ ...label, text })}
        />
        {label.text.trim() && (
          <>
            <div class="editor-fields">
              <div data-half>
                <Select
                  label="Style"
                  value={label.kind}
                  choices={LETTERING}
                  onChange={(kind) => setLabel({ ...label, kind })}
                />
              </div>
              <div data-half>
                <Whole
                  label="Angle"
                  low={-180}
                  high={180}
                  value={label.angle}
                  onChange={(angle) => setLabel({ ...label, angle: angle ?? 0 })}
                />
              </div>
            </div>
            <p class="editor-prompt">Click the map where it is to stand.</p>
          </>
        )}
        {draft.sheets?.map(particulars)}
      </>
    ),
  };
}
