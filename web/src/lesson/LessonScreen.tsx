/** A guided battle: the game screen, over a lesson in place of a stored game. */
import { useEffect, useErrorBoundary, useMemo, useReducer, useState } from "preact/hooks";
import { api, explain } from "../api/client";
import type { Board } from "../api/types";
import { OpenGame, Trouble } from "../game/GameScreen";
import { LessonContext } from "./context";
import { LessonSession } from "./session";

interface Loaded {
  session: LessonSession;
  board: Board;
}

function OpenLesson({ session, board }: Loaded) {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  session.onPage = redraw;
  useEffect(() => () => session.close(), [session]);
  const { page, turn } = session;
  return (
    <LessonContext.Provider value={useMemo(() => ({ page, turn }), [page])}>
      <OpenGame session={session} board={board} />
    </LessonContext.Provider>
  );
}

export function LessonScreen({ id }: { id: string }) {
  const [loaded, setLoaded] = useState<Loaded | string | null>(null);
  const [fault] = useErrorBoundary((error) => console.error(error));
  useEffect(() => {
    LessonSession.begin(id)
      .then(async (session) => setLoaded({ session, board: await api.board(session.id) }))
      .catch((error) => setLoaded(explain(error)));
  }, [id]);
  if (fault) return <Trouble reason={`The page failed (${fault}). Your place in the lesson is kept.`} />;
  if (typeof loaded === "string") return <Trouble reason={loaded} />;
  return loaded ? <OpenLesson {...loaded} /> : <main class="interlude">Laying out the board…</main>;
}
