/** An army list and the edits that can be made to it. Whether the result is legal is the server's to say. */
import type { components } from "../api/schema";

type Schemas = components["schemas"];

export type Catalogue = Schemas["Catalogue"];
export type Fault = Schemas["ListFault"];
export type GroupReview = Schemas["GroupReview"];
export type Named = Schemas["Named"];
export type Review = Schemas["Review"];
export type StandType = Schemas["StandType"];
export type Terms = Schemas["Muster"];

/** With the defaults that the server leaves out, and exact lists where its schema is loose. */
type Whole<Sent, Lists> = Required<Omit<Sent, keyof Lists>> & Lists;
export type Design = Whole<Schemas["Design"], { weapons: string[]; features: string[] }>;
export type Group = Whole<Schemas["GroupList"], { stands: [string, number][]; traits: string[] }>;
export type Army = Whole<Schemas["ArmyList"], { groups: Group[]; designs: Design[] }>;

export interface Draft {
  army: Army;
  terms: Terms;
}

/** What the server's shapes hold. */
export const LIMITS = { name: 40, insignia: 3, count: 999, lines: 40, entries: 100 };

export const wholeGroup = (group: Schemas["GroupList"]) => ({ traits: [], command_stand: false, ...group }) as Group;

export const wholeDesign = (design: Schemas["Design"]) =>
  ({ armour: "", mobility: "", weapons: [], features: [], ...design }) as Design;

export function wholeArmy(army: Schemas["ArmyList"] = {}): Army {
  return {
    ...{ name: "", zone: "", invented: false, home: "", insignia: "", dug_in: 0, obstacles: 0, ...army },
    groups: ((army.groups ?? []) as Group[]).map(wholeGroup),
    designs: ((army.designs ?? []) as Design[]).map(wholeDesign),
  };
}

export const standsIn = (group: Group): number => group.stands.reduce((sum, [, count]) => sum + count, 0);

export const toggled = (ids: readonly string[], id: string): string[] =>
  ids.includes(id) ? ids.filter((other) => other !== id) : [...ids, id];

/** The first type to be added is the HQ, until the player says otherwise. */
function withStands(group: Group, lines: Group["stands"]): Group {
  const stands = lines.filter(([, count]) => count > 0);
  return { ...group, stands, hq: stands.some(([id]) => id === group.hq) ? group.hq : (stands[0]?.[0] ?? "") };
}

export function added(group: Group, id: string, more: number): Group {
  const at = group.stands.findIndex(([other]) => other === id);
  const line = group.stands[at];
  if (line) return withStands(group, group.stands.with(at, [id, Math.min(line[1] + more, LIMITS.count)]));
  return withStands(group, [...group.stands, [id, more] as [string, number]].slice(0, LIMITS.lines));
}

/** Puts a group in at that place, under a name that no other has. */
export function withGroup(army: Army, group: Group, at = army.groups.length): Army {
  const stem = group.name.replace(/ \d+$/, "").slice(0, LIMITS.name - 4);
  let name = group.name;
  for (let n = 2; army.groups.some((other) => other.name === name); n++) name = `${stem} ${n}`;
  return { ...army, groups: army.groups.toSpliced(at, 0, { ...group, name }).slice(0, LIMITS.entries) };
}

/** Adds, changes or (with null) removes a player's own type. Its stands follow it. */
export function withDesign(army: Army, at: number, design: Design | null): Army {
  const old = army.designs[at]?.name;
  const follow = (group: Group): Group => {
    if (!group.stands.some(([id]) => id === old)) return group;
    const name = design?.name ?? "";
    const stands = group.stands.map(([id, n]): [string, number] => (id === old ? [name, design ? n : 0] : [id, n]));
    return withStands({ ...group, hq: group.hq === old ? name : group.hq }, stands);
  };
  const designs = design ? army.designs.toSpliced(at, 1, design) : army.designs.toSpliced(at, 1);
  return { ...army, designs, groups: army.groups.map(follow) };
}

const POINTS = new Intl.NumberFormat("en", { maximumFractionDigits: 3 });

export const pointsText = (points: number | null | undefined): string => (points == null ? "–" : POINTS.format(points));
