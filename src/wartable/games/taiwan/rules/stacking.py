"""S8.1: stacking, and the efficiency that depends on a unit's company."""

from collections.abc import Sequence

from wartable.games.taiwan.kit.counters import HALVES, UnitNumber
from wartable.games.taiwan.kit.terrain import MOUNTAINS
from wartable.games.taiwan.places import LAST_AREA, Place
from wartable.games.taiwan.rules.questions import Bar
from wartable.games.taiwan.sides import Side
from wartable.games.taiwan.state import DISRUPTED, UNSUPPLIED, State

NO_LIMIT = 9999
EFFICIENCY = range(1, 9)  # S1.0-d


def halved(value: int) -> int:
    """S1.0-d."""
    return max(1, value // 2) if value else 0


def limit(state: State, place: Place) -> int:
    """S8.1-a, 5.1.4.5-a: for one side, in halves."""
    kit = state.kit
    if place > LAST_AREA:
        return HALVES * (
            kit.numbers.stacking_mountain if kit.island.terrain[place] in MOUNTAINS else kit.numbers.stacking
        )
    return HALVES * kit.numbers.stacking_land_area if place in kit.display.lands else NO_LIMIT


def room(state: State, place: Place, side: Side) -> int:
    return limit(state, place) - state.weight(state.stack(place, side))


def fits(state: State, units: Sequence[UnitNumber], place: Place) -> bool:
    coming = [unit for unit in units if state.at[unit] != place]
    return state.weight(coming) <= room(state, place, state.kit.units[units[0]].side)


def crowding(state: State, units: Sequence[UnitNumber], place: Place) -> Bar:
    if fits(state, units, place):
        return None
    return "has no room within the stacking limit", "S8.1-a" if place > LAST_AREA else "5.1.4.5-a"


def efficiency(state: State, unit: UnitNumber) -> int:
    """6.1-a, S8.1-b, S8.5.2-c, S19.5-b."""
    kit, place, status = state.kit, state.at[unit], state.status[unit]
    counter, value = kit.units[unit], state.face(unit).efficiency
    value -= bool(status & DISRUPTED) + bool(status & UNSUPPLIED)
    if place > LAST_AREA or place in kit.display.lands:
        value -= any(kit.units[other].nation != counter.nation for other in state.stack(place, counter.side))
        value -= kit.numbers.overstacked_efficiency * (room(state, place, counter.side) < 0)
    return max(EFFICIENCY[0], min(value, EFFICIENCY[-1]))
