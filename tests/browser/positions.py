"""Small games to import, from the scenario files beside this one."""

import random
import tomllib
from pathlib import Path

import wartable

SCENARIOS = Path(__file__).with_name("scenarios")


def position(name, *answers, seed=1, options=None):
    file = SCENARIOS / f"{name}.toml"
    game = wartable.new_game(tomllib.loads(file.read_text())["game"], file, seed=seed, options=options)
    for answer in answers:
        game.apply(answer)
    return game


def played_until(name, reached):
    """The first position that random play of a scenario comes to and that `reached` accepts."""
    for seed in range(500):
        game, chooser = position(name, seed=seed), random.Random(seed)
        while not game.over:
            if reached(game):
                return game
            game.apply(chooser.choice(game.decision.options))
    raise AssertionError(f"Random play of {name} never came to the position wanted")


def passing_until(game, reached):
    while not reached(game):
        ids = [option.id for option in game.decision.options]
        game.apply("end" if "end" in ids else ids[0])
    return game
