"""Units that a scenario brings on after the start. The rulebook's own has none."""

from wartable.board import grid
from wartable.board.grid import Hex
from wartable.engine.events import NO_RULE
from wartable.games.showdown.events.turn import Arrived
from wartable.games.showdown.rules.setup import free_hexes
from wartable.games.showdown.state import ABSENT, State


def arrive(state: State) -> None:
    """As a side's Movement Phase begins. A unit that finds no room waits a turn."""
    for unit, due in state.kit.arrivals.items():
        timely = due.turn <= state.turn and state.side_of(unit) == state.phasing
        if timely and state.status[unit] & ABSENT and (hex := _entry(state, due.hex)):
            state.status[unit], state.steps[unit] = 0, due.steps
            state.place(unit, hex)
            state.tell(Arrived(NO_RULE, unit, hex))


def _entry(state: State, meant: Hex) -> Hex | None:
    """The hex that the scenario names or, if it is taken, the nearest vacant one at home and out of enemy zones."""
    if meant not in state.index.occupant and meant not in state.irradiated:
        return meant
    safe = [hex for hex in free_hexes(state, state.phasing) if not state.in_enemy_zone(hex, state.phasing)]
    return min(safe, key=lambda hex: grid.distance(hex, meant), default=None)
