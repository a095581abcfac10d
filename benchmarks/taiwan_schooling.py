"""Schools the general's staff in Next War: Taiwan, by playing it against the plain staff with no search.

A lesson is two games with the same dice. In one, each weight is a step up or down at random, and in the other it is a
step the other way. The weights then move toward the game that went better. A run starts from the factors in
staff/strategy/schooling.json, and writes there their average over its second half. The games of its last quarter also
fit the odds in `prospects` that the PRC ends with an objective, which are printed.
"""

import argparse
import gc
from math import exp, log
from pathlib import Path
from random import Random
from statistics import fmean

import msgspec
import numpy as np
from rich.progress import track

import wartable
from wartable.ai.rehearsal import CommonDice
from wartable.engine.decisions import CHANCE
from wartable.games.taiwan.options import SHORT
from wartable.games.taiwan.rules import clearing, victory
from wartable.games.taiwan.sides import ALLIES, PRC, SIDES, Side
from wartable.games.taiwan.staff import Staff
from wartable.games.taiwan.staff.strategy import prospects
from wartable.games.taiwan.staff.strategy.postures import SCHOOLING, SCHOOLING_FILE, Factors, schooled
from wartable.games.taiwan.state import State

# A step multiplies or divides a weight by so much.
BOTH = {"thrift": 1.3, "patience": 1.25, "foresight": 1.4, "last_drop": 1.3, "pinned": 1.3, "crowd": 1.3}
BOTH |= dict.fromkeys(("objective", "aggression", "dread", "foothold", "least_odds", "city", "begun", "fallen"), 1.45)
BOTH |= dict.fromkeys(("offence", "storming", "descent"), 1.6)
BOTH |= dict.fromkeys(("caution", "pace", "roots", "effort", "remote", "sortie", "draw", "last_turn"), 1.9)
BOTH |= dict.fromkeys(("level", "overrun", "last_chance", "beachhead", "lodgement", "port", "siege"), 1.9)
STEPS = {
    PRC: BOTH | {"rashness": 1.4, "second_try": 1.4, "link_up": 1.5, "readiness": 2, "resolve": 2, "delay": 3},
    ALLIES: BOTH | {"blockade": 2, "shoals": 3, "ambush": 2.5, "remote": 2.5},
}
STEPS[PRC] |= {"congestion": 2}
PACE = 0.14, 0.06  # the steps that the weights move for a level gained, at the start of a run and at its end
LEVEL, OBJECTIVE, CLEARING = 0.75, 0.17, 0.6  # what each counts for in a game's mark, in levels
# By their place among the signs, the weights that are set and not fitted. Left free, the Allies' strength would seem to
# help the PRC, since it gathers where the PRC is winning; and too few objectives are retaken to fit much by.
FIXED = {"OPEN": {3: -0.35}, "BEGUN": {3: -0.4, 5: 0.1}, "TAKEN": {2: 0.8, 3: -1.0, 4: 0.8, 5: 0.2}}

Sighting = tuple[str, tuple[float, ...], bool]  # of an objective: its stage, its signs, and whether the PRC got it


def _chances(state: State, objectives: list[int]) -> dict[int, float]:
    return {hex: clearing.chance(state, hex, state.stack(hex, PRC)) for hex in objectives if hex in state.clearing}


def _sight(state: State, hex: int) -> tuple[str, tuple[float, ...], int]:
    name = "TAKEN" if state.owner(hex) == PRC else "BEGUN" if hex in state.clearing else "OPEN"
    return name, prospects.signs(state, hex), hex


def play(scenario: str, seed: int, side: Side, factors: Factors, sightings: list[Sighting] | None) -> float:
    """A side's mark: the verdict and the objectives, less the luck of the clearing rolls."""
    game, dice = wartable.new_game("taiwan", scenario, seed=seed).fair_copy(side, seed), CommonDice(seed, 0)
    staffs, loop, aims = {each: Staff(seed) for each in SIDES}, game.loop, game.state.kit.aims
    staffs[side].weights[side] = schooled(side, seed, factors)
    objectives, seen, clock, chances, luck = sorted(aims.urban | aims.ports), [], (0, ""), {}, 0.0
    while True:
        state, decision = game.state, loop.decision
        if decision is None or clock != (state.turn, state.step):
            for hex, chance in chances.items():
                luck += ((state.owner(hex) == PRC) - chance) * (1 - chance) ** (state.kit.terms.turns - clock[0])
            clock, chances = (state.turn, state.step), _chances(state, objectives) if state.step == "clearing" else {}
            if sightings is not None and state.now.kind == "movement":
                seen += [_sight(state, hex) for hex in objectives]
        if decision is None:
            break
        if decision.side == CHANCE:
            loop.answer(decision, dice.roll(decision, game.rules.phasing(state)), "seed")
        else:
            loop.answer(decision, decision.accept(staffs[decision.side].choose(game)), "player")
        loop.run(stop_at_dice=True)
    if sightings is not None:
        sightings += [(name, signs, state.owner(hex) == PRC) for name, signs, hex in seen]
    mark = LEVEL * victory.grade(state, aims)[0] + OBJECTIVE * sum(victory.objectives_taken(state, aims))
    return (mark - CLEARING * luck) * (1 if side == PRC else -1)


def school(scenarios: list[str], side: Side, seeds: range, sightings: list[Sighting]) -> Factors:
    steps = {name: log(step) for name, step in STEPS[side].items()}
    logs, path, marks = {name: log(SCHOOLING[side].get(name, 1)) for name in steps}, [], []
    for n, seed in enumerate(track(seeds, side, transient=True)):
        random, done, scenario = Random(f"{side}/{seed}"), n / len(seeds), scenarios[n % len(scenarios)]
        moves = {name: random.choice((-step, step)) for name, step in steps.items()}
        tried = [{name: exp(logs[name] + way * moves[name]) for name in steps} for way in (1, -1)]
        up, down = (play(scenario, seed, side, each, sightings if done >= 0.75 else None) for each in tried)
        pace = PACE[0] + done * (PACE[1] - PACE[0])
        logs = {name: logs[name] + pace * (up - down) / 2 * moves[name] for name in steps}
        path.append(logs)
        marks += up, down
        if (n + 1) % 50 == 0:
            print(f"{side}, lessons {n - 48} to {n + 1}: a mean mark of {fmean(marks[-100:]):+.2f}", flush=True)
    return {name: round(exp(fmean(each[name] for each in path[len(path) // 2 :])), 2) for name in sorted(steps)}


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
    parser.add_argument("--scenarios", nargs="+", choices=SHORT, default=SHORT[:1], help="they are played in turn")
    parser.add_argument("--sides", nargs="+", choices=SIDES, default=SIDES)
    parser.add_argument("--lessons", type=int, default=300, help="for each side")
    parser.add_argument("--seed", type=int, default=1001, help="of the first lesson")
    parser.add_argument("--file", type=Path, default=SCHOOLING_FILE, help="to write")
    args = parser.parse_args()
    if args.lessons < 4:
        parser.error("--lessons must be 4 or more")
    gc.set_threshold(100_000)
    seeds, sightings, found = range(args.seed, args.seed + args.lessons), [], dict(SCHOOLING)
    for side in args.sides:
        found[side] = school(args.scenarios, side, seeds, sightings)
        args.file.write_bytes(msgspec.json.format(msgspec.json.encode(found), indent=2) + b"\n")
    for name in FIXED:
        if any(each[0] == name for each in sightings):
            print(f"{name} = {odds(sightings, name)}")


if __name__ == "__main__":
    main()
