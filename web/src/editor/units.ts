/** Changes to a draft's units, and how they look. */
import type { Counter } from "../api/types";
import type { Appearance, Draft, DraftUnit, Palette, Template } from "./api";

export function freshId(prefix: string, taken: readonly { id: string }[]): string {
  const ids = new Set(taken.map(({ id }) => id.toLowerCase()));
  let number = 1;
  while (ids.has(`${prefix}${number}`.toLowerCase())) number++;
  return `${prefix}${number}`;
}

export function newUnit(draft: Draft, palette: Palette, template: Template, where: Partial<DraftUnit>): DraftUnit {
  const id = template.unique ? template.id : freshId(template.prefix ?? "U", [...draft.units, ...palette.templates]);
  return { id, template: template.id, values: { ...template.values }, ...where };
}

export const withUnit = (draft: Draft, unit: DraftUnit): Draft => ({ ...draft, units: [...draft.units, unit] });

export function amendUnits(draft: Draft, ids: readonly string[], edit: (unit: DraftUnit) => Partial<DraftUnit>): Draft {
  return { ...draft, units: draft.units.map((unit) => (ids.includes(unit.id) ? { ...unit, ...edit(unit) } : unit)) };
}

export const withoutUnits = (draft: Draft, ids: readonly string[]): Draft => ({
  ...draft,
  units: draft.units.filter(({ id }) => !ids.includes(id)),
});

/** Each unit's counter, where the draft has it now. Until the server has drawn a new unit, it has its template's face. */
export function countersOf(draft: Draft, palette: Palette, appearance: Appearance | undefined): Counter[] {
  const drawn = new Map(appearance?.counters.map((counter) => [counter.id, counter]));
  const blank = new Map(palette.templates.map(({ id, counter }) => [id, counter]));
  return draft.units.flatMap(({ id, template, place, at, facing = 0, turn }) => {
    const face = drawn.get(id) ?? blank.get(template);
    if (!face) return [];
    const where = /^\d{4}$/.test(place ?? "") ? { hex: place ?? null, box: null } : { hex: null, box: place ?? null };
    const stance = face.stance && { ...face.stance, at: at ?? null, facing };
    return [{ ...face, ...where, id, stance, spent: turn != null }];
  });
}
