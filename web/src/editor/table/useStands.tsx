/** Groups and their stands: adding, placing, turning, editing and removing them. */
import { useState } from "preact/hooks";
import type { Track } from "../../api/types";
import type { Drag, Spot } from "../../tabletop/props";
import type { DraftGroup, DraftUnit } from "../api";
import { Details } from "../Details";
import { detailsOf, Lines, Roster, templateLines, templateOf, UnitHead } from "../Roster";
import { amendUnits, freshId, newUnit, withoutUnits, withUnit } from "../units";
import { Figures } from "./Figures";
import { dragged, type Hand, onBoard, type Scene } from "./hand";

const TURN = 15;
/** A group is laid out in ranks of so many, so many stands' widths apart. */
const [RANK, PITCH] = [6, 1.6];

/** What the next click on the table puts there. */
type Placing = { what: "stand" } | { what: "group" } | { what: "new"; template: string };

export function useStands({ tabletop, counters, board, palette, draft, change, reveal }: Scene) {
  const [held, setHeld] = useState<{ group?: string | null; unit?: string }>({});
  const [placing, setPlacing] = useState<Placing | null>(null);
  const [adding, setAdding] = useState(false);
  const [ghosts, setGhosts] = useState<Track[]>([]);
  const groups = draft.groups ?? [];
  const faces = new Map(counters.map((counter) => [counter.id, counter]));
  const unit = draft.units.find(({ id }) => id === held.unit);
  const face = unit && faces.get(unit.id);
  const group = groups.find(({ id }) => id === (unit?.group ?? held.group));
  const members = draft.units.filter((each) => group && each.group === group.id);

  function select(chosen: typeof held): void {
    setHeld(chosen);
    setPlacing(null);
    setAdding(false);
  }
  function visit(id: string): void {
    const { at, group: its } = draft.units.find((each) => each.id === id) ?? {};
    select({ unit: id, group: its });
    if (at) reveal([at]);
  }
  const amend = (ids: readonly string[], edit: (unit: DraftUnit) => Partial<DraftUnit>, field?: string) =>
    change((now) => amendUnits(now, ids, edit), field && `unit ${ids[0]} ${field}`);
  const remove = unit && (() => change((now) => withoutUnits(now, [unit.id])));
  const turn = (by: number) =>
    unit && (() => amend([unit.id], ({ facing = 0 }) => ({ facing: (facing + by + 360) % 360 }), "facing"));
  /** As its fellows face, or else towards the far edge. */
  const facingAt = ([, north]: Spot) => members.find(({ at }) => at)?.facing ?? (north > tabletop.depth / 2 ? 180 : 0);

  function addGroup(side: string): void {
    const added: DraftGroup = { id: freshId(side.charAt(0), groups), side, values: {} };
    change((now) => ({ ...now, groups: [...(now.groups ?? []), added] }));
    select({ group: added.id });
    setAdding(true);
  }
  function removeGroup(): void {
    const ids = members.map(({ id }) => id);
    change((now) => ({ ...withoutUnits(now, ids), groups: now.groups?.filter(({ id }) => id !== group?.id) }));
  }
  function addStand(id: string, at: Spot | null): void {
    const template = templateOf(palette, id);
    if (!template || !group) return;
    const where = { group: group.id, at, facing: at ? facingAt(at) : 0 };
    change((now) => withUnit(now, newUnit(now, palette, { ...template, prefix: `${group.id}-` }, where)));
  }
  function layOut(middle: Spot): void {
    const standing = members.filter(
      ({ id, at, template }) =>
        at || (templateOf(palette, template)?.stands !== false && !faces.get(id)?.stance?.carrier),
    );
    const ids = standing.map(({ id }) => id);
    const [pitch, facing] = [tabletop.stand_size * PITCH, middle[1] > tabletop.depth / 2 ? 180 : 0];
    amend(ids, ({ id }) => {
      const [file, rank] = [ids.indexOf(id) % RANK, Math.floor(ids.indexOf(id) / RANK)];
      const east = middle[0] + (file - (Math.min(RANK, ids.length) - 1) / 2) * pitch;
      return { at: onBoard([east, middle[1] + rank * pitch * (facing ? 1 : -1)], tabletop), facing };
    });
  }
  /** A stand of the group that is in hand takes the whole group with it. */
  function moves(drag: Drag): Track[] {
    const taken = draft.units.find(({ id }) => id === drag.from.counter);
    const whole = !unit && group && taken?.group === group.id && drag.grip === "carry";
    return (whole ? members : taken ? [taken] : []).flatMap(({ id, at, facing = 0 }) => {
      if (!at) return [];
      if (drag.grip === "face") return [{ counter: id, points: [at], facing: drag.bearing }];
      return [{ counter: id, points: [at, onBoard(dragged(at, drag), tabletop)], facing }];
    });
  }

  const nameOf = ({ id, values }: DraftGroup) => (values?.name ? `${id}, ${values.name}` : `Group ${id}`);
  const button = (label: string, onClick: (() => void) | undefined, pressed?: boolean) => (
    <button type="button" class="button" aria-pressed={pressed} onClick={onClick}>
      {label}
    </button>
  );
  const place = (what: "stand" | "group") => () => setPlacing(placing?.what === what ? null : { what });
  const prompt = placing && <p class="editor-prompt">Click the table to place it.</p>;

  const standCard = unit && face && (
    <div key={unit.id}>
      <UnitHead
        counter={face}
        sides={board.sides}
        back={group ? nameOf(group) : "All groups"}
        onBack={() => select({ group: group?.id })}
      />
      {prompt || <p class="aside">Drag it to move it. Q and E turn it, and so does a drag with Shift.</p>}
      {unit.at && (
        <Figures
          figures={[
            [
              "East",
              unit.at[0],
              0,
              tabletop.width,
              (east) => amend([unit.id], ({ at }) => ({ at: [east, at?.[1] ?? 0] }), "east"),
            ],
            [
              "North",
              unit.at[1],
              0,
              tabletop.depth,
              (north) => amend([unit.id], ({ at }) => ({ at: [at?.[0] ?? 0, north] }), "north"),
            ],
            ["Facing", unit.facing ?? 0, 0, 359, (facing) => amend([unit.id], () => ({ facing }), "facing")],
          ]}
        />
      )}
      <div class="editor-row">
        {button(unit.at ? "Move" : "Place", place("stand"), placing !== null)}
        {unit.at && button("Take off", () => amend([unit.id], () => ({ at: null })))}
        {button("Remove", remove)}
      </div>
      <Details
        details={detailsOf(palette, unit)}
        values={unit.values}
        onChange={(id, value) => amend([unit.id], ({ values }) => ({ values: { ...values, [id]: value } }), id)}
      />
    </div>
  );

  const picked = placing?.what === "new" ? placing.template : undefined;
  const addCard = group && adding && (
    <>
      <button type="button" class="editor-back" onClick={() => select({ group: group.id })}>
        {nameOf(group)}
      </button>
      <h2>Add stands</h2>
      <p class={picked ? "editor-prompt" : "aside"}>
        The group has {members.length}.{" "}
        {picked ? (
          <>Click the table for each, or {button("add one off the table", () => addStand(picked, null))}</>
        ) : (
          "Choose a type."
        )}
      </p>
      <Roster
        label="Find a type"
        lines={templateLines(palette, draft).filter(({ counter }) => counter.side === group.side)}
        sides={board.sides}
        chosen={picked}
        onChoose={(template) => setPlacing({ what: "new", template })}
      />
    </>
  );

  const groupCard = group && (
    <div key={group.id}>
      <button type="button" class="editor-back" onClick={() => select({})}>
        All groups
      </button>
      <h2>{nameOf(group)}</h2>
      {prompt || <p class="aside">Drag one of its stands to move them all.</p>}
      <div class="editor-row">
        {button("Add stands", () => setAdding(true))}
        {button("Lay out", place("group"), placing !== null)}
        {button("Remove", removeGroup)}
      </div>
      <Details
        details={palette.group_details ?? []}
        values={group.values}
        onChange={(id, value) =>
          change(
            (now) => ({
              ...now,
              groups: now.groups?.map((each) =>
                each.id === group.id ? { ...each, values: { ...each.values, [id]: value } } : each,
              ),
            }),
            `group ${group.id} ${id}`,
          )
        }
      />
      <Lines
        lines={members.flatMap(({ id, at }) => {
          const counter = faces.get(id);
          return counter
            ? [
                {
                  id,
                  counter,
                  heading: "",
                  note: at ? "" : counter.stance?.carrier ? "Carried" : "Not on the table",
                },
              ]
            : [];
        })}
        sides={board.sides}
        onChoose={visit}
      />
    </div>
  );

  const armies = (
    <>
      <h2>Units</h2>
      <p class="aside">Click a stand to edit it, and drag it to move it.</p>
      {board.sides.map(({ name: side }) => (
        <section key={side}>
          <h3>{side}</h3>
          <Lines
            lines={groups
              .filter((each) => each.side === side)
              .flatMap((each) => {
                const stands = draft.units.filter((stand) => stand.group === each.id);
                const counter = faces.get(stands[0]?.id ?? "") ?? palette.templates[0]?.counter;
                const note = `${stands.length} stands, ${stands.filter(({ at }) => at).length} on the table`;
                return counter
                  ? [{ id: each.id, heading: side, counter: { ...counter, side, name: nameOf(each) }, note }]
                  : [];
              })}
            sides={board.sides}
            onChoose={(id) => {
              select({ group: id });
              reveal(draft.units.flatMap((stand) => (stand.group === id && stand.at ? [stand.at] : [])));
            }}
          />
          <div class="editor-row">{button(`Add a ${side} group`, () => addGroup(side))}</div>
        </section>
      ))}
    </>
  );

  const hand: Hand = {
    panel: standCard || addCard || groupCard || armies,
    keys: {
      delete: remove,
      backspace: remove,
      q: turn(-TURN),
      e: turn(TURN),
      m: unit && place("stand"),
      escape: () => (placing ? setPlacing(null) : select(unit || adding ? { group: group?.id } : {})),
    },
    view: {
      selected: unit?.id,
      linked: unit ? undefined : members.map(({ id }) => id),
      ghosts,
      cursor: placing ? "crosshair" : undefined,
      onClick({ at, counter, onTable }) {
        if (!placing || !onTable)
          return select({ unit: counter ?? undefined, group: draft.units.find(({ id }) => id === counter)?.group });
        if (placing.what === "new") return addStand(placing.template, at);
        if (placing.what === "group") layOut(at);
        else if (unit) amend([unit.id], (was) => ({ at, facing: was.at ? was.facing : facingAt(at) }));
        setPlacing(null);
      },
      grip: ({ counter, shift }) => (counter ? (shift ? "face" : "carry") : null),
      onDrag(drag) {
        const tracks = moves(drag);
        setGhosts(drag.phase === "move" ? tracks : []);
        if (drag.phase !== "end") return;
        const ends = new Map(tracks.map(({ counter, points, facing }) => [counter, { at: points.at(-1), facing }]));
        amend([...ends.keys()], ({ id }) => ends.get(id) ?? {});
      },
    },
  };
  return { hand, visit };
}
