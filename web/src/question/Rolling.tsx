/** A die that is to be typed in: the prompt's controls, and the card with what is at stake. */
import "./rolling.css";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Roll } from "../api/types";
import type { Session } from "../game/session";
import type { Screen } from "../game/useScreen";
import { DieFace } from "../parts/Die";
import { once, useLatest } from "../parts/hooks";
import { ForecastTable } from "../skirmish/Forecast";
import { percent } from "./figures";
import { OddsTable } from "./Odds";
import { Risks } from "./Risks";

/** A die with more faces than this has no key for each. */
const KEYED_FACES = 10;

const isKeyed = ({ die, faces }: Roll) => die && faces.length <= KEYED_FACES && faces.every(({ id }) => !id[1]);

export function whichDie({ die, faces }: Roll): string {
  return die ? `Roll one die, ${faces[0]?.label} to ${faces.at(-1)?.label}` : "Draw one";
}

/** Numbers may be typed ahead of the server. Those left over when no die is wanted are dropped. */
function useTyping(session: Session): (faces: string[]) => void {
  const waiting = useRef<string[]>([]).current;
  return useLatest((faces: string[]) => {
    const idle = waiting.length === 0;
    waiting.push(...faces);
    if (!idle) return;
    void session.inSeries(async () => {
      while (waiting[0] && session.state.snapshot.roll?.die && (await session.act("answer", waiting[0])))
        waiting.shift();
      waiting.length = 0;
    });
  });
}

export function RollControls({ screen, roll }: { screen: Screen; roll: Roll }) {
  const { session } = screen;
  const type = useTyping(session);
  const rollForMe = () => session.state.busy || session.act("roll");
  const press = useLatest((event: KeyboardEvent) => {
    const inField = event.target instanceof Element && event.target.closest("input, select, textarea");
    const modified = event.ctrlKey || event.metaKey || event.altKey || event.repeat;
    if (inField || modified || screen.sheet || document.querySelector(":popover-open")) return;
    if (event.key.toLowerCase() === "q") void rollForMe();
    else if (isKeyed(roll) && /^\d$/.test(event.key)) type([event.key]);
    else return;
    event.preventDefault();
    event.stopPropagation();
  });
  // It goes before the map's keys and the tools', some of which are digits.
  useLayoutEffect(() => {
    addEventListener("keydown", press, true);
    return () => removeEventListener("keydown", press, true);
  }, []);
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    const form = event.currentTarget as HTMLFormElement;
    const text = String(new FormData(form).get("die"));
    type(text.match(isKeyed(roll) ? /[^\s,]/g : /[^\s,]+/g) ?? []);
    form.reset();
  };
  return (
    <>
      {isKeyed(roll) && (
        <fieldset class="die-choices" aria-label="The face that came up">
          {roll.faces.map(({ id, label }) => (
            <button
              key={id}
              type="button"
              aria-label={`It is a ${label}`}
              title={`Or press ${label}`}
              onClick={once(() => session.state.busy || type([id]))}
            >
              <DieFace face={Number(id)} sides={roll.faces.length} />
            </button>
          ))}
        </fieldset>
      )}
      {roll.die && (
        <form class={isKeyed(roll) ? "die-typed spare" : "die-typed"} onSubmit={submit}>
          <input
            name="die"
            type="text"
            inputMode="numeric"
            autocomplete="off"
            aria-label="Type the number"
            placeholder="Type"
            title="One number, or several for the dice in a row. Then press Enter."
          />
        </form>
      )}
      <button type="button" class="button" title="The program makes this one roll (Q)" onClick={once(rollForMe)}>
        Roll for me
      </button>
    </>
  );
}

export function RollCard({ screen, roll }: { screen: Screen; roll: Roll }) {
  const { session, position, setSheet } = screen;
  const { snapshot } = session.state;
  const { stake, thrown } = roll;
  const mine = snapshot.view.waiting_on === snapshot.view.side;
  const stands = useMemo(() => new Map(position.counters.map((each) => [each.id, each])), [position.counters]);
  const act = (what: "answer" | "roll", answer: string) => once(() => session.state.busy || session.act(what, answer));
  const leave = (answer: string, label: string) => (
    <button type="button" class="button" onClick={act("roll", answer)}>
      {label}
    </button>
  );
  const alone = Object.values(snapshot.summary.seats).some((player) => player !== "human");
  if (!mine && !stake) return null;
  return (
    <section class="card roll-card" aria-label="The roll">
      {thrown.length > 0 && (
        <p>
          Just thrown: <b>{thrown.join(", ")}</b>
        </p>
      )}
      {mine && !roll.die && (
        <div class="choices">
          {roll.faces.map(({ id, label, chance }) => (
            <button key={id} type="button" class="button choice" onClick={act("answer", id)}>
              {label} <small>{percent(chance)}</small>
            </button>
          ))}
        </div>
      )}
      {stake && (
        <>
          <h4>{stake.label}</h4>
          {stake.odds && <OddsTable odds={stake.odds} />}
          {stake.forecast && <ForecastTable forecast={stake.forecast} stands={stands} detailed={false} />}
          <Risks risks={stake.risks} />
        </>
      )}
      {mine && (
        <>
          <fieldset class="roll-more">
            <legend>Roll for me</legend>
            {leave("run", "Until a question")}
            {leave("phase", "This phase")}
            {alone && leave("computer", "Computer's turns")}
          </fieldset>
          <button type="button" class="link" onClick={() => setSheet({ name: "take-back" })}>
            Typed a wrong number? Take it back…
          </button>
        </>
      )}
    </section>
  );
}
