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

const GAP_PX = 22;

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

/** Keeps a box beside a point of the screen, on whichever side has room. */
function useBeside({ clientX, clientY }: TablePoint) {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!box.current) return;
    const { offsetWidth, offsetHeight, style } = box.current;
    const edge = document.querySelector(".with-panel > .column")?.getBoundingClientRect().left ?? innerWidth;
    const along = (at: number, size: number, most: number) =>
      `${Math.max(0, at + GAP_PX + size <= most ? at + GAP_PX : at - GAP_PX - size)}px`;
    style.left = along(clientX, offsetWidth, edge);
    style.top = along(clientY, offsetHeight, innerHeight);
  });
  return box;
}

function Tooltip({ at, children }: { at: TablePoint; children: ComponentChildren }) {
  return (
    <div ref={useBeside(at)} class="tip aimed" role="tooltip">
      {children}
    </div>
  );
}

export function Tip({ aim }: { aim: Aim }) {
  const { pointer, pick, shown, held } = aim;
  if (!pointer) return null;
  const aimed =
    shown && (shown.gesture.points?.length || shown.gesture.over || shown.gesture.facing != null || shown.gesture.size);
  const { offers = [], reason, ground } = aimed ? shown.preview : {};
  if (pick?.label) {
    return (
      <Tooltip at={pointer}>
        <b>{pick.label}</b>
      </Tooltip>
    );
  }
  if (offers.length === 0 && (pick || !(reason || ground))) return null;
  return (
    <Tooltip at={pointer}>
      {offers.map((offer) => (
        <div key={offer.answer} class="offer">
          <Words offer={offer} />
        </div>
      ))}
      {reason && <span class="warning">{reason}</span>}
      {ground && <span>{ground}</span>}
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
      {ground && <p class="aside">{ground}</p>}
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
