/**
 * The address bar: `#/` is the lobby, `#/game/ID` a game, and `#/army/TITLE` a title's army builder.
 * `#/join/ID/TOKEN` is a link, and `#/game/ID/HOLDER` picks one of several that a browser keeps for a game.
 */
import { useEffect, useState } from "preact/hooks";

export const LOBBY_HREF = "#/";

export const gameHref = (id: string, holder?: string): string => `#/game/${id}${holder ? `/${holder}` : ""}`;
export const armyHref = (title: string): string => `#/army/${title}`;
export const linkTo = (id: string, token: string): string =>
  `${location.origin}${location.pathname}#/join/${id}/${token}`;

interface Address {
  game?: string;
  army?: string;
  join?: string;
  /** The token of a link, or the holder of a game. */
  tail?: string;
}

export function addressed(): Address {
  const [, page, id, tail] = /^#\/(game|army|join)\/([\w-]+)(?:\/([\w-]*))?/.exec(location.hash) ?? [];
  return page ? { [page]: id, tail } : {};
}

export function useAddress(): Address {
  const [, setHash] = useState(location.hash);
  useEffect(() => {
    const follow = () => setHash(location.hash);
    addEventListener("hashchange", follow);
    follow();
    return () => removeEventListener("hashchange", follow);
  }, []);
  return addressed();
}
