"""Fit Showdown's standing to self-play, and show what each choice of posture was worth in the same games.

Each side keeps one random posture for a whole game. Games are appended to a JSON-lines file, and a run plays only those
that the file lacks. Every fifth game is kept out of a first fit, to measure it; the weights come from all.
"""

import argparse
from pathlib import Path
from random import Random
from typing import get_args

import msgspec
import numpy as np
from rich.console import Console
from rich.progress import track
from rich.table import Table

import wartable
from wartable.games.showdown.rules.victory import held
from wartable.games.showdown.sides import INDIA, PAKISTAN, SIDES, Side
from wartable.games.showdown.staff import Staff
from wartable.games.showdown.staff.postures import Posture
from wartable.games.showdown.state import Index, State
from wartable.games.showdown.strategy import fitted
from wartable.games.showdown.strategy.standing import SIGNS, Fitted, signs, standing

AXES = {INDIA: ("tempo", "support", "mass", "guard", "entry"), PAKISTAN: ("tempo", "support", "mass", "raiding")}
RIDGE = 3.0
ARMIES = SIGNS.index("armies")


class Played(msgspec.Struct):
    seed: int
    postures: dict[Side, Posture]
    positions: list[State]  # at the start of each Movement Phase, and at the end

    @property
    def verdict(self) -> int:
        return {INDIA: 1, PAKISTAN: -1}.get(self.positions[-1].result.winner, 0)


def choices(axis: str) -> tuple[str, ...]:
    """The first is the plain staff's."""
    return get_args(Posture.__annotations__[axis])


def play(seed: int) -> Played:
    random, game = Random(seed), wartable.new_game("showdown", seed=seed)
    postures = {side: Posture(**{axis: random.choice(choices(axis)) for axis in AXES[side]}) for side in SIDES}
    staffs, positions = {side: Staff(seed, postures[side]) for side in SIDES}, {}
    while not game.over:
        state, side = game.state, game.decision.side
        if state.phase == "movement" and (state.turn, state.phasing) not in positions:
            positions[state.turn, state.phasing] = state.copy()
        game.apply(staffs[side].choose(game))  # a staff reads none of the enemy's secrets
    return Played(seed, postures, [*positions.values(), game.state.copy()])


def games_in(file: Path, count: int) -> list[Played]:
    lines = file.read_bytes().splitlines() if file.exists() else []
    games = [msgspec.json.decode(line, type=Played) for line in lines[:count]]
    for seed in track(range(len(games) + 1, count + 1), "Playing", transient=True):
        games.append(play(seed))
        with file.open("ab") as out:
            out.write(msgspec.json.encode(games[-1]) + b"\n")
    kit = wartable.new_game("showdown").state.kit
    for state in (state for game in games for state in game.positions):
        state.kit = kit
        state.index = Index.of(state)
    return games


def regress(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Logistic regression, by Newton's method."""
    w = np.zeros(x.shape[1])
    for _ in range(25):
        p = 1 / (1 + np.exp(-x @ w))
        w += np.linalg.solve((x.T * p * (1 - p)) @ x + RIDGE * np.eye(len(w)), x.T @ (y - p) - RIDGE * w)
    return w


def fit(games: list[Played]) -> Fitted:
    """To who ends the game in each objective."""
    rows, ends = ({side: [] for side in SIDES} for _ in range(2))
    for game in games:
        for found in map(signs, game.positions[:-1]):
            for side in SIDES:
                taken = held(game.positions[-1], side)
                rows[side] += found[side].values()
                ends[side] += [hex in taken for hex in found[side]]
    weights = {}
    for side in SIDES:
        x, y = np.array(rows[side], float), np.array(ends[side], float)
        if (w := regress(x, y))[ARMIES] < 0:  # a search would learn to throw units away
            x[:, ARMIES] = 0
            w = regress(x, y)
        weights[side] = tuple(round(float(each), 2) for each in w)
    return weights


def accuracy(games: list[Played], weights: Fitted) -> Table:
    table = Table("Turns played", "Positions", "Correlation with the verdict", "Mean standing", "Mean verdict")
    for first, last in ((1, 4), (5, 8), (9, 12)):
        pairs = [(standing(s, weights), g.verdict) for g in games for s in g.positions[:-1] if first <= s.turn <= last]
        guessed, came = np.array(pairs).T
        figures = np.corrcoef(guessed, came)[0, 1], guessed.mean(), came.mean()
        table.add_row(f"{first} to {last}", str(len(pairs)), *(f"{figure:.2f}" for figure in figures))
    return table


def effects(games: list[Played]) -> Table:
    """Least squares, of the verdict on every choice at once."""
    terms = [(side, axis, choice) for side in SIDES for axis in AXES[side] for choice in choices(axis)[1:]]
    x = np.array(
        [[*(getattr(g.postures[side], axis) == choice for side, axis, choice in terms), 1] for g in games], float
    )
    y, inverse = np.array([game.verdict for game in games]), np.linalg.pinv(x.T @ x)
    gains = inverse @ x.T @ y
    errors = np.sqrt(np.diag(inverse) * np.sum((y - x @ gains) ** 2) / max(1, len(y) - len(gains)))
    table = Table("Side", "Choice", "Its gain in the verdict", "Standard error")
    for (side, axis, choice), gain, error in zip(terms, gains, errors, strict=False):
        table.add_row(side, f"{axis}: {choice}", f"{gain if side == INDIA else -gain:+.2f}", f"{error:.2f}")
    return table


def write(weights: Fitted, count: int) -> None:
    lines = [f'"""Written by `python benchmarks/showdown_weights.py --games {count} --write`."""', ""]
    lines += ["from wartable.games.showdown.sides import Side", "", "FITTED: dict[Side, tuple[float, ...]] = {"]
    for side in SIDES:
        rows = [f"        {weight},  # {sign}" for weight, sign in zip(weights[side], SIGNS, strict=True)]
        lines += [f'    "{side}": (', *rows, "    ),"]
    Path(fitted.__file__).write_text("\n".join([*lines, "}", ""]), encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="on the seeds from 1; at least 20")
    parser.add_argument("--file", type=Path, default=Path("showdown-games.jsonl"))
    parser.add_argument("--write", action="store_true", help="replace the weights in the package")
    arguments = parser.parse_args()
    games = games_in(arguments.file, max(20, arguments.games))
    Console().print(accuracy(games[::5], fit([game for n, game in enumerate(games) if n % 5])), effects(games))
    if arguments.write:
        write(fit(games), len(games))


if __name__ == "__main__":
    main()
