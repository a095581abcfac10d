/** The mission in the air, and the strikes that have been declared. */
import type { ComponentChildren } from "preact";
import type { Errand } from "../api/types";
import { useTable } from "../game/context";
import { SideBadge } from "../parts/SideBadge";
import { Squadrons } from "./parts";

function Aim({ errand: { side, text, place }, children }: { errand: Errand; children?: ComponentChildren }) {
  const { find } = useTable();
  return (
    <p class="air-aim">
      <SideBadge side={side} />
      <button type="button" title="Find it" onClick={() => find([place])}>
        {text}
      </button>
      {children}
    </p>
  );
}

export function Mission({ mission }: { mission: Errand }) {
  return (
    <section class="air-base air-mission" aria-label="Mission in the air">
      <header>
        <div class="air-spot air-name">In the air</div>
      </header>
      <Aim errand={mission} />
      <div class="air-shelves">
        {mission.parties.map(({ name, counters }) => (
          <div key={name} style={{ "--held": counters.length }}>
            <h4>{name}</h4>
            <Squadrons ids={counters} />
          </div>
        ))}
      </div>
    </section>
  );
}

export function Orders({ orders }: { orders: readonly Errand[] }) {
  if (orders.length === 0) return null;
  return (
    <section class="air-base air-orders" aria-label="Declared">
      <header>
        <div class="air-spot air-name">Declared</div>
      </header>
      {orders.map((order, index) => (
        <Aim key={index} errand={order}>
          <Squadrons ids={order.parties.flatMap(({ counters }) => counters)} />
        </Aim>
      ))}
    </section>
  );
}
