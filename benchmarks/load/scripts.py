"""Games whose moves are worked out beforehand, so that the generator runs no rule."""

import itertools
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

import wartable
from wartable.engine.game import Game
from wartable.server import links
from wartable.server.lobby import Creator
from wartable.server.matches import Match
from wartable.server.messages import NewLink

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


def seated(game: Game) -> tuple[Match, dict[str, str]]:
    """A match in which two people have taken their seats, and their tokens by side."""
    first, second = game.title.sides
    match, dealt = Creator(hosted=True).seated(Match.begin(game, {first: "human", second: "human"}, ""))
    taking = NewLink("a request to take the seat", "seat")
    match = links.renewed(match, dealt.invitation, taking)
    return match, {first: dealt.seat, second: match.company.successor(dealt.invitation, taking.id)}
