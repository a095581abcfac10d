/** Air combat, engagement by engagement: who faced whom, each shot, and what came of it. */
import { useState } from "preact/hooks";
import type { AirFight } from "../api/types";
import { useTable } from "../game/context";
import { Dice } from "../parts/Die";
import { Cited } from "../parts/Rule";
import { SideBadge } from "../parts/SideBadge";
import { AirCounter, useSky } from "./parts";

/** A click on a shot opens its modifiers. */
function Shots({ shots }: Pick<AirFight, "shots">) {
  const { counters } = useSky();
  const [opened, open] = useState<number | null>(null);
  return (
    <table class="air-shots">
      {shots.map(({ round, firer, target, die, roll, result, hit, detail }, index) => {
        const [from, to] = [counters.get(firer), counters.get(target)];
        const isOpen = index === opened;
        return (
          <tbody key={index}>
            <tr data-hit={hit || undefined}>
              <th scope="row">{round !== shots[index - 1]?.round && round}</th>
              <td>
                <button
                  type="button"
                  class="air-shot"
                  aria-expanded={isOpen}
                  onClick={() => open(isOpen ? null : index)}
                >
                  <SideBadge side={from?.side} /> {from?.label} → {to?.label}
                </button>
              </td>
              <td>
                <Dice faces={[die]} />
              </td>
              <td class="air-roll">{roll}</td>
              <td>{result}</td>
            </tr>
            {isOpen && (
              <tr class="air-working">
                <td colSpan={5}>
                  <Cited text={[`${from?.name} on ${to?.name}`, ...detail].join(" · ")} />
                </td>
              </tr>
            )}
          </tbody>
        );
      })}
    </table>
  );
}

function show(element: HTMLElement | null): void {
  if (element) queueMicrotask(() => element.scrollIntoView({ block: "nearest" }));
}

function Fight({ fight: { fighters, shots }, number }: { fight: AirFight; number: number }) {
  const { sides } = useTable().board;
  const { selected } = useSky().states;
  const current = fighters.some(({ counter }) => counter === selected);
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
    <li
      ref={current ? show : undefined}
      class="air-base air-fight"
      aria-label={`Engagement ${number}`}
      aria-current={current}
    >
      <div class="air-versus">
        {left}
        <span>{number}</span>
        {right}
      </div>
      {shots.length > 0 && <Shots shots={shots} />}
    </li>
  );
}

export function Fights({ fights }: { fights: readonly AirFight[] }) {
  return (
    <ol class="air-fights">
      {fights.map((fight, index) => (
        <Fight key={index} fight={fight} number={index + 1} />
      ))}
    </ol>
  );
}
