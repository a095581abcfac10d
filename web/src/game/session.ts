/** One open game: the newest snapshot, its log, and the action on its way to the server. */
import { api, Refused, type Viewer } from "../api/client";
import type { Action, Line, Prompt, Refusal, Snapshot, Summary, View } from "../api/types";

const RETRY_MS = [250, 500, 1000, 2000];
const GATEWAY_ERRORS = [502, 503, 504];
const STALE = "The game had moved on, perhaps in another tab, so that was not played. This page is up to date now.";

export type Saving = "saved" | "saving" | "unsaved";

export interface SessionState {
  snapshot: Snapshot;
  log: readonly Line[];
  /** Whose eyes `snapshot` is seen through. */
  viewer: Viewer;
  saving: Saving;
  /** An action or a change of seat is under way, and no other is taken. */
  busy: boolean;
  connected: boolean;
  refusal: Refusal | null;
  /** Why the game can no longer be reached at all. */
  gone: string | null;
  /** How long the log was when this page opened or last acted. */
  actedAt: number;
}

interface KeptLog {
  lines: readonly Line[];
  settled: number;
}

export function humanSeats(summary: Summary): string[] {
  return Object.keys(summary.seats).filter((side) => summary.seats[side] === "human");
}

const isPublic = (viewer: Viewer) => viewer.discreet || viewer.seat === null;
const isFinal = (error: unknown): error is Refused =>
  error instanceof Refused && !GATEWAY_ERRORS.includes(error.status);

