/**
 * The address bar: `#/` is the lobby, `#/game/ID` a game, and `#/army/TITLE` a title's army builder.
 * `#/join/ID/TOKEN` is a link, and `#/game/ID/HOLDER` picks one of several that a browser keeps for a game.
 * `#/editor/TITLE/PACK` is the editor, on one of this browser's packs or on none, and `#/odds/TITLE` the odds of one combat.
 * `#/learn/ID` is a lesson, and `#/replay/ID` opens a game with its replay running from the start.
 */
import { useEffect, useState } from "preact/hooks";
import { watchFromTheStart } from "./replay/useBookmark";

export const LOBBY_HREF = "#/";

export const gameHref = (id: string, holder?: string): string => `#/game/${id}${holder ? `/${holder}` : ""}`;
export const armyHref = (title: string): string => `#/army/${title}`;
export const editorHref = (title: string, pack?: string): string => `#/editor/${title}${pack ? `/${pack}` : ""}`;
export const oddsHref = (title: string): string => `#/odds/${title}`;
export const learnHref = (id: string): string => `#/learn/${id}`;
export const joinHref = (id: string): string => `#/join/${id}`;
export const linkTo = (id: string, token: string): string =>
  `${location.origin}${location.pathname}${joinHref(id)}/${token}`;

interface Address {
  game?: string;
  army?: string;
  editor?: string;
  odds?: string;
  learn?: string;
  join?: string;
  /** The token of a link, the holder of a game, or the id of a pack. */
  tail?: string;
}

/** A link's token is moved from the address bar to the tab's history, where a reload still finds it. */
export function addressed(): Address {
  const watched = /^#\/replay\/([\w-]+)$/.exec(location.hash)?.[1];
  if (watched) {
    watchFromTheStart(watched);
    history.replaceState(history.state, "", gameHref(watched));
  }
  const [, page, id = "", tail] =
    /^#\/(game|army|editor|odds|learn|join)\/([\w-]+)(?:\/([\w-]{0,100}))?/.exec(location.hash) ?? [];
  if (page !== "join") return page ? { [page]: id, tail } : {};
  if (tail) history.replaceState({ ...history.state, link: tail }, "", joinHref(id));
  return { join: id, tail: history.state?.link };
}

export function useAddress(): Address {
  const [address, setAddress] = useState(addressed);
  useEffect(() => {
    const follow = () => setAddress(addressed());
    addEventListener("hashchange", follow);
    follow();
    return () => removeEventListener("hashchange", follow);
  }, []);
  return address;
}
