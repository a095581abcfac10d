"""Trying many changes at once, so that each game tells of all of them."""

from random import Random


def hadamard(changes: int, games: int, random: Random) -> list[list[int]]:
    """For each game, 1 or -1 for each change. `games` is a power of 2 above the number of changes.

    Every change is up in half of the games, and any two agree in half.
    """
    columns = [(column, random.choice((1, -1))) for column in random.sample(range(1, games), changes)]
    return [[flip * (-1) ** (game & column).bit_count() for column, flip in columns] for game in range(games)]
