/** Both armies' battle groups, with their command points and their morale. */
import { useState } from "preact/hooks";
import type { Counter, GroupStatus, Position } from "../api/types";
import { useTable } from "../game/context";
import { once } from "../parts/hooks";
import { Icon } from "../parts/Icon";
import { Cited } from "../parts/Rule";
import { SideBadge } from "../parts/SideBadge";
import { StandFace } from "../tabletop/StandFace";

const STATES = { waiting: "", acting: "acting", finished: "done", broken: "broken" };

interface Handlers {
  onGroup(stands: readonly Counter[]): void;
  onStand(id: string): void;
}

function Morale({ group: { shaken, tests_at, morale } }: { group: GroupStatus }) {
  return (
    <span class="morale" role="img" aria-label={morale} title={morale}>
      {Array.from({ length: tests_at }, (_, index) => (
        <i key={index} class={index < shaken ? "lost" : ""} />
      ))}
    </span>
  );
}

interface GroupProps extends Handlers {
  group: GroupStatus;
  counters: readonly Counter[];
  usuallyOpen: boolean;
}

function Group({ group, counters, usuallyOpen, onGroup, onStand }: GroupProps) {
  const { sides } = useTable().board;
  const [chosen, choose] = useState<boolean | null>(null);
  const open = chosen ?? usuallyOpen;
  const stands = () => counters.filter(({ stance }) => stance?.group === group.id);
  return (
    <li class={group.state} data-group={group.id}>
      <div>
        <button
          type="button"
          aria-label={`The stands of ${group.name}`}
          aria-expanded={open}
          onClick={() => choose(!open)}
        >
          <Icon name={open ? "down" : "forward"} />
        </button>
        <button type="button" class="name" title="Find it on the table" onClick={() => onGroup(stands())}>
          {group.name} <small>grade {group.grade}</small>
        </button>
        <em>{STATES[group.state]}</em>
        {group.command_points !== null && (
          <span class="points" title="Command points left">
            <b>{group.command_points}</b> CP
          </span>
        )}
        <Morale group={group} />
      </div>
      {open && (
        <>
          <div class="faces">
            {stands().map((stand) => (
              <button
                key={stand.id}
                type="button"
                class="face-button"
                data-box={stand.box}
                title={[stand.name, stand.box].filter(Boolean).join(": ")}
                onClick={once(() => onStand(stand.id))}
              >
                <StandFace counter={stand} sides={sides} size={44} />
              </button>
            ))}
          </div>
          <p class="aside">
            <Cited text={group.morale} />
          </p>
        </>
      )}
    </li>
  );
}

export function Groups({ position, first, ...handlers }: Handlers & { position: Position; first: string | null }) {
  const { field, counters } = position;
  const sides = useTable().board.sides.toSorted((a, b) => Number(b.name === first) - Number(a.name === first));
  return (
    <div class="panel-page groups">
      {field?.conditions && <p class="conditions">{field.conditions}</p>}
      {sides.map(({ name }) => {
        const groups = field?.groups.filter(({ side }) => side === name) ?? [];
        const broken = groups.filter(({ state }) => state === "broken").length;
        return (
          <section key={name} aria-label={name}>
            <h3>
              <SideBadge side={name} /> <span class="army-name">{field?.armies[name] || name}</span>
              {groups.length > 1 && (
                <small>
                  {broken} of {groups.length} groups broken
                </small>
              )}
            </h3>
            <ul>
              {groups.map((group) => (
                <Group
                  key={group.id}
                  group={group}
                  counters={counters}
                  usuallyOpen={groups.length === 1}
                  {...handlers}
                />
              ))}
            </ul>
          </section>
        );
      })}
    </div>
  );
}
