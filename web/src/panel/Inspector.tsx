import { useMemo } from "preact/hooks";
import type { Counter, Position } from "../api/types";
import { useTable } from "../game/context";
import { groundOf } from "../game/places";
import { FaceButton } from "../parts/FaceButton";
import { once, useStateFor } from "../parts/hooks";
import { Cited, Rule } from "../parts/Rule";

/** A naval display lays out its counters, so of a crowded area only one ship's company is repeated here. */
const ONE_ROW = 8;

function withShip(counters: readonly Counter[], id: string | null): Counter[] {
  const ship = counters.find((counter) => counter.id === id)?.aboard ?? id;
  return counters.filter((counter) => ship !== null && (counter.id === ship || counter.aboard === ship));
}

function Particulars({ counter }: { counter: Counter }) {
  const { supply } = counter;
  return (
    <p>
      {supply && (
        <span class={supply.supplied ? "" : "unsupplied"}>
          {supply.text} <Rule id={supply.rule} /> ·{" "}
        </span>
      )}
      <Cited text={counter.detail.join(" · ")} />
    </p>
  );
}

interface InspectorProps {
  /** A hex, or a holding box. */
  place: string | null;
  /** The counter to say most about, if it is there. */
  counter: string | null;
  position: Position;
  onCounter(counter: Counter): void;
}

/** Everything in one hex or box. */
export function Inspector({ place, counter: wanted, position, onCounter }: InspectorProps) {
  const { board, places } = useTable();
  const ground = useMemo(() => (place === null ? null : groundOf(board, place)), [board, place]);
  const [pointed, point] = useStateFor<string | null>(`${place} ${wanted}`, null);
  const box = board.boxes?.find(({ name }) => name === place);
  const all = position.counters.filter((counter) => place !== null && places.of(counter) === place);
  const flier = position.counters.filter((counter) => counter.id === wanted && !places.of(counter));
  const few = box && board.displays?.length && all.length > ONE_ROW ? withShip(all, wanted) : all;
  const here = flier.length > 0 && all.length === 0 ? flier : few;
  const markers = position.markers.filter(({ hex, across }) => place !== null && (hex === place || across === place));
  const chosen = here.find(({ id }) => id === (pointed ?? wanted)) ?? here[0];
  const roomy = Boolean(position.air) || position.counters.some(({ supply }) => supply);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
    <section class={roomy ? "inspector roomy" : "inspector"} aria-label="Hex inspector" tabIndex={0}>
      {ground || box || chosen || markers.length > 0 ? (
        <h3>
          {place} <small>{ground?.where}</small>
          {ground?.inPlay === false && <small>out of play</small>}
          {roomy && <small class="ground">{ground?.terrain[0]?.name}</small>}
        </h3>
      ) : (
        <p class="aside">Point at a hex, or tap it, to see its terrain, counters and markers.</p>
      )}
      {markers.map((marker) => (
        <p key={`${marker.label} ${marker.hex} ${marker.across}`}>
          <b>
            <Cited text={marker.label} />
          </b>
          {marker.across && ` towards ${marker.hex === place ? marker.across : marker.hex}`}
        </p>
      ))}
      {chosen && (
        <div class={here.length > 1 ? "inspected stack" : "inspected"}>
          <div class="faces">
            {here.map((counter) => (
              <FaceButton
                key={counter.id}
                counter={counter}
                size={here.length > 1 ? 37 : 46}
                label={`Select ${counter.id}`}
                aria-current={here.length > 1 && counter === chosen}
                onMouseEnter={() => point(counter.id)}
                onFocus={() => point(counter.id)}
                onClick={once(() => onCounter(counter))}
              />
            ))}
          </div>
          <div>
            <p>
              <b>{chosen.id}</b> {chosen.name}
              {chosen.tags.map((tag) => (
                <span key={tag} class="tag">
                  {tag}
                </span>
              ))}
            </p>
            <Particulars counter={chosen} />
          </div>
        </div>
      )}
      {box && (
        <p>
          {box.note} <Rule id={box.rule} />
        </p>
      )}
      {ground?.terrain.map(({ terrain, name, effect }) => (
        <p key={terrain}>
          <b>{name}</b> <Cited text={effect} />
        </p>
      ))}
    </section>
  );
}
