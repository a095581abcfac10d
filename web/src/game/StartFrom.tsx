/** A new game, or a scenario in the editor, from the position on show. */
import { useState } from "preact/hooks";
import { ask, explain, signed } from "../api/client";
import { address, json } from "../api/http";
import type { components } from "../api/schema";
import type { Started } from "../api/types";
import { Failure, type SheetProps, submitting } from "../company/parts";
import { useCreator } from "../lobby/Creator";
import { HOT_SEAT, HUMAN, LONGEST_NAME, Opponent, seating, WATCH } from "../lobby/seats";
import { useRequest } from "../lobby/useRequest";
import { packShelf } from "../packs/shelf";
import { Dialog } from "../parts/Dialog";
import { called } from "../parts/sides";
import { when } from "../question/PromptBar";
import { watchFromTheStart } from "../replay/useBookmark";
import { editorHref } from "../router";
import { useTable } from "./context";
import type { Screen } from "./useScreen";

const COMPUTERS = ["gentle", "staff", "general", "random"];

export interface Moment {
  /** The line of the seat's log that comes next, or else the revision of the live position. */
  query: { seat: string; line?: number; revision?: number };
  when: string;
}

/** The moment on show. A replay waits there. */
function hold({ session, replay, live, logLength, position }: Screen): Moment {
  const { viewer, snapshot } = session.state;
  if (replay.film) replay.goTo(replay.film.index, false);
  const steady = live && !snapshot.thinking;
  const query = steady
    ? { seat: viewer.seat ?? "", revision: snapshot.view.revision }
    : { seat: (!viewer.discreet && viewer.seat) || "", line: replay.step?.before ?? logLength };
  return { query, when: when(position) };
}

export const startFrom = (screen: Screen): void => screen.setSheet({ name: "start", moment: hold(screen) });

export async function editPosition(screen: Screen): Promise<void> {
  const { session } = screen;
  const { game } = session.state.snapshot.summary;
  try {
    const made = await ask<components["schemas"]["PositionPack"]>(session.id, address("/draft", hold(screen).query));
    location.hash = editorHref(game, (await packShelf.put({ game, ...made })).id);
  } catch (error) {
    session.tell({ reason: explain(error) });
  }
}

export function StartFromSheet({ session, moment, onClose }: SheetProps & { moment: Moment }) {
  const { sides } = useTable().board;
  const { service } = session;
  const { summary, held, apart, secrets } = session.state.snapshot;
  const own = sides.findIndex(({ name }) => name === held[0]);
  const [mine, setMine] = useState(session.hotSeat ? HOT_SEAT : Math.max(0, own));
  const [opponent, setOpponent] = useState(Object.values(summary.seats).find((each) => each !== HUMAN) ?? "staff");
  const [name, setName] = useState([...`What if: ${summary.name || summary.scenario}`].slice(0, LONGEST_NAME).join(""));
  const [ownDice, setOwnDice] = useState(summary.dice === "manual");
  const creator = useCreator(service);
  const { busy, failure, run } = useRequest();
  const title = "Start from this position";
  if (apart && !summary.result) {
    return (
      <Dialog title={title} onClose={onClose}>
        <p role="alert">
          This game against another person is not over. Until it is, trying out its positions would be unfair.
        </p>
      </Dialog>
    );
  }

  const start = () =>
    run(async () => {
      const players = mine === WATCH ? sides.map(() => opponent) : seating(sides.length, mine, opponent);
      const seats = Object.fromEntries(sides.map((side, index) => [side.name, players[index]]));
      const seat = sides[mine]?.name;
      const dice = ownDice && mine !== WATCH ? "manual" : "auto";
      const wanted = { seats, seat, name: name.trim(), player: creator.player, hot_seat: mine === HOT_SEAT, dice };
      const { key, request } = creator.credentials(wanted);
      const sent = signed({ request }, json({ ...wanted, key }));
      const game = await ask<Started>(session.id, address("/positions", moment.query), sent);
      if (mine === WATCH) watchFromTheStart(game.id);
      creator.enter(game, seat);
    });
  const ways = [
    ...sides.map((side, seat) => ({ seat, label: `Play ${called(sides, side.name)}` })),
    { seat: HOT_SEAT, label: "Hot-seat" },
    ...(service.hosted ? [] : [{ seat: WATCH, label: "Watch two computers" }]),
  ];
  const hidden =
    opponent === HUMAN && mine !== HOT_SEAT
      ? "Both sides' secrets are drawn afresh too."
      : !summary.result && held.length === 1 && "What the computer is hiding from you is drawn afresh too.";
  return (
    <Dialog title={title} size="medium" onClose={onClose}>
      <form class="form" onSubmit={submitting(start)}>
        <p>
          <b>{moment.when}.</b> A new game begins here, with fresh dice. {secrets && hidden} This game stays as it is.
        </p>
        <fieldset class="options">
          <legend>Your seat</legend>
          {ways.map(({ seat, label }) => (
            <label key={seat}>
              <input type="radio" name="seat" checked={mine === seat} onChange={() => setMine(seat)} />
              {label}
            </label>
          ))}
        </fieldset>
        <div class="fields">
          <Opponent
            label={mine === WATCH ? "Players" : "Opponent"}
            among={service.hosted ? [HUMAN, ...COMPUTERS] : COMPUTERS}
            value={opponent}
            disabled={mine === HOT_SEAT}
            onChange={setOpponent}
          />
          <label>
            {service.hosted ? "The game's name" : "Name"}
            <input
              type="text"
              value={name}
              maxLength={LONGEST_NAME}
              onInput={(event) => setName(event.currentTarget.value)}
            />
          </label>
          {creator.fields}
        </div>
        <div class="options">
          <label>
            <input type="checkbox" checked={ownDice} disabled={mine === WATCH} onChange={() => setOwnDice(!ownDice)} />
            Roll our own dice
          </label>
        </div>
        <footer>
          <Failure>{failure}</Failure>
          <div class="sheet-buttons">
            <button type="button" class="button" onClick={onClose}>
              Cancel
            </button>
            <button type="submit" class="button primary" data-default disabled={busy}>
              Start game
            </button>
          </div>
        </footer>
      </form>
    </Dialog>
  );
}
