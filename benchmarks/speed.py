"""Random play and cloning in each game's default scenario, beside Catanatron in the same run.

The engines take turns in short rounds of processor time, so that a busy machine slows them alike.
"""

import argparse
import platform
import random
import statistics
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from importlib.metadata import version
from itertools import count

import catanatron
from rich.console import Console
from rich.table import Table

import wartable

Copier = Callable[[], object]
Playout = Callable[[int], Iterator[Copier]]  # from a seed: before each decision, the function that copies the game

CLONE_EVERY = 25  # decisions
CLONES_TIMED = 20  # at each of those


def wartable_playout(game_id: str) -> Playout:
    def play(seed: int) -> Iterator[Copier]:
        game, choose = wartable.new_game(game_id, seed=seed), random.Random(seed).choice
        while not game.over:
            yield game.clone
            game.apply(choose(game.decision.options))

    return play


def catanatron_playout(seed: int) -> Iterator[Copier]:
    game = catanatron.Game([catanatron.RandomPlayer(colour) for colour in catanatron.Color], seed=seed)
    while game.winning_color() is None and game.state.num_turns < catanatron.game.TURNS_LIMIT:
        yield game.copy
        game.play_tick()


@dataclass
class Engine:
    name: str
    playout: Playout
    seeds: Iterator[int] = field(default_factory=lambda: count(1))
    decisions: int = 0
    games: int = 0
    seconds: float = 0

    def play_for(self, seconds: float) -> None:
        start = time.process_time()
        while time.process_time() - start < seconds:
            self.decisions += sum(1 for _ in self.playout(next(self.seeds)))
            self.games += 1
        self.seconds += time.process_time() - start

    @property
    def rate(self) -> float:
        return self.decisions / self.seconds

    def clone_microseconds(self) -> float:
        """The median over questions spread through three games, in mid-act or not."""
        times = []
        for seed in (1, 2, 3):
            for n, copy in enumerate(self.playout(seed)):
                if n % CLONE_EVERY == 0:
                    start = time.perf_counter()
                    for _ in range(CLONES_TIMED):
                        copy()
                    times.append((time.perf_counter() - start) / CLONES_TIMED)
        return statistics.median(times) * 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=10, help="of one second for each engine")
    rounds = parser.parse_args().rounds
    peer = Engine(f"Catanatron {version('catanatron')}", catanatron_playout)
    engines = [*(Engine(title.title, wartable_playout(title.id)) for title in wartable.games()), peer]
    clones = [engine.clone_microseconds() for engine in engines]  # which also warms each engine's tables
    for _ in range(max(1, rounds)):
        for engine in engines:
            engine.play_for(1)
    table = Table("Engine", "Decisions\na second", "Ratio", "Games\na second", "Decisions\na game", "Clone\n(µs)")
    for engine, clone in zip(engines, clones, strict=True):
        table.add_row(
            engine.name,
            f"{engine.rate:,.0f}",
            f"{engine.rate / peer.rate:.2f}",
            f"{engine.games / engine.seconds:.1f}",
            f"{engine.decisions / engine.games:,.0f}",
            f"{clone:.1f}",
        )
    Console().print(table, f"Random play on one core: Python {platform.python_version()}, {platform.machine()}.")


if __name__ == "__main__":
    main()
