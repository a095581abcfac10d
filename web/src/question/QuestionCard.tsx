import type { Battle, Choice, Counter, Position } from "../api/types";
import { useTable } from "../game/context";
import { CounterFace, TokenFace } from "../map/faces";
import { byBox } from "../panel/Forces";
import { FaceButton } from "../parts/FaceButton";
import { once } from "../parts/hooks";
import { Cited } from "../parts/Rule";
import { ChoiceButton, ChoiceList, Note } from "./ChoiceButton";
import { Company } from "./Company";
import { Dial } from "./Dial";
import { Listing } from "./Listing";
import { OddsTable } from "./Odds";
import { Risks, risksOf } from "./Risks";
import { areRoutes } from "./Shortlist";
import type { Answering } from "./useAnswering";

/** More hexsides than this are offered on the map alone. */
const FEW_HEXSIDES = 4;

interface PartProps {
  answering: Answering;
  counters: readonly Counter[];
}

/** Counters to choose from, under the names of the boxes that hold those that are not on the table. */
function Tray({ answering, counters }: PartProps) {
  const { places, find } = useTable();
  const select = ({ id }: Counter) => {
    find([], [id]);
    answering.click({ hex: null, counter: id }, { singled: "in a list" });
  };
  const onTable = counters.filter((counter) => places.of(counter));
  const shelves = byBox(counters.filter((counter) => !places.of(counter)));
  if (onTable.length > 0) shelves.push(["", onTable]);
  return shelves.map(([box, held]) => (
    <div key={box}>
      {box && <h4>{box}</h4>}
      <div class="faces tray">
        {held.map((counter) => (
          <FaceButton
            key={counter.id}
            counter={counter}
            data-tray={counter.id}
            aria-pressed={answering.question?.prompt.counter === counter.id}
            onClick={once(() => select(counter))}
          />
        ))}
      </div>
    </div>
  ));
}

function Picks({ answering, counters }: PartProps) {
  const { sides } = useTable().board;
  const { question, toggled, group } = answering;
  const reasons = new Set(question?.prompt.picks?.flatMap(({ barred }) => barred ?? []));
  return (
    <>
      <div class="faces picks">
        {question?.prompt.picks?.map((pick, index) => {
          const counter = counters.find(({ id }) => id === pick.counter);
          return (
            <button
              key={index}
              type="button"
              class={counter || pick.token ? "face-button" : "button"}
              data-pick={pick.id}
              data-barred={pick.barred ? "" : undefined}
              title={[pick.label, pick.barred].filter(Boolean).join("\n")}
              aria-pressed={toggled.includes(index)}
              onClick={() => answering.toggle(index)}
            >
              {pick.token ? (
                <TokenFace token={pick.token} sides={sides} size={42} label={pick.label} />
              ) : counter ? (
                <CounterFace counter={{ ...counter, spent: false }} sides={sides} size={42} label={pick.label} />
              ) : (
                pick.label
              )}
            </button>
          );
        })}
      </div>
      {[...reasons].map((reason) => (
        <p key={reason} class="aside">
          Greyed out: <Cited text={reason} />
        </p>
      ))}
      {group ? (
        <>
          <ChoiceButton choice={group} primary onChoose={answering.choose} />
          <Note choice={group} />
        </>
      ) : (
        Boolean(question?.groups.length) && (
          <button type="button" class="button choice" disabled>
            {toggled.length > 0 ? "These cannot be chosen together" : "Choose from the above"}
          </button>
        )
      )}
    </>
  );
}

function BattleHead({ battle, counters }: { battle: Battle; counters: readonly Counter[] }) {
  const { board, find, places } = useTable();
  const { sides } = board;
  const attackers = counters.filter(({ id }) => battle.attackers.includes(id));
  const defenders = counters.filter(
    (counter) =>
      places.of(counter) === battle.hex && counter.aircraft !== "parked" && !battle.attackers.includes(counter.id),
  );
  const forces = sides
    .map(({ name }) => ({
      name,
      units: [...attackers, ...defenders].filter(({ side }) => side === name),
      tokens: battle.tokens.filter(({ side }) => side === name),
    }))
    .filter(({ units, tokens }) => units.length + tokens.length > 0)
    .sort((a, b) => Number(a.name === defenders[0]?.side) - Number(b.name === defenders[0]?.side));
  return (
    <>
      <h3>
        <button type="button" title="Find it on the map" onClick={() => find([battle.hex])}>
          {battle.title}
        </button>
      </h3>
      <div class="battle-forces">
        {forces.map(({ name, units, tokens }, index) => [
          index > 0 && "against",
          <div key={name} class="faces">
            {units.map((counter) => (
              <CounterFace key={counter.id} counter={{ ...counter, spent: false }} sides={sides} size={34} />
            ))}
            {tokens.map((token, index) => (
              <span key={index} title={token.label}>
                <TokenFace token={token} sides={sides} size={34} />
              </span>
            ))}
          </div>,
        ])}
      </div>
      {battle.outcome && <p class="battle-outcome">{battle.outcome}</p>}
    </>
  );
}

