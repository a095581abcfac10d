/** The list's battle groups, and the card that adds one. */
import { useEffect, useRef, useState } from "preact/hooks";
import { GroupCard } from "./GroupCard";
import {
  type Army,
  type Catalogue,
  type Draft,
  type Group,
  pointsText,
  type Review,
  wholeGroup,
  withGroup,
} from "./lists";
import { Tick, useBench } from "./parts";
import "./groups.css";

export const emptyGroup = ({ usual_grade }: Catalogue): Group =>
  wholeGroup({ name: "Battle group 1", grade: usual_grade, hq: "", stands: [] });

interface GroupsProps {
  draft: Draft;
  review: Review | undefined;
  chosen: number;
  onChoose(at: number): void;
  onArmy(change: Partial<Army>, field?: string): void;
}

export function Groups({ draft: { army, terms }, review, chosen, onChoose, onArmy }: GroupsProps) {
  const { catalogue, types } = useBench();
  const [listed, setListed] = useState(false);
  const cards = useRef<HTMLDivElement>(null);
  const arrived = useRef<number | null>(null);
  useEffect(() => {
    if (arrived.current !== null) cards.current?.children[arrived.current]?.scrollIntoView({ block: "nearest" });
    arrived.current = null;
  });
  const add = (group: Group, at = army.groups.length) => {
    onArmy(withGroup(army, group, at));
    onChoose(at);
    arrived.current = at;
  };
  const contents = ({ stands }: Group) => stands.map(([id, count]) => `${count} × ${types.get(id)?.name}`).join(", ");
  const stock = catalogue.stock.toSorted(([a], [b]) => a.name.localeCompare(b.name));
  return (
    <div ref={cards} class="army-groups">
      {army.groups.map((group, at) => (
        <GroupCard
          key={at}
          group={group}
          review={review?.groups[at]}
          faults={review?.faults.filter((fault) => fault.group === at) ?? []}
          traits={terms.traits}
          chosen={at === chosen}
          onChoose={() => onChoose(at)}
          onChange={(next, field) => onArmy({ groups: army.groups.with(at, next) }, field && `${field} ${at}`)}
          onDuplicate={() => add(group, at + 1)}
          onRemove={() => onArmy({ groups: army.groups.toSpliced(at, 1) })}
        />
      ))}
      <section class="army-more" aria-label="Add a battle group">
        <header>
          <h3>Add a battle group</h3>
          <button type="button" class="button" onClick={() => add(emptyGroup(catalogue))}>
            Empty group
          </button>
        </header>
        <p>
          A group is {catalogue.group_size} stands of one grade. Fill an empty one from the list of stands, or take one
          of these and change what you like.
        </p>
        <Tick label="Show what each holds" on={listed} onChange={setListed} />
        <ul>
          {stock.map(([group, points]) => (
            <li key={group.name}>
              <button
                type="button"
                title={listed ? undefined : contents(wholeGroup(group))}
                data-dear={points > (review?.left ?? points) || undefined}
                onClick={() => add(wholeGroup(terms.traits ? group : { ...group, traits: [] }))}
              >
                {group.name}
                <small>
                  {group.grade} · <span>{pointsText(points)}</span>
                </small>
              </button>
              {listed && <p>{contents(wholeGroup(group))}</p>}
            </li>
          ))}
        </ul>
        <small>Grade · points. A price that is struck out is more than you have left.</small>
      </section>
    </div>
  );
}
