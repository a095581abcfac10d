/** The address bar: `#/` is the lobby and `#/game/ID` a game. */
import { useEffect, useState } from "preact/hooks";

export const LOBBY_HREF = "#/";

export function gameHref(id: string): string {
  return `#/game/${id}`;
}

function addressedGame(): string | null {
  return /^#\/game\/([\w-]+)$/.exec(location.hash)?.[1] ?? null;
}

/** The id of the game that the address names, or null for the lobby. */
export function useAddressedGame(): string | null {
  const [id, setId] = useState(addressedGame);
  useEffect(() => {
    const follow = () => setId(addressedGame());
    addEventListener("hashchange", follow);
    follow();
    return () => removeEventListener("hashchange", follow);
  }, []);
  return id;
}
