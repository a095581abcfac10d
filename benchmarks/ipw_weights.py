"""Fit the general's usual posture in Indo-Pakistani Wars, and the trust in each part of its standing, by self-play.

In each game the plain staff meets one that has every weight moved up or down at random from the best posture so far.
The margin is regressed on the weights, on their squares and on the dice, and the best posture is worked out again
after each round of games. Games are kept in a file, so a later run adds to an earlier one.
"""

import argparse
import gc
import json
from collections import Counter, defaultdict
from pathlib import Path
from random import Random
from typing import Any

import msgspec
import numpy as np

import wartable
from wartable.games.ipw.events.combat import BattleRolled, SurvivalRolled
from wartable.games.ipw.events.logistics import RecoveryRolled
from wartable.games.ipw.rules import losses, victory
from wartable.games.ipw.sides import INDIA, SIDES
from wartable.games.ipw.staff import Staff, postures, prices, standing
from wartable.games.ipw.staff.weights import Weights
from wartable.games.ipw.state import Index, State

Played = dict[str, Any]

# A first guess: it prizes units more than the staff does, fears less, and has every care that the staff lacks.
# fmt: off
START = Weights(
    strength=1.4, aggression=1.45, offence=1.8, suspicion=1.1, patience=0.5, relief=0.6, walk_in=0.75, caution=0.22,
    hunger=2.2, siege=1.2, push=0.8, assault=0.4, wariness=0.4, overreach=0.15, fortress=0.4, prey=0.3, investment=2.5,
    duty=0.12, cover=0.15, convoys=True,
)
# fmt: on
UNFITTED = ("axis", "emphasis", "reply", "ally")  # the usual posture and the default options give them no part
NAMES = [name for name in Weights.__struct_fields__ if name not in UNFITTED]
SWITCHES = [name for name in NAMES if isinstance(getattr(START, name), bool)]
ROUND = 300  # games
TRIAL = 1.2  # steps: how far each weight is moved in a game
FARTHEST = 4  # steps from the start
ROUT = 70  # points: a greater margin counts as this
ALIKE = 3000  # how firmly the early and the late trust in a part of the standing are held together
# What is believed before any game, in points: the spread of a step's effect, and the cost of its square.
SLOPE, CURVE, CURVE_SPREAD, NOISE = 0.6, 0.3, 0.1, 18


def play(scenario: str, seed: int, best: dict[str, float]) -> Played:
    game, random, staff = wartable.new_game("ipw", scenario, seed=seed), Random(seed), Staff(seed)
    side, centre = SIDES[seed % 2], best | dict.fromkeys(SWITCHES, 0)
    steps = {name: centre[name] + random.choice((-TRIAL, TRIAL)) for name in NAMES}
    staff.weights[side], positions = postures.stepped(START, steps), {}
    while not game.over:
        state = game.state
        if game.decision.kind == "move" and (turn := f"{state.turn} {state.phasing}") not in positions:
            positions[turn] = msgspec.json.encode(state).decode()
        game.apply(staff.choose(game))
    return {
        "scenario": scenario,
        "seed": seed,
        "side": side,
        "steps": steps,
        "luck": luck(game),
        "positions": positions,
        "margin": victory.lead(game.state, INDIA),
    }


def luck(game: Any) -> dict[str, Counter[str]]:
    """By player turn and kind of roll, how far the dice fell India's way, each weighed by what hung on it."""
    kit, found = game.state.kit, defaultdict[str, Counter[str]](Counter)
    worth = [losses.bounty(kit, unit) + prices.use(counter, START) for unit, counter in enumerate(kit.units)]
    for act in game.loop.act.backwards():
        for event in act.events:
            sums, status = found[f"{act.before.turn} {act.before.phasing}"], act.before.status
            for throw in game.rules.throws(game.state, event):
                sign = 1 if throw.side == INDIA else -1
                sums[throw.what] += (throw.face - 3.5) * sign
                if isinstance(event, SurvivalRolled | RecoveryRolled):
                    need = kit.units[event.unit].stamina - getattr(event, "drm", 0)
                    surprise = (event.die <= need) - min(1, max(0, need / 6))
                    sums[f"{throw.what} {status[event.unit] & 1}"] += sign * surprise * worth[event.unit]
                elif isinstance(event, BattleRolled):
                    tally = event.tally
                    cells = [kit.tables.crts[tally.crt].result(tally.column, die + tally.drm) for die in range(1, 7)]
                    for role, shares in enumerate((tally.attack, tally.defence)):
                        troops = [share.unit for share in shares if kit.units[share.unit].land]
                        tolls = [sum(worth[n] * toll(cell[role], status[n] & 1) for n in troops) for cell in cells]
                        sums[f"Toll {role}"] += sign * (tolls[event.die - 1] - sum(tolls) / 6)
                    if objective := kit.objectives.get(tally.hex):
                        cleared = [cell.defender[-1] in "RE" for cell in cells]
                        surprise = cleared[event.die - 1] - sum(cleared) / 6
                        sums["Hex"] += sign * surprise * sum(objective.points.values())
    return found


def toll(code: str, broken: int) -> float:
    """Roughly the share of a unit that a result costs."""
    hit = 0.7 if broken else 0.3
    shares = {"E": 0.7 if broken else 1, "B": hit, "S": hit / 3, "O": hit / 5}
    return shares.get(code[0], 0) + code.endswith("R") * hit / 4


