/** The form for a player's own type of stand. It offers only what the chosen class allows. */
import { useState } from "preact/hooks";
import { Dialog } from "../parts/Dialog";
import type { Quartermaster } from "./api";
import { type Catalogue, type Design, type Draft, LIMITS, type Named, pointsText, toggled, wholeDesign } from "./lists";
import { bodyText, Faults, Model, useBench, weaponsText } from "./parts";
import { useReview } from "./useReview";

type DesignClass = Catalogue["classes"][number];

/** Stands in for the name, so that the price shows from the start. */
const UNNAMED = "Unnamed";

/** Keeps as much of a design as its new class offers. */
function fitted(design: Design, like: DesignClass): Design {
  const offered = (list: Named[]) => (id: string) => list.some((each) => each.id === id);
  const one = (list: Named[], id: string) => (offered(list)(id) ? id : (list[0]?.id ?? ""));
  const weapons = new Set([like.needs, ...design.weapons].filter(offered(like.weapons)));
  return {
    name: design.name,
    price_class: like.id,
    armour: one(like.armour, design.armour),
    mobility: one(like.speeds, design.mobility),
    weapons: [...weapons].slice(0, like.most_weapons),
    features: design.features.filter(offered(like.features)),
  };
}

function Choice(props: { label: string; from: Named[]; value: string; onChange(id: string): void }) {
  if (props.from.length < 2) return null;
  return (
    <label>
      {props.label}
      <select value={props.value} onChange={({ currentTarget }) => props.onChange(currentTarget.value)}>
        {props.from.map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}

interface DesignerProps {
  quartermaster: Quartermaster;
  draft: Draft;
  at: number;
  onDone(design: Design | null): void;
  onClose(): void;
}

export function Designer({ quartermaster, draft, at, onDone, onClose }: DesignerProps) {
  const { classes, grades, usual_design } = useBench().catalogue;
  const classOf = (id: string) => classes.find((like) => like.id === id) ?? (classes[0] as DesignClass);
  const old = draft.army.designs[at];
  const [design, setDesign] = useState(() => {
    const start = old ?? wholeDesign(usual_design);
    return fitted(start, classOf(start.price_class));
  });
  // It goes last, so that a clash of names is its fault and not the other type's.
  const designs = [...draft.army.designs.toSpliced(at, 1), { ...design, name: design.name || UNNAMED }];
  const { review, current, failure } = useReview(quartermaster, {
    ...draft,
    army: { ...draft.army, groups: [], designs },
  });
  const faults = review?.faults.filter((fault) => fault.design === designs.length - 1) ?? [];
  const type = review?.designs.at(-1);
  const like = classOf(design.price_class);
  const full = design.weapons.length >= like.most_weapons;
  const single = like.most_weapons === 1 && !like.needs;
  const arm = (id: string) => setDesign({ ...design, weapons: toggled(design.weapons, id).slice(single ? -1 : 0) });
  const submit = (event: Event) => {
    event.preventDefault();
    if (current && type) onDone({ ...design, name: type.name });
  };
  return (
    <Dialog title={"Your own type of stand"} size="medium" onClose={onClose}>
      <form class="army-designer" onSubmit={submit}>
        <div class="army-fields">
          <label>
            Name
            <input
              data-default
              required
              value={design.name}
              maxLength={LIMITS.name}
              onInput={({ currentTarget }) => setDesign({ ...design, name: currentTarget.value })}
            />
          </label>
          <Choice
            label="Class"
            from={classes.map(({ id, name, points }) => ({ id, name: `${name} (${pointsText(points)} pts)` }))}
            value={like.id}
            onChange={(id) => setDesign(fitted(design, classOf(id)))}
          />
          <Choice
            label="Armour"
            from={like.armour}
            value={design.armour}
            onChange={(armour) => setDesign({ ...design, armour })}
          />
          <Choice
            label="Speed"
            from={like.speeds}
            value={design.mobility}
            onChange={(mobility) => setDesign({ ...design, mobility })}
          />
        </div>
        <fieldset>
          <legend>Weapons: up to {like.most_weapons}</legend>
          {like.weapons.map(({ id, name, note }) => {
            const on = design.weapons.includes(id);
            return (
              <label key={id} class="army-tick">
                <input
                  type="checkbox"
                  checked={on}
                  disabled={id === like.needs || (full && !on && !single)}
                  onChange={() => arm(id)}
                />{" "}
                {name} <small>{note}</small>
              </label>
            );
          })}
        </fieldset>
        <fieldset hidden={like.features.length === 0}>
          <legend>Features</legend>
          {like.features.map(({ id, name, note }) => (
            <label key={id} class="army-tick">
              <input
                type="checkbox"
                checked={design.features.includes(id)}
                onChange={() => setDesign({ ...design, features: toggled(design.features, id) })}
              />{" "}
              {name} <small>{note}</small>
            </label>
          ))}
        </fieldset>
        <div class="army-result" role="status">
          {failure}
          <Faults faults={faults} />
          {type && (
            <div class="army-type">
              <Model type={type} size={56} />
              <span>
                <b>{type.name}</b>
                <small>{weaponsText(type)}</small>
                <small>{bodyText(type)}</small>
                Points by grade: {grades.map(({ id }) => `${id} ${pointsText(type.prices[id])}`).join(" · ")}
              </span>
            </div>
          )}
        </div>
        <div class="sheet-buttons">
          {old && (
            <button type="button" class="button" onClick={() => onDone(null)}>
              Delete it and its stands
            </button>
          )}
          <button type="button" class="button" onClick={onClose}>
            Cancel
          </button>
          <button type="submit" class="button primary" disabled={!current || !type}>
            Keep this type
          </button>
        </div>
      </form>
    </Dialog>
  );
}
