"""Which of the general's fitted weights in Indo-Pakistani Wars pay in another scenario than the one that they fit.

The staff plays itself, and in each game each side takes half of the lessons in `postures.LESSONS`. Every 32 games are
a Hadamard design, so each lesson is judged apart from the rest. The margin is regressed on the lessons and the dice.
"""

import argparse
import gc
from random import Random

import numpy as np
from designs import hadamard
from ipw_weights import dice, luck
from rich.progress import track

import wartable
from wartable.games.ipw.rules import victory
from wartable.games.ipw.sides import INDIA, PAKISTAN
from wartable.games.ipw.staff import Staff
from wartable.games.ipw.staff.postures import LESSONS, taught

TRIALS = [(side, lesson) for side in (INDIA, PAKISTAN) for lesson in LESSONS]
BLOCK = 32  # games
RIDGE = 20  # on the dice


def play(scenario: str, seed: int) -> tuple[list[int], dict[str, float], int]:
    """The lessons that were taken (1) and left (-1), the luck, and India's margin."""
    game, staff = wartable.new_game("ipw", scenario, seed=seed), Staff(seed)
    taken = hadamard(len(TRIALS), BLOCK, Random(seed // BLOCK))[seed % BLOCK]
    for (side, lesson), sign in zip(TRIALS, taken, strict=True):
        staff.weights[side] = taught(staff.weights[side], [lesson] * (sign > 0))
    while not game.over:
        game.apply(staff.choose(game))
    return taken, dice(luck(game)), victory.lead(game.state, INDIA)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("scenario", nargs="?", default="1971")
    parser.add_argument("--blocks", type=int, default=18, help=f"of {BLOCK} games")
    parser.add_argument("--first", type=int, default=64, help=f"block; its seeds start at {BLOCK} times this")
    args = parser.parse_args()
    if args.blocks < 2:
        parser.error("--blocks must be 2 or more")
    gc.set_threshold(100_000)
    seeds = range(args.first * BLOCK, (args.first + args.blocks) * BLOCK)
    taken, lucks, margins = zip(*(play(args.scenario, seed) for seed in track(seeds, transient=True)), strict=True)
    kinds = sorted({kind for each in lucks for kind in each})
    rolled = np.array([[each[kind] for kind in kinds] for each in lucks])
    known, gains = np.hstack([taken, rolled / (rolled.std(0) + 1e-9)]), np.array(margins) - np.mean(margins)
    worths = np.linalg.solve(known.T @ known + np.diag([0] * len(TRIALS) + [RIDGE] * len(kinds)), known.T @ gains)
    error = (gains - known @ worths).std() / max(1, len(seeds) - len(worths)) ** 0.5
    print(f"Points that each lesson gains for its side, give or take {2 * error:.1f}:")
    for (side, lesson), worth in zip(TRIALS, worths, strict=False):
        print(f"{side:>8} {lesson:<10} {2 * worth * (1 if side == INDIA else -1):+5.1f}")


if __name__ == "__main__":
    main()
