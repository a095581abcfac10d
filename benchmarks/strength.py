"""How well a game's `staff` plays: against `random`, against a side that only passes, and against itself.

A pair is two games on one seed with the sides swapped, and is taken when the staff's two margins add up to more than
nothing. Times are processor time, so a busy machine hardly shows.
"""

import argparse
import gc
import platform
import statistics
import time
from collections import Counter
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from rich.console import Console
from rich.progress import track
from rich.table import Table

import wartable
from wartable.engine import history
from wartable.engine.decisions import Option
from wartable.engine.game import Game
from wartable.games.ipw.events import air, combat, movement, turn
from wartable.games.ipw.rules import victory
from wartable.study.pool import cores, spread
from wartable.study.report import wilson

SIDES = INDIA, PAKISTAN = "India", "Pakistan"
DECLINING = ("automatic", "end", "pass", "hold", "leave", "wait", "stop", "default", "stay", "refuse")


class Passer:
    """It takes the automatic set-up and declines all that it can."""

    def choose(self, game: Game) -> Option[Any]:
        options = game.decision.options
        return min(options, key=lambda option: DECLINING.index(option.id) if option.id in DECLINING else len(DECLINING))


@dataclass
class Outcome:
    """One game. Each game's subclass says what to note of it."""

    winner: str | None = None
    margin: int = 0  # India's
    facts: set[str] = field(default_factory=set)
    uses: Counter[tuple[str, str]] = field(default_factory=Counter)  # by system and side
    turns: Counter[tuple[str, int]] = field(default_factory=Counter)  # the seconds that each side thought in each
    seconds: float = 0

    def turn(self, game: Game) -> int:
        return int(game.state.turn)

    def watch(self, game: Game, answer: Option[Any]) -> None:
        raise NotImplementedError

    def close(self, game: Game) -> None:
        raise NotImplementedError


class Showdown(Outcome):
    SCENARIOS = (None,)
    GAMES, PAIRS = 200, 40
    # By the kind of question and the first word of the answer.
    SYSTEMS = (
        ("attack", "hex", "Ground attacks"),
        ("bombard", "hex", "Bombardments"),
        ("support", "marker", "Markers in attack"),
        ("defense", "marker", "Markers in defense"),
        ("sam", "fire", "SAM shots"),
        ("mobile_movement", "unit", "Moves in Mobile Movement"),
        ("retreat", "retreat", "Retreats"),
        ("retreat", "stand", "Stiff resistance"),
        ("advance", "unit", "Advances"),
        ("move", "repair", "Repair tries"),
        ("move", "lay", "Temporary bridges laid"),
        ("demolition", "blow", "Demolition tries"),
        ("demolition", "leave", "Bridges spared"),
        ("attack", "strike", "Nuclear strikes"),
    )

    def turn(self, game: Game) -> int:
        return 0 if game.state.phase == "setup" else super().turn(game)

    def watch(self, game: Game, answer: Option[Any]) -> None:
        side, kind, word = game.decision.side, game.decision.kind, answer.id.partition(":")[0]
        if kind == "support" and side != game.state.phasing:
            kind = "defense"
        elif (kind, word) == ("move", "unit"):
            kind = game.state.phase
        self.uses.update((system, side) for *asked, system in self.SYSTEMS if asked == [kind, word])

    def close(self, game: Game) -> None:
        state = game.state
        self.margin = (self.winner == INDIA) - (self.winner == PAKISTAN)
        facts = {"Nuclear release": state.released, "Shortened by a detonation": state.last_turn < len(state.kit.turns)}
        self.facts.update(fact for fact in facts if facts[fact])


