"""Schools the general's staff for Next War: Taiwan's campaigns, which are too slow for taiwan_schooling.py.

The staff plays itself with each side's weights a step up or down at random, so one game tells of all of them. A ridge
regression finds what each step is worth, and staff/strategy/campaigns.json gets a factor in proportion, up to a step.
"""

import argparse
import gc
from pathlib import Path
from random import Random

import msgspec
import numpy as np
from rich.progress import track

import wartable
from wartable.games.taiwan.sides import ALLIES, PRC, SIDES, Side
from wartable.games.taiwan.staff.answers import Staff
from wartable.games.taiwan.staff.strategy import prospects
from wartable.games.taiwan.staff.strategy.postures import CAMPAIGNS_FILE, Factors, scaled

SCENARIOS = "red-dragon", "tactical"
NAMES = (
    *("aggression", "caution", "dread", "offence", "pace", "point", "roots", "storming", "thrift", "foothold"),
    *("sortie", "draw", "ambush", "siege", "beachhead", "port", "rashness"),
)
SHREWD = "shrewd"  # a switch, whose worth is only printed
STEP = 1.7  # multiplies or divides a weight
HALFWAY = 8  # a turn
RIDGE = 20.0
CLEAR = 6.0  # the victory points that earn a whole step

Steps = dict[Side, dict[str, int]]


def steps_of(seed: int) -> Steps:
    random = Random(seed)
    return {side: {name: random.choice((-1, 1)) for name in (*NAMES, SHREWD)} for side in SIDES}


def play(seed: int) -> float:
    """The PRC's mark: the mean of its margin and of its prospects halfway, in which there is less luck."""
    game, staff = wartable.new_game("taiwan", SCENARIOS[seed % 2], seed=seed), Staff(seed)
    for side, steps in steps_of(seed).items():
        weights = scaled(staff.weights[side], {name: STEP ** steps[name] for name in NAMES})
        staff.weights[side] = msgspec.structs.replace(weights, shrewd=steps[SHREWD] > 0)
    halfway = None
    while not game.over:
        if halfway is None and game.state.turn == HALFWAY:
            halfway = round(prospects.expected_lead(game.state))
        game.apply(staff.choose(game))
    margin = game.result.scores[PRC] - game.result.scores[ALLIES]
    return margin if halfway is None else (margin + halfway) / 2


def worths(marks: dict[int, float]) -> dict[Side, dict[str, float]]:
    """What a step up in each weight gains for its side."""
    keys = [(side, name) for side in SIDES for name in (*NAMES, SHREWD)]
    signs = {PRC: 1, ALLIES: -1}
    rows = np.array(
        [[*(steps_of(seed)[side][name] * signs[side] for side, name in keys), seed % 2, 1] for seed in marks]
    )
    found = np.linalg.solve(rows.T @ rows + np.diag([RIDGE] * len(keys) + [0, 0]), rows.T @ [*marks.values()])
    return {side: {name: float(found[keys.index((side, name))]) for name in (*NAMES, SHREWD)} for side in SIDES}


def write(marks: dict[int, float], file: Path) -> None:
    factors: dict[Side, Factors] = {}
    for side, worth in worths(marks).items():
        print(side, *(f"{name} {points:+.0f}" for name, points in worth.items()), sep=", ")
        factors[side] = {name: round(STEP ** max(-1, min(worth[name] / CLEAR, 1)), 2) for name in sorted(NAMES)}
    file.write_bytes(msgspec.json.format(msgspec.json.encode(factors), indent=2) + b"\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=128, help="on seeds from 0; each takes about 8 s")
    parser.add_argument("--file", type=Path, default=CAMPAIGNS_FILE, help="to write")
    args = parser.parse_args()
    if args.games < len(SCENARIOS):
        parser.error(f"--games must be {len(SCENARIOS)} or more")
    gc.set_threshold(100_000)
    write({seed: play(seed) for seed in track(range(args.games), "Playing", transient=True)}, args.file)


if __name__ == "__main__":
    main()
