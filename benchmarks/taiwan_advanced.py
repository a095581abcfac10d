"""The staff in the advanced game of Next War: Taiwan: the systems that it uses, the balance of the scenarios, its time
for a turn, its results against `random`, and the decisions that a first turn asks of a person.

A decision is one answer, but for those that only add a unit to a party or take one out. The staff stands in for the
person. Times are processor time.
"""

import argparse
import gc
import platform
import statistics
import time
from collections import Counter
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from outcomes.taiwan_advanced import TaiwanAdvanced
from pool import spread
from rich.console import Console
from rich.progress import track
from rich.table import Table
from strength import share

import wartable
from wartable.ai.deputy import deputise
from wartable.cores import cores

SIDES = TaiwanAdvanced.SIDES
Games = dict[str, list[TaiwanAdvanced]]


def play(scenario: str, options: Mapping[str, Any], seed: int, *names: str) -> TaiwanAdvanced:
    gc.set_threshold(100_000)
    game, outcome = wartable.new_game("taiwan", scenario, seed, options), TaiwanAdvanced()
    players = {side: wartable.bot(name, seed) for side, name in zip(SIDES, names, strict=True)}
    while not game.over:
        turn, asked = (game.decision.side, game.state.turn), time.process_time()
        answer = players[turn[0]].choose(game)
        outcome.watch(game, answer)
        game.apply(answer)
        outcome.turns[turn] += time.process_time() - asked
    outcome.winner = game.result.winner
    outcome.close(game)
    return outcome


def self_play(scenario: str, options: Mapping[str, Any], seed: int, number: int) -> TaiwanAdvanced:
    return play(scenario, options, seed + number - 1, "staff", "staff")


def pair(scenario: str, options: Mapping[str, Any], seed: int, number: int) -> tuple[int, int]:
    """The staff's lead as the PRC, and as the Allies."""
    game = partial(play, scenario, options, seed + number - 1)
    return game("staff", "random").margin, -game("random", "staff").margin


def first_turn(scenario: str, options: Mapping[str, Any], seed: int, number: int) -> Counter[tuple[str, bool]]:
    """By side, and by whether every branch is handed over."""
    counts = Counter[tuple[str, bool]]()
    for handed in (False, True):
        game, staff = wartable.new_game("taiwan", scenario, seed + number - 1, options), wartable.bot("staff", seed)
        branches = frozenset(branch.id for branch in game.rules.branches if handed)
        while not game.over and game.state.turn == 1:
            if not (answer := deputise(staff, game, branches)):
                answer = staff.choose(game)
                begun = game.state.now in game.state.kit.procedures.turn
                counts[game.decision.side, handed] += begun and not answer.id.startswith(("add:", "leave:", "only:"))
            game.apply(answer)
    return counts


def by_scenario(title: str, results: Mapping[str, Any], rows: Mapping[str, Callable[[Any], str]]) -> Table:
    table = Table(title, *results)
    for label, cell in rows.items():
        table.add_row(label, *map(cell, results.values()))
    return table


def balance(games: Games) -> Table:
    def lead(batch: list[TaiwanAdvanced]) -> str:
        leads = [game.margin for game in batch]
        error = statistics.stdev(leads) / len(leads) ** 0.5 if len(leads) > 1 else 0
        return f"{statistics.fmean(leads):+.0f} ± {error:.0f}, from {min(leads)} to {max(leads)}"

    def record(batch: list[TaiwanAdvanced]) -> str:
        return ", ".join(str(sum(game.winner == winner for game in batch)) for winner in (SIDES[0], None, SIDES[1]))

    def seconds(batch: list[TaiwanAdvanced]) -> str:
        turns = [each for game in batch for each in game.turns.values()]
        return f"{statistics.median(turns):.2f} / {max(turns):.2f}"

    def having(fact: str, batch: list[TaiwanAdvanced]) -> str:
        return str(sum(fact in game.facts for game in batch))

    facts = sorted({fact for batch in games.values() for game in batch for fact in game.facts})
    rows = {"The PRC's mean lead, with its standard error": lead, "The PRC wins, draws, loses": record}
    rows |= {fact: partial(having, fact) for fact in facts}
    return by_scenario("Staff against staff", games, rows | {"Seconds for a side's turn, median / longest": seconds})


def uses(games: Games) -> Table:
    def mean(system: str, batch: list[TaiwanAdvanced]) -> str:
        return " / ".join(f"{statistics.fmean(game.uses[system, side] for game in batch):.3g}" for side in SIDES)

    named = (*TaiwanAdvanced.NEWS, *TaiwanAdvanced.ONCE, *TaiwanAdvanced.ROLLS, *TaiwanAdvanced.TRAVELS)
    seen = {system for batch in games.values() for game in batch for system, _ in game.uses}
    systems = sorted(seen | {system for _, system in named})
    return by_scenario("In an average game: PRC / Allies", games, {each: partial(mean, each) for each in systems})


def pairs_table(pairs: dict[str, list[tuple[int, int]]]) -> Table:
    rows: dict[str, Callable[[Any], str]] = {
        "Pairs taken": lambda batch: share(sum(sum(leads) > 0 for leads in batch), len(batch)),
        "Least lead as the PRC": lambda batch: str(min(leads[0] for leads in batch)),
        "Least lead as the Allies": lambda batch: str(min(leads[1] for leads in batch)),
    }
    return by_scenario("Against random", pairs, rows)


def decisions_table(turns: dict[str, list[Counter[tuple[str, bool]]]]) -> Table:
    def means(side: str, batch: list[Counter[tuple[str, bool]]]) -> str:
        return " / ".join(f"{statistics.fmean(each[side, handed] for each in batch):.0f}" for handed in (False, True))

    return by_scenario("Decisions in turn 1: no branch / all", turns, {side: partial(means, side) for side in SIDES})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", default=TaiwanAdvanced.SCENARIOS)
    parser.add_argument("--games", type=int, default=TaiwanAdvanced.GAMES, help="of staff against staff")
    parser.add_argument("--pairs", type=int, default=TaiwanAdvanced.PAIRS, help="against random")
    parser.add_argument("--first-turns", type=int, default=5, help="in which decisions are counted")
    parser.add_argument("--options", nargs="+", default=(), help="the optional rules that are on")
    parser.add_argument("--seed", type=int, default=20_000, help="of the first game; the rest follow on")
    parser.add_argument("--workers", type=int, default=cores())
    args = parser.parse_args()
    console, errors, options = Console(), Console(stderr=True), dict.fromkeys(args.options, True)

    def run(job: Any, count: int) -> dict[str, list[Any]]:
        jobs = {name: spread(partial(job, name, options, args.seed), count, args.workers) for name in args.scenarios}
        return {name: [*track(each, name, total=count, console=errors, transient=True)] for name, each in jobs.items()}

    console.print(f"Python {platform.python_version()} on {platform.machine()}, seeds from {args.seed}")
    if args.games > 0:
        console.print(balance(games := run(self_play, args.games)), uses(games))
    if args.pairs > 0:
        console.print(pairs_table(run(pair, args.pairs)))
    if args.first_turns > 0:
        console.print(decisions_table(run(first_turn, args.first_turns)))


if __name__ == "__main__":
    main()