class Ipw(Outcome):
    SCENARIOS = ("1965", "1971-east", "1971", "1990a", "1990b", "1990c")
    GAMES, PAIRS = 100, 20
    TRAVELS = (
        ("rail", "Rail moves"),
        ("drop", "Drops and airlifts"),
        ("landing", "Landings from the sea"),
        ("assault", "Landings from the sea"),
        ("join", "Supply units lifted"),
    )
    WEAPONS = (("strike", "Strikes"), ("standoff", "Stand-off attacks"), ("special", "Special weapons"))
    LATE = 6  # the first turn on which Dacca's fall is late

    def watch(self, game: Game, answer: Option[Any]) -> None:
        state = game.state
        dacca = state.kit.theatre.places.get("Dacca")
        if dacca and state.holder(dacca) == INDIA and not any(fact.startswith("Dacca") for fact in self.facts):
            self.facts.add(f"Dacca falls {'from' if state.turn >= self.LATE else 'before'} turn {self.LATE}")

    def close(self, game: Game) -> None:
        state, kit = game.state, game.state.kit
        self.watch(game, Option("", "", None))
        self.margin = victory.lead(state, INDIA)
        for hex, objective in kit.objectives.items():
            holder, west = state.holder(hex), kit.theatre.map_of[hex] == "west"
            if holder and west and objective.points[holder] and "city" in kit.theatre.ground[hex].features:
                self.facts.add("A city in the west is lost")
        for event in history.events_since(game.loop.act, 0, 0):
            self._count(kit, event)

    def _count(self, kit: Any, event: Any) -> None:
        def note(system: str | None, *units: int) -> None:
            self.uses.update((system, kit.units[unit].side) for unit in units if system)

        if isinstance(event, combat.Attacked):
            note("Land attacks", event.attackers[0])
            note("Sorties in close support", *(unit for unit in event.attackers if kit.units[unit].aircraft))
        elif isinstance(event, air.StrikeLaunched):
            note(dict(self.WEAPONS)[event.weapon], event.firers[0])
        elif isinstance(event, movement.Travelled):
            note(dict(self.TRAVELS).get(event.mode), event.unit)
        elif isinstance(event, movement.Marched) and event.rule == "5.6-c":
            note("Reactions by land units", event.unit)
        elif isinstance(event, movement.Marched) and kit.units[event.unit].make.gait == "helicopter":
            note("Helicopter moves", event.unit)
        elif isinstance(event, air.Flown) and event.rule == "13.2-a":
            note("Interceptions", event.unit)
        elif isinstance(event, combat.Broke) and event.rule in ("9.2-g", "15.0-b"):
            note("Units broken for want of supply", event.unit)
        elif isinstance(event, combat.Eliminated):
            note("Units lost", event.unit)
        elif isinstance(event, movement.Overstacked):
            note("Hexes overstacked", event.units[0])
        elif isinstance(event, turn.Called):
            self.uses["Superpowers called in", event.side] += 1


GAMES: dict[str, type[Showdown] | type[Ipw]] = {"showdown": Showdown, "ipw": Ipw}


def play(title: str, scenario: str | None, seed: int, india: str, pakistan: str) -> Outcome:
    gc.set_threshold(100_000)
    began, outcome = time.process_time(), GAMES[title]()
    game, names = wartable.new_game(title, scenario, seed=seed), {INDIA: india, PAKISTAN: pakistan}
    players = {side: Passer() if name == "pass" else wartable.bot(name, seed) for side, name in names.items()}
    while not game.over:
        side, asked = game.decision.side, time.process_time()
        answer = players[side].choose(game)
        outcome.turns[side, outcome.turn(game)] += time.process_time() - asked
        outcome.watch(game, answer)
        game.apply(answer)
    outcome.winner, outcome.seconds = game.result.winner, time.process_time() - began
    outcome.close(game)
    return outcome


def pair(title: str, scenario: str | None, first_seed: int, opponent: str, number: int) -> tuple[Outcome, Outcome]:
    """With the staff as India, and as Pakistan."""
    seed = first_seed + number - 1
    return play(title, scenario, seed, "staff", opponent), play(title, scenario, seed, opponent, "staff")


def self_play(title: str, scenario: str | None, first_seed: int, number: int) -> Outcome:
    return play(title, scenario, first_seed + number - 1, "staff", "staff")


