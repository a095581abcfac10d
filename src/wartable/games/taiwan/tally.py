"""What a study notes of a game."""

from collections import Counter

from wartable.engine.events import Event
from wartable.engine.tally import LAST_TURN, Spot, Tally
from wartable.games.taiwan.events.combat import Attacked
from wartable.games.taiwan.events.rolls import Rolled
from wartable.games.taiwan.events.turn import News
from wartable.games.taiwan.state import State
from wartable.games.taiwan.view.spots import where


class TaiwanTally(Tally[State]):
    lost = "Units eliminated or sunk"
    fought = "Ground attacks, strikes and raids"

    def losses(self, state: State, events: list[Event]) -> Counter[str]:
        told = (event for event in events if isinstance(event, News) and event.what in ("eliminated", "sunk"))
        return Counter(state.kit.units[unit].side for event in told for unit in event.units)

    def combats(self, state: State, events: list[Event]) -> list[Spot]:
        return [
            where(state, event.place)
            for event in events
            if isinstance(event, Attacked) or (isinstance(event, Rolled) and event.table in ("strike", "raid"))
        ]

    def held(self, state: State) -> dict[Spot, str]:
        """S2.3-a, S7.1-a: by the game's own control."""
        island = state.kit.island
        places = *(island.land & island.in_play), *state.kit.display.in_play
        return {where(state, place): side for place in places if (side := state.owner(place))}

    def cause(self, state: State, events: list[Event]) -> str:
        if state.result and "It is automatic" in state.result.reason:
            return "A side won an automatic victory"
        return "A ceasefire ended the war" if state.turn == state.politics.last_turn else LAST_TURN
