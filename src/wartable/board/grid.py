"""Hex arithmetic. Hex AABB is the integer AABB, and odd AA lines sit half a hex toward higher BB."""

from functools import cache

Hex = int
Hexside = tuple[Hex, Hex]  # lower hex first

NOWHERE: Hex = 0


def name(hex: Hex) -> str:
    return f"{hex:04d}"


def hexside(a: Hex, b: Hex) -> Hexside:
    return (a, b) if a < b else (b, a)


def hexside_name(side: Hexside) -> str:
    return f"{side[0]:04d}-{side[1]:04d}"


def around(hex: Hex) -> tuple[Hex, ...]:
    """The six neighbours, lowest first, whether or not a map has them."""
    shift = 0 if hex // 100 % 2 else -1
    return (hex - 100 + shift, hex - 99 + shift, hex - 1, hex + 1, hex + 100 + shift, hex + 101 + shift)


@cache
def _axial(hex: Hex) -> tuple[int, int]:
    line, place = divmod(hex, 100)
    return line, place - line // 2


def distance(a: Hex, b: Hex) -> int:
    """Hexes from one to the other, counting the second and not the first."""
    (a_line, a_place), (b_line, b_place) = _axial(a), _axial(b)
    lines, places = a_line - b_line, a_place - b_place
    return (abs(lines) + abs(places) + abs(lines + places)) // 2
