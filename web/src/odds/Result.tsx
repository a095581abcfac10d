/** What stays in view: the chances, the die, and what it brought. */
import { useLayoutEffect, useRef } from "preact/hooks";
import { Cited, Rule } from "../parts/Rule";
import type { Cast, Reckoning, Spread } from "./api";

/** Any more are only in the working. */
const SPREADS_IN_VIEW = 2;

/** No chance is rounded to nothing, or to a certainty. */
export function percent(chance: number, decimals = 0): string {
  const least = 10 ** -decimals;
  if (chance * 100 < least) return `<${least}%`;
  return chance < 1 && chance * 100 > 100 - least ? `>${100 - least}%` : `${(chance * 100).toFixed(decimals)}%`;
}

function Chips({ spread, titled }: { spread: Spread; titled: boolean }) {
  return (
    <ul class="odds-chips" aria-label={spread.title}>
      {titled && <li class="odds-chips-title">{spread.title}</li>}
      {spread.prospects.map(({ code, chance, favours }, at) => (
        <li key={at} class={`favours-${favours}`}>
          <b>{code}</b> {percent(chance)}
        </li>
      ))}
    </ul>
  );
}

function Outcome({ said }: { said: Reckoning["outcome"] }) {
  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => list.current?.scrollTo(0, list.current.scrollHeight), [said]);
  return (
    <ol class="odds-outcome" ref={list}>
      {said.map(({ text, rule }, at) => (
        <li key={at}>
          <span>
            <Cited text={text} />
          </span>
          <Rule id={rule} />
        </li>
      ))}
    </ol>
  );
}

interface DieProps {
  cast: Cast;
  onFace(face: number): void;
  onRoll(): void;
}

function Die({ cast, onFace, onRoll }: DieProps) {
  return (
    <fieldset class="odds-die" data-faces={cast.faces.length}>
      <legend>
        {cast.label}
        {cast.face == null && ": tap your die"}
      </legend>
      {cast.faces.map((face, at) => {
        const upshot = cast.upshots?.[at];
        return (
          <button
            key={face}
            type="button"
            class={upshot ? `button favours-${upshot.favours}` : "button"}
            aria-label={`I rolled ${face}${upshot ? ` ${upshot.code}: ${upshot.meaning}` : ""}`}
            aria-pressed={face === cast.face}
            onClick={() => onFace(face)}
          >
            {face} {upshot && <small>{upshot.code}</small>}
          </button>
        );
      })}
      <button type="button" class="button primary" onClick={onRoll}>
        Roll
      </button>
    </fieldset>
  );
}

interface ResultProps {
  reckoning: Reckoning;
  /** Sets the dice that have been rolled, and may have the rest rolled. */
  onDice(faces: number[], roll?: boolean): void;
}

export function Result({ reckoning: { headline, chances, house, dice, outcome }, onDice }: ResultProps) {
  const cast = dice.at(-1);
  const earlier = dice.slice(0, -1).map(({ face }) => face ?? 0);
  const rolled = dice.flatMap(({ face }) => face ?? []);
  return (
    <>
      <div class="odds-headline">
        <h2 aria-live="polite">
          <Cited text={headline} />
          {house.length > 0 && <small>{house[0]?.split(":")[0]}</small>}
        </h2>
        {rolled.length > 0 ? (
          <button type="button" class="button" title={`Rolled: ${rolled.join(", ")}`} onClick={() => onDice([])}>
            Clear dice
          </button>
        ) : (
          chances.length > 0 && (
            <button
              type="button"
              class="button odds-why"
              onClick={() => document.querySelector(".odds-working")?.scrollIntoView()}
            >
              Why
            </button>
          )
        )}
      </div>
      <div aria-live="polite">
        {outcome.length > 0 ? (
          <Outcome said={outcome} />
        ) : (
          chances
            .slice(0, SPREADS_IN_VIEW)
            .map((spread) => <Chips key={spread.title} spread={spread} titled={chances.length > 1} />)
        )}
      </div>
      {cast && (
        <Die
          cast={cast}
          onFace={(face) => onDice([...earlier, face])}
          onRoll={() => onDice(cast.face == null ? earlier : [], true)}
        />
      )}
    </>
  );
}
