/** Choosing, fading and removing the owner's scans. A sheet has one at most. */
import { useState } from "preact/hooks";
import { explain } from "../../api/http";
import type { Pin } from "../../map/scans";
import type { Tabletop } from "../../map/tabletop";
import { Check, Field } from "../Details";
import type { KeptScan } from "../drawer";
import { pictureIn } from "../scans";
import { Aligning } from "./Aligning";
import { gridOf } from "./hand";

export interface ScanProps {
  scans: readonly KeptScan[];
  onScans(scans: KeptScan[]): void;
}

const USUAL_OPACITY = 0.7;

export function Opacity({ scans, onScans }: ScanProps) {
  return (
    <label class="editor-opacity">
      Scan
      <input
        type="range"
        aria-label="Opacity of the scan"
        max={100}
        step={5}
        value={(scans[0]?.opacity ?? 0) * 100}
        onInput={({ currentTarget }) =>
          onScans(scans.map((scan) => ({ ...scan, opacity: currentTarget.valueAsNumber / 100 })))
        }
      />
    </label>
  );
}

export function Scans({ scans, onScans, table }: ScanProps & { table: Tabletop }) {
  const [held, setHeld] = useState<{ scan: KeptScan; picture: ImageBitmap } | null>(null);
  const [failure, setFailure] = useState("");
  const sheetOf = ({ pins }: { pins: readonly Pin[] }) => gridOf(table, pins[0]?.hex);

  function align(scan: KeptScan): void {
    setFailure("");
    pictureIn(scan.image).then(
      (picture) => setHeld({ scan, picture }),
      (error) => setFailure(explain(error)),
    );
  }
  function keep(pins: Pin[]): void {
    if (!held) return;
    const others = scans.filter((scan) => scan !== held.scan && sheetOf(scan) !== sheetOf({ pins }));
    onScans([...others, { ...held.scan, pins }]);
    setHeld(null);
  }

  return (
    <section>
      <h2>Your scan</h2>
      <p class="aside">
        Lay a scan or a photograph of your own map under the grid, and trace it. It stays in this browser.
      </p>
      {scans.map((scan, index) => (
        <div key={index} class="editor-scan">
          <b>{scan.name}</b>
          {table.hexes(scan.pins.map(({ hex }) => hex)).length < 3 && (
            <p class="editor-alarm">Its hexes are not on this map. Align it again.</p>
          )}
          <Check
            label="Show it in play too"
            on={scan.inPlay}
            onChange={(inPlay) => onScans(scans.with(index, { ...scan, inPlay }))}
          />
          <div class="editor-row">
            <button type="button" class="button" onClick={() => align(scan)}>
              Align again
            </button>
            <button type="button" class="button" onClick={() => onScans(scans.toSpliced(index, 1))}>
              Remove the scan
            </button>
          </div>
        </div>
      ))}
      <Field label="Choose a picture">
        {(id) => (
          <input
            id={id}
            type="file"
            accept="image/*"
            onChange={({ currentTarget: input }) => {
              const image = input.files?.[0];
              if (image)
                align({ image, name: image.name, pins: [], opacity: scans[0]?.opacity || USUAL_OPACITY, inPlay: true });
              input.value = "";
            }}
          />
        )}
      </Field>
      {failure && (
        <p class="editor-alarm" role="alert">
          {failure}
        </p>
      )}
      {held && (
        <Aligning
          picture={held.picture}
          pins={held.scan.pins}
          table={table}
          onDone={keep}
          onClose={() => setHeld(null)}
        />
      )}
    </section>
  );
}
