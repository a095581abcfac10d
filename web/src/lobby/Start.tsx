/** The form that starts a game. */

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { api } from "../api/client";
import type { CatalogEntry, ScenarioEntry, Service, Setting } from "../api/types";
import type { KeptPack } from "../packs/shelf";
import { useSetting } from "../parts/hooks";
import { called } from "../parts/sides";
import { watchFromTheStart } from "../replay/useBookmark";
import type { useCreator } from "./Creator";
import { inForce, Options } from "./Options";
import { Refusal } from "./Refusal";
import { HOT_SEAT, HUMAN, LONGEST_NAME, Opponent, SideChips, seating, WATCH } from "./seats";
import { useRequest } from "./useRequest";
import "./start.css";

interface StartProps {
  service: Service;
  creator: ReturnType<typeof useCreator>;
  entry: CatalogEntry;
  pack?: KeptPack;
  /** Whether `scenarios` are known to be those of the components chosen. */
  ready: boolean;
  scenarios: readonly ScenarioEntry[];
  scenario: ScenarioEntry;
  /** To begin with. */
  options?: Record<string, Setting>;
  onScenario(id: string): void;
  /** The choice of components. */
  children: ComponentChildren;
}

export function Start(props: StartProps) {
  const { service, creator, entry, pack, ready, scenarios, scenario, options: proposed = {}, onScenario } = props;
  const opponents = entry.players.filter((player) => service.hosted || player !== HUMAN);
  const [chosen, setChosen] = useState(proposed);
  const [mine, setMine] = useState(opponents.length ? 0 : HOT_SEAT);
  const [last, setOpponent] = useSetting<string>("opponent", "");
  const opponent = [last, HUMAN, "staff"].find((each) => opponents.includes(each)) ?? opponents[0] ?? HUMAN;
  const [watched, setWatched] = useState(entry.sides.map(() => "staff"));
  const [name, setName] = useState("");
  const [ownDice, setOwnDice] = useState(false);
  const { busy, failure, run } = useRequest();

  const start = (event: Event) => {
    event.preventDefault();
    const players = mine === WATCH ? watched : seating(entry.sides.length, mine, opponent);
    const seats = Object.fromEntries(entry.sides.map((side, index) => [side.name, players[index] ?? HUMAN]));
    const options = inForce(scenario.options, chosen);
    run(async () => {
      const seat = entry.sides[mine]?.name;
      const people = { seats, seat, player: creator.player, hot_seat: mine === HOT_SEAT };
      const dice = ownDice && mine !== WATCH ? ("manual" as const) : undefined;
      const wanted = { game: entry.id, scenario: scenario.id, name: name.trim(), options, dice, ...people };
      const components = { pack: pack?.files, pack_name: pack?.name };
      const by = creator.credentials({ ...wanted, pack: pack?.id, updated: pack?.updated });
      const game = await api.create({ ...wanted, ...components }, by);
      if (mine === WATCH) watchFromTheStart(game.id);
      creator.enter(game, seat);
    });
  };
  const ways = [
    ...(opponents.length ? entry.sides : []).map((side, index) => ({
      seat: index,
      sides: [side],
      title: `Play ${called(entry.sides, side.name)}`,
      note: opponent === HUMAN ? "against a friend" : "against the computer",
    })),
    { seat: HOT_SEAT, sides: entry.sides, title: "Hot-seat", note: "two at this screen" },
    ...(service.hosted ? [] : [{ seat: WATCH, sides: entry.sides, title: "Watch", note: "two computers" }]),
  ];
  return (
    <form class="lobby-start" aria-label={`Start ${entry.title}`} onSubmit={start}>
      <fieldset class="lobby-seats">
        <legend>Your seat</legend>
        {ways.map(({ seat, sides, title, note }) => (
          <label key={seat} class="lobby-chair">
            <input type="radio" name="seat" checked={mine === seat} onChange={() => setMine(seat)} />
            <SideChips sides={sides} />
            <b>{title}</b> <small>{note}</small>
          </label>
        ))}
      </fieldset>
      {props.children}
      <fieldset class="lobby-scenarios" disabled={!ready}>
        <legend>Scenario</legend>
        {scenarios.map(({ id, title, description }) => (
          <label key={id} title={description}>
            <input type="radio" name="scenario" checked={scenario.id === id} onChange={() => onScenario(id)} />
            <b>{title}</b>
          </label>
        ))}
        <small aria-live="polite">{scenario.description}</small>
      </fieldset>
      <div class="lobby-fields">
        {mine === WATCH &&
          entry.sides.map((side, index) => (
            <Opponent
              key={side.name}
              label={`${side.name}'s player`}
              among={opponents}
              value={watched[index] ?? ""}
              onChange={(player) => setWatched(watched.with(index, player))}
            />
          ))}
        {mine !== WATCH && opponents.length > 1 && (
          <Opponent among={opponents} value={opponent} disabled={mine === HOT_SEAT} onChange={setOpponent} />
        )}
        {creator.fields}
        <label>
          The game's name (optional)
          <input
            type="text"
            value={name}
            maxLength={LONGEST_NAME}
            onInput={(event) => setName(event.currentTarget.value)}
          />
        </label>
      </div>
      <Options
        options={scenario.options}
        sides={entry.sides}
        chosen={chosen}
        onChoose={(id, value) => setChosen({ ...chosen, [id]: value })}
      />
      {mine !== WATCH && (
        <div class="lobby-options">
          <label>
            <input type="checkbox" checked={ownDice} onChange={() => setOwnDice(!ownDice)} />
            <span>
              <b>Roll our own dice</b> <small>The board asks for each die, and you type it in.</small>
            </span>
          </label>
        </div>
      )}
      <Refusal reason={failure} />
      <button type="submit" class="button primary lobby-go" disabled={busy || !ready}>
        Start game
      </button>
    </form>
  );
}
