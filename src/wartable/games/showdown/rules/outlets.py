"""5.2-i: which units can move. The list is wanted after every move, so what was found out is kept for the phase."""

from wartable.board.grid import Hex
from wartable.board.reach import StepsByHex
from wartable.games.showdown.kit.counters import UnitNumber
from wartable.games.showdown.rules.reach import Reach, fresh_move, steps_for, zone_toll
from wartable.games.showdown.state import ADVANCED, MOVED, PINNED, Outlets, State

HELD = MOVED | ADVANCED | PINNED  # for the rest of the phase at least


def movable(state: State) -> list[UnitNumber]:
    """The units that are free to move in this phase, and have a hex that they can afford.

    Friends do not bar a unit's way, so such a hex stays within its reach for as long as it is vacant.
    """
    index, status, occupant = state.index, state.status, state.index.occupant
    occasion = state.turn, state.phasing, state.phase, state.blown, state.temporary
    if not (outlets := index.outlets) or outlets.occasion != occasion:
        outlets = index.outlets = Outlets(occasion, _first_outlets(state))
    hexes = outlets.hexes
    return [
        unit
        for unit, hex in hexes.items()
        if not status[unit] & HELD and (hex not in occupant or _find_outlet(state, unit, hexes))
    ]


def _first_outlets(state: State) -> dict[UnitNumber, Hex]:
    """One free neighbour settles it for most."""
    kit, at, status, steps_left = state.kit, state.at, state.status, state.steps
    occupant, hazards = state.index.occupant, state.index.hazards[state.phasing]
    climbs, allowances = kit.climbs, kit.allowances
    # For plain and mountain troops. 6.1-h tells commandos apart too, but never on a step to a free hex.
    tables: list[StepsByHex] = [{}, {}]
    outlets = {}
    for unit in (kit.armies if state.phase == "movement" else kit.mobiles)[state.phasing]:
        if (hex := at[unit]) and not status[unit] & HELD:
            if not (steps := tables[climbs[unit]]):
                steps = tables[climbs[unit]] = steps_for(state, unit)
            for near, cost in steps[hex]:
                if not hazards[near] and near not in occupant and cost <= allowances[unit][steps_left[unit]]:
                    hex = near
                    break
            outlets[unit] = hex
    return outlets


def _find_outlet(state: State, unit: UnitNumber, outlets: dict[UnitNumber, Hex]) -> bool:
    """A neighbour is tried before a search, since it seldom fails."""
    move, occupant = fresh_move(state, unit), state.index.occupant
    steps, hazards = steps_for(state, unit), state.index.hazards[state.phasing]
    for near, cost in steps[move.hex]:
        if near not in occupant and cost + (hazards[near] and zone_toll(state, unit)) <= move.left:
            outlets[unit] = near
            return True
    if destinations := Reach(state, move).destinations():
        outlets[unit] = destinations[0]
    return bool(destinations)
