/** Shows the past in place of the live position: by itself after the computer has played or the player has been away,
 * or on request. */
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { explain } from "../api/client";
import type { Frame, Line, Position } from "../api/types";
import { humanSeats, type Session } from "../game/session";
import { useSetting, useStateFor } from "../parts/hooks";
import { type Scene, worthWatching } from "./film";
import { growingFrames } from "./reels";
import { useAbsence } from "./useAbsence";
import { useBookmark } from "./useBookmark";

/** Makes the steps that show these frames, from a line of the log on. */
export type Cut<S> = (frames: readonly Frame[], since: number, log: readonly Line[]) => S[];

interface Film<S> {
  steps: S[];
  index: number;
  playing: boolean;
}

export interface Replay<S extends Scene = Scene> {
  film: Film<S> | null;
  step: S | null;
  /** One that was asked for has not come yet. */
  fetching: boolean;
  /** The position and log length to keep showing until the computer's play can be watched. */
  held: { position: Position; logLength: number } | null;
  /** The first line that the player has not had the chance to watch. */
  unseenFrom: number;
  /** Where a replay of what was missed would start, while that is on offer. */
  offer: number | null;
  speed: number;
  setSpeed(speed: number): void;
  automatic: boolean;
  setAutomatic(on: boolean): void;
  /** A game between two computers is being shown at the replay's pace, however far ahead the server is. */
  watching: boolean;
  start(since: number, playing?: boolean): void;
  goTo(index: number, playing: boolean): void;
  stop(): void;
  decline(): void;
}

export function useReplay<S extends Scene>(session: Session, cut: Cut<S>): Replay<S> {
  const { snapshot, log, viewer, actedAt } = session.state;
  const { view, summary, last_acted } = snapshot;
  const [speed, setSpeed] = useSetting<number>("replay-speed", 1);
  const [automatic, setAutomatic] = useSetting<boolean>("replay-computer", true);
  const [loaded, setLoaded] = useState<(Film<S> & { viewer: object }) | null>(null);
  const film = loaded?.viewer === viewer ? loaded : null;
  const [bookmark, setBookmark] = useBookmark(summary.id);
  const others = Object.keys(summary.seats).filter((side) => side !== viewer.seat);
  const [offered, setOffered] = useState(() => {
    return bookmark === null && !view.result && worthWatching(log, last_acted, others)
      ? { since: last_acted, revision: view.revision, viewer }
      : null;
  });

  const [watched, setWatched] = useStateFor(actedAt, 0);
  const humans = humanSeats(summary);
  const computers = Object.keys(summary.seats).filter((side) => !humans.includes(side));
  const thinking = computers.includes(view.waiting_on ?? "") || snapshot.thinking !== null;
  const watching = bookmark !== null;
  const unseenFrom = bookmark ?? Math.max(actedAt, last_acted, watched);
  // The act in progress needs no replay: the live board shows it, with the question that it raises.
  const inProgress = thinking || view.result ? undefined : (log.at(-1)?.group ?? 0);
  const alone = humans.length === 1 && viewer.seat !== null;
  const movers = watching ? Object.keys(summary.seats) : computers;
  const due = (watching || (automatic && alone)) && worthWatching(log, unseenFrom, movers, inProgress);
  const lastLive = useRef<{ position: Position; logLength: number }>({
    position: view.position,
    logLength: log.length,
  });
  if (!due) lastLive.current = { position: view.position, logLength: log.length };

  const requests = useRef(0);
  const [fetching, setFetching] = useState(false);
  const [growing, setGrowing] = useState(false);
  function close(): void {
    requests.current++;
    setLoaded(null);
    setFetching(false);
  }

  function stop(forGood = true): void {
    close();
    setBookmark(null, forGood);
    if (due) setWatched(session.state.log.length);
  }

  async function start(since: number, playing = true): Promise<void> {
    const request = ++requests.current;
    setOffered(null);
    setFetching(true);
    setGrowing(true);
    try {
      let begun = false;
      for await (const frames of growingFrames(summary.id, viewer.discreet ? null : viewer.seat, since)) {
        if (request !== requests.current) return;
        const steps = cut(frames, since, session.state.log);
        if (begun) setLoaded((shown) => shown && { ...shown, steps });
        else setLoaded({ steps, index: 0, playing, viewer });
        setFetching(false);
        begun = true;
      }
      setGrowing(false);
    } catch (error) {
      session.tell({ reason: `The replay could not be fetched. ${explain(error)}` });
      stop(false); // leaving the page also breaks off a fetch
    }
  }

  useAbsence(session, (since) => {
    if (film || watching || !worthWatching(log, since, others, view.prompt ? inProgress : undefined)) return;
    if (automatic) void start(since);
    else setOffered({ since, revision: view.revision, viewer });
  });

  const begins = due && (watching || !thinking) && !film;
  useLayoutEffect(() => {
    if (begins) void start(unseenFrom);
  }, [begins]);

  const seenToTheEnd = watching && !due && !film && view.result;
  useEffect(() => {
    if (seenToTheEnd) setBookmark(null);
  }, [seenToTheEnd]);

  function goTo(index: number, playing: boolean): void {
    const left = film?.steps[film.index];
    if (!film || !left) return;
    if (watching) {
      setBookmark(Math.max(unseenFrom, left.logLength));
      lastLive.current = left;
    }
    if (index < film.steps.length) setLoaded({ ...film, index: Math.max(0, index), playing });
    else if (watching) close();
    else stop();
  }

  const step = film?.steps[film.index] ?? null;
  const advance = useRef(() => {});
  advance.current = () => film && goTo(film.index + 1, true);
  useEffect(() => {
    if (!film?.playing || !step) return;
    if (growing && film.index === film.steps.length - 1) return;
    const timer = setTimeout(() => advance.current(), step.ms / speed);
    return () => clearTimeout(timer);
  }, [film, step, speed, growing]);

  return {
    film,
    step,
    fetching: fetching && !due,
    held: due ? lastLive.current : null,
    unseenFrom,
    offer: offered?.revision === view.revision && offered.viewer === viewer ? offered.since : null,
    speed,
    setSpeed,
    automatic,
    setAutomatic(on) {
      if (on) setWatched(log.length);
      else stop();
      setAutomatic(on);
    },
    watching,
    start,
    goTo,
    stop: () => stop(),
    decline: () => setOffered(null),
  };
}
