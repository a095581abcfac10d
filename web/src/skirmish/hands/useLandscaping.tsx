/** Moving, shaping, adding and removing the pieces of terrain. */
import type { Gesture, Patch, Prompt, Tabletop } from "../../api/types";
import { once, useStateFor } from "../../parts/hooks";
import { carriedTo, type Hand, NONE } from "./hand";

const ADD = "add:";
const FARTHEST = 200_000;

interface ShapeProps {
  patch: Patch;
  onChange(change: Gesture): void;
}

/** The same changes as by dragging, for the keyboard and for exact figures. */
function Shape({ patch: { centre, width, depth, angle }, onChange }: ShapeProps) {
  const [east, north] = centre;
  const fields: [string, number, (value: number) => Gesture][] = [
    ["East", east, (value) => ({ points: [[value, north]] })],
    ["North", north, (value) => ({ points: [[east, value]] })],
    ["Width", width, (value) => ({ size: [value, depth] })],
    ["Depth", depth, (value) => ({ size: [width, value] })],
    ["Angle", angle, (value) => ({ facing: value % 360 })],
  ];
  return (
    <div class="shape">
      {fields.map(([label, value, change]) => (
        <label key={`${label} ${value}`}>
          {label}
          <input
            type="number"
            min={0}
            max={FARTHEST}
            defaultValue={value}
            onChange={({ currentTarget: input }) => {
              if (input.value && input.reportValidity()) onChange(change(input.valueAsNumber));
            }}
          />
        </label>
      ))}
    </div>
  );
}

/** `key` is that of the terrain as it is now. Until the board has caught up, its pieces' numbers may be wrong. */
export function useLandscaping(
  prompt: Prompt | null,
  tabletop: Tabletop,
  key: string | undefined,
  play: (gesture: Gesture) => void,
): Hand {
  const editing = Boolean(prompt);
  const [wanted, setWanted] = useStateFor<number | null>(editing, null);
  const [adding, setAdding] = useStateFor<string | null>(editing, null);
  const patchOf = (number: number | null) => tabletop.patches.find((patch) => patch.number === number);
  const current = key === tabletop.key;
  const patch = adding ? undefined : patchOf(wanted);
  const number = patch?.number;
  const remove = () => {
    if (current) play({ tool: "remove", number });
    setWanted(null);
  };

  return {
    name: `terrain ${adding} ${number}`,
    pickAt(point) {
      if (adding) return null;
      const under = patchOf(point.patch);
      return { label: under?.name, act: () => setWanted(under?.number ?? null) };
    },
    gestureAt: (point) => (adding && point ? { tool: adding, points: [point.at] } : null),
    grip: (point) => (current && patch && (point.knob || point.patch === number) ? "carry" : null),
    carried(drag) {
      if (!patch) return null;
      if (!drag.shape) return { tool: "patch", number, points: [carriedTo(patch.centre, drag)] };
      const { size, angle } = drag.shape;
      return { tool: "patch", number, ...(drag.from.knob === "size" ? { size } : { facing: angle }) };
    },
    played: () => setAdding(null),
    cancel: adding ? () => setAdding(null) : patch && (() => setWanted(null)),
    marks: () => ({
      squares: true,
      held: patch && { ...patch, knobs: ["size", "turn"] },
      stops: tabletop.patches.map(({ centre }) => centre),
    }),
    tools: (prompt?.handling?.tools ?? NONE)
      .filter(({ id }) => id.startsWith(ADD))
      .map(({ id, label, hint }, index) => ({
        label,
        hint,
        key: String(index + 1),
        on: id === adding,
        press: () => setAdding(id === adding ? null : id),
      })),
    keys: { delete: patch && remove },
    card: patch ? (
      <>
        <h3>{patch.name}</h3>
        <p class="aside">Drag it, a corner or its knob, or give figures in metres and degrees.</p>
        <Shape patch={patch} onChange={(change) => current && play({ tool: "patch", number, ...change })} />
        <button type="button" class="button" title="Delete" onClick={once(remove)}>
          Remove it
        </button>
      </>
    ) : (
      <p class="aside">
        {adding
          ? "Click where it is to lie."
          : "Click a piece of terrain to move, shape or remove it. The tools add one."}
      </p>
    ),
  };
}
