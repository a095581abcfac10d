/** The form that starts a game. */

import { useState } from "preact/hooks";
import { api } from "../api/client";
import type { CatalogEntry, ScenarioEntry, Setting } from "../api/types";
import { called } from "../parts/sides";
import { gameHref } from "../router";
import { inForce, Options } from "./Options";
import { computerName, HOT_SEAT, HUMAN, LONGEST_NAME, SideChips, seating } from "./seats";
import { useRequest } from "./useRequest";
import "./start.css";

interface StartProps {
  entry: CatalogEntry;
  scenario: ScenarioEntry;
  /** To begin with. */
  options?: Record<string, Setting>;
  onScenario(id: string): void;
}

export function Start({ entry, scenario, options: proposed = {}, onScenario }: StartProps) {
  const computers = entry.players.filter((player) => player !== HUMAN);
  const [chosen, setChosen] = useState(proposed);
  const [mine, setMine] = useState(computers.length ? 0 : HOT_SEAT);
  const [computer, setComputer] = useState(computers.includes("staff") ? "staff" : (computers[0] ?? HUMAN));
  const [name, setName] = useState("");
  const { busy, failure, run } = useRequest();

  const start = (event: Event) => {
    event.preventDefault();
    const players = seating(entry.sides.length, mine, computer);
    const seats = Object.fromEntries(entry.sides.map((side, index) => [side.name, players[index] ?? HUMAN]));
    const options = inForce(scenario.options, chosen);
    run(async () => {
      const game = await api.create({ game: entry.id, scenario: scenario.id, seats, name: name.trim(), options });
      location.hash = gameHref(game.id);
    });
  };
  const ways = [
    ...(computers.length ? entry.sides : []).map((side, index) => ({
      seat: index,
      sides: [side],
      title: `Play ${called(entry.sides, side.name)}`,
      note: "against the computer",
    })),
    { seat: HOT_SEAT, sides: entry.sides, title: "Hot-seat", note: "two at this screen" },
  ];
  return (
    <form class="lobby-start" aria-label={`Start ${entry.title}`} onSubmit={start}>
      <fieldset class="lobby-seats">
        <legend>Your seat</legend>
        {ways.map(({ seat, sides, title, note }) => (
          <label key={seat}>
            <input type="radio" name="seat" checked={mine === seat} onChange={() => setMine(seat)} />
            <SideChips sides={sides} />
            <b>{title}</b> <small>{note}</small>
          </label>
        ))}
      </fieldset>
      <fieldset class="lobby-scenarios">
        <legend>Scenario</legend>
        {entry.scenarios.map(({ id, title, description }) => (
          <label key={id} title={description}>
            <input type="radio" name="scenario" checked={scenario.id === id} onChange={() => onScenario(id)} />
            <b>{title}</b>
          </label>
        ))}
        <small aria-live="polite">{scenario.description}</small>
      </fieldset>
      <Options
        options={scenario.options}
        sides={entry.sides}
        chosen={chosen}
        onChoose={(id, value) => setChosen({ ...chosen, [id]: value })}
      />
      <div class="lobby-fields">
        <label>
          Name (optional)
          <input
            type="text"
            value={name}
            maxLength={LONGEST_NAME}
            onInput={(event) => setName(event.currentTarget.value)}
          />
        </label>
        {computers.length > 1 && (
          <label>
            Opponent
            <select
              value={computer}
              disabled={mine === HOT_SEAT}
              onChange={(event) => setComputer(event.currentTarget.value)}
            >
              {computers.map((player) => (
                <option key={player} value={player}>
                  {computerName(player)}
                </option>
              ))}
            </select>
          </label>
        )}
      </div>
      {failure && (
        <p class="lobby-refusal" role="alert">
          {failure}
        </p>
      )}
      <button type="submit" class="button primary lobby-go" disabled={busy}>
        Start game
      </button>
    </form>
  );
}
