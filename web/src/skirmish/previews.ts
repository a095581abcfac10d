/** Asks the server what a gesture would do, one request at a time. */
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { api, explain } from "../api/client";
import type { Gesture, Preview } from "../api/types";
import type { Session } from "../game/session";

const REMEMBERED = 200;

export class Previewer {
  private known = new Map<string, Preview>();
  private queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly session: Session) {}

  /** Tells one position, as one seat sees it, from any other. */
  get moment(): string {
    const { viewer, snapshot } = this.session.state;
    return `${viewer.seat} ${snapshot.view.revision}`;
  }

  /** Null if the game has moved on, or if by its turn it is no longer `wanted`. */
  ask(gesture: Gesture, wanted = () => true): Promise<Preview | null> {
    const { moment } = this;
    const key = `${moment} ${JSON.stringify(gesture)}`;
    const known = this.known.get(key);
    if (known) return Promise.resolve(known);
    const answer = this.queue.then(async () => {
      if (!wanted() || moment !== this.moment) return null;
      const preview = this.known.get(key) ?? (await this.fetch(key, gesture));
      return moment === this.moment ? preview : null;
    });
    this.queue = answer;
    return answer;
  }

  private async fetch(key: string, gesture: Gesture): Promise<Preview> {
    const { viewer, snapshot } = this.session.state;
    try {
      const preview = await api.preview(snapshot.summary.id, viewer.seat, gesture);
      if (this.known.size >= REMEMBERED) this.known.clear();
      this.known.set(key, preview);
      return preview;
    } catch (error) {
      return { reason: explain(error) };
    }
  }
}

export interface Previewed {
  gesture: Gesture;
  preview: Preview;
  /** It answers the gesture of this instant. If not, it trails the pointer and is only to be looked at. */
  fresh: boolean;
}

interface Answered extends Omit<Previewed, "fresh"> {
  key: string;
  moment: string;
  /** Its place among the requests. A remembered answer may overtake one that is on its way. */
  number: number;
}

export function usePreview(previewer: Previewer, gesture: Gesture | null): Previewed | null {
  const { moment } = previewer;
  const key = gesture && JSON.stringify(gesture);
  const [last, setLast] = useState<Answered | null>(null);
  const asked = useRef(0);
  useLayoutEffect(() => {
    const number = ++asked.current;
    if (!gesture || !key) return setLast(null);
    void previewer
      .ask(gesture, () => number === asked.current)
      .then((preview) => {
        if (!preview) return;
        setLast((shown) => (shown && shown.number > number ? shown : { moment, key, gesture, preview, number }));
      });
  }, [moment, key]);
  if (!gesture || last?.moment !== moment || last.gesture.tool !== gesture.tool) return null;
  return { gesture: last.gesture, preview: last.preview, fresh: last.key === key };
}
