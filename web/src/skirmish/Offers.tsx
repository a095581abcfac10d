/** What a click would do: in a tip while it is pointed at, and in a menu once it is held. */
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Offer } from "../api/types";
import { once } from "../parts/hooks";
import { FinalMark } from "../parts/Icon";
import { Cited, Rule } from "../parts/Rule";
import type { TablePoint } from "../tabletop/props";
import { brief } from "./Forecast";
import type { Aim } from "./useAim";

const GAP_PX = 26;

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

/** Keeps a box by a point of the screen, clear of the way from `from` and of what lies ahead, if there is room. */
function useBeside({ clientX, clientY }: TablePoint, from?: OnScreen) {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!box.current) return;
    const { offsetWidth: width, offsetHeight: height, style } = box.current;
    const top = box.current.closest(".game")?.querySelector(".table")?.getBoundingClientRect().top ?? 0;
    const edge = document.querySelector(".with-panel > .column")?.getBoundingClientRect().left ?? innerWidth;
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

interface OfferMenuProps extends Pick<OffersProps, "onAnswer" | "onPoint"> {
  aim: Aim;
  at: TablePoint;
}

export function OfferMenu({ aim, at, ...handlers }: OfferMenuProps) {
  const { shown, held } = aim;
  const box = useBeside(at);
  const { offers = [], reason, rule, ground } = shown?.fresh ? shown.preview : {};
  useLayoutEffect(() => {
    if (at.pointer === "keyboard") box.current?.querySelector("button")?.focus();
  }, [offers[0]?.answer]);
  return (
    <section ref={box} class="card shortlist" aria-label="Which of these?">
      <Offers offers={offers} primary={offers[0]?.answer} {...handlers} />
      {reason && (
        <p class="refused">
          <Cited text={reason} /> <Rule id={rule} />
        </p>
      )}
      {ground && !held?.gesture.over && <p class="aside">{ground}</p>}
      {held?.rival && (
        <button type="button" class="button" onClick={once(() => held.rival?.act?.())}>
          {held.rival.label} instead
        </button>
      )}
      <button type="button" class="button" title="Esc" onClick={() => aim.cancel?.()}>
        {offers.length > 0 ? "Go back" : "Close"}
      </button>
    </section>
  );
}
