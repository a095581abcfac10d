"""What a study notes of a game."""

from collections import Counter

from wartable.board import grid
from wartable.engine.events import Event
from wartable.engine.tally import LAST_TURN, Spot, Tally
from wartable.games.showdown.events.combat import AttackDeclared, BombardmentDeclared, Eliminated
from wartable.games.showdown.events.nuclear import GameShortened, StrikeLaunched
from wartable.games.showdown.state import State

COMBATS = AttackDeclared, BombardmentDeclared, StrikeLaunched


class ShowdownTally(Tally[State]):
    fought = "Attacks, bombardments and nuclear strikes"

    def losses(self, state: State, events: list[Event]) -> Counter[str]:
        return Counter(state.side_of(event.unit) for event in events if isinstance(event, Eliminated))

    def combats(self, state: State, events: list[Event]) -> list[Spot]:
        return [grid.name(event.hex) for event in events if isinstance(event, COMBATS)]

    def held(self, state: State) -> dict[Spot, str]:
        return {grid.name(hex): state.side_of(unit) for unit, hex in enumerate(state.at) if hex}

    def cause(self, state: State, events: list[Event]) -> str:
        shortened = any(isinstance(event, GameShortened) for event in events)
        return "A nuclear detonation cut the war short" if shortened else LAST_TURN
