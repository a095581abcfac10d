import type { Position, Standing } from "../api/types";
import { useTable } from "../game/context";
import { Cited, Rule } from "../parts/Rule";
import { SideBadge } from "../parts/SideBadge";

export function TurnTrack({ position }: { position: Position }) {
  const { turn, turns, last_turn } = position;
  return (
    <section aria-label="Turn track">
      <h3>
        Turn track{" "}
        <small>
          {position.date && `${position.date} · `}ends with turn {last_turn}
        </small>
      </h3>
      <ol class="turn-track">
        {Array.from({ length: turns }, (_, index) => index + 1).map((box) => (
          <li key={box} class={box < turn ? "past" : box > last_turn ? "cut" : ""} aria-current={box === turn}>
            {box}
            {box === last_turn && <span class="end-marker">End</span>}
          </li>
        ))}
      </ol>
    </section>
  );
}

/** `brief` leaves out the objectives that score nothing now. */
export function Goals({ standing, brief, onFind }: { standing: Standing; brief?: boolean; onFind?(): void }) {
  const { find } = useTable();
  const show = (hex: string) => {
    onFind?.();
    find([hex]);
  };
  return (
    <>
      {standing.goals.map((goal) => (
        <div key={`${goal.side} ${goal.text}`} class="goal">
          <p>
            <SideBadge side={goal.side} />
            <span>
              <Cited text={goal.text} />
            </span>
            <b>
              {goal.need === null
                ? `${goal.have} ${goal.have === 1 ? "point" : "points"}`
                : goal.have > goal.need
                  ? `${goal.have} (${goal.need} needed)`
                  : `${goal.have} of ${goal.need}`}
            </b>
          </p>
          <div class="objectives">
            {goal.objectives
              .filter(({ points, held_by }) => !(brief && points) || held_by === goal.side)
              .map(({ name, hex, held_by, points }) => (
                <button
                  key={hex}
                  type="button"
                  class={held_by === goal.side ? "held" : ""}
                  title={`Hex ${hex}${held_by ? `, held by ${held_by}` : ""}`}
                  onClick={() => show(hex)}
                >
                  <SideBadge side={held_by} /> {name} {points ? <i>{points}</i> : null}
                </button>
              ))}
          </div>
        </div>
      ))}
    </>
  );
}

export function Victory({ position }: { position: Position }) {
  const { standing } = position;
  return (
    <div class="panel-page">
      <TurnTrack position={position} />
      <section aria-label="Victory standing">
        <h3>
          As things stand <Rule id={standing.rule} />
        </h3>
        <p class="standing">{standing.verdict}</p>
        <Goals standing={standing} />
        {standing.notes.map((note) => (
          <p key={note} class="aside">
            <Cited text={note} />
          </p>
        ))}
      </section>
    </div>
  );
}
