/** One open game: the newest snapshot, its log, and the action on its way to the server. */
import { immutableJSONPatch } from "immutable-json-patch";
import { api, type Known, Refused, type Viewer } from "../api/client";
import { isStranger, uniqueId } from "../api/http";
import { keyring, type Ticket } from "../api/keyring";
import type { Action, Delta, Line, Prompt, Refusal, Service, Snapshot, Summary, View } from "../api/types";

const RETRY_MS = [250, 500, 1000, 2000];
const TOO_MANY = 429;
const PASSING_ERRORS = [408, TOO_MANY, 502, 503, 504];
/** A socket is refused with this plus an HTTP status. */
const SOCKET_REFUSAL = 4000;
const SOCKET_REFUSED_MS = 5000;
const PAST_ANY_LOG = 2 ** 31 - 1;
const STAFF_ORDERS = ["hand_over", "take_back", "stop_finishing"];
export const REPLACED =
  "This link no longer opens the game. Its owner has replaced it, or the game has been deleted. If you have a newer link, open that one.";
const STALE = "The game had moved on, perhaps in another tab, so that was not played. This page is up to date now.";

export type Saving = "saved" | "saving" | "unsaved";

/** What a player does, in the seat on show unless another is named. */
export type Deed = Pick<Action, "do" | "answer" | "answers" | "order" | "amendment"> & { seat?: string };

