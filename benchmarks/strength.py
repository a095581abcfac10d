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
from functools import partial
from typing import Any

from outcomes.ipw import Ipw
from outcomes.outcome import Outcome
from outcomes.showdown import Showdown
from outcomes.taiwan import Taiwan
from outcomes.ww3 import Ww3
from pool import spread
from rich.console import Console
from rich.progress import track
from rich.table import Table

import wartable
from wartable.cores import cores
from wartable.engine.decisions import Option
from wartable.engine.game import Game
from wartable.study.statistics import wilson

GAMES: dict[str, type[Outcome]] = {"showdown": Showdown, "ipw": Ipw, "ww3": Ww3, "taiwan": Taiwan}
DECLINING = ("automatic", "end", "pass", "hold", "leave", "wait", "stop", "default", "stay", "refuse")


class Passer:
    """It takes the automatic set-up and declines all that it can."""

    def choose(self, game: Game) -> Option[Any]:
        options = game.decision.options
        return min(options, key=lambda option: DECLINING.index(option.id) if option.id in DECLINING else len(DECLINING))


def play(title: str, scenario: str | None, seed: int, *names: str) -> Outcome:
    """The players are named in the order of the sides."""
    gc.set_threshold(100_000)
    began, outcome = time.process_time(), GAMES[title]()
    game, seats = wartable.new_game(title, scenario, seed=seed), zip(outcome.SIDES, names, strict=True)
    players = {side: Passer() if name == "pass" else wartable.bot(name, seed) for side, name in seats}
    while not game.over:
        side, asked = game.decision.side, time.process_time()
        answer = players[side].choose(game)
        thought, turn = time.process_time() - asked, (side, outcome.turn(game))
        outcome.watch(game, answer)
        answered = time.process_time()
        game.apply(answer)
        outcome.thinking[turn] += thought
        outcome.turns[turn] += thought + time.process_time() - answered
    outcome.winner, outcome.seconds = game.result.winner, time.process_time() - began
    outcome.close(game)
    return outcome


def pair(title: str, scenario: str | None, first_seed: int, opponent: str, number: int) -> tuple[Outcome, Outcome]:
    """With the staff as the first side, and as the second."""
    seed = first_seed + number - 1
    return play(title, scenario, seed, "staff", opponent), play(title, scenario, seed, opponent, "staff")


def self_play(title: str, scenario: str | None, first_seed: int, number: int) -> Outcome:
    return play(title, scenario, first_seed + number - 1, "staff", "staff")


def share(count: int, total: int) -> str:
    low, high = wilson(count, total)
    return f"{count} of {total}, {count / total:.0%} ({low:.0%} to {high:.0%})"


def pairs_table(sides: tuple[str, str], results: dict[str, list[tuple[Outcome, Outcome]]]) -> Table:
    table = Table("Opponent", "Pairs taken", *(f"As {side}: won, drawn, lost" for side in sides))
    for opponent, pairs in results.items():
        records = (
            ", ".join(str(sum(game.winner == winner for game in games)) for winner in (side, None, other))
            for games, side, other in zip(zip(*pairs, strict=True), sides, reversed(sides), strict=True)
        )
        table.add_row(opponent, share(sum(one.margin > other.margin for one, other in pairs), len(pairs)), *records)
    return table


def self_play_tables(games: list[Outcome]) -> list[Table]:
    results, sides = Table("Staff against staff", "Games (95% interval)"), games[0].SIDES
    for winner in (sides[0], None, sides[1]):
        results.add_row(f"{winner or 'Neither'} wins", share(sum(game.winner == winner for game in games), len(games)))
    for fact, count in sorted(Counter(fact for game in games for fact in game.facts).items()):
        results.add_row(fact, share(count, len(games)))
    for row in games[0].summary(games):
        results.add_row(*row)
    uses = Table("In an average game", *sides)
    for system in sorted({system for game in games for system, _ in game.uses}):
        uses.add_row(system, *(f"{statistics.fmean(game.uses[system, side] for game in games):.2f}" for side in sides))
    times = Table("Processor seconds", "Median", "Longest")
    for label, seconds in (
        ("One side's thinking in a game turn", [each for game in games for each in game.thinking.values()]),
        ("The same, with its orders carried out", [each for game in games for each in game.turns.values()]),
        ("A whole game", [game.seconds for game in games]),
    ):
        times.add_row(label, f"{statistics.median(seconds):.2f}", f"{max(seconds):.2f}")
    return [results, uses, times]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("scenarios", nargs="*", help="all of the game's, if none is named")
    parser.add_argument("--games", type=int, help="of staff against staff; each game has its default")
    parser.add_argument("--pairs", type=int, help="against each other opponent; likewise")
    parser.add_argument("--opponents", nargs="+", choices=("random", "pass"), help="by default both; ww3 has random")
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
            results = {name: run(partial(pair, *batch, name), pairs, name) for name in args.opponents or kind.OPPONENTS}
            console.print(pairs_table(kind.SIDES, results))
        if games > 0:
            console.print(*self_play_tables(run(partial(self_play, *batch), games, "staff")))


if __name__ == "__main__":
    main()
