import "./game.css";
import "../parts/parts.css";
import "../question/question.css";
import "../question/guidance.css";
import "../panel/rolls.css";
import "../panel/panel.css";
import "../panel/tracks.css";
import { useEffect, useErrorBoundary, useLayoutEffect, useReducer, useState } from "preact/hooks";
import { api, explain } from "../api/client";
import type { Board } from "../api/types";
import { LOBBY_HREF } from "../router";
import { Skirmish } from "../skirmish/Skirmish";
import { GameTable } from "./GameTable";
import { Session } from "./session";

function Trouble({ reason }: { reason: string }) {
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

function OpenGame({ session, board }: { session: Session; board: Board }) {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  useLayoutEffect(() => {
    const warnIfUnsaved = (event: Event) => {
      if (session.state.saving === "unsaved") event.preventDefault();
    };
    session.onChange = redraw;
    addEventListener("online", session.retryNow);
    addEventListener("beforeunload", warnIfUnsaved);
    return () => {
      removeEventListener("online", session.retryNow);
      removeEventListener("beforeunload", warnIfUnsaved);
    };
  }, [session]);
  const { gone } = session.state;
  if (gone) return <Trouble reason={gone} />;
  return board.tabletop ? <Skirmish session={session} first={board} /> : <GameTable session={session} board={board} />;
}

export function GameScreen({ id }: { id: string }) {
  const [loaded, setLoaded] = useState<{ session: Session; board: Board } | string | null>(null);
  const [fault] = useErrorBoundary((error) => console.error(error));
  useEffect(() => {
    const opening = Session.open(id);
    Promise.all([opening, api.board(id)]).then(
      ([session, board]) => setLoaded({ session, board }),
      (error) => setLoaded(explain(error)),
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
