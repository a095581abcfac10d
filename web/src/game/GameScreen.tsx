import "./game.css";
import "./top-bar.css";
import "./notices.css";
import "./supply.css";
import "./sheets.css";
import "../parts/parts.css";
import "../question/question.css";
import "../question/guidance.css";
import "../panel/rolls.css";
import "../panel/panel.css";
import "../panel/tracks.css";
import "./phone.css";
import { useEffect, useErrorBoundary, useLayoutEffect, useReducer, useState } from "preact/hooks";
import { api, explain } from "../api/client";
import { isStranger } from "../api/http";
import { keyring } from "../api/keyring";
import type { Board } from "../api/types";
import { LOBBY_HREF } from "../router";
import { Skirmish } from "../skirmish/Skirmish";
import { GameTable } from "./GameTable";
import { REPLACED, Session } from "./session";

const NO_LINK =
  "This browser has no link for this game, and the address alone opens nothing. Open your own link here, or ask a player for an invitation or a spectator's link.";

export function Trouble({ reason }: { reason: string }) {
  return (
    <main class="interlude">
      <h1>This game cannot be shown</h1>
      <p role="alert">{reason}</p>
      <p>
        <button type="button" class="button" onClick={() => location.reload()}>
          Try again
        </button>{" "}
        <a class="button primary" href={LOBBY_HREF}>
          Back to the lobby
        </a>
      </p>
    </main>
  );
}

export function OpenGame({ session, board }: { session: Session; board: Board }) {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  useLayoutEffect(() => {
    const warnIfUnsaved = (event: Event) => {
      if (session.state.saving === "unsaved") event.preventDefault();
    };
    const listening = new AbortController();
    const { signal } = listening;
    session.onChange = redraw;
    addEventListener("online", session.reconnect, { signal });
    addEventListener("offline", session.reconnect, { signal });
    addEventListener("beforeunload", warnIfUnsaved, { signal });
    document.addEventListener("visibilitychange", () => document.hidden || session.reconnect(), { signal });
    return () => listening.abort();
  }, [session]);
  const { gone } = session.state;
  if (gone) return <Trouble reason={gone} />;
  return board.tabletop ? <Skirmish session={session} first={board} /> : <GameTable session={session} board={board} />;
}

export function GameScreen({ id, holder }: { id: string; holder: string | undefined }) {
  const [loaded, setLoaded] = useState<{ session: Session; board: Board } | string | null>(null);
  const [fault] = useErrorBoundary((error) => console.error(error));
  useEffect(() => {
    keyring.choose(id, holder);
    const opening = Session.open(id);
    Promise.all([opening, api.board(id)]).then(
      ([session, board]) => setLoaded({ session, board }),
      (error) => setLoaded(isStranger(error) ? (keyring.of(id) ? REPLACED : NO_LINK) : explain(error)),
    );
    return () =>
      void opening.then(
        (session) => session.close(),
        () => {},
      );
  }, [id]);
  if (fault) return <Trouble reason={`The page failed (${fault}). Every saved move is safe.`} />;
  if (typeof loaded === "string") return <Trouble reason={loaded} />;
  return loaded ? <OpenGame {...loaded} /> : <main class="interlude">Laying out the board…</main>;
}
