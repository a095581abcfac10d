/** What a click would do: in a tip while it is pointed at, and in a menu once it is held. */
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Offer } from "../api/types";
import { onPhone } from "../game/layout";
import { once } from "../parts/hooks";
import { FinalMark } from "../parts/Icon";
import { Cited, Rule } from "../parts/Rule";
import type { TablePoint } from "../tabletop/props";
import { describe } from "../tabletop/stands/Badges";
import { brief } from "./Forecast";
import type { Stands } from "./hands/hand";
import type { Aim } from "./useAim";

const GAP_PX = 26;
/** It clears an off-table zone. */
const EDGE_PX = 52;

function Words({ offer }: { offer: Offer }) {
  return (
    <>
      <b>
        {offer.label} {offer.final && <FinalMark />}
      </b>
      {offer.cost && <i class="cost">{offer.cost}</i>}
      {offer.forecast && <span>{brief(offer.forecast)}</span>}
      {offer.note && <span>{offer.note}</span>}
    </>
  );
}

interface OffersProps {
  offers: readonly Offer[];
  /** The one that Enter or a second click would take. */
  primary?: string;
  onAnswer(answer: string): void;
  onPoint?(answer: string): void;
}

export function Offers({ offers, primary, onAnswer, onPoint }: OffersProps) {
  if (offers.length === 0) return null;
  return (
    <div class="choices">
      {offers.map((offer) => (
        <button
          key={offer.answer}
          type="button"
          class={offer.answer === primary ? "button offer primary" : "button offer"}
          data-choice={offer.answer}
          onClick={once(() => onAnswer(offer.answer))}
          onMouseEnter={() => onPoint?.(offer.answer)}
          onFocus={() => onPoint?.(offer.answer)}
        >
          <Words offer={offer} />
        </button>
      ))}
    </div>
  );
}

type OnScreen = { x: number; y: number } | null | undefined;

/**
 * Keeps a box by a point of the screen, clear of the way from `from` and of what lies ahead, if there is room.
 * A finger's lies at the table's far edge, where it hides less, and on a phone under the table.
 */
function useBeside({ clientX, clientY, pointer }: TablePoint, from?: OnScreen) {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!box.current) return;
    const { offsetWidth: width, offsetHeight: height, style } = box.current;
    if (onPhone()) {
      const foot = document.querySelector(".stage")?.getBoundingClientRect().bottom ?? innerHeight;
      style.left = "0";
      style.top = `${Math.min(foot, innerHeight - height)}px`;
      return;
    }
    const top = box.current.closest(".game")?.querySelector(".table")?.getBoundingClientRect().top ?? 0;
    const edge = document.querySelector(".with-panel > .column")?.getBoundingClientRect().left ?? innerWidth;
    if (pointer === "touch") {
      const low = innerHeight - height - EDGE_PX;
      style.left = `${(edge - width) / 2}px`;
      style.top = `${clientY < (top + innerHeight) / 2 ? low : top + EDGE_PX}px`;
      return;
    }
    const [above, below] = [clientY - GAP_PX - height, clientY + GAP_PX];
    const goesUp = below + height > innerHeight || (Boolean(from && from.y < clientY) && above >= top);
    const left = from && from.x > clientX ? clientX - GAP_PX - width : clientX + GAP_PX;
    style.left = `${Math.max(0, Math.min(left, edge - width))}px`;
    style.top = `${Math.max(0, goesUp ? above : below)}px`;
  });
  return box;
}

function Tooltip({ at, from, children }: { at: TablePoint; from: OnScreen; children: ComponentChildren }) {
  return (
    <div ref={useBeside(at, from)} class="tip aimed" role="tooltip">
      {children}
    </div>
  );
}

