"""S17.1: how well a ship is detected, in the advanced game."""

from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.missions import AREA_DETECTED, POINT_DETECTED
from wartable.games.taiwan.places import LAST_AREA, TAIWAN, Place
from wartable.games.taiwan.sides import ENEMY
from wartable.games.taiwan.state import State


def in_port(state: State, ship: UnitNumber) -> bool:
    return state.at[ship] in state.kit.island.land or state.at[ship] == TAIWAN


def at_sea(state: State, ship: UnitNumber) -> bool:
    place = state.at[ship]
    return place in state.kit.island.sea or state.kit.display.kind.get(place) in ("sea", "inshore")


def level(state: State, ship: UnitNumber) -> int:
    """S17.1-c."""
    place, enemy = state.at[ship], ENEMY[state.kit.units[ship].side]
    watched = place > LAST_AREA and any(state.stack(near, enemy) for near in state.kit.island.neighbours[place])
    if watched or in_port(state, ship):
        return POINT_DETECTED
    return state.contacts.get(ship, 0) if at_sea(state, ship) else 0


def mark(state: State, ship: UnitNumber, contact: int) -> None:
    state.contacts.pop(ship, None)
    if contact > 0 and state.kit.advanced and at_sea(state, ship):
        state.contacts[ship] = contact


def reveal(state: State, ship: UnitNumber) -> None:
    """S17.1-c: it has struck, given support, or been hit on its way."""
    mark(state, ship, max(state.contacts.get(ship, 0), AREA_DETECTED))


def shift(state: State, ship: UnitNumber, goal: Place) -> None:
    """S17.1-c: move a ship, which is a level harder to find in another area, or away from a port or a shore."""
    display = state.kit.display
    leaves = display.waters_of(goal) != display.waters_of(state.at[ship])
    contact = max(state.contacts.get(ship, 0) - leaves, level(state, ship) - 1) if state.kit.advanced else 0
    state.place(ship, goal)
    mark(state, ship, contact)
