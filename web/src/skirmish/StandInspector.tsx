/** All about one stand, and its standing orders. */
import { useState } from "preact/hooks";
import type { Counter } from "../api/types";
import { useTable } from "../game/context";
import { once } from "../parts/hooks";
import { Cited } from "../parts/Rule";
import { StandFace } from "../tabletop/StandFace";
import type { Stands } from "./hands/hand";

/** In the order of `Stance.orders`. */
const ORDERS = [
  { answer: "orders", label: "When fired on", values: { reply: "Reply", hold: "Hold fire", ask: "Ask me" } },
  { answer: "retreats", label: "When repulsed", values: { auto: "Fall back", ask: "Ask me" } },
];
const SCOPES = { stand: "This stand", group: "Its group", army: "The army" };
type Scope = keyof typeof SCOPES;

interface OrdersProps {
  stand: Counter;
  stands: Stands;
  /** Null while orders cannot be given. */
  onOrder: ((answer: string) => void) | null;
}

function StandingOrders({ stand, stands, onOrder }: OrdersProps) {
  const [scope, setScope] = useState<Scope>("stand");
  const inScope = (other: Counter) =>
    scope === "stand"
      ? other === stand
      : scope === "group"
        ? other.stance?.group === stand.stance?.group
        : other.side === stand.side;
  const ordered = [...stands.values()].filter((other) => inScope(other) && !other.stance?.destroyed);
  return (
    <fieldset class="orders" aria-label="Standing orders">
      <label>
        Orders for
        <select value={scope} onChange={({ currentTarget }) => setScope(currentTarget.value as Scope)}>
          {Object.entries(SCOPES).map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
      </label>
      {ORDERS.map(({ answer, label, values }, index) => {
        const [now, ...others] = new Set(ordered.map(({ stance }) => stance?.orders?.[index]));
        const shared = others.length === 0 ? now : undefined;
        return (
          <label key={answer}>
            {label}
            <select
              value={shared ?? ""}
              disabled={!onOrder}
              title={onOrder ? undefined : "Orders are given when it is for you to decide"}
              onChange={({ currentTarget }) =>
                onOrder?.(`${answer}:${currentTarget.value}:${ordered.map(({ id }) => id).join("+")}`)
              }
            >
              {!shared && (
                <option value="" disabled>
                  {others.length > 0 ? "Mixed" : "Secret"}
                </option>
              )}
              {Object.entries(values).map(([value, words]) => (
                <option key={value} value={value}>
                  {words}
                </option>
              ))}
            </select>
          </label>
        );
      })}
    </fieldset>
  );
}

interface InspectorProps extends Omit<OrdersProps, "stand"> {
  stand: Counter | undefined;
  side: string | null;
  onStand(id: string): void;
  onLook(id: string): void;
}

export function StandInspector({ stand, stands, side, onOrder, onStand, onLook }: InspectorProps) {
  const { sides, tabletop } = useTable().board;
  if (!stand?.stance) {
    return (
      <section class="inspector of-stand" aria-label="Stand inspector">
        <p class="aside">Point at a stand or click it to read about it, and to give it standing orders.</p>
      </section>
    );
  }
  const { kind, at, carrier, passenger, destroyed } = stand.stance;
  const partner = stands.get(carrier ?? passenger ?? "");
  return (
    <section class="inspector of-stand" aria-label="Stand inspector">
      <div class="inspected">
        <StandFace counter={{ ...stand, spent: false }} sides={sides} size={40} />
        <p>
          <b>{stand.name}</b>
          {[stand.box, ...stand.tags].filter(Boolean).map((tag) => (
            <span key={tag} class="tag">
              {tag}
            </span>
          ))}
          {partner && (
            <button type="button" class="partner" onClick={once(() => onStand(partner.id))}>
              {carrier ? "In" : "Carries"} {partner.name}
            </button>
          )}
        </p>
        {at && !destroyed && (
          <button type="button" class="button" title="See what it sees (V)" onClick={() => onLook(stand.id)}>
            Look from it
          </button>
        )}
      </div>
      {stand.side === side && !destroyed && <StandingOrders stand={stand} stands={stands} onOrder={onOrder} />}
      <p>
        <Cited text={[...(tabletop?.kinds[kind]?.lines ?? []), ...stand.detail].join(" · ")} />
      </p>
    </section>
  );
}
