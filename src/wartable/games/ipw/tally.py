"""What a study notes of a game."""

from collections import Counter

from wartable.board import grid
from wartable.engine.events import Ended, Event
from wartable.engine.tally import LAST_TURN, Spot, Tally
from wartable.games.ipw.boxes import BOX_NAMES
from wartable.games.ipw.events.air import StrikeLaunched
from wartable.games.ipw.events.combat import Attacked, Eliminated
from wartable.games.ipw.sides import SIDES
from wartable.games.ipw.state import State

CAUSES = {"2.0-f": "A cease-fire was agreed", "2.0-h": "A side surrendered", "16.1-h": "A world war began"}


class IpwTally(Tally[State]):
    lost = "Land and air units eliminated"
    fought = "Land attacks and strikes"

    def losses(self, state: State, events: list[Event]) -> Counter[str]:
        return Counter(state.kit.units[event.unit].side for event in events if isinstance(event, Eliminated))

    def combats(self, state: State, events: list[Event]) -> list[Spot]:
        places = [event.hex for event in events if isinstance(event, (Attacked, StrikeLaunched))]
        return [BOX_NAMES.get(place) or grid.name(place) for place in places]

    def held(self, state: State) -> dict[Spot, str]:
        return {grid.name(hex): side for side in SIDES for hex in state.held_by(side)}

    def cause(self, state: State, events: list[Event]) -> str:
        return CAUSES.get(next(event.rule for event in reversed(events) if isinstance(event, Ended)), LAST_TURN)
