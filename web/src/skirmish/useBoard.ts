import { useEffect, useState } from "preact/hooks";
import { api } from "../api/client";
import type { Board } from "../api/types";
import type { Session } from "../game/session";

const RETRY_MS = 1000;

/** The board, fetched again whenever the terrain or the armies change. */
export function useBoard(session: Session, first: Board): Board {
  const [board, setBoard] = useState(first);
  const { summary, view } = session.state.snapshot;
  const key = view.position.field?.key;
  const outdated = key !== undefined && key !== board.tabletop?.key;
  useEffect(() => {
    if (!outdated) return;
    let wanted = true;
    const fetch = () =>
      api.board(summary.id).then(
        (fetched) => wanted && setBoard(fetched),
        () => setTimeout(() => wanted && void fetch(), RETRY_MS),
      );
    void fetch();
    return () => {
      wanted = false;
    };
  }, [key, outdated]);
  return board;
}