export interface SessionState {
  snapshot: Snapshot;
  log: readonly Line[];
  /** Whose eyes `snapshot` is seen through. */
  viewer: Viewer;
  saving: Saving;
  /** An action or a change of seat is under way, and no other is taken. */
  busy: boolean;
  connected: boolean;
  /** The server's own words for why it cannot be used just now. */
  hitch: string | null;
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
  error instanceof Refused && !PASSING_ERRORS.includes(error.status);

const hitchOf = (error: unknown) => (error instanceof Refused ? error.message : null);
const waitOf = (error: unknown) => (error instanceof Refused ? error.waitMs : 0);
const isTalk = (deed: Deed) => deed.do === "say" || deed.do === "rename";

const whyGone = (error: Refused): string => (isStranger(error) ? REPLACED : error.message);

function patched(base: Snapshot, update: Snapshot | Delta): Snapshot {
  if (!("patch" in update)) return update;
  if (update.base !== base.tag) throw new Error("The changes are to another snapshot.");
  return immutableJSONPatch(base, update.patch);
}

/** The view with the old one's objects for whatever is unchanged, so that only what has changed is drawn again. */
function sharing(view: View, old: View): View {
  const kept = <T>(now: T, before: T) =>
    now === before || JSON.stringify(now) === JSON.stringify(before) ? before : now;
  if (view.revision === old.revision && kept(view, old) === old) return old;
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
  /** The snapshot on show, as the server sent it. */
  private base: Snapshot;
  private publicLog: KeptLog = { lines: [], settled: 0 };
  private privateLog: KeptLog = { lines: [], settled: 0 };
  private socket: WebSocket | null = null;
  private connection = 0;
  private sending = false;
  private deliveries = 0;
  private series = 0;
  private closed = false;
  private readonly sleepers = new Set<() => void>();

  protected constructor(
    readonly id: string,
    readonly service: Service,
    first: Snapshot,
  ) {
    const { held, view } = first;
    const whole = first.log_from === 0;
    const log = whole ? first.log : [];
    this.hotSeat = held.length > 1;
    this.viewer = { seat: (this.hotSeat && view.waiting_on) || (held[0] ?? null), discreet: this.hotSeat };
    const viewer =
      whole && !this.hotSeat && view.side === this.viewer.seat ? this.viewer : { seat: null, discreet: false };
    if (whole) Object.assign(this.logOf(viewer), { lines: log, settled: first.log_settled });
    this.base = first;
    this.state = {
      snapshot: first,
      log,
      viewer,
      saving: "saved",
      busy: viewer !== this.viewer,
      connected: true,
      hitch: null,
      refusal: null,
      gone: null,
      actedAt: log.length,
    };
  }

  static async open(id: string): Promise<Session> {
    const service = await api.service();
    // A local server's first snapshot only says who sits where, so it need not bring the log.
    const first = await api.snapshot(id, { seat: null, discreet: false }, service.hosted ? 0 : PAST_ANY_LOG);
    const session = new Session(id, service, first);
    if (session.state.busy) await session.connect();
    else session.listen(session.viewer, 0);
    return session;
  }

  /** On a hosted server, this browser's links for the game. */
  get ticket(): Ticket | undefined {
    return keyring.of(this.id);
  }

  close(): void {
    this.closed = true;
    this.hangUp();
    this.retryNow();
  }

  /** Plays one action, and tries until the server has stored or refused it. True if it was stored. */
  async act(what: Action["do"], answer = "", more: Omit<Deed, "do" | "answer"> = {}): Promise<boolean> {
    if (this.sending || this.viewer !== this.state.viewer || this.viewer.seat === null) return false;
    try {
      await this.send({ do: what, answer, ...more });
      this.update({ refusal: null });
      return true;
    } catch (error) {
      if (error instanceof Refused) this.update({ refusal: error.refusal });
      return false;
    }
  }

  /** As `act`, but it throws a refusal, for a form to show. Talk neither waits for a move nor holds one up. */
  async send(deed: Deed): Promise<void> {
    const { snapshot, log, actedAt } = this.state;
    const viewer = this.viewer;
    const seat = deed.seat ?? viewer.seat;
    const move = !isTalk(deed);
    if (seat === null) throw new Refused(403, { reason: "Only a player can do that." });
    if (move && this.sending) throw new Refused(409, { reason: "Your last action is still being saved." });
    const action = { ...deed, id: uniqueId(), seat, revision: snapshot.view.revision };
    if (move) this.sending = true;
    this.deliveries++;
    // What is no move must not cut short the replay of what the other side is doing.
    const aside = !move || STAFF_ORDERS.includes(deed.do) || snapshot.view.waiting_on !== seat;
    this.update({
      saving: this.state.saving === "unsaved" ? "unsaved" : "saving",
      ...(!aside && { actedAt: log.length }),
    });
    try {
      this.accept(await this.deliver(action, viewer), viewer);
    } catch (error) {
      if (!aside) this.update({ actedAt });
      if (isStranger(error)) this.update({ gone: REPLACED });
      if (!(error instanceof Refused && error.refusal.stale)) throw error;
      await this.connect();
      throw new Refused(error.status, { reason: STALE, stale: true });
    } finally {
      if (move) this.sending = false;
      this.update(--this.deliveries > 0 ? {} : { saving: "saved", ...(this.state.connected && { hitch: null }) });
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

  /** After sleep or a change of network a socket may be dead without knowing it, so this makes a new one. */
  readonly reconnect = (): void => {
    if (this.state.gone) return;
    if (!navigator.onLine) this.update({ connected: false });
    this.retryNow();
    void this.connect();
  };

  private async deliver(action: Action, viewer: Viewer): Promise<Snapshot> {
    for (let tries = 0; ; tries++) {
      const base = this.base;
      const known = { since: this.logOf(viewer).settled, base: tries === 0 ? base.tag : "" };
      try {
        return patched(base, await this.post(action, viewer, known));
      } catch (error) {
        // Talk has a limit of its own, which must not hold up the moves. A later try may follow one that was stored.
        const talkative =
          tries === 0 &&
          error instanceof Refused &&
          error.status === TOO_MANY &&
          ["say", "propose"].includes(action.do);
        if (isFinal(error) || talkative || this.closed) throw error;
        this.update({ saving: "unsaved", hitch: hitchOf(error) });
        await this.pause(tries, waitOf(error));
      }
    }
  }

  protected post(action: Action, viewer: Viewer, known: Known): Promise<Snapshot | Delta> {
    return api.act(this.id, action, viewer.discreet, known);
  }

  private lookAs(viewer: Viewer): Promise<void> {
    this.viewer = viewer;
    this.privateLog = { lines: [], settled: 0 };
    this.update({});
    return this.connect();
  }

  /** Fetches the present snapshot and then listens for later ones. A later call takes over from an earlier one. */
  protected async connect(failures = 0, waitMs = 0): Promise<void> {
    this.hangUp();
    const { connection, viewer } = this;
    const wanted = () => connection === this.connection && !this.closed;
    if (failures > 0) await this.pause(failures - 1, waitMs);
    if (!wanted()) return;
    try {
      const had = viewer === this.state.viewer ? this.base.edition : 0;
      const snapshot = await api.snapshot(this.id, viewer, this.logOf(viewer).settled);
      if (!wanted()) return;
      if (snapshot.edition < had) {
        // The server has gone back to a backup.
        this.publicLog = { lines: [], settled: 0 };
        return this.lookAs({ ...viewer });
      }
      this.accept(snapshot, viewer, true);
    } catch (error) {
      if (!wanted()) return;
      if (isFinal(error) && error.status < 500) return this.update({ gone: whyGone(error) });
      this.update({ connected: false, hitch: hitchOf(error) });
      return void this.connect(failures + 1, waitOf(error));
    }
    if (wanted()) this.listen(viewer, failures);
  }

  private listen(viewer: Viewer, failures: number): void {
    let last = this.base;
    const socket = api.live(this.id, viewer, { since: this.logOf(viewer).settled, base: last.tag });
    let heard = false;
    socket.onmessage = (message) => {
      try {
        last = patched(last, JSON.parse(message.data));
      } catch (error) {
        console.error(error);
        return void this.connect(failures + 1);
      }
      heard = true;
      if (!this.state.connected) {
        this.update({ connected: true, hitch: null });
        this.retryNow();
      }
      this.accept(last, viewer, true);
    };
    socket.onclose = ({ code, reason }) => {
      const status = code - SOCKET_REFUSAL;
      this.update({ connected: false, hitch: PASSING_ERRORS.includes(status) ? reason : null });
      void this.connect(heard ? 1 : failures + 1, status === TOO_MANY ? SOCKET_REFUSED_MS : 0);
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

  /** Takes a snapshot unless a newer one is here. Only the connection, being in order, may repeat an edition. */
  protected accept(snapshot: Snapshot, viewer: Viewer, inOrder = false): void {
    if (viewer !== this.viewer) return;
    const { view } = snapshot;
    const sameEyes = viewer === this.state.viewer;
    const ahead = sameEyes ? snapshot.edition - this.base.edition : 1;
    if (ahead < 0 || (ahead === 0 && !inOrder)) return;

    const kept = this.logOf(viewer);
    const played = !sameEyes || view.revision !== this.base.view.revision;
    if (played || snapshot.log_from + snapshot.log.length !== kept.lines.length) {
      kept.lines = kept.lines.slice(0, snapshot.log_from).concat(snapshot.log);
    }
    kept.settled = snapshot.log_settled;
    // Other eyes number the lines otherwise, so what is recent is counted from the end.
    const shift = sameEyes ? 0 : kept.lines.length - this.state.log.length;
    const actedAt = Math.max(0, Math.min(this.state.actedAt + shift, kept.lines.length));
    const old = this.state.snapshot.view;
    const shown = { ...snapshot, view: view === this.base.view ? old : sharing(view, old) };
    this.base = snapshot;
    this.update({ snapshot: shown, viewer, log: kept.lines, actedAt });

    if (this.hotSeat && view.waiting_on !== null && view.waiting_on !== viewer.seat) {
      void this.lookAs({ seat: view.waiting_on, discreet: true });
    }
  }

  private logOf(viewer: Viewer): KeptLog {
    return isPublic(viewer) ? this.publicLog : this.privateLog;
  }

  private pause(tries: number, atLeastMs = 0): Promise<void> {
    return new Promise((resolve) => {
      const wake = () => {
        clearTimeout(timer);
        this.sleepers.delete(wake);
        resolve();
      };
      const timer = setTimeout(wake, Math.max(atLeastMs, RETRY_MS[Math.min(tries, RETRY_MS.length - 1)] ?? 0));
      this.sleepers.add(wake);
    });
  }

  protected update(change: Partial<SessionState>): void {
    const next = { ...this.state, ...change };
    this.state = { ...next, busy: this.sending || this.series > 0 || next.viewer !== this.viewer };
    this.onChange();
  }
}
