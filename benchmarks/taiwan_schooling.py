"""Self-play for the two tables in Next War: Taiwan's staff/strategy: `postures.SCHOOLING`, and the odds in `prospects`.

In each game every weight that is named here is raised or lowered at random for each side. A regression of the results
on those changes shows which way each should go, and the same games fit the odds that the PRC ends with an objective.
"""

import argparse
from random import Random

import numpy as np
from rich.console import Console
from rich.progress import track
from rich.table import Table

import wartable
from wartable.games.taiwan.options import SHORT
from wartable.games.taiwan.sides import PRC, SIDES
from wartable.games.taiwan.staff import Staff
from wartable.games.taiwan.staff.strategy import prospects
from wartable.games.taiwan.staff.strategy.postures import SCHOOLING, scaled

NAMES = (
    *("objective", "level", "last_turn", "aggression", "caution", "dread", "port", "beachhead", "rashness"),
    *("readiness", "link_up", "thrift", "foothold", "offence", "sortie", "delay", "pace", "roots", "last_drop"),
    *("descent", "foresight", "reception"),
)
STEPS = dict.fromkeys(NAMES, 1.6) | {"thrift": 1.4, "dread": 1.4, "last_drop": 1.35, "level": 2, "delay": 4}
STEPS |= {"last_turn": 2.5, "sortie": 2.5}
# By their place among the signs, the weights that are set and not fitted. Left free, the Allies' strength would seem to
# help the PRC, since it gathers where the PRC is winning; and too few objectives are retaken to fit much by.
FIXED = {"OPEN": {3: -0.35}, "BEGUN": {3: -0.4, 5: 0.1}, "TAKEN": {2: 0.8, 3: -1.0, 4: 0.8, 5: 0.2}}

Sighting = tuple[str, tuple[float, ...], bool]  # of an objective: its stage, its signs, and whether the PRC got it


def play(scenario: str, seed: int, schooled: bool) -> tuple[list[int], int, list[Sighting]]:
    """The way that each weight went, the PRC's margin, and the objectives as each side came to plan."""
    game, random, staffs, ways = wartable.new_game("taiwan", scenario, seed=seed), Random(seed), {}, []
    for side in SIDES:
        staffs[side], moves = Staff(seed), {name: random.choice((-1, 1)) for name in NAMES}
        weights = scaled(staffs[side].weights[side], SCHOOLING[side] if schooled else {})
        staffs[side].weights[side] = scaled(weights, {name: STEPS[name] ** way for name, way in moves.items()})
        ways += moves.values()
    objectives, seen, stages = sorted(game.state.kit.aims.urban | game.state.kit.aims.ports), [], set()
    while not game.over:
        state, side, stage = game.state, game.decision.side, game.title.strategy.stage(game)
        if stage and (side, stage.key) not in stages:
            stages.add((side, stage.key))
            for hex in objectives:
                name = "TAKEN" if state.owner(hex) == PRC else "BEGUN" if hex in state.clearing else "OPEN"
                seen.append((name, prospects.signs(state, hex), hex))
        game.apply(staffs[side].choose(game))
    ours, theirs = (game.result.scores[side] for side in SIDES)
    return ways, ours - theirs, [(name, signs, game.state.owner(hex) == PRC) for name, signs, hex in seen]


def effects(ways: list[list[int]], margins: list[int]) -> Table:
    design = np.array([[1, *each] for each in ways], float)
    fit = np.linalg.lstsq(design, np.array(margins, float), rcond=None)[0]
    error = (margins - design @ fit).std() / (len(ways) - len(fit)) ** 0.5
    table = Table("Weight", "Step", *SIDES, title=f"Levels gained by one step up, each ± {error:.2f}")
    for n, name in enumerate(NAMES, 1):
        table.add_row(name, f"{STEPS[name]:g}", f"{fit[n]:+.2f}", f"{-fit[n + len(NAMES)]:+.2f}")
    return table


def odds(sightings: list[Sighting], name: str) -> tuple[float, ...]:
    """A logistic regression, lightly shrunk, by Newton's method."""
    signs, won = (np.array([each[n] for each in sightings if each[0] == name], float) for n in (1, 2))
    weights = np.array([FIXED[name].get(n, 0.0) for n in range(signs.shape[1])])
    free = [n for n in range(len(weights)) if n not in FIXED[name]]
    for _ in range(25):
        chance, part = 1 / (1 + np.exp(-signs @ weights)), signs[:, free]
        curve = (part.T * chance * (1 - chance)) @ part + np.eye(len(free))
        weights[free] += np.linalg.solve(curve, part.T @ (won - chance) - weights[free])
    return tuple(weights.round(2).tolist())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("scenario", nargs="?", choices=SHORT, default=SHORT[0])
    parser.add_argument("--games", type=int, default=280)
    parser.add_argument("--seed", type=int, default=1001, help="of the first game")
    parser.add_argument("--schooled", action="store_true", help="start from the general's weights, not the staff's")
    args = parser.parse_args()
    if args.games <= (unknowns := 1 + len(SIDES) * len(NAMES)):
        parser.error(f"--games must be more than {unknowns}")
    seeds = range(args.seed, args.seed + args.games)
    ways, margins, sightings = zip(*[play(args.scenario, seed, args.schooled) for seed in track(seeds)], strict=True)
    Console().print(effects([*ways], [*margins]))
    for name in FIXED:
        print(f"{name} = {odds([each for game in sightings for each in game], name)}")


if __name__ == "__main__":
    main()
