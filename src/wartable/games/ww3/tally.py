"""What a study notes of a game."""

from collections import Counter

from wartable.board.plane import Point
from wartable.engine.events import Event
from wartable.engine.rules import Rules
from wartable.engine.tally import Spot, Tally
from wartable.games.ww3.events.fire import Fired
from wartable.games.ww3.rules import morale
from wartable.games.ww3.sides import BLUE, NAMES, SIDES
from wartable.games.ww3.state import NOWHERE, State


class Ww3Tally(Tally[State]):
    lost = "Stands destroyed"
    fought = "Shots"

    def __init__(self, rules: Rules[State]) -> None:
        super().__init__(rules)
        self._wrecks: Counter[str] = Counter()
        self._opening = rules.start().layout

    def losses(self, state: State, events: list[Event]) -> Counter[str]:
        before = self._wrecks
        self._wrecks = Counter(NAMES[state.side(stand)] for stand in state.stands if stand.place == "destroyed")
        return self._wrecks - before

    def combats(self, state: State, events: list[Event]) -> list[Spot]:
        targets = [event.ends[1] for event in events if isinstance(event, Fired)]
        return ["" if point == NOWHERE else self._turned(state, point) for point in targets]

    def held(self, state: State) -> dict[Spot, str]:
        standing = (stand for stand in state.stands if stand.place == "table")
        return {self._turned(state, stand.at): NAMES[state.side(stand)] for stand in standing}

    def cause(self, state: State, events: list[Event]) -> str:
        broken = sum(morale.beaten(state, side) for side in SIDES)
        return ("The last round was played", "An army broke", "Both armies broke at once")[broken]

    def _turned(self, state: State, point: Point) -> Point:
        """A table that is made in play is seen from Blue's edge, so that games on different tables add up."""
        if state.south == BLUE or state.layout == self._opening:
            return point
        return state.layout.width - point[0], state.layout.depth - point[1]