def dice(turns: dict[str, dict[str, float]]) -> Counter[str]:
    """Each kind of luck, whole and as it was late."""
    sums = Counter[str]()
    for turn, kinds in turns.items():
        for kind, amount in kinds.items():
            sums[kind] += amount
            sums[f"{kind} late"] += amount * int(turn.split()[0]) / 10
    return sums


def effects(games: list[Played]) -> tuple[Any, Any, Any]:
    """Of each weight: the points for a step up from the start, their error, and the points lost by its square."""
    lucks, count = [dice(game["luck"]) for game in games], len(NAMES)
    kinds = sorted({kind for each in lucks for kind in each})
    scenarios = sorted({(game["scenario"], game["side"]) for game in games})
    steps = np.array([[game["steps"][name] for name in NAMES] for game in games])
    signs = [1 if game["side"] == INDIA else -1 for game in games]
    rest = [
        [sign * each[kind] for kind in kinds] + [(game["scenario"], game["side"]) == seat for seat in scenarios]
        for game, each, sign in zip(games, lucks, signs, strict=True)
    ]
    known = np.hstack([steps, -(steps**2), rest])
    margins = np.clip([game["margin"] for game in games], -ROUT, ROUT) * signs
    belief = np.array([0] * count + [CURVE] * count + [0] * len(rest[0]))
    spreads = np.array([SLOPE] * count + [CURVE_SPREAD] * count + [2] * len(kinds) + [99] * len(scenarios))
    inverse = np.linalg.inv(known.T @ known + np.diag((NOISE / spreads) ** 2))
    fitted = belief + inverse @ known.T @ (margins - known @ belief)
    return fitted[:count], NOISE * np.diag(inverse)[:count] ** 0.5, fitted[count : 2 * count]


def best_steps(games: list[Played]) -> dict[str, float]:
    if not games:
        return dict.fromkeys(NAMES, 0.0)
    slopes, _, curves = effects(games)
    steps = np.clip(slopes / (2 * np.maximum(curves, CURVE / 2)), -FARTHEST, FARTHEST)
    return dict(zip(NAMES, steps.round(2).tolist(), strict=True))


def outlooks(games: list[Played]) -> Any:
    """For each turn of the side on trial: the final margin, the standing's parts early and late, and the luck to come.

    The search compares positions at one moment, so only their differences count.
    """
    kits = {each: wartable.new_game("ipw", each, seed=0).state.kit for each in {game["scenario"] for game in games}}
    kinds, moments = sorted({kind for game in games for kind in dice(game["luck"])}), defaultdict(list)
    for game in games:
        turns = list(game["luck"])  # the last first
        for turn in filter(lambda turn: turn.endswith(game["side"]), game["positions"]):
            state = msgspec.json.decode(game["positions"][turn], type=State)
            state.kit = kits[game["scenario"]]
            state.index = Index.of(state)
            future, parts = standing.to_come(state), np.array(standing.prospects(state))
            ahead = dice({each: game["luck"][each] for each in turns[: turns.index(turn) + 1]})
            row = [
                np.clip(game["margin"], -ROUT, ROUT),
                *parts * future,
                *parts * (1 - future),
                *map(ahead.__getitem__, kinds),
            ]
            moments[game["scenario"], turn].append(np.array(row) * 2 / (1 + future))  # a late margin is surer
    return np.vstack([rows - np.mean(rows, axis=0) for rows in moments.values()])


def report(games: list[Played]) -> None:
    best = best_steps(games)
    weights = postures.stepped(START, best)
    print("Points for a step up, and the weight to use:")
    for name, slope, error, _ in sorted(zip(NAMES, *effects(games), strict=True), key=lambda row: row[1]):
        print(f"{name:>14} {slope:+5.2f} ± {error:.2f} {getattr(weights, name):6.2f}")
    rows, count = outlooks(games), len(standing.Prospects._fields)
    known, firmness = rows[:, 1:], np.eye(rows.shape[1] - 1) * 300
    firmness[: 2 * count, : 2 * count] += np.kron([[1, -1], [-1, 1]], np.eye(count)) * ALIKE
    trust = np.linalg.solve(known.T @ known + firmness, known.T @ rows[:, 0]).round(2).tolist()
    print("EARLY =", standing.Prospects(*trust[:count]))
    print("LATE =", standing.Prospects(*trust[count : 2 * count]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="of the games so far; start a new one when the staff changes")
    parser.add_argument("scenarios", nargs="*", default=["1965"])
    parser.add_argument("--games", type=int, default=600, help="of each scenario")
    parser.add_argument("--seed", type=int, default=1000, help="of the first game")
    given = parser.parse_args()
    gc.set_threshold(100_000)
    games = [json.loads(line) for line in given.file.read_text().splitlines()] if given.file.exists() else []
    played = {(game["scenario"], game["seed"]) for game in games}
    best = best_steps(games[: len(games) // ROUND * ROUND])
    for seed in range(given.seed, given.seed + given.games):
        for scenario in given.scenarios:
            if (scenario, seed) not in played:
                games.append(play(scenario, seed, best))
                with given.file.open("a") as file:
                    print(json.dumps(games[-1]), file=file)
                if not len(games) % ROUND:
                    best = best_steps(games)
    report(games)


if __name__ == "__main__":
    main()
