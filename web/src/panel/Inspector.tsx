import { useMemo } from "preact/hooks";
import type { Board, Counter, Position, TerrainEntry } from "../api/types";
import { useTable } from "../game/context";
import { CounterFace } from "../map/faces";
import { once } from "../parts/hooks";
import { Cited } from "../parts/Rule";

function describe(board: Board, hex: string) {
  const sheet = board.sheets.find(({ cells }) => cells.some((cell) => cell.hex === hex));
  const cell = sheet?.cells.find((each) => each.hex === hex);
  if (!sheet || !cell) return null;
  const hexsides = sheet.hexsides.filter(({ a, b }) => a === hex || b === hex);
  const kinds = new Set([cell.terrain, ...cell.features, ...hexsides.map(({ kind }) => kind)]);
  return {
    where: [sheet.places.find((place) => place.hex === hex)?.name, cell.country].filter(Boolean).join(", "),
    inPlay: cell.in_play !== false,
    terrain: [...kinds].flatMap((kind): TerrainEntry[] => board.terrain.filter(({ terrain }) => terrain === kind)),
  };
}

interface InspectorProps {
  hex: string | null;
  position: Position;
  onCounter(counter: Counter): void;
}

/** Everything in one hex. */
export function Inspector({ hex, position, onCounter }: InspectorProps) {
  const { board } = useTable();
  const ground = useMemo(() => (hex === null ? null : describe(board, hex)), [board, hex]);
  if (!ground) {
    return (
      <section class="inspector" aria-label="Hex inspector">
        <p class="aside">Point at a hex to see its terrain, counters and markers.</p>
      </section>
    );
  }
  const markers = position.markers.filter((marker) => marker.hex === hex || marker.across === hex);
  return (
    <section class="inspector" aria-label="Hex inspector">
      <h3>
        {hex} <small>{ground.where}</small>
        {!ground.inPlay && <small>out of play</small>}
      </h3>
      {position.counters
        .filter((counter) => counter.hex === hex)
        .map((counter) => (
          <div key={counter.id} class="inspected">
            <button
              type="button"
              class="face-button"
              aria-label={`Select ${counter.id}`}
              onClick={once(() => onCounter(counter))}
            >
              <CounterFace counter={counter} sides={board.sides} size={46} />
            </button>
            <p>
              <b>{counter.id}</b> {counter.name}
              {counter.tags.map((tag) => (
                <span key={tag} class="tag">
                  {tag}
                </span>
              ))}
              <br />
              <Cited text={counter.detail.join(" · ")} />
            </p>
          </div>
        ))}
      {markers.map((marker) => (
        <p key={`${marker.kind} ${marker.hex} ${marker.across}`}>
          <b>
            <Cited text={marker.label} />
          </b>
          {marker.across && ` towards ${marker.hex === hex ? marker.across : marker.hex}`}
        </p>
      ))}
      {ground.terrain.map(({ terrain, name, effect }) => (
        <p key={terrain}>
          <b>{name}</b> <Cited text={effect} />
        </p>
      ))}
    </section>
  );
}
