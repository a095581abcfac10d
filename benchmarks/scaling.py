"""How the cost of a `staff` turn in World War 3 grows with the armies, from 24 stands to 480.

Each size is staff against staff to the end, on a diced table as large as the rulebook asks for such armies. A turn is
one side's thinking and the carrying out of its orders, in processor time. The exponent is the slope of the logarithm of
the time against that of the stands: 1 is linear, and 2 quadratic.
"""

import argparse
import math
import platform
import statistics
import tempfile
from pathlib import Path

from rich.console import Console
from rich.table import Table
from strength import play

GROUPS = 1, 2, 4, 8, 14, 20  # a side
STANDS = 2 * 12  # for each of those
SCENARIO = """
game = "ww3"
zone = "temperate"
rounds = 24
terrain_seed = {seed}
blue.stock = {{ us_armour = {groups} }}
red.stock = {{ su_guards_tank = {groups} }}
"""


def turns(groups: int, seed: int) -> list[float]:
    """The seconds of each turn of one game, deployment apart."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "scaling.toml")
        path.write_text(SCENARIO.format(groups=groups, seed=seed), encoding="utf-8")
        return [each for (_, turn), each in play("ww3", str(path), seed, "staff", "staff").turns.items() if turn]


def exponent(sizes: list[int], seconds: list[float]) -> str:
    return f"{statistics.linear_regression([*map(math.log, sizes)], [*map(math.log, seconds)]).slope:.2f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2, choices=range(1, 21), metavar="N", help="of each size")
    parser.add_argument("--seed", type=int, default=20_000, help="of the first game; the rest follow on")
    args = parser.parse_args()
    table, sizes = Table("Stands", "Turns", "Mean turn", "Longest turn"), [groups * STANDS for groups in GROUPS]
    means, longest = [], []
    for groups, size in zip(GROUPS, sizes, strict=True):
        seconds = [each for n in range(args.games) for each in turns(groups, args.seed + n)]
        means.append(statistics.fmean(seconds))
        longest.append(max(seconds))
        table.add_row(str(size), str(len(seconds)), f"{means[-1]:.2f}", f"{longest[-1]:.2f}")
    table.add_section()
    for first in (0, len(sizes) // 2 - 1):
        fits = (exponent(sizes[first:], seconds[first:]) for seconds in (means, longest))
        table.add_row(f"Exponent from {sizes[first]}", "", *fits)
    Console().print(table, f"Processor seconds: Python {platform.python_version()}, {platform.machine()}.")


if __name__ == "__main__":
    main()
