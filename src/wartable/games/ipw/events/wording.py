"""Lines of the log that several events share the shape of."""

from collections.abc import Iterable, Sequence

from wartable.board import grid
from wartable.engine.views import Line
from wartable.engine.wording import listed
from wartable.games.ipw.boxes import LAST_BOX, Place
from wartable.games.ipw.kit import Kit, UnitNumber


def named(kit: Kit, units: Iterable[UnitNumber]) -> str:
    return listed([str(kit.units[unit]) for unit in units])


def hexes(places: Iterable[Place]) -> list[str]:
    return grid.names(place for place in places if place > LAST_BOX)


def unit_line(kit: Kit, rule: str, unit: UnitNumber, words: str, path: Sequence[Place] = (), *detail: str) -> Line:
    """A sentence about one unit, which came to the path's last place."""
    counter, drawn = kit.units[unit], hexes(path)
    return Line(
        rule,
        f"{counter} {words}.",
        side=counter.side,
        detail=list(detail),
        counters=[counter.id],
        hexes=hexes(path[-1:]),
        path=drawn if len(drawn) > 1 else [],
    )
