import type { Counter, Position } from "../api/types";
import { useTable } from "../game/context";
import { TokenFace } from "../map/faces";
import { FaceButton } from "../parts/FaceButton";
import { Cited, Rule } from "../parts/Rule";
import { SideBadge } from "../parts/SideBadge";

const AT_A_GLANCE = 6;

export function byBox(counters: readonly Counter[]): [string, Counter[]][] {
  const boxes = new Map<string, Counter[]>();
  for (const counter of counters) {
    if (counter.hex === null && counter.box !== null)
      boxes.set(counter.box, [...(boxes.get(counter.box) ?? []), counter]);
  }
  return [...boxes].sort(([a], [b]) => a.localeCompare(b, "en", { numeric: true }));
}

function Faces({ counters }: { counters: readonly Counter[] }) {
  const { find } = useTable();
  return (
    <div class="faces">
      {counters.map((counter) => (
        <FaceButton key={counter.id} counter={counter} size={38} onClick={() => find([], [counter.id])} />
      ))}
    </div>
  );
}

/** What is due, turn by turn. */
function Arrivals({ position: { arrivals = [], counters, turn } }: { position: Position }) {
  if (arrivals.length === 0) return null;
  return (
    <section aria-label="Reinforcements">
      <h3>
        Reinforcements <small>at the end of each turn</small>
      </h3>
      {arrivals.map((arrival) => (
        <div key={`${arrival.turn} ${arrival.side}`} class="held-in arrival">
          <h4>
            <SideBadge side={arrival.side} /> {arrival.turn === turn ? "This turn" : `Turn ${arrival.turn}`}
          </h4>
          <div>
            <Faces counters={counters.filter(({ id }) => arrival.counters.includes(id))} />
            {arrival.lines.map((line) => (
              <p key={line}>{line}</p>
            ))}
          </div>
        </div>
      ))}
    </section>
  );
}

/** All that each side holds off the map. */
export function Forces({ position }: { position: Position }) {
  const { sides } = useTable().board;
  const due = new Set(position.arrivals?.flatMap(({ counters }) => counters));
  return (
    <div class="panel-page forces">
      <Arrivals position={position} />
      {sides.map(({ name }) => {
        const counters = position.counters.filter(({ side }) => side === name);
        return (
          <section key={name} aria-label={name}>
            <h3>
              <SideBadge side={name} /> {name}
              <small>{counters.filter(({ hex }) => hex !== null).length} on the map</small>
            </h3>
            {position.panels
              .filter(({ side }) => side === name)
              .map((panel) => (
                <div key={panel.title}>
                  <h4>
                    {panel.title} <Rule id={panel.rule} />
                  </h4>
                  {panel.lines.map((line) => (
                    <p key={line}>
                      <Cited text={line} />
                    </p>
                  ))}
                  <div class="faces">
                    {panel.tokens.map((token, index) => (
                      <span key={index} title={token.label}>
                        <TokenFace token={token} sides={sides} size={32} />
                      </span>
                    ))}
                  </div>
                </div>
              ))}
            {byBox(counters.filter(({ id }) => !due.has(id))).map(([box, held]) => (
              <div key={box} class="held-in">
                <h4>
                  {box} {held.length > AT_A_GLANCE && `(${held.length})`}
                </h4>
                <Faces counters={held} />
              </div>
            ))}
          </section>
        );
      })}
    </div>
  );
}
