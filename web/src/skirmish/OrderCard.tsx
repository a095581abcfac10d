/** The stand in hand, the answers that are not given on the table, and the chances at the pointer. */
import type { Choice, Counter, Field, Offer } from "../api/types";
import { useTable } from "../game/context";
import { Cited } from "../parts/Rule";
import { StandFace } from "../tabletop/StandFace";
import { ForecastTable } from "./Forecast";
import type { Hand, Stands } from "./hands/hand";
import { Offers } from "./Offers";
import type { Previewed } from "./previews";
import { Sights } from "./Sights";
import { bestAttacks, Targets } from "./Targets";
import { type Answers, DONE } from "./useAnswers";

const asOffer = ({ id, label, cost, note, forecast, final }: Choice): Offer => ({
  answer: id,
  label,
  cost: cost ?? "",
  note: note ?? "",
  forecast,
  final,
});

function InHand({ stand, field }: { stand: Counter; field: Field | null }) {
  const { board, find } = useTable();
  const group = field?.groups.find(({ id }) => id === stand.stance?.group);
  const points = stand.stance?.tactical_points;
  return (
    <div class="in-hand">
      <button type="button" class="face-button" title="Find it on the table" onClick={() => find([], [stand.id])}>
        <StandFace counter={{ ...stand, spent: false }} sides={board.sides} size={36} />
      </button>
      <h3>
        {stand.name} <small>{group?.name}</small>
      </h3>
      {group?.command_points != null && (
        <span class="points" title="Command points that its group has left">
          <b>{group.command_points}</b> CP
        </span>
      )}
      {points != null && (
        <span class="points" title="Tactical points that it has left">
          <b>{points}</b> TP
        </span>
      )}
    </div>
  );
}

interface OrderCardProps {
  /** Null while the ruler or the look is in use. */
  answers: Answers | null;
  hand: Hand;
  shown: Previewed | null;
  stands: Stands;
  field: Field | null;
  /** The answer whose button is pointed at. */
  pointed: string | null;
  detailed: boolean;
  onPoint(answer: string): void;
  onDetail(): void;
}

export function OrderCard({
  answers,
  hand,
  shown,
  stands,
  field,
  pointed,
  detailed,
  onPoint,
  onDetail,
}: OrderCardProps) {
  const prompt = answers?.prompt;
  const inHand = stands.get(prompt?.counter ?? "");
  const isButton = ({ id, counter, spot, forecast, ends_phase }: Choice) =>
    id !== DONE && !ends_phase && (id === prompt?.suggested || !(counter || spot) || (forecast && !inHand));
  const buttons = [...(prompt?.choices ?? []), ...(prompt?.extras ?? [])].filter(isButton);
  if (!inHand && !hand.card && buttons.length === 0) return null;

  const { offers = [], sights, ground } = shown?.preview ?? {};
  const weighed = [...offers, ...buttons.map(asOffer)].filter(({ forecast }) => forecast);
  const offer = weighed.find(({ answer }) => answer === pointed) ?? weighed[0];
  const viewer = stands.get(hand.viewer ?? "");
  const seeing = Boolean(viewer?.stance?.at || sights?.length);
  const opposed = [...stands.values()].some(({ side, stance }) => side !== viewer?.side && stance?.at);
  const attacks = inHand && !inHand.stance?.at ? bestAttacks(prompt?.choices ?? []) : [];
  const choose = (answer: string) => answers?.choose(buttons.find(({ id }) => id === answer) as Choice);
  return (
    <section class="card question-card order-card" aria-label="The question">
      {inHand && <InHand stand={inHand} field={field} />}
      {hand.card}
      <Offers offers={buttons.map(asOffer)} primary={answers?.ready?.id} onAnswer={choose} onPoint={onPoint} />
      {(offer || seeing || attacks.length > 0) && (
        <div class={opposed || offer || attacks.length > 0 ? "readout" : "readout no-enemy"}>
          <div class="readout-head">
            <p>
              {offer ? (
                <b>{offer.label}</b>
              ) : (
                <Cited text={ground || (attacks.length > 0 ? "What it can attack" : "")} />
              )}
            </p>
            <button
              type="button"
              class="button"
              aria-pressed={detailed}
              title="Show the modifiers (D)"
              onClick={onDetail}
            >
              Modifiers
            </button>
          </div>
          {offer?.forecast ? (
            <ForecastTable forecast={offer.forecast} stands={stands} detailed={detailed} />
          ) : attacks.length > 0 && !sights?.length ? (
            <Targets attacks={attacks} stands={stands} />
          ) : (
            shown &&
            ground &&
            opposed && (
              <Sights sights={sights ?? []} over={shown.gesture.over ?? null} stands={stands} detailed={detailed} />
            )
          )}
        </div>
      )}
    </section>
  );
}
