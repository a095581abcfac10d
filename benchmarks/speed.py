"""Random play and cloning in each game's default scenario, beside Catanatron in the same run, and the cost of a
decision with ten times the units.

Whatever is compared takes turns in short rounds of processor time, so that a busy machine slows all alike.
"""

import argparse
import platform
import random
import statistics
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from importlib import import_module
from importlib.metadata import version
from importlib.util import find_spec
from itertools import count

import catanatron
from rich.console import Console
from rich.table import Table

import wartable
from wartable.engine.game import Game
from wartable.engine.rules import Title

Playout = Callable[[int], Iterator[Game | catanatron.Game]]  # from a seed: the game, before each decision

CLONE_EVERY = 25  # decisions
CLONES_TIMED = 20  # at each of those
CROWD = 10  # times the units


def random_play(game: Game, seed: int) -> Iterator[Game]:
    choose = random.Random(seed).choice
    while not game.over:
        yield game
        game.apply(choose(game.decision.options))


def wartable_playout(game_id: str, seed: int) -> Iterator[Game]:
    return random_play(wartable.new_game(game_id, seed=seed), seed)


def catanatron_playout(seed: int) -> Iterator[catanatron.Game]:
    game = catanatron.Game([catanatron.RandomPlayer(colour) for colour in catanatron.Color], seed=seed)
    while game.winning_color() is None and game.state.num_turns < catanatron.game.TURNS_LIMIT:
        yield game
        game.play_tick()


@dataclass
class Engine:
    name: str
    playout: Playout
    timed_from_start: bool = True  # or only from the first decision
    seeds: Iterator[int] = field(default_factory=lambda: count(1))
    decisions: int = 0
    games: int = 0
    seconds: float = 0

    def play_until(self, seconds: float) -> None:
        """Whole games, until it has had that much time in all."""
        while self.seconds < seconds:
            start = time.process_time()
            moments = self.playout(next(self.seeds))
            if not self.timed_from_start:
                start = time.process_time()
            self.decisions += sum(1 for _ in moments)
            self.games += 1
            self.seconds += time.process_time() - start

    @property
    def rate(self) -> float:
        return self.decisions / self.seconds

    def clone_microseconds(self) -> tuple[float, float]:
        """Medians over questions spread through three games: those between acts, and all.

        In mid-act a clone gives the act's answers again. Catanatron has no such state.
        """
        between, anywhere = [], []
        for seed in (1, 2, 3):
            acts = count()
            for n, game in enumerate(self.playout(seed)):
                copy = game.clone if isinstance(game, Game) else game.copy
                if n % CLONE_EVERY == 0:
                    anywhere.append(microseconds(copy))
                if not (isinstance(game, Game) and game.loop.act.answers) and next(acts) % CLONE_EVERY == 0:
                    between.append(microseconds(copy))
        return statistics.median(between), statistics.median(anywhere)


def microseconds(job: Callable[[], object]) -> float:
    start = time.perf_counter()
    for _ in range(CLONES_TIMED):
        job()
    return (time.perf_counter() - start) / CLONES_TIMED * 1e6


def take_turns(engines: list[Engine], seconds: float) -> None:
    for quarter in range(1, round(4 * seconds) + 1):
        for engine in engines:
            engine.play_until(quarter / 4)


def speed(titles: list[Title], rounds: int) -> Table:
    peer = Engine(f"Catanatron {version('catanatron')}", catanatron_playout)
    engines = [*(Engine(title.title, partial(wartable_playout, title.id)) for title in titles), peer]
    clones = [engine.clone_microseconds() for engine in engines]  # which also warms each engine's tables
    take_turns(engines, rounds)
    table = Table("Engine", "Decisions\na second", "Ratio", "Games\na second", "Decisions\na game")
    table.add_column("Clone between\nacts (µs)")
    table.add_column("At any\nquestion")
    for engine, clone in zip(engines, clones, strict=True):
        table.add_row(
            engine.name,
            f"{engine.rate:,.0f}",
            f"{engine.rate / peer.rate:.2f}",
            f"{engine.games / engine.seconds:.1f}",
            f"{engine.decisions / engine.games:,.0f}",
            *(f"{each:.1f}" for each in clone),
        )
    return table


def crowds(titles: list[Title], rounds: int) -> Table:
    """Each module in crowds/ starts one game's default scenario with more units. Starting is not timed."""
    table = Table("Game", "A decision\n(µs)", f"With {CROWD} times\nthe units", "Ratio", "Whole games\ntimed")
    for title in titles:
        if not find_spec(f"crowds.{title.id}"):
            continue
        crowded = import_module(f"crowds.{title.id}").crowded

        def playout(times: int, seed: int, crowded: Callable[[int, int], Game] = crowded) -> Iterator[Game]:
            return random_play(crowded(times, seed), seed)

        usual, crowd = (Engine(title.title, partial(playout, times), timed_from_start=False) for times in (1, CROWD))
        sum(1 for _ in playout(1, 0))  # to warm the tables that the ratio is measured against
        take_turns([usual, crowd], rounds / 2)
        table.add_row(
            title.title,
            f"{1e6 / usual.rate:,.0f}",
            f"{1e6 / crowd.rate:,.0f}",
            f"{usual.rate / crowd.rate:.1f}",
            f"{usual.games} and {crowd.games}",
        )
    return table


def main() -> None:
    titles = {title.id: title for title in wartable.games()}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=10, help="seconds for each engine, and half that for each crowd")
    parser.add_argument("--game", action="append", choices=titles, help="this one alone; it may be given again")
    parser.add_argument("--only", choices=("speed", "crowds"), help="one of the two tables")
    arguments = parser.parse_args()
    chosen, console = [titles[id] for id in arguments.game or titles], Console()
    for measure in (speed, crowds):
        if arguments.only in (None, measure.__name__):
            console.print(measure(chosen, max(1, arguments.rounds)))
    console.print(f"Random play on one core: Python {platform.python_version()}, {platform.machine()}.")


if __name__ == "__main__":
    main()
