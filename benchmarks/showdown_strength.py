"""How well Showdown's `staff` plays: against `random`, against a side that only passes, and against itself.

A pair is two games on one seed with the sides swapped. Times are processor time, so a busy machine hardly shows.
"""

import argparse
import platform
import statistics
import time
from collections import Counter
from dataclasses import dataclass
from functools import partial
from typing import Any

from rich.console import Console
from rich.progress import track
from rich.table import Table

import wartable
from wartable.engine.decisions import Option
from wartable.engine.game import Game
from wartable.games.showdown.sides import INDIA, PAKISTAN, SIDES
from wartable.study.pool import cores, spread
from wartable.study.report import wilson

DECLINING = ("automatic", "end", "pass", "hold", "leave", "wait", "stop")

# By the kind of question and the first word of the answer.
SYSTEMS = {
    ("attack", "hex"): "Ground attacks",
    ("bombard", "hex"): "Bombardments",
    ("support", "marker"): "Markers in attack",
    ("defense", "marker"): "Markers in defense",
    ("sam", "fire"): "SAM shots",
    ("mobile_movement", "unit"): "Moves in Mobile Movement",
    ("retreat", "retreat"): "Retreats",
    ("retreat", "stand"): "Stiff resistance",
    ("advance", "unit"): "Advances",
    ("move", "repair"): "Repair tries",
    ("move", "lay"): "Temporary bridges laid",
    ("demolition", "blow"): "Demolition tries",
    ("demolition", "leave"): "Bridges spared",
    ("attack", "strike"): "Nuclear strikes",
}


class Passer:
    """It takes the automatic set-up and declines all that it can."""

    def choose(self, game: Game) -> Option[Any]:
        options = game.decision.options
        return next((option for option in options if option.id in DECLINING), options[0])


@dataclass
class Outcome:
    winner: str | None
    released: bool
    cut_short: bool
    uses: Counter[tuple[str, str]]  # by system and side
    turns: list[float]  # the seconds that a staff thought in each game turn, or in the set-up
    seconds: float


def play(seed: int, india: str, pakistan: str) -> Outcome:
    began = time.process_time()
    game, names = wartable.new_game("showdown", seed=seed), {INDIA: india, PAKISTAN: pakistan}
    players = {side: Passer() if name == "pass" else wartable.bot(name, seed) for side, name in names.items()}
    uses: Counter[tuple[str, str]] = Counter()
    thought: Counter[tuple[str, int]] = Counter()
    while not game.over:
        decision, state, asked = game.decision, game.state, time.process_time()
        option = players[decision.side].choose(game)
        thought[decision.side, 0 if state.phase == "setup" else state.turn] += time.process_time() - asked
        kind, word = decision.kind, option.id.partition(":")[0]
        if kind == "support" and decision.side != state.phasing:
            kind = "defense"
        elif (kind, word) == ("move", "unit"):
            kind = state.phase
        if system := SYSTEMS.get((kind, word)):
            uses[system, decision.side] += 1
        game.apply(option)
    state = game.state
    cut_short = state.last_turn < len(state.kit.turns)
    return Outcome(
        state.result.winner, state.released, cut_short, uses, [*thought.values()], time.process_time() - began
    )


def pair(first_seed: int, opponent: str, number: int) -> tuple[int, int]:
    """The staff's result as India and as Pakistan: 1 for a win, 0 for a draw and -1 for a loss."""
    seed = first_seed + number - 1
    as_india, as_pakistan = play(seed, "staff", opponent).winner, play(seed, opponent, "staff").winner
    return (as_india == INDIA) - (as_india == PAKISTAN), (as_pakistan == PAKISTAN) - (as_pakistan == INDIA)


def self_play(first_seed: int, number: int) -> Outcome:
    return play(first_seed + number - 1, "staff", "staff")


def share(count: int, total: int) -> str:
    low, high = wilson(count, total)
    return f"{count} of {total}, {count / total:.0%} ({low:.0%} to {high:.0%})"


def pairs_table(results: dict[str, list[tuple[int, int]]]) -> Table:
    table = Table("Opponent", "Pairs taken", "As India: won, drawn, lost", "As Pakistan: won, drawn, lost")
    for opponent, pairs in results.items():
        records = (", ".join(str(side.count(result)) for result in (1, 0, -1)) for side in zip(*pairs, strict=True))
        table.add_row(opponent, share(sum(sum(pair) > 0 for pair in pairs), len(pairs)), *records)
    return table


def self_play_tables(games: list[Outcome]) -> list[Table]:
    results = Table("Staff against staff", "Games (95% interval)")
    for label, winner in (("India wins", INDIA), ("Draws and stalemates", None), ("Pakistan wins", PAKISTAN)):
        results.add_row(label, share(sum(game.winner == winner for game in games), len(games)))
    results.add_row("Nuclear release", share(sum(game.released for game in games), len(games)))
    results.add_row("Shortened by a detonation", share(sum(game.cut_short for game in games), len(games)))
    uses = Table("In an average game", *SIDES)
    for system in SYSTEMS.values():
        uses.add_row(system, *(f"{statistics.fmean(game.uses[system, side] for game in games):.2f}" for side in SIDES))
    times = Table("Processor seconds", "Median", "Longest")
    for label, seconds in (
        ("One side's thinking in a game turn", [turn for game in games for turn in game.turns]),
        ("A whole game", [game.seconds for game in games]),
    ):
        times.add_row(label, f"{statistics.median(seconds):.2f}", f"{max(seconds):.2f}")
    return [results, uses, times]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="of staff against staff")
    parser.add_argument("--pairs", type=int, default=40, help="against each other opponent")
    parser.add_argument("--seed", type=int, default=20_000, help="of the first game; the rest follow on")
    parser.add_argument("--workers", type=int, default=cores())
    args = parser.parse_args()
    console, errors = Console(), Console(stderr=True)

    def run(job: Any, count: int, label: str) -> list[Any]:
        return list(track(spread(job, count, args.workers), label, total=count, console=errors, transient=True))

    console.print(f"Python {platform.python_version()} on {platform.machine()}, seeds from {args.seed}")
    if args.pairs > 0:
        results = {name: run(partial(pair, args.seed, name), args.pairs, name) for name in ("random", "pass")}
        console.print(pairs_table(results))
    if args.games > 0:
        console.print(*self_play_tables(run(partial(self_play, args.seed), args.games, "staff")))


if __name__ == "__main__":
    main()
