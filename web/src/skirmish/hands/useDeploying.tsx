/** Setting out an army and its field works. The selection is the browser's alone. */
import type { Gesture, Mark, Prompt } from "../../api/types";
import { useStateFor } from "../../parts/hooks";
import type { TablePoint } from "../../tabletop/props";
import { Offers } from "../Offers";
import { type Previewer, usePreview } from "../previews";
import { boxSwitch, carriedTo, type Hand, NONE, type Pick, type Stands, toggled } from "./hand";

interface Deployment {
  prompt: Prompt | null;
  side: string | null;
  stands: Stands;
  marks: readonly Mark[];
  previewer: Previewer;
  onAnswer(answer: string): void;
}

export function useDeploying({ prompt, side, stands, marks, previewer, onAnswer }: Deployment): Hand {
  const sitting = prompt && side;
  const [picked, setPicked] = useStateFor<readonly string[]>(sitting, NONE);
  const [number, setNumber] = useStateFor<number | null>(sitting, null);
  const [boxing, setBoxing] = useStateFor(sitting, false);
  const ours = (id: string | null): id is string => stands.get(id ?? "")?.side === side;
  const obstacleOf = (wanted: number | null) => marks.find((mark) => mark.number === wanted && mark.side === side);
  const obstacle = obstacleOf(number);
  const [first] = picked;

  const about: Gesture | null = obstacle
    ? { tool: "obstacle", number }
    : first
      ? { tool: "stand", stands: [...picked] }
      : null;
  const options = usePreview(previewer, prompt && about);

  function take(ids: readonly string[], held: number | null = null): void {
    setPicked(ids.filter(ours));
    setNumber(held);
  }

  function pickAt(point: TablePoint, turned: boolean): Pick | null {
    const { counter, shift } = point;
    const stand = stands.get(counter ?? "");
    if (stand && ours(counter)) {
      if (turned && picked.includes(counter)) return null;
      if (shift) return { act: () => take(toggled(picked, counter)) };
      const only = picked.length === 1 && first === counter;
      return {
        label: only ? "Drop the selection" : `Select ${stand.name}`,
        act: () => take(only ? NONE : [counter]),
      };
    }
    if (stand) return {};
    const under = obstacleOf(point.obstacle);
    if (under && under !== obstacle && !first) return { label: under.label, act: () => take(NONE, point.obstacle) };
    return about ? null : {};
  }

  function gestureAt(point: TablePoint | null): Gesture | null {
    if (obstacle) return point && !point.counter ? { tool: "obstacle", number, points: [point.at] } : null;
    if (!first) return null;
    return { tool: "place", stands: [...picked], ...(point && !point.counter && { points: [point.at] }) };
  }

  const chosen = stands.get(first ?? "");
  return {
    name: `deploy ${picked} ${number}`,
    viewer: picked.length === 1 ? first : null,
    turns: Boolean(first),
    pickAt,
    gestureAt,
    grip({ counter, obstacle: under, shift, pointer }) {
      if (shift || boxing) return "box";
      if (ours(counter)) return pointer !== "touch" || picked.includes(counter) ? "carry" : null;
      return obstacleOf(under) && (pointer !== "touch" || under === number) ? "carry" : null;
    },
    carried(drag) {
      const { counter, obstacle: under } = drag.from;
      const at = stands.get(counter ?? "")?.stance?.at;
      if (at && counter) {
        const all = picked.includes(counter) ? [counter, ...picked.filter((id) => id !== counter)] : [counter];
        const over = all.length === 1 && drag.to.counter !== counter ? drag.to.counter : null;
        return { tool: "place", stands: all, points: [carriedTo(at, drag)], over };
      }
      const mark = obstacleOf(under);
      return mark ? { tool: "obstacle", number: under, points: [carriedTo(mark.centre, drag)] } : null;
    },
    dragged({ grip, phase, boxed }) {
      if (grip !== "box" || phase !== "end") return;
      take(boxed);
      setBoxing(false);
    },
    played: () => take(NONE),
    cancel: about && (() => take(NONE)),
    marks: () => ({
      selected: picked.length === 1 ? first : null,
      linked: picked.length > 1 ? picked : NONE,
      held: obstacle && { ...obstacle, knobs: NONE },
      handling: prompt?.handling,
      stops: [
        ...[...stands.keys()].filter(ours),
        ...marks.flatMap((mark) => (mark === obstacleOf(mark.number ?? null) ? [mark.centre] : [])),
      ],
    }),
    switches: [boxSwitch(boxing, setBoxing)],
    take,
    card: about ? (
      <>
        <h3>{obstacle?.label ?? (picked.length > 1 || !chosen ? `${picked.length} stands` : chosen.name)}</h3>
        <p class="aside">Click where {picked.length > 1 ? "they are" : "it is"} to go, or drag.</p>
        {options?.fresh && <Offers offers={options.preview.offers ?? NONE} onAnswer={onAnswer} />}
        <button type="button" class="button" title="Esc" onClick={() => take(NONE)}>
          Drop the selection
        </button>
      </>
    ) : (
      <p class="aside">
        The army is laid out already. To move a stand, drag it, or click it and then a place. For several, draw a Box
        round them or click their group in Forces.
      </p>
    ),
  };
}
