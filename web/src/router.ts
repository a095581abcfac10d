/** The address bar: `#/` is the lobby, `#/game/ID` a game, and `#/army/TITLE` a title's army builder. */
import { useEffect, useState } from "preact/hooks";

export const LOBBY_HREF = "#/";

export const gameHref = (id: string): string => `#/game/${id}`;
export const armyHref = (title: string): string => `#/army/${title}`;

interface Address {
  game?: string;
  army?: string;
}

export function addressed(): Address {
  const [, page, id] = /^#\/(game|army)\/([\w-]+)$/.exec(location.hash) ?? [];
  return page ? { [page]: id } : {};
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
