/** What the game screen holds whatever the game: the position on show, the replay, the panel and the open sheet. */
import { useEffect, useMemo, useState } from "preact/hooks";
import { useAdvice } from "../computer/useAdvice";
import { useLesson } from "../lesson/context";
import type { Page } from "../panel/SidePanel";
import { useSetting } from "../parts/hooks";
import { moves, rolls, rollsAmong, type Scene } from "../replay/film";
import { type Cut, useReplay } from "../replay/useReplay";
import { usePhone } from "./layout";
import type { Sheet } from "./Sheets";
import type { Session } from "./session";

export type Screen<S extends Scene = Scene> = ReturnType<typeof useScreen<S>>;

export function useScreen<S extends Scene>(session: Session, cut: Cut<S>, firstPage: Page) {
  const { snapshot, log, viewer } = session.state;
  const { view } = snapshot;
  const replay = useReplay(session, cut);
  const { step, held } = replay;
  const live = !step && !held;
  const { position, logLength } = step ?? held ?? { position: view.position, logLength: log.length };

  const [sheet, setSheet] = useState<Sheet | null>(null);
  const phone = usePhone();
  const [panelOpen, setPanelOpen] = useSetting<boolean>("side-panel", !phone);
  const [page, setPage] = useState(firstPage);
  const [countersHidden, setCountersHidden] = useState(false);

  const prompt = live && sheet?.name !== "correction" ? view.prompt : null;
  const roll = (live && sheet?.name !== "correction" && snapshot.roll) || null;
  const advising = useAdvice(session, prompt !== null, () => setSheet({ name: "secrets" }));

  const act = log.at(-1)?.group ?? 0;
  const unseenFrom = viewer.seat ? replay.unseenFrom : act;
  const newFrom = view.position.battle || snapshot.roll ? Math.min(act, unseenFrom) : unseenFrom;
  const recent = useMemo(() => log.slice(newFrom, logLength), [log, newFrom, logLength]);
  // A lesson's step may speak of dice that are no longer news, after Back or a reload.
  const taught = useLesson()?.page.pointing.parts?.includes("dice");
  const rolled = useMemo(() => {
    const fresh = rollsAmong(step?.lines ?? recent);
    const last = taught && !step && fresh.length === 0 && log.slice(0, logLength).findLast(rolls);
    return last ? rollsAmong(log.slice(last.group ?? 0, logLength)) : fresh;
  }, [step, recent, taught]);
  const watching = live && !view.prompt && replay.automatic && (snapshot.apart || !viewer.seat);
  const followed =
    watching || roll ? recent.findLast((line) => moves(line) || rolls(line) || line.kind === "combat") : undefined;

  return {
    session,
    replay,
    live,
    position,
    logLength,
    prompt,
    /** The die that somebody is to type in, and whether that is the seat on show. */
    roll,
    rolling: roll !== null && view.waiting_on === view.side,
    advising,
    covered:
      session.hotSeat &&
      viewer.discreet &&
      view.waiting_on === viewer.seat &&
      !(view.prompt ?? snapshot.roll ?? snapshot.thinking),
    /** The lines that the player has not had the chance to watch, and the dice among them. */
    recent,
    rolled,
    /** While somebody else plays, the latest thing to keep in view. */
    followed,
    sheet,
    setSheet,
    phone,
    panelOpen,
    setPanelOpen,
    page,
    setPage,
    countersHidden,
    setCountersHidden,
  };
}

export function useTitle(session: Session, game: string): void {
  const { snapshot, viewer } = session.state;
  const { view, summary, proposal } = snapshot;
  const myMove = view.waiting_on !== null && view.waiting_on === viewer.seat;
  const asked = proposal && viewer.seat && proposal.side !== viewer.seat;
  const call = asked ? "Your consent is asked" : myMove && (session.hotSeat ? `${viewer.seat} to move` : "Your move");
  const title = [call, summary.name || game, "Wartable"].filter(Boolean).join(" · ");
  useEffect(() => {
    document.title = title;
    return () => {
      document.title = "Wartable";
    };
  }, [title]);
}
