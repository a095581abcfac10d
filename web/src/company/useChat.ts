import { useEffect, useReducer, useState } from "preact/hooks";
import { keyring } from "../api/keyring";
import type { Session } from "../game/session";

export type Talk = ReturnType<typeof useChat>;

/** Whether the chat is open, and what of it is new. What has been read is kept with this browser's link. */
export function useChat(session: Session) {
  const { chat, held, apart, proposal } = session.state.snapshot;
  const [open, setOpen] = useState(false);
  const [, redraw] = useReducer<number, unknown>((count) => count + 1, 0);
  const ticket = chat.length > 0 ? session.ticket : undefined;
  const [read, last] = [ticket?.read ?? 0, chat.at(-1)?.number ?? 0];
  const fresh = chat.filter(({ number, side }) => number > read && !held.includes(side));
  const unread = fresh.filter(({ note }) => !note).length;
  const note = chat.findLast(({ note }) => note);
  const outcome = note && !proposal && fresh.includes(note) ? note : null;

  function markRead(): void {
    if (ticket) redraw(keyring.amend(ticket, { read: last }));
  }
  const seen = read !== last && (open ? !document.hidden : unread === 0 && !outcome);
  useEffect(() => {
    if (seen) markRead();
  }, [seen, last]);
  useEffect(() => {
    document.addEventListener("visibilitychange", redraw);
    return () => document.removeEventListener("visibilitychange", redraw);
  }, []);

  return {
    offered: apart && held.length > 0,
    open,
    setOpen,
    unread,
    /** How the other player closed the last proposal, until that has been read. */
    outcome,
    markRead,
  };
}