def share(count: int, total: int) -> str:
    low, high = wilson(count, total)
    return f"{count} of {total}, {count / total:.0%} ({low:.0%} to {high:.0%})"


def pairs_table(results: dict[str, list[tuple[Outcome, Outcome]]]) -> Table:
    table = Table("Opponent", "Pairs taken", "As India: won, drawn, lost", "As Pakistan: won, drawn, lost")
    for opponent, pairs in results.items():
        records = (
            ", ".join(str(sum(game.winner == winner for game in games)) for winner in (side, None, other))
            for games, side, other in zip(zip(*pairs, strict=True), SIDES, reversed(SIDES), strict=True)
        )
        table.add_row(opponent, share(sum(one.margin > other.margin for one, other in pairs), len(pairs)), *records)
    return table


def margins_row(games: list[Outcome]) -> tuple[str, str]:
    """The median's interval is from the order of the margins, and assumes nothing of their spread."""
    margins = sorted(game.margin for game in games)
    outside = max(0, int(len(margins) / 2 - 0.98 * len(margins) ** 0.5) - 1)
    low, median, high = statistics.quantiles(margins, n=4)
    interval = f"{margins[outside]} to {margins[-1 - outside]}"
    return "India's median margin", f"{median:g} ({interval}); quartiles {low:g} and {high:g}"


def self_play_tables(games: list[Outcome]) -> list[Table]:
    results = Table("Staff against staff", "Games (95% interval)")
    for label, winner in (("India wins", INDIA), ("Neither wins", None), ("Pakistan wins", PAKISTAN)):
        results.add_row(label, share(sum(game.winner == winner for game in games), len(games)))
    for fact, count in sorted(Counter(fact for game in games for fact in game.facts).items()):
        results.add_row(fact, share(count, len(games)))
    if isinstance(games[0], Ipw) and len(games) > 1:
        results.add_row(*margins_row(games))
    uses = Table("In an average game", *SIDES)
    for system in sorted({system for game in games for system, _ in game.uses}):
        uses.add_row(system, *(f"{statistics.fmean(game.uses[system, side] for game in games):.2f}" for side in SIDES))
    times = Table("Processor seconds", "Median", "Longest")
    for label, seconds in (
        ("One side's thinking in a game turn", [each for game in games for each in game.turns.values()]),
        ("A whole game", [game.seconds for game in games]),
    ):
        times.add_row(label, f"{statistics.median(seconds):.2f}", f"{max(seconds):.2f}")
    return [results, uses, times]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("scenarios", nargs="*", help="all of the game's, if none is named")
    parser.add_argument("--games", type=int, help="of staff against staff: 200 of Showdown, 100 of the others")
    parser.add_argument("--pairs", type=int, help="against each other opponent: 40 of Showdown, 20 of the others")
    parser.add_argument("--opponents", nargs="+", choices=("random", "pass"), default=("random", "pass"))
    parser.add_argument("--seed", type=int, default=20_000, help="of the first game; the rest follow on")
    parser.add_argument("--workers", type=int, default=cores())
    args = parser.parse_args()
    console, errors, kind = Console(), Console(stderr=True), GAMES[args.game]
    games, pairs = kind.GAMES if args.games is None else args.games, kind.PAIRS if args.pairs is None else args.pairs

    def run(job: Any, count: int, label: str) -> list[Any]:
        return list(track(spread(job, count, args.workers), label, total=count, console=errors, transient=True))

    console.print(f"Python {platform.python_version()} on {platform.machine()}, seeds from {args.seed}")
    for scenario in args.scenarios or kind.SCENARIOS:
        console.rule(scenario or args.game)
        batch = args.game, scenario, args.seed
        if pairs > 0:
            console.print(pairs_table({name: run(partial(pair, *batch, name), pairs, name) for name in args.opponents}))
        if games > 0:
            console.print(*self_play_tables(run(partial(self_play, *batch), games, "staff")))


if __name__ == "__main__":
    main()
