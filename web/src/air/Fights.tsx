/** Air combat, engagement by engagement: who faced whom, each shot, and what came of it. */
import type { AirFight } from "../api/types";
import { useTable } from "../game/context";
import { Dice } from "../parts/Die";
import { SideBadge } from "../parts/SideBadge";
import { AirCounter, useSky } from "./parts";

function Shots({ shots }: Pick<AirFight, "shots">) {
  const { counters } = useSky();
  return (
    <table class="air-shots">
      <tbody>
        {shots.map(({ round, firer, target, die, roll, result, hit, detail }, index) => {
          const [from, to] = [counters.get(firer), counters.get(target)];
          return (
            <tr key={index} data-hit={hit || undefined} title={[`${from?.name} on ${to?.name}`, ...detail].join("\n")}>
              <th scope="row">{round !== shots[index - 1]?.round && round}</th>
              <td>
                <SideBadge side={from?.side} /> {from?.label} → {to?.label}
              </td>
              <td>
                <Dice faces={[die]} />
              </td>
              <td class="air-roll">{roll}</td>
              <td>{result}</td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

function Fight({ fight: { fighters, shots }, number }: { fight: AirFight; number: number }) {
  const { sides } = useTable().board;
  const [left, right] = sides.map(({ name }) => (
    <div key={name} class="air-fighters">
      {fighters
        .filter(({ side }) => side === name)
        .map(({ counter, fate }) => (
          <div key={counter} data-fate={fate || undefined}>
            <AirCounter id={counter} />
            {fate && <b>{fate}</b>}
          </div>
        ))}
    </div>
  ));
  return (
    <li class="air-fight" aria-label={`Engagement ${number}`}>
      <div class="air-versus">
        {left}
        <span>{number}</span>
        {right}
      </div>
      {shots.length > 0 && <Shots shots={shots} />}
    </li>
  );
}

export function Fights({ fights, fighting }: { fights: readonly AirFight[]; fighting: boolean }) {
  if (fights.length === 0) return null;
  return (
    <section class="air-base air-combat" aria-label="Air combat">
      <header>
        <div class="air-spot air-name">{fighting ? "Air combat" : "The latest air combat"}</div>
      </header>
      <ol>
        {fights.map((fight, index) => (
          <Fight key={index} fight={fight} number={index + 1} />
        ))}
      </ol>
    </section>
  );
}