export function Tip({ aim, from }: { aim: Aim; from: OnScreen }) {
  const { pointer, pick, shown, held } = aim;
  if (!pointer) return null;
  const aimed =
    shown && (shown.gesture.points?.length || shown.gesture.over || shown.gesture.facing != null || shown.gesture.size);
  const { offers = [], reason } = aimed ? shown.preview : {};
  const ground = aimed && !shown.gesture.over && shown.preview.ground;
  if (pick?.label) {
    return (
      <Tooltip at={pointer} from={from}>
        <b>{pick.label}</b>
      </Tooltip>
    );
  }
  if (offers.length === 0 && (pick || !(reason || ground))) return null;
  return (
    <Tooltip at={pointer} from={from}>
      {offers.map((offer) => (
        <div key={offer.answer} class="offer">
          <Words offer={offer} />
        </div>
      ))}
      {reason && <span class="warning">{reason}</span>}
      {ground ? <span>{ground}</span> : null}
      {held?.turning && <b>Click where it is to face</b>}
    </Tooltip>
  );
}

/** For a screen reader: what lies under the keyboard's cursor or a first tap, and what could be done there. */
export function cursorWords(aim: Aim, stands: Stands): string {
  const { pick, shown, held } = aim;
  const pointer = held?.point.pointer === "touch" ? held.point : aim.pointer;
  if (!pointer || pointer.pointer === "mouse" || (shown && !shown.fresh)) return "";
  const stand = stands.get(pointer.counter ?? "");
  const { offers = [], reason, ground } = (!pick && shown?.preview) || {};
  const facing = shown?.preview.tracks?.[0]?.facing;
  return [
    stand ? describe(stand) : `${pointer.at[0]} east, ${pointer.at[1]} north`,
    pick?.label,
    ...offers.flatMap(({ label, cost, forecast }) => [label, cost, forecast && brief(forecast)]),
    facing !== undefined && `Facing ${facing} degrees`,
    reason,
    !stand && ground,
    held?.turning && "Choose where it is to face",
  ]
    .filter(Boolean)
    .join(". ");
}

interface OfferMenuProps extends Pick<OffersProps, "onAnswer" | "onPoint"> {
  aim: Aim;
  at: TablePoint;
  /** Null unless what is held takes a facing. */
  onTurn: ((way: 1 | -1) => void) | null;
}

export function OfferMenu({ aim, at, onTurn, ...handlers }: OfferMenuProps) {
  const { shown, held } = aim;
  const box = useBeside(at);
  const { offers = [], reason, rule, ground } = shown?.fresh ? shown.preview : {};
  const again = at.pointer === "touch" && offers.length > 0 && !held?.turning;
  const aside = [!held?.gesture.over && ground, again && "Tap again to confirm"].filter(Boolean).join(" · ");
  useLayoutEffect(() => {
    if (at.pointer === "keyboard") box.current?.querySelector("button")?.focus();
  }, [offers[0]?.answer]);
  return (
    <section ref={box} class="card shortlist offers" aria-label="Which of these?">
      {held?.turning ? (
        <b>Tap where it is to face</b>
      ) : (
        <Offers offers={offers} primary={offers[0]?.answer} {...handlers} />
      )}
      {reason && (
        <p class="refused">
          <Cited text={reason} /> <Rule id={rule} />
        </p>
      )}
      {aside && <p class="aside">{aside}</p>}
      {held?.rival && (
        <button type="button" class="button" onClick={once(() => held.rival?.act?.())}>
          {held.rival.label} instead
        </button>
      )}
      <div class="joined">
        {onTurn && shown?.preview.tracks?.length ? (
          <>
            <button type="button" class="button" title="," onClick={() => onTurn(-1)}>
              Turn left
            </button>
            <button type="button" class="button" title="." onClick={() => onTurn(1)}>
              Turn right
            </button>
          </>
        ) : null}
        <button type="button" class="button" title="Esc" onClick={() => aim.cancel?.()}>
          {offers.length > 0 ? "Go back" : "Close"}
        </button>
      </div>
    </section>
  );
}
