"""Trying many changes at once, so that each game tells of all of them."""

from random import Random


def signs(changes: int, block: int, game: int) -> list[int]:
    """1 or -1 for each change, in one game of a Hadamard design. `block` is a power of 2 above the number of changes.

    In each block of games every change is up in half, and any two agree in half.
    """
    random = Random(game // block)
    columns = random.sample(range(1, block), changes)
    return [random.choice((1, -1)) * (-1) ** (game % block & column).bit_count() for column in columns]
