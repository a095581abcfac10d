"""Games whose moves are worked out beforehand, so that the generator runs no rule."""

import itertools
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

import wartable
from wartable.engine.game import Game

STRIDE = 10  # decisions between the points at which a game may be joined
LONGEST = 200  # moves of one game; few random games of World War 3 have many more


class Move(NamedTuple):
    side: str
    revisions: dict[str, int]  # before it
    answer: str


class Script(NamedTuple):
    game: Game
    moves: list[Move]


def scripts(count: int, moves: int) -> Iterator[Script]:
    """Each title in turn. Every game has its own seed, is played at random, and is joined at a random point."""
    random = Random(1)
    for title in itertools.islice(itertools.cycle(wartable.games()), count):
        while not (script := _script(title.id, moves, random)):
            pass
        yield script


def _script(title: str, wanted: int, random: Random) -> Script | None:
    game, moves, points = wartable.new_game(title, seed=random.getrandbits(64)), [], {}
    while not game.over:
        if len(moves) % STRIDE == 0:
            points[len(moves)] = game.clone()
        moves.append(Move(game.decision.side, dict(game.revisions), random.choice(game.decision.options).id))
        game.apply(moves[-1].answer)
    if not (early := [point for point in points if point + wanted < len(moves)]):
        return None
    point = random.choice(early)
    return Script(points[point], moves[point : point + wanted + 1])
