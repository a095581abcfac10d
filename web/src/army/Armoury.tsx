/** Every type of stand, by nation. A click adds one to the chosen group. */
import { useEffect, useRef, useState } from "preact/hooks";
import { type Army, type Group, LIMITS, pointsText, type Review, type StandType } from "./lists";
import { bodyText, Faults, Model, useBench, weaponsText } from "./parts";
import "./armoury.css";

/** So that "t-72" finds the T64/T72, and "bmp1" the BMP 1. */
const squeezed = (text: string) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

function matches(type: StandType, query: string): boolean {
  const weapons = type.weapons.map(({ name }) => name);
  const facts = [type.name, type.id, type.nation, type.price_class, ...weapons, ...bodyText(type).split("·")];
  return query.split(",").every((part) => {
    const found = (words: string) => facts.some((fact) => squeezed(fact).includes(squeezed(words)));
    return found(part) || part.split(" ").every(found);
  });
}

interface ArmouryProps {
  army: Army;
  review: Review | undefined;
  group: Group | undefined;
  grade: string;
  onAdd(id: string): void;
  onDesign(at: number): void;
}

export function Armoury({ army, review, group, grade, onAdd, onDesign }: ArmouryProps) {
  const { catalogue, types } = useBench();
  const [query, setQuery] = useState("");
  const [nation, setNation] = useState("");
  const [arm, setArm] = useState("");
  const list = useRef<HTMLDivElement>(null);
  // The player's own types head the list, so a new one comes into view.
  useEffect(() => void list.current?.scrollTo(0, 0), [query, nation, arm, army.designs.length]);
  const nations = [...new Set(catalogue.types.map((type) => type.nation))];
  const found = catalogue.types.filter(
    (type) => (!nation || type.nation === nation) && (!arm || type.arm === arm) && matches(type, query),
  );
  const entry = (type: StandType) => {
    const held = group?.stands.find(([id]) => id === type.id)?.[1];
    return (
      <button type="button" class="army-type" onClick={() => onAdd(type.id)}>
        <Model type={type} size={32} />
        <span>
          <span class="unseen">Add </span>
          <b>{type.name}</b> {!type.name.startsWith(type.price_class) && <i>{type.price_class}</i>}
          {held ? <mark>×{held}</mark> : null}
          <small>{weaponsText(type)}</small>
          <small>{bodyText(type)}</small>
        </span>
        <span class="army-price">
          {pointsText(type.prices[grade])}
          {type.house_price && <sup title="House price">†</sup>}
        </span>
      </button>
    );
  };
  return (
    <section class="army-armoury" aria-label="Types of stand">
      <header>
        <input
          type="search"
          aria-label="Search the stands"
          placeholder="Search: T-72, heavy gun, wheeled…"
          value={query}
          onInput={({ currentTarget }) => setQuery(currentTarget.value)}
        />
        <select aria-label="Nation" value={nation} onChange={({ currentTarget }) => setNation(currentTarget.value)}>
          <option value="">All nations</option>
          {nations.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
        <fieldset class="army-arms" aria-label="Arm">
          {["", ...catalogue.arms].map((name) => (
            <button key={name} type="button" aria-pressed={name === arm} onClick={() => setArm(name)}>
              {name || "All"}
            </button>
          ))}
        </fieldset>
        <p>
          Click to add to <b>{group ? group.name || "the chosen group" : "a new group"}</b>. Points at grade {grade}.
        </p>
      </header>
      <div ref={list} class="army-types">
        {army.designs.length > 0 && <h3>Your own</h3>}
        {army.designs.map(({ name }, at) => {
          const faults = review?.faults.filter(({ design }) => design === at) ?? [];
          const type = faults.length === 0 && types.get(name);
          return (
            <div key={at} class="army-own">
              {type ? entry(type) : <Faults faults={faults} />}
              <button type="button" class="button" aria-label={`Edit ${name}`} onClick={() => onDesign(at)}>
                Edit
              </button>
            </div>
          );
        })}
        {nations.map((name) => {
          const theirs = found.filter((type) => type.nation === name);
          return (
            theirs.length > 0 && (
              <section key={name} aria-label={name}>
                <h3>{name}</h3>
                {theirs.map((type) => (
                  <div key={type.id}>{entry(type)}</div>
                ))}
              </section>
            )
          );
        })}
        {found.length === 0 && <p class="army-empty">No stand fits that. You can design your own.</p>}
      </div>
      <footer>
        <button
          type="button"
          class="button"
          disabled={army.designs.length >= LIMITS.entries}
          onClick={() => onDesign(army.designs.length)}
        >
          Design your own…
        </button>
        <small>† House price: the rulebook gives none</small>
      </footer>
    </section>
  );
}
