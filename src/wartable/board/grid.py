"""Hex arithmetic. Hex AABB is the integer AABB, and odd AA lines sit half a hex toward higher BB."""

from collections.abc import Iterable
from functools import lru_cache

Hex = int
Hexside = tuple[Hex, Hex]  # lower hex first

NOWHERE: Hex = 0


@lru_cache(maxsize=10_000)
def name(hex: Hex) -> str:
    return f"{hex:04d}"


def names(hexes: Iterable[Hex]) -> list[str]:
    return [*map(name, hexes)]


def opposite(centre: Hex, a: Hex, b: Hex) -> bool:
    """Whether two of a hex's neighbours face each other across it."""
    near = around(centre)
    return near.index(a) + near.index(b) == 5


def hexside(a: Hex, b: Hex) -> Hexside:
    return (a, b) if a < b else (b, a)


def hexside_name(side: Hexside) -> str:
    return f"{side[0]:04d}-{side[1]:04d}"


def around(hex: Hex) -> tuple[Hex, ...]:
    """The six neighbours, lowest first, whether or not a map has them."""
    shift = 0 if hex // 100 % 2 else -1
    return (hex - 100 + shift, hex - 99 + shift, hex - 1, hex + 1, hex + 100 + shift, hex + 101 + shift)


def distance(a: Hex, b: Hex) -> int:
    """Hexes from one to the other, counting the second and not the first."""
    a_line, b_line = a // 100, b // 100
    lines = a_line - b_line
    places = a % 100 - a_line // 2 - b % 100 + b_line // 2
    if lines < 0:
        lines, places = -lines, -places
    if places >= 0:
        return lines + places
    return lines if lines > -places else -places


@lru_cache(maxsize=8192)
def within(hex: Hex, radius: int) -> frozenset[Hex]:
    """The hexes no farther off than the radius, whether or not a map has them."""
    line, place = divmod(hex, 100)
    hexes: list[Hex] = []
    for other in range(max(1, line - radius), min(100, line + radius + 1)):
        first = place - line // 2 + other // 2 - radius + max(0, line - other)
        beyond = first + 2 * radius + 1 - abs(line - other)
        hexes += range(100 * other + max(1, first), 100 * other + min(100, beyond))
    return frozenset(hexes)
