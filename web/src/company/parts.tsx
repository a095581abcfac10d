import { useEffect, useState } from "preact/hooks";
import { explain } from "../api/client";
import type { Snapshot } from "../api/types";
import type { Session } from "../game/session";

export interface SheetProps {
  session: Session;
  onClose(): void;
}

export const nameOf = ({ players }: Snapshot, side: string | null): string =>
  players.find((player) => player.side === side)?.name ?? "";

/** Asha (India), or India. */
export function Who({ snapshot, side }: { snapshot: Snapshot; side: string }) {
  const name = nameOf(snapshot, side);
  return (
    <>
      {name && <bdi>{name}</bdi>}
      {name ? ` (${side})` : side}
    </>
  );
}

export const opponentOf = ({ players, held }: Snapshot) => players.find(({ side }) => !held.includes(side));

export function Failure({ children }: { children: string }) {
  if (!children) return null;
  return (
    <p class="failure" role="alert">
      {children}
    </p>
  );
}

/** What the server has to say of the present position. The last reply stays until the next has come. */
export function useFetched<T>(session: Session, fetch: (id: string, seat: string | null) => Promise<T>) {
  const { snapshot, viewer, connected } = session.state;
  const [reply, setReply] = useState<{ fetched?: T; trouble: string }>({ trouble: "" });
  const moment = snapshot.thinking ? "thinking" : snapshot.view.revision;
  useEffect(() => {
    let wanted = true;
    fetch(session.id, viewer.seat).then(
      (fetched) => wanted && setReply({ fetched, trouble: "" }),
      (error) => wanted && setReply((last) => ({ ...last, trouble: explain(error) })),
    );
    return () => {
      wanted = false;
    };
  }, [moment, viewer, connected]);
  return reply;
}

/** A form's handler. The browser has checked the fields by then. */
export const submitting = (action: () => unknown) => (event: Event) => {
  event.preventDefault();
  action();
};

/** The time alone, if it is today. */
export function dated(moment: string): string {
  const date = new Date(moment);
  const today = date.toDateString() === new Date().toDateString();
  return date.toLocaleString([], {
    hour: "numeric",
    minute: "2-digit",
    ...(!today && { day: "numeric", month: "short" }),
  });
}
