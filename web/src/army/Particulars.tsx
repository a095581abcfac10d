/** What belongs to the whole army, and the terms if they are the player's to set. */
import { type Army, type Draft, LIMITS, pointsText, type Terms } from "./lists";
import { Figure, Tick, useBench } from "./parts";

interface ParticularsProps {
  draft: Draft;
  onArmy(change: Partial<Army>, field?: string): void;
  onTerms?(change: Partial<Terms>, field?: string): void;
}

export function Particulars({ draft: { army, terms }, onArmy, onTerms }: ParticularsProps) {
  const { catalogue } = useBench();
  const text = (label: string, field: "name" | "home" | "insignia", longest: number) => (
    <label data-field={field}>
      {label}
      <input
        value={army[field]}
        maxLength={longest}
        onInput={({ currentTarget }) => onArmy({ [field]: currentTarget.value }, field)}
      />
    </label>
  );
  // Works that a loaded list brings against the terms stay in view, so that they can be taken out.
  const works = (label: string, field: "dug_in" | "obstacles", points: number) =>
    (terms.defends || army[field] > 0) && (
      <Figure
        label={`${label} (${pointsText(points)} each)`}
        value={army[field]}
        span={[0, LIMITS.count]}
        onChange={(count) => onArmy({ [field]: count }, field)}
      />
    );
  return (
    <div class="army-fields army-particulars">
      {text("Army's name", "name", LIMITS.name)}
      {onTerms && (
        <Figure
          label="Budget"
          value={terms.points}
          span={catalogue.points_span}
          onChange={(points) => onTerms({ points }, "points")}
        />
      )}
      <label>
        Home climate
        <select value={army.zone} onChange={({ currentTarget }) => onArmy({ zone: currentTarget.value })}>
          <option value="">Leave it to a die</option>
          {catalogue.zones.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </select>
      </label>
      {onTerms && (
        <Tick
          label="Group traits"
          hint="Both players agree that groups may have traits"
          on={terms.traits}
          onChange={(traits) => onTerms({ traits })}
        />
      )}
      {onTerms && (
        <Tick
          label="Defender"
          hint="The army defends, and may buy field works"
          on={terms.defends}
          onChange={(defends) => onTerms({ defends })}
        />
      )}
      <Tick
        label="Invented army"
        hint="It has a home and insignia of your choosing"
        on={army.invented}
        onChange={(invented) => onArmy({ invented })}
      />
      {army.invented && text("Its home", "home", LIMITS.name)}
      {(army.invented || army.insignia) && text("Insignia", "insignia", LIMITS.insignia)}
      {works("Stands dug in", "dug_in", catalogue.dug_in_points)}
      {works("Obstacles", "obstacles", catalogue.obstacle_points)}
    </div>
  );
}
