import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { keyring } from "../api/keyring";
import type { Session } from "../game/session";

/**
 * In a game against another person, calls `onReturn` with the first line of the log that the player has not seen:
 * on opening the game, on turning back to its tab, and on getting the connection back.
 */
export function useAbsence(session: Session, onReturn: (since: number) => void): void {
  const { snapshot, log, viewer, connected } = session.state;
  const [hidden, setHidden] = useState(document.hidden);
  const seen = useRef<number | null>(null);
  const away = useRef(true);
  useEffect(() => {
    const follow = () => setHidden(document.hidden);
    document.addEventListener("visibilitychange", follow);
    return () => document.removeEventListener("visibilitychange", follow);
  }, []);
  useLayoutEffect(() => {
    const { ticket } = session;
    if (!snapshot.apart || !viewer.seat || !ticket) return;
    if (hidden || !connected) {
      away.current = true;
      return;
    }
    // A new seat's links are on show, and would hide the replay.
    if (away.current && !ticket.welcome) onReturn(Math.max(snapshot.last_acted, seen.current ?? ticket.seen ?? 0));
    away.current = false;
    seen.current = log.length;
    if (ticket.seen !== snapshot.log_settled) keyring.amend(ticket, { seen: snapshot.log_settled });
  }, [hidden, connected, log]);
}
