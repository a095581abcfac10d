/** A lesson in the place of a stored game. This browser keeps how far it has come, and the server keeps nothing. */
import { api, explain, lessonPlaces, Refused } from "../api/client";
import type { Action, LessonPage, Service, Snapshot } from "../api/types";
import { Session } from "../game/session";
import type { Turning } from "./context";

const keyOf = (lesson: string) => `wartable.lesson.${lesson}`;

function keptPlace(lesson: string): string {
  try {
    return localStorage.getItem(keyOf(lesson)) ?? "";
  } catch {
    return "";
  }
}

function keep(lesson: string, { place, snapshot }: LessonPage): void {
  lessonPlaces.set(snapshot.summary.id, place);
  try {
    localStorage.setItem(keyOf(lesson), place);
  } catch {
    // Storage is switched off or full.
  }
}

export class LessonSession extends Session {
  onPage = () => {};

  private constructor(
    private readonly lesson: string,
    service: Service,
    public page: LessonPage,
  ) {
    super(page.snapshot.summary.id, service, page.snapshot);
    keep(lesson, page);
  }

  static async begin(lesson: string): Promise<LessonSession> {
    const opening = api.lesson(lesson, { do: "open", place: keptPlace(lesson) });
    return new LessonSession(lesson, ...(await Promise.all([api.service(), opening])));
  }

  readonly turn = (how: Turning): void => {
    if (this.state.busy) return;
    void this.inSeries(async () => {
      const seen = this.state.log.length;
      this.update({ refusal: null });
      try {
        const snapshot = await this.turned(how);
        // Only what comes of going forward is to be replayed.
        this.state = { ...this.state, actedAt: how === "next" ? seen : snapshot.log.length };
        this.accept(snapshot, this.state.viewer);
      } catch (error) {
        this.tell(error instanceof Refused ? error.refusal : { reason: explain(error) });
      }
    });
  };

  /** A lesson that is left at its end will begin again. */
  override close(): void {
    super.close();
    if (this.page.number === this.page.steps) keep(this.lesson, { ...this.page, place: "" });
  }

  protected override post(action: Action): Promise<Snapshot> {
    return this.turned(action.do, action.answer);
  }

  protected override async connect(): Promise<void> {
    this.update({ connected: true });
  }

  private async turned(what: string, answer = ""): Promise<Snapshot> {
    const { place, snapshot } = this.page;
    this.page = await api.lesson(this.lesson, { do: what, answer, place, revision: snapshot.view.revision });
    keep(this.lesson, this.page);
    this.onPage();
    return this.page.snapshot;
  }
}
