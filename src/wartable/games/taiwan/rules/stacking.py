"""S8.1: stacking, and the efficiency that depends on a unit's company."""

from collections.abc import Sequence

from wartable.games.taiwan.events.combat import HANDICAPS, Hampered
from wartable.games.taiwan.kit.counters import HALVES, UnitNumber
from wartable.games.taiwan.kit.tables import Terms, total
from wartable.games.taiwan.places import LAST_AREA, Place
from wartable.games.taiwan.rules.questions import Bar
from wartable.games.taiwan.sides import Side
from wartable.games.taiwan.state import DISRUPTED, ISOLATED, UNSUPPLIED, State

NO_LIMIT = 9999


def halved(value: int) -> int:
    """S1.0-d."""
    return max(1, value // 2) if value else 0


def less_damage(state: State, unit: UnitNumber, value: int) -> int:
    """S27.1-a, S27.1-b."""
    return max(1, value - state.damage[unit]) if value and unit in state.damage else value


def limit(state: State, place: Place) -> int:
    """S8.1-a, 5.1.4.5-a: for one side, in halves."""
    kit = state.kit
    if place > LAST_AREA:
        return kit.island.stacking[place]
    limited = place in kit.display.lands and not kit.terms.air_naval_only  # 18.3.7-t
    return HALVES * kit.numbers.stacking_land_area if limited else NO_LIMIT


def room(state: State, place: Place, side: Side) -> int:
    most = limit(state, place)
    return most - state.weight(state.stack(place, side)) if place in state.index.stacks and most < NO_LIMIT else most


def fits(state: State, units: Sequence[UnitNumber], place: Place) -> bool:
    """S19.4-a: an MSU takes no room."""
    if place in state.kit.display.boxes:
        return True
    counters, coming = state.kit.units, []
    for unit in units:
        if state.at[unit] != place and counters[unit].kind != "supply":
            coming.append(unit)
    weightless = not coming and counters[units[0]].kind == "supply"
    return weightless or state.weight(coming) <= room(state, place, counters[units[0]].side)


def crowding(state: State, units: Sequence[UnitNumber], place: Place) -> Bar:
    if fits(state, units, place):
        return None
    return "has no room within the stacking limit", "S8.1-a" if place > LAST_AREA else "5.1.4.5-a"


def handicaps(state: State, unit: UnitNumber) -> Terms:
    """6.1-a, S8.1-b, S8.5.2-c, S19.5-b, S27.1-b: what lowers a unit's efficiency, and by how much."""
    kit, place, status, counter = state.kit, state.at[unit], state.status[unit], state.kit.units[unit]
    found = []
    if place > LAST_AREA or place in kit.display.lands:
        stack = state.stack(place, counter.side)
        for other in stack:
            if kit.units[other].nation != counter.nation:
                found.append(("mixed", -1))
                break
        if state.weight(stack) > limit(state, place):
            found.append(("overstacked", -kit.numbers.overstacked_efficiency))
    if status & DISRUPTED:
        found.append(("disrupted", -1))
    if status & ISOLATED:
        found.append(("isolated", -2))
    elif status & UNSUPPLIED:
        found.append(("unsupplied", -1))
    if damage := state.damage.get(unit):
        found.append(("damaged", -damage))
    return tuple(found)


def efficiency(state: State, unit: UnitNumber) -> int:
    """S1.0-d. No counter is printed above 8, and nothing raises one."""
    value = state.face(unit).efficiency + total(handicaps(state, unit))
    return value if value > 1 else 1


def tell_efficiency(state: State, unit: UnitNumber) -> int:
    """The efficiency that a roll is about to use. The log says why, if it is not the printed one."""
    value = efficiency(state, unit)
    if causes := handicaps(state, unit):
        state.tell(Hampered(HANDICAPS[causes[0][0]][1], unit, state.face(unit).efficiency, value, causes))
    return value
