"""Lines of the log that several events share the shape of."""

from collections.abc import Sequence

from wartable.board import grid
from wartable.board.grid import Hex
from wartable.engine.views import Line
from wartable.games.showdown.kit import Kit
from wartable.games.showdown.kit.counters import UnitNumber


def names(hexes: Sequence[Hex]) -> list[str]:
    return [grid.name(hex) for hex in hexes]


def faces(low: int, high: int) -> str:
    """A range of die faces."""
    return "no face" if high < low else str(low) if low == high else f"{low}-{high}"


def unit_line(kit: Kit, rule: str, unit: UnitNumber, words: str, path: Sequence[Hex] = (), *detail: str) -> Line:
    """A sentence about one unit, which came to the path's last hex."""
    counter = kit.units[unit]
    return Line(
        rule,
        f"{counter.id} {words}.",
        side=counter.side,
        detail=list(detail),
        counters=[counter.id],
        hexes=names(path[-1:]),
        path=names(path) if len(path) > 1 else [],
    )
