"""Fit the general's usual posture in Indo-Pakistani Wars, and the trust in each part of its standing, by self-play.

In each game both staffs have every weight moved a step up or down at random from the usual posture. The margin is
regressed on those steps and on the dice. Games are kept in a file, so a later run adds to an earlier one.
"""

import argparse
import json
from collections import Counter, defaultdict
from pathlib import Path
from random import Random
from typing import Any

import numpy as np

import wartable
from wartable.games.ipw.rules import victory
from wartable.games.ipw.sides import INDIA, PAKISTAN, SIDES
from wartable.games.ipw.staff import Staff, postures, standing
from wartable.games.ipw.staff.weights import Weights

UNFITTED = ("axis", "emphasis", "reply", "ally")  # the usual posture and the default options give them no part
NAMES = [name for name in Weights.__struct_fields__ if name not in UNFITTED]
CLEAR = 1.5  # standard errors: a weight whose effect is smaller is left alone
POINTS_A_STEP = 4  # and any other moves a step for each so many points of its effect


def play(scenario: str, seed: int) -> dict[str, Any]:
    game, random, staff = wartable.new_game("ipw", scenario, seed=seed), Random(seed), Staff(seed)
    steps = {side: {name: random.choice((-1, 1)) for name in NAMES} for side in SIDES}
    staff.weights = {side: postures.stepped(postures.USUAL.posture, steps[side]) for side in SIDES}
    outlooks = {}
    while not game.over:
        state = game.state
        if game.decision.kind == "move" and (turn := f"{state.turn} {state.phasing}") not in outlooks:
            outlooks[turn] = [standing.to_come(state), *standing.prospects(state)]
        game.apply(staff.choose(game))
    luck: Counter[str] = Counter()
    for act in game.loop.act.backwards():
        for throw in (throw for event in act.events for throw in game.rules.throws(game.state, event)):
            luck[throw.what] += (2 * throw.face - 7) * (1 if throw.side == INDIA else -1)
    margin = victory.lead(game.state, INDIA)
    return {"scenario": scenario, "seed": seed, "steps": steps, "luck": luck, "outlooks": outlooks, "margin": margin}


def report(games: list[dict[str, Any]]) -> None:
    scenarios, dice = sorted({game["scenario"] for game in games}), sorted({d for game in games for d in game["luck"]})
    known = np.array(
        [
            [game["steps"][INDIA][name] - game["steps"][PAKISTAN][name] for name in NAMES]
            + [game["luck"].get(die, 0) for die in dice]
            + [game["scenario"] == scenario for scenario in scenarios]
            for game in games
        ],
        dtype=float,
    )
    margins = np.array([game["margin"] for game in games], dtype=float)
    effects = np.linalg.lstsq(known, margins, rcond=None)[0]
    noise = np.sum((margins - known @ effects) ** 2) / max(1, len(games) - len(effects))
    errors = np.sqrt(noise * np.diag(np.linalg.pinv(known.T @ known)))
    print(f"{len(games)} games, with {noise**0.5:.0f} points of noise. Points for a step up, and the weight to use:")
    for name, effect, error in sorted(zip(NAMES, effects, errors, strict=False), key=lambda row: row[1]):
        step = effect / POINTS_A_STEP if abs(effect) > CLEAR * error else 0
        weight = getattr(postures.stepped(postures.USUAL.posture, {name: step}), name)
        print(f"{name:>14} {effect:+5.1f} ± {error:.1f} {weight:6.2f}")
    moments = defaultdict(list)  # the search compares positions at one moment, so only their differences count
    for game in games:
        for turn, (future, *parts) in game["outlooks"].items():
            row = [game["margin"], *np.multiply(parts, future), *np.multiply(parts, 1 - future)]
            moments[game["scenario"], turn].append(row)
    outlooks = np.vstack([rows - np.mean(rows, axis=0) for rows in moments.values()])
    trust = np.linalg.lstsq(outlooks[:, 1:], outlooks[:, 0], rcond=None)[0].round(2)
    for name, each in zip(("EARLY", "LATE"), np.split(trust, 2), strict=True):
        print(name, "=", standing.Prospects(*each.tolist()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="of the games so far; start a new one when the usual posture changes")
    parser.add_argument("scenarios", nargs="*", default=["1965"])
    parser.add_argument("--games", type=int, default=200, help="of each scenario")
    parser.add_argument("--seed", type=int, default=1000, help="of the first game")
    given = parser.parse_args()
    games = [json.loads(line) for line in given.file.read_text().splitlines()] if given.file.exists() else []
    played = {(game["scenario"], game["seed"]) for game in games}
    for seed in range(given.seed, given.seed + given.games):
        for scenario in given.scenarios:
            if (scenario, seed) not in played:
                games.append(play(scenario, seed))
                with given.file.open("a") as file:
                    print(json.dumps(games[-1]), file=file)
    report(games)


if __name__ == "__main__":
    main()