function uniqueId(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** The view with the old one's objects for whatever is unchanged, so that only what has changed is drawn again. */
function sharing(view: View, old: View): View {
  const kept = <T>(now: T, before: T) => (JSON.stringify(now) === JSON.stringify(before) ? before : now);
  const before = old.position.counters;
  const counters = view.position.counters.map((counter, index) => kept(counter, before[index] ?? counter));
  const same = counters.length === before.length && counters.every((counter, index) => counter === before[index]);
  const field = kept(view.position.field, old.position.field);
  return { ...view, position: { ...view.position, counters: same ? before : counters, field } };
}

export class Session {
  readonly hotSeat: boolean;
  state: SessionState;
  onChange = () => {};

  /** The eyes that are wanted. `state.viewer` catches up when their first snapshot comes. */
  private viewer: Viewer;
  private publicLog: KeptLog;
  private privateLog: KeptLog = { lines: [], settled: 0 };
  private socket: WebSocket | null = null;
  private connection = 0;
  private sending = false;
  private series = 0;
  private closed = false;
  private readonly sleepers = new Set<() => void>();

  private constructor(
    private readonly id: string,
    spectators: Snapshot,
  ) {
    const humans = humanSeats(spectators.summary);
    this.hotSeat = humans.length > 1;
    this.viewer = { seat: (this.hotSeat && spectators.view.waiting_on) || (humans[0] ?? null), discreet: this.hotSeat };
    this.publicLog = { lines: spectators.log, settled: spectators.log_settled };
    this.state = {
      snapshot: spectators,
      log: spectators.log,
      viewer: { seat: null, discreet: false },
      saving: "saved",
      busy: true,
      connected: true,
      refusal: null,
      gone: null,
      actedAt: spectators.log.length,
    };
  }

  static async open(id: string): Promise<Session> {
    const session = new Session(id, await api.snapshot(id, { seat: null, discreet: false }));
    await session.connect();
    return session;
  }

  close(): void {
    this.closed = true;
    this.hangUp();
    this.retryNow();
  }

  /** Plays one action, and tries until the server has stored or refused it. True if it was stored. */
  async act(what: Action["do"], answer = ""): Promise<boolean> {
    const { snapshot, log, actedAt } = this.state;
    const viewer = this.viewer;
    if (this.sending || viewer !== this.state.viewer || viewer.seat === null) return false;
    const action = { id: uniqueId(), seat: viewer.seat, revision: snapshot.view.revision, do: what, answer };
    this.sending = true;
    // Switching a branch is no move, and must not cut short the replay of what the computer is doing.
    this.update({ saving: "saving", actedAt: what === "hand_over" || what === "take_back" ? actedAt : log.length });
    try {
      this.accept(await this.deliver(action, viewer), viewer);
      this.update({ refusal: null });
      return true;
    } catch (error) {
      if (!(error instanceof Refused)) return false;
      this.update({ actedAt });
      if (error.refusal.stale) await this.connect();
      this.update({ refusal: error.refusal.stale ? { reason: STALE, stale: true } : error.refusal });
      return false;
    } finally {
      this.sending = false;
      this.update({ saving: "saved" });
    }
  }

  /** Keeps the page busy throughout several actions that the player takes for one. */
  async inSeries<T>(actions: () => Promise<T>): Promise<T> {
    this.series++;
    try {
      return await actions();
    } finally {
      this.series--;
      this.update({});
    }
  }

  /** Takes back the selection and whatever was toggled in it, and gives the question that it was made from. */
  deselect(): Promise<Prompt | null> {
    return this.inSeries(async () => {
      while (await this.act("undo")) {
        const earlier = this.state.snapshot.view.prompt;
        if (!earlier?.tentative) return earlier;
      }
      return null;
    });
  }

  /** At a shared screen, shows or hides what only the acting seat may see. */
  showSecrets(shown: boolean): void {
    if (this.hotSeat && !this.state.busy) void this.lookAs({ seat: this.viewer.seat, discreet: !shown });
  }

  tell(refusal: Refusal | null): void {
    this.update({ refusal });
  }

  /** Cuts short every wait between tries. */
  readonly retryNow = (): void => {
    for (const wake of this.sleepers) wake();
  };

  private async deliver(action: Action, viewer: Viewer): Promise<Snapshot> {
    for (let tries = 0; ; tries++) {
      try {
        return await api.act(this.id, action, viewer.discreet, this.logOf(viewer).settled);
      } catch (error) {
        if (isFinal(error) || this.closed) throw error;
        this.update({ saving: "unsaved" });
        await this.pause(tries);
      }
    }
  }

  private lookAs(viewer: Viewer): Promise<void> {
    this.viewer = viewer;
    this.privateLog = { lines: [], settled: 0 };
    this.update({});
    return this.connect();
  }

  /** Fetches the present snapshot and then listens for later ones. A later call takes over from an earlier one. */
  private async connect(failures = 0): Promise<void> {
    this.hangUp();
    const { connection, viewer } = this;
    const wanted = () => connection === this.connection && !this.closed;
    if (failures > 0) await this.pause(failures - 1);
    if (!wanted()) return;
    try {
      const snapshot = await api.snapshot(this.id, viewer, this.logOf(viewer).settled);
      if (wanted()) this.accept(snapshot, viewer, true);
    } catch (error) {
      if (!wanted()) return;
      if (isFinal(error) && error.status < 500) return this.update({ gone: error.message });
      this.update({ connected: false });
      return void this.connect(failures + 1);
    }
    if (wanted()) this.listen(viewer, failures);
  }

  private listen(viewer: Viewer, failures: number): void {
    const socket = api.live(this.id, viewer, this.logOf(viewer).settled);
    let heard = false;
    socket.onmessage = (message) => {
      heard = true;
      if (!this.state.connected) {
        this.update({ connected: true });
        this.retryNow();
      }
      this.accept(JSON.parse(message.data), viewer, true);
    };
    socket.onclose = () => {
      this.update({ connected: false });
      void this.connect(heard ? 1 : failures + 1);
    };
    this.socket = socket;
  }

  private hangUp(): void {
    const socket = this.socket;
    this.connection++;
    this.socket = null;
    if (!socket) return;
    socket.onmessage = socket.onclose = null;
    if (socket.readyState === WebSocket.CONNECTING) socket.onopen = () => socket.close();
    else socket.close();
  }

  /** Takes a snapshot unless a newer one is here. Only the connection, being in order, may repeat a revision. */
  private accept(snapshot: Snapshot, viewer: Viewer, inOrder = false): void {
    if (viewer !== this.viewer) return;
    const { view } = snapshot;
    const sameEyes = viewer === this.state.viewer;
    const ahead = sameEyes ? view.revision - this.state.snapshot.view.revision : 1;
    if (ahead < 0 || (ahead === 0 && !inOrder)) return;

    const kept = this.logOf(viewer);
    if (ahead > 0 || snapshot.log_from + snapshot.log.length !== kept.lines.length) {
      kept.lines = kept.lines.slice(0, snapshot.log_from).concat(snapshot.log);
    }
    kept.settled = snapshot.log_settled;
    // Other eyes number the lines otherwise, so what is recent is counted from the end.
    const shift = sameEyes ? 0 : kept.lines.length - this.state.log.length;
    const actedAt = Math.max(0, Math.min(this.state.actedAt + shift, kept.lines.length));
    // One revision has one view, and the map need not draw it twice.
    const shown = {
      ...snapshot,
      view: ahead === 0 ? this.state.snapshot.view : sharing(view, this.state.snapshot.view),
    };
    this.update({ snapshot: shown, viewer, log: kept.lines, actedAt });

    if (this.hotSeat && view.waiting_on !== null && view.waiting_on !== viewer.seat) {
      void this.lookAs({ seat: view.waiting_on, discreet: true });
    }
  }

  private logOf(viewer: Viewer): KeptLog {
    return isPublic(viewer) ? this.publicLog : this.privateLog;
  }

  private pause(tries: number): Promise<void> {
    return new Promise((resolve) => {
      const wake = () => {
        clearTimeout(timer);
        this.sleepers.delete(wake);
        resolve();
      };
      const timer = setTimeout(wake, RETRY_MS[Math.min(tries, RETRY_MS.length - 1)]);
      this.sleepers.add(wake);
    });
  }

  private update(change: Partial<SessionState>): void {
    const next = { ...this.state, ...change };
    this.state = { ...next, busy: this.sending || this.series > 0 || next.viewer !== this.viewer };
    this.onChange();
  }
}
