"""What an outside game's log holds."""

from typing import Any

from wartable.engine.events import Event
from wartable.engine.views import Line, LineKind


class Reported(Event, frozen=True):
    """It is worded when it happens, so that a save outlives any change to its game's code."""

    text: str
    kind: LineKind = "event"
    side: str | None = None
    dice: tuple[int, ...] = ()
    counters: tuple[str, ...] = ()
    hexes: tuple[str, ...] = ()
    path: tuple[str, ...] = ()

    def line(self, kit: Any) -> Line:
        dice, counters, hexes, path = list(self.dice), list(self.counters), list(self.hexes), list(self.path)
        return Line(self.rule, self.text, self.kind, self.side, [], dice, counters, hexes, path)
