"""Lines of the log that several events share the shape of."""

from collections.abc import Sequence

from wartable.board.grid import Hex, names
from wartable.engine.views import Line
from wartable.games.showdown.kit import Kit
from wartable.games.showdown.kit.counters import UnitNumber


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
