/** One battle group: its grade, its stands and what the server finds wrong with it. */
import { useId } from "preact/hooks";
import { added, type Fault, type Group, type GroupReview, LIMITS, pointsText, standsIn, toggled } from "./lists";
import { bodyText, Faults, Model, Tick, useBench, weaponsText } from "./parts";

/** Each stand's type, in the order that the game numbers them: the HQ comes first. */
export function inOrder({ stands, hq }: Group): string[] {
  const ids = stands.flatMap(([id, count]) => Array<string>(count).fill(id));
  return ids.includes(hq) ? [hq, ...ids.toSpliced(ids.indexOf(hq), 1)] : ids;
}

function Tray({ group }: { group: Group }) {
  const { catalogue, types } = useBench();
  const ids = inOrder(group);
  return (
    <div class="army-tray" aria-hidden="true">
      {Array.from({ length: catalogue.group_size }, (_, at) => {
        const id = ids[at];
        const hq = at === 0 && id === group.hq ? "flag" : undefined;
        return <span key={at}>{id && <Model type={types.get(id)} size={30} hq={hq} />}</span>;
      })}
    </div>
  );
}

interface GroupCardProps {
  group: Group;
  review: GroupReview | undefined;
  faults: readonly Fault[];
  traits: boolean;
  chosen: boolean;
  onChoose(): void;
  onChange(group: Group, field?: string): void;
  onDuplicate(): void;
  onRemove(): void;
}

export function GroupCard({ group, review, faults, traits, chosen, onChange, ...on }: GroupCardProps) {
  const { catalogue, types } = useBench();
  const radios = useId();
  return (
    <section
      class="army-group"
      aria-label={group.name || "Battle group"}
      aria-current={chosen || undefined}
      data-faulty={faults.length > 0 || standsIn(group) !== catalogue.group_size || undefined}
      onPointerDown={on.onChoose}
      onFocusIn={on.onChoose}
    >
      <header>
        <input
          aria-label="Group's name"
          value={group.name}
          maxLength={LIMITS.name}
          onInput={({ currentTarget }) => onChange({ ...group, name: currentTarget.value }, "name")}
        />
        <span class="army-count">
          {faults.length === 0 && standsIn(group) === catalogue.group_size && "✓ "}
          {standsIn(group)}/{catalogue.group_size}
        </span>
        <b class="army-price">{pointsText(review?.points)} pts</b>
      </header>
      <Tray group={group} />
      <div class="army-drill">
        <fieldset>
          <small aria-hidden="true">Grade</small>
          {catalogue.grades.map(({ id, name, note }) => (
            <button
              key={id}
              type="button"
              class="button square"
              aria-label={`Grade ${id}`}
              aria-pressed={id === group.grade}
              title={`${name}: ${note}`}
              onClick={() => onChange({ ...group, grade: id })}
            >
              {id}
            </button>
          ))}
        </fieldset>
        <small>
          <span>{catalogue.grades.find(({ id }) => id === group.grade)?.name} </span>
          {review?.drill.slice(0, 3).map(([label, value]) => (
            <span key={label}>
              {label} <b>{value}</b>{" "}
            </span>
          ))}
        </small>
      </div>
      <table hidden={group.stands.length === 0}>
        <thead>
          <tr>
            <th>HQ</th>
            <th>Stand</th>
            <th>Number</th>
            <th>Points</th>
          </tr>
        </thead>
        <tbody>
          {group.stands.map(([id, count], line) => {
            const type = types.get(id);
            const name = type?.name ?? id;
            const step = (label: string, more: number, sign: string) => (
              <button type="button" aria-label={`${label} ${name}`} onClick={() => onChange(added(group, id, more))}>
                {sign}
              </button>
            );
            return (
              <tr key={line}>
                <td>
                  <label class="army-hq">
                    <input
                      type="radio"
                      name={radios}
                      aria-label={`${name} is the HQ`}
                      checked={id === group.hq}
                      onChange={() => onChange({ ...group, hq: id })}
                    />
                  </label>
                </td>
                <td title={type && `${weaponsText(type)}\n${bodyText(type)}`}>{name}</td>
                <td class="army-steps">
                  {step("One less", -1, "−")}
                  <b>{count}</b>
                  {step("One more", 1, "+")}
                </td>
                <td>{pointsText(review?.lines[line])}</td>
              </tr>
            );
          })}
        </tbody>
      </table>
      {(traits || group.traits.length > 0) && (
        <fieldset class="army-traits" aria-label="Traits">
          {catalogue.traits.map(({ id, name }) => (
            <Tick
              key={id}
              label={name}
              on={group.traits.includes(id)}
              onChange={() => onChange({ ...group, traits: toggled(group.traits, id) })}
            />
          ))}
        </fieldset>
      )}
      <Faults faults={faults} />
      <footer>
        <Tick
          label="Extra command model"
          hint="Shows the HQ by a model in place of a flag. It is free, and does not fight."
          on={group.command_stand}
          onChange={(command_stand) => onChange({ ...group, command_stand })}
        />
        <button type="button" class="button" onClick={on.onDuplicate}>
          Duplicate
        </button>
        <button type="button" class="button" onClick={on.onRemove}>
          Remove
        </button>
      </footer>
    </section>
  );
}
