"""What a study notes of one game: its losses, its combats, who held what, and why it ended."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Generic, TypeVar

from wartable.board.plane import Point
from wartable.engine.events import Event
from wartable.engine.state import GameState

if TYPE_CHECKING:
    from wartable.engine.rules import Rules

S = TypeVar("S", bound=GameState)
Spot = str | Point  # a hex or a box as views name it, or a point on an open table

LAST_TURN = "The last turn was played"


def woken(rules: "Rules[S]", checkpoint: S) -> S:
    """A copy with its components and indexes beside it, as a live state has."""
    state = checkpoint.copy()
    state.kit = rules.kit
    state.index = rules.build_index(state)
    return state


class Tally(Generic[S]):
    """It is shown each turn of a finished game in order: the state at the turn's end, and the turn's events.

    As it stands it reads a spectator's position and log. A game overrides whatever it knows better.
    """

    lost = "Units eliminated"
    fought = "Combats"

    def __init__(self, rules: "Rules[S]") -> None:
        self.rules = rules
        self._standing: dict[str, str] | None = None

    def losses(self, state: S, events: list[Event]) -> Mapping[str, int]:
        """By side, in this turn alone. Here, the counters that have left the map."""
        if (before := self._standing) is None:
            before = {id: side for id, side, _ in self._counters(woken(self.rules, self.rules.start()))}
        self._standing = {id: side for id, side, _ in self._counters(state)}
        return Counter(side for id, side in before.items() if id not in self._standing)

    def combats(self, state: S, events: list[Event]) -> Iterable[Spot]:
        """Where each was fought. Here, the first hex of each combat line, or no place if it names none."""
        lines = (event.line(self.rules.kit) for event in events)
        return [line.hexes[0] if line.hexes else "" for line in lines if line.kind == "combat"]

    def held(self, state: S) -> Mapping[Spot, str]:
        """The side that holds each place. Here, wherever its counters stand."""
        return {spot: side for _, side, spot in self._counters(state)}

    def cause(self, state: S, events: list[Event]) -> str:
        """Why the game ended, in words that many games share. The events are the whole game's."""
        position = self.rules.position(state, None)
        return LAST_TURN if position.turn >= position.last_turn else "It was decided before the last turn"

    def _counters(self, state: S) -> list[tuple[str, str, Spot]]:
        return [
            (counter.id, counter.side, spot)
            for counter in self.rules.position(state, None).counters
            if (spot := counter.hex or (counter.stance and not counter.stance.destroyed and counter.stance.at))
        ]