interface QuestionCardProps {
  answering: Answering;
  position: Position;
  /** The choice under the pointer. */
  previewed: Choice | null;
  onPoint(choice: Choice | null): void;
}

/** The battle in progress, the answers that are not given on the map, and the odds of whatever is in view. */
export function QuestionCard({ answering, position, previewed, onPoint }: QuestionCardProps) {
  const { places } = useTable();
  const { question, base, ready } = answering;
  const { battle, counters } = position;
  const offered = counters.filter(
    ({ id }) => question?.onCounter.has(id) || base?.onCounter.has(id) || question?.prompt.counter === id,
  );
  const offTable = offered.filter((counter) => !places.of(counter));
  // Where there is a default, the player should see at a glance what else there is.
  const glance = offTable.length === 0 && question?.suggested && question.onCounter.size > 0 ? offered : offTable;
  const dialling = Boolean(question?.dial.length);
  const listing = Boolean(question?.prompt.listing);
  const tray = dialling || listing ? [] : glance;
  const picking = Boolean(question?.prompt.picks?.length);
  const tokens = question?.tokens ?? [];
  const routes = areRoutes(answering.shortlist) ? answering.shortlist : [];
  const hexsides = question && question.hexsides.length <= FEW_HEXSIDES ? question.hexsides : [];
  const usual = dialling || listing ? ready : question?.suggested;
  const suggested = usual && usual !== question?.ending ? [usual] : [];
  const buttons = [
    ...new Set([
      ...routes,
      ...hexsides,
      ...suggested.filter((choice) => !question?.buttons.includes(choice)),
      ...(question?.buttons ?? []),
    ]),
  ];
  const weighed = [previewed, ready, ...buttons].find((choice) => choice?.odds);
  const odds = previewed?.odds ?? ready?.odds ?? battle?.odds ?? weighed?.odds;
  const onCounters = [...(question?.onCounter.values() ?? [])].flat();
  const sample = onCounters.every(({ note }) => note === onCounters[0]?.note) && onCounters[0];
  const companions = question?.prompt.companions ?? [];
  const answers =
    tray.length + tokens.length + buttons.length + companions.length > 0 ||
    picking ||
    listing ||
    dialling ||
    Boolean(ready?.note);
  const glanced = previewed && previewed !== ready && question?.listed.includes(previewed) ? previewed : null;
  if (!battle && !odds && !answers) return null;

  const unmistakable =
    (listing && odds === ready?.odds) || ((picking || dialling) && buttons.filter((choice) => choice.odds).length <= 1);
  return (
    <section class={`card question-card ${battle || answers ? "" : "passing"}`} aria-label="The question">
      {battle && <BattleHead battle={battle} counters={counters} />}
      <Company answering={answering} counters={counters} />
      {routes.length > 0 && <h4>Which of these?</h4>}
      <Listing answering={answering} counters={counters} onPoint={onPoint} />
      {picking && !listing && <Picks answering={answering} counters={counters} />}
      {tokens.length > 0 && (
        <div class="faces">
          {tokens.map((choice) => (
            <ChoiceButton key={choice.id} choice={choice} onChoose={answering.choose} onPoint={onPoint} />
          ))}
        </div>
      )}
      <Dial answering={answering} counters={counters} onPoint={onPoint} />
      {glanced ? (
        <div class="choices">
          {suggested.map((choice) => (
            <ChoiceButton key={choice.id} choice={choice} primary onChoose={answering.choose} />
          ))}
          <p class="glanced">{glanced.label}</p>
          <Note choice={glanced} />
          <Risks risks={risksOf(question?.prompt, glanced)} />
        </div>
      ) : (
        <ChoiceList
          choices={buttons}
          suggested={ready}
          prompt={question?.prompt}
          onChoose={answering.choose}
          onPoint={onPoint}
        />
      )}
      {question?.ending && question.ending === ready && <Note choice={question.ending} />}
      <Tray answering={answering} counters={tray} />
      {tray.length > 0 && sample && <Note choice={sample} />}
      {odds && !unmistakable && !battle?.outcome && (
        <p class="aside">{odds === weighed?.odds ? `If you choose ${weighed.label}:` : "As it stands:"}</p>
      )}
      {odds && !battle?.outcome && <OddsTable odds={odds} />}
    </section>
  );
}
