/** A side's air defences, and its bases with their boxes. */
import type { Base, Gauge } from "../api/types";
import { useTable } from "../game/context";
import { styleOf } from "../map/faces";
import { Cited } from "../parts/Rule";
import { Spot, Squadrons } from "./parts";

export function useLivery(side: string | null | undefined) {
  return { "--side": styleOf(useTable().board.sides, side).colour };
}

export function Boxes({ gauge: { title, boxes = [], marked, ceiling } }: { gauge: Gauge }) {
  const last = ceiling ? boxes.indexOf(ceiling) : boxes.length;
  const now = boxes.indexOf(marked ?? "");
  return (
    <span class="air-boxes" role="img" aria-label={`${title}: ${marked}${ceiling ? ` of ${ceiling}` : ""}`}>
      {boxes.map((box, index) => (
        <span
          key={box}
          data-box={index === now ? "now" : index > last ? "beyond" : ceiling && index > now ? "lost" : ""}
        >
          {box}
        </span>
      ))}
    </span>
  );
}

export function Defences({ base, tracks }: { base: Base; tracks: readonly Gauge[] }) {
  return (
    <section class="air-base" aria-label={base.name} style={useLivery(base.side)}>
      <header>
        <Spot name={base.name} class="air-name" bare>
          {base.name}
        </Spot>
      </header>
      {base.facilities?.map(({ name, label }) => {
        const gauge = tracks.find(({ title }) => title === name);
        return (
          <Spot key={name} name={name} class="air-track">
            <b>{label}</b>
            {gauge && <Boxes gauge={gauge} />}
          </Spot>
        );
      })}
    </section>
  );
}

export function Airbase({ base: { name, side, note, shelves, facilities = [] } }: { base: Base }) {
  const empty = shelves.every(({ counters }) => counters.length === 0);
  return (
    <section class="air-base" aria-label={name} style={useLivery(side)}>
      <header>
        <Spot name={name} class="air-name" bare>
          {name}
        </Spot>
        {facilities.map((facility) => (
          <Spot key={facility.name} name={facility.name} class="air-site">
            {facility.label}
          </Spot>
        ))}
      </header>
      {!empty && (
        <div class="air-shelves">
          {shelves.map((shelf) => (
            <div key={shelf.name} data-shelf={shelf.name} style={{ "--held": shelf.counters.length }}>
              <h4>
                {shelf.name} <span>{shelf.counters.length || ""}</span>
              </h4>
              <Squadrons ids={shelf.counters} />
            </div>
          ))}
        </div>
      )}
      {note && (
        <p class="air-note">
          <Cited text={note} />
        </p>
      )}
    </section>
  );
}
