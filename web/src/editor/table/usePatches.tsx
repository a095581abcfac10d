/** Adding, moving, shaping and removing the pieces of terrain. */
import { useState } from "preact/hooks";
import { clamp } from "../../map/geometry";
import { PatchSwatch } from "../../tabletop/PatchSwatch";
import type { Drag } from "../../tabletop/props";
import type { Brush, DraftPatch } from "../api";
import { Choices } from "../Bench";
import { Details } from "../Details";
import { Figures } from "./Figures";
import { dragged, type Hand, onBoard, onTable, type Scene } from "./hand";

const [SMALLEST, LARGEST] = [50, 12_000];

export function usePatches({ tabletop, palette, draft, change }: Scene): Hand {
  const brushes = palette.brushes.filter(({ layer }) => layer === "patch");
  const [adding, setAdding] = useState<Brush>();
  const [index, setIndex] = useState(-1);
  const [carried, setCarried] = useState<Partial<DraftPatch>>({});
  const patches = draft.table?.patches ?? [];
  const patch = patches[index];
  const brush = brushes.find(({ id }) => id === patch?.kind);
  const indexOf = (number: number | null) => tabletop.patches.findIndex((each) => each.number === number);

  const amend = (parts: Partial<DraftPatch>, field?: string) =>
    change(
      (now) =>
        onTable(now, (table) => ({
          patches: table.patches.map((each, at) => (at === index ? { ...each, ...parts } : each)),
        })),
      field && `patch ${index} ${field}`,
    );
  function remove(): void {
    change((now) => onTable(now, (table) => ({ patches: table.patches.toSpliced(index, 1) })));
    setIndex(-1);
  }
  function shaped(drag: Drag, { at }: DraftPatch): Partial<DraftPatch> {
    if (!drag.shape) return { at: onBoard(dragged(at, drag), tabletop) };
    const [width, depth] = drag.shape.size.map((length) => Math.round(clamp(length, SMALLEST, LARGEST)));
    return drag.from.knob === "size" ? { width, depth } : { angle: drag.shape.angle };
  }

  const shown = patch && { angle: 0, ...patch, ...carried };
  return {
    keys: { delete: patch && remove, backspace: patch && remove, escape: () => [setAdding(undefined), setIndex(-1)] },
    view: {
      held: shown && { ...shown, centre: shown.at, knobs: ["size", "turn"] },
      cursor: adding && "crosshair",
      onClick({ at, onTable: inside, patch: under }) {
        if (!adding || !inside) return setIndex(indexOf(under));
        const [width, depth] = adding.size ?? [600, 400];
        change((now) =>
          onTable(now, (table) => ({ patches: [...table.patches, { kind: adding.id, at, width, depth }] })),
        );
        setAdding(undefined);
        setIndex(patches.length);
      },
      grip: ({ knob, patch: under }) => (patch && (knob || indexOf(under) === index) ? "carry" : null),
      onDrag(drag) {
        if (!patch) return;
        setCarried(drag.phase === "move" ? shaped(drag, patch) : {});
        if (drag.phase === "end") amend(shaped(drag, patch));
      },
    },
    panel: patch ? (
      <div key={index}>
        <button type="button" class="editor-back" onClick={() => setIndex(-1)}>
          All terrain
        </button>
        <h2>{brush?.name ?? patch.kind}</h2>
        <p class="aside">Drag it, a corner or its knob, or give figures in metres and degrees.</p>
        <Figures
          figures={[
            ["East", patch.at[0], 0, tabletop.width, (east) => amend({ at: [east, patch.at[1]] }, "east")],
            ["North", patch.at[1], 0, tabletop.depth, (north) => amend({ at: [patch.at[0], north] }, "north")],
            ["Angle", patch.angle ?? 0, -360, 360, (angle) => amend({ angle }, "angle")],
            ["Width", patch.width, SMALLEST, LARGEST, (width) => amend({ width }, "width")],
            ["Depth", patch.depth, SMALLEST, LARGEST, (depth) => amend({ depth }, "depth")],
          ]}
        />
        <Details
          details={brush?.details ?? []}
          values={patch.values}
          onChange={(id, value) => amend({ values: { ...patch.values, [id]: value } }, id)}
        />
        <div class="editor-row">
          <button type="button" class="button" title="Delete" onClick={remove}>
            Remove
          </button>
        </div>
      </div>
    ) : (
      <>
        <h2>Terrain</h2>
        <p class={adding ? "editor-prompt" : "aside"}>
          {adding
            ? "Click the table where it is to lie."
            : "Choose a kind to add, or click a piece on the table to change it."}
        </p>
        <Choices
          label="Brushes"
          tiled
          among={brushes}
          chosen={adding}
          onChoose={(chosen) => setAdding(chosen === adding ? undefined : chosen)}
        >
          {({ id, name }) => (
            <>
              <PatchSwatch tabletop={tabletop} kind={id} size={46} />
              {name}
            </>
          )}
        </Choices>
      </>
    ),
  };
}
