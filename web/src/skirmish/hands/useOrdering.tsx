/** Selecting a stand, and moving it, marching it or firing it. */
import { useMemo, useState } from "preact/hooks";
import type { Gesture } from "../../api/types";
import { useStateFor } from "../../parts/hooks";
import type { Spot, TableHandle, TablePoint } from "../../tabletop/props";
import type { Answers } from "../useAnswers";
import { boxSwitch, carriedTo, type Hand, NONE, type Pick, type Stands, toggled } from "./hand";

/** Tools by how they use the pointer. Any other is aimed at a point, whatever stands there. */
const MARCHES = ["column", "formation"];
const PATHS = ["act", "dash", "retreat", ...MARCHES];
const RAID = "raid";
const MOST_WAYPOINTS = 23;

export function useOrdering(
  answers: Answers,
  stands: Stands,
  side: string | null,
  table: () => TableHandle | null,
): Hand {
  const { prompt } = answers;
  const handling = prompt?.handling;
  const tools = handling?.tools ?? NONE;
  const [chosen, setChosen] = useStateFor<string | null>(prompt, null);
  const [lastMarch, setLastMarch] = useState("");
  const tool = (tools.find(({ id }) => id === (chosen ?? lastMarch)) ?? tools[0])?.id ?? "";
  const [waypoints, setWaypoints] = useStateFor<readonly Spot[]>(prompt, NONE);
  const [byWaypoint, setByWaypoint] = useStateFor(prompt, false);
  const [boxing, setBoxing] = useStateFor(prompt, false);
  const [link, setLink] = useStateFor<readonly string[]>(prompt, handling?.link ?? NONE);
  const [target, setTarget] = useStateFor<string | null>(prompt, null);
  const [candidate, setCandidate] = useStateFor(prompt, -1);

  const inHand = prompt?.counter ?? null;
  const linkable: readonly string[] = handling?.linkable ?? NONE;
  const marching = MARCHES.includes(tool);
  const moving = PATHS.includes(tool) && Boolean(handling?.reach ?? handling?.zone ?? tool === "retreat");
  const atStands = PATHS.includes(tool) || tool === RAID || tool === "";
  const picking = prompt?.asks_for === "unit" && !inHand;
  const listed = useMemo(() => {
    const named = prompt?.choices.flatMap(({ counter }) => counter ?? []) ?? [];
    const ours = (id: string) => stands.get(id)?.side === side;
    return {
      friends: named.filter(ours),
      enemies: named.filter((id) => !ours(id)),
      spots: prompt?.choices.flatMap(({ spot }) => (spot ? [spot] : [])) ?? [],
    };
  }, [prompt]);

  // The others keep their rings while one is selected, since any of them can be clicked instead.
  const others = prompt?.tentative ? answers.base : null;
  const canAct = useMemo(
    () => others?.choices.flatMap(({ counter }) => counter ?? []) ?? listed.friends,
    [others, listed],
  );

  function selecting(id: string | null): Pick | null {
    const stand = stands.get(id ?? "");
    if (!stand || stand.side !== side || stand.id === inHand) return null;
    if (!(picking || (answers.mayLeave && !stand.spent))) return null;
    return { label: stand.spent ? undefined : `Select ${stand.name}`, act: () => answers.select(stand.id) };
  }

  function pickAt({ counter, at, shift }: TablePoint, turned: boolean): Pick | null {
    const stand = atStands ? stands.get(counter ?? "") : undefined;
    if (!stand) {
      if (!tool) return {};
      if (!moving || !(shift || byWaypoint) || waypoints.length >= MOST_WAYPOINTS) return null;
      const act = () => {
        setWaypoints([...waypoints, at]);
        setByWaypoint(false);
      };
      return { label: "Go by way of this point", act };
    }
    const { id } = stand;
    if (id === inHand && stand.side === side) {
      if (turned && moving) return null;
      return prompt?.tentative ? { label: "Drop the selection", act: answers.cancel } : {};
    }
    if (linkable.includes(id)) {
      const label = link.includes(id) ? `Leave ${stand.name} behind` : `Take ${stand.name} along`;
      return { label, act: () => setLink(toggled(link, id)) };
    }
    if (stand.side === side) return listed.friends.includes(id) && !picking ? null : (selecting(id) ?? {});
    if (tool === RAID && id !== target && stand.stance?.at && listed.enemies.includes(id)) {
      return { act: () => setTarget(id) };
    }
    return inHand && !marching ? null : {};
  }

  function gestureAt(point: TablePoint | null): Gesture | null {
    if (!inHand) return null;
    const idle: Gesture = { tool, ...(marching && { stands: [...link] }) };
    const over = atStands ? point?.counter : null;
    if (tool === RAID) {
      if (over) return { tool, over };
      if (!target) return idle;
      return point ? { tool, stands: [target], points: [point.at] } : { tool, over: target };
    }
    if (over) return marching || over === inHand ? idle : { ...idle, over };
    if (!point || !tool) return idle;
    return { ...idle, points: [...(moving ? waypoints : NONE), point.at] };
  }

  function nextCandidate(): void {
    const next = (candidate + 1) % listed.spots.length;
    setCandidate(next);
    table()?.moveCursor(listed.spots[next] as Spot);
  }

  const dropWaypoint = waypoints.length > 0 ? () => setWaypoints(waypoints.slice(0, -1)) : null;
  const followers = link.filter((id) => id !== inHand);
  return {
    name: `order ${tool} ${waypoints.length} ${link.length} ${target}`,
    viewer: inHand,
    turns: (moving && tool !== "retreat") || ["unload", "smoke"].includes(tool),
    pickAt,
    gestureAt,
    rivalAt: ({ counter }) => (atStands ? selecting(counter) : null),
    grip({ counter, shift, pointer }) {
      if (marching && (shift || boxing)) return "box";
      const stand = stands.get(counter ?? "");
      if (!stand || stand.side !== side) return null;
      if (stand.id === inHand || (marching && link.includes(stand.id))) return moving ? "carry" : null;
      // A finger that lands on a stand is more often panning.
      return pointer !== "touch" && !stand.spent && selecting(stand.id) ? "carry" : null;
    },
    carried(drag) {
      const from = stands.get(inHand ?? "")?.stance?.at;
      const held = drag.from.counter;
      if (!from || !moving || !(held === inHand || link.includes(held ?? ""))) return null;
      const onEnemy = stands.get(drag.to.counter ?? "")?.side !== side && !marching;
      const at = held === inHand ? drag.to.at : carriedTo(from, drag);
      return gestureAt({ ...drag.to, at, counter: onEnemy ? drag.to.counter : null });
    },
    dragged({ grip, phase, from, boxed }) {
      if (grip === "carry" && !link.includes(from.counter ?? "")) selecting(from.counter)?.act?.();
      if (grip !== "box" || phase !== "end") return;
      setLink(linkable.filter((id) => boxed.includes(id) || id === inHand));
      setBoxing(false);
    },
    cancel: dropWaypoint ?? (target ? () => setTarget(null) : chosen && !marching ? () => setChosen(null) : null),
    marks: () => ({
      selected: inHand,
      canAct,
      targets: target ? [target] : listed.enemies,
      linked: link,
      linkable,
      dots: waypoints,
      handling,
    }),
    tools: (tools.length > 1 ? tools : NONE).map(({ id, label, hint }, index) => ({
      label,
      hint,
      key: String(index + 1),
      on: id === tool,
      press() {
        setChosen(id);
        if (MARCHES.includes(id)) setLastMarch(id);
      },
    })),
    switches: [
      ...(moving
        ? [
            {
              label: "Waypoint",
              hint: "Go by way of the next point that you click. Shift-click does the same",
              key: "w",
              on: byWaypoint,
              press: () => setByWaypoint(!byWaypoint),
            },
          ]
        : []),
      ...(marching && linkable.length > 0 ? [boxSwitch(boxing, setBoxing)] : []),
    ],
    keys: { backspace: dropWaypoint, k: listed.spots.length > 0 && nextCandidate },
    card: target ? (
      <p class="aside">Click the target again, or the point to attack it from.</p>
    ) : (
      marching &&
      linkable.length > 0 && (
        <div class="link">
          <span>{followers.length > 0 ? `${followers.length + 1} stands march` : "It marches alone"}</span>
          <button type="button" class="button" onClick={() => setLink(handling?.link ?? NONE)}>
            Together
          </button>
          <button type="button" class="button" onClick={() => setLink(link.filter((id) => id === inHand))}>
            Alone
          </button>
        </div>
      )
    ),
  };
}
