import type { Battle, Choice, Counter, Position } from "../api/types";
import { useTable } from "../game/context";
import { CounterFace, TokenFace } from "../map/faces";
import { byBox } from "../panel/Forces";
import { once } from "../parts/hooks";
import { Cited } from "../parts/Rule";
import { ChoiceButton } from "./ChoiceButton";
import { OddsTable } from "./Odds";
import type { Answering } from "./useAnswering";

/** More hexsides than this are offered on the map alone. */
const FEW_HEXSIDES = 4;

interface PartProps {
  answering: Answering;
  counters: readonly Counter[];
}

function Note({ choice }: { choice: Choice }) {
  if (!choice.note) return null;
  return (
    <p class="aside">
      <Cited text={choice.note} />
    </p>
  );
}

/** The counters to choose from that are not on the map. */
function Tray({ answering, counters }: PartProps) {
  const { sides } = useTable().board;
  return byBox(counters).map(([box, held]) => (
    <div key={box}>
      <h4>{box}</h4>
      <div class="faces tray">
        {held.map((counter) => (
          <button
            key={counter.id}
            type="button"
            class="face-button"
            data-tray={counter.id}
            title={[counter.id, counter.name, ...counter.detail].join("\n")}
            aria-label={`${counter.id}, ${counter.name}`}
            aria-pressed={answering.question?.prompt.counter === counter.id}
            onClick={once(() => answering.click({ hex: null, counter: counter.id }))}
          >
            <CounterFace counter={counter} sides={sides} size={42} />
          </button>
        ))}
      </div>
    </div>
  ));
}

function Picks({ answering, counters }: PartProps) {
  const { sides } = useTable().board;
  const { question, toggled, group } = answering;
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
              title={pick.label}
              aria-label={pick.label}
              aria-pressed={toggled.includes(index)}
              onClick={() => answering.toggle(index)}
            >
              {pick.token ? (
                <TokenFace token={pick.token} sides={sides} size={42} />
              ) : counter ? (
                <CounterFace counter={counter} sides={sides} size={42} />
              ) : (
                pick.label
              )}
            </button>
          );
        })}
      </div>
      {group ? (
        <>
          <ChoiceButton choice={group} primary onChoose={answering.choose} />
          <Note choice={group} />
        </>
      ) : (
        <button type="button" class="button choice" disabled>
          {toggled.length > 0 ? "These cannot be chosen together" : "Choose from the above"}
        </button>
      )}
    </>
  );
}

function BattleHead({ battle, counters }: { battle: Battle; counters: readonly Counter[] }) {
  const { board, find } = useTable();
  const { sides } = board;
  const attackers = counters.filter(({ id }) => battle.attackers.includes(id));
  const defenders = counters.filter(({ id, hex }) => hex === battle.hex && !battle.attackers.includes(id));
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
  const { question, base, shortlist, group } = answering;
  const { battle, counters } = position;
  const offered = (id: string) =>
    question?.onCounter.has(id) || base?.onCounter.has(id) || question?.prompt.counter === id;
  const tray = counters.filter(({ id, hex }) => hex === null && offered(id));
  const picking = Boolean(question?.prompt.picks?.length);
  const tokens = question?.tokens ?? [];
  const hexsides = question && question.hexsides.length <= FEW_HEXSIDES ? question.hexsides : [];
  const buttons = [...new Set([...shortlist, ...hexsides, ...(question?.buttons ?? [])])];
  const odds = previewed?.odds ?? group?.odds ?? battle?.odds;
  const answers = tray.length + tokens.length + buttons.length > 0 || picking;
  if (!battle && !odds && !answers) return null;

  const button = (choice: Choice) => (
    <ChoiceButton key={choice.id} choice={choice} onChoose={answering.choose} onPoint={onPoint} />
  );
  return (
    <section class={`card question-card ${battle || answers ? "" : "passing"}`} aria-label="The question">
      {battle && <BattleHead battle={battle} counters={counters} />}
      {shortlist.length > 0 && <h4>Which of these?</h4>}
      {picking && <Picks answering={answering} counters={counters} />}
      {tokens.length > 0 && <div class="faces">{tokens.map(button)}</div>}
      {buttons.length > 0 && (
        <div class="choices">
          {buttons.flatMap((choice, index) => [
            button(choice),
            choice.note !== buttons[index + 1]?.note && <Note key={`${choice.id} note`} choice={choice} />,
          ])}
        </div>
      )}
      <Tray answering={answering} counters={tray} />
      {odds && !picking && !battle?.outcome && (
        <p class="aside">{previewed?.odds ? `If you choose ${previewed.label}:` : "As it stands:"}</p>
      )}
      {odds && !battle?.outcome && <OddsTable odds={odds} />}
    </section>
  );
}
