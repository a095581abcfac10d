"""4.0 and 5.6: which units may act in an impulse, and which may react to it."""

from wartable.board.grid import NOWHERE
from wartable.errors import IllegalAction
from wartable.games.ipw.boxes import ELIMINATED, LAST_BOX
from wartable.games.ipw.events.turn import EchelonSpent
from wartable.games.ipw.kit import UnitNumber
from wartable.games.ipw.kit.nations import Doctrine
from wartable.games.ipw.rules.questions import refuse_unit
from wartable.games.ipw.state import ACTED, COMPLETE, MOVED, State

IMPULSES = 3


def doctrines(state: State, unit: UnitNumber) -> list[Doctrine]:
    """4.0-b: the level of the unit's map. One in a box has that of whichever map it enters."""
    by_map, place = state.kit.units[unit].doctrine, state.flying.get(unit, state.at[unit])
    return [by_map[state.kit.theatre.map_of[place]]] if place > LAST_BOX else list(by_map.values())


def allows(state: State, unit: UnitNumber, doctrine: Doctrine, impulse: int | None = None) -> bool:
    """4.0-c, 4.1-c: a unit has as many impulses as its own nation's level.

    4.2-a: an echelon's level is the last impulse, and it is spent by acting in any.
    """
    if state.kit.units[unit].side == state.phasing:
        return (impulse or state.impulse) <= (doctrine.level or 1)
    return state.reactions[unit] < doctrine.reactions


def in_play(state: State, unit: UnitNumber) -> bool:
    return state.at[unit] not in (NOWHERE, ELIMINATED)


def qualified(state: State, unit: UnitNumber, impulse: int | None = None) -> bool:
    """Its level lets it act in the impulse or, if it is not phasing, react once more."""
    counter, place = state.kit.units[unit], state.at[unit]
    if place in (NOWHERE, ELIMINATED):
        return False
    if (impulse or state.impulse) == 1 and counter.side == state.phasing:
        return True
    for doctrine in doctrines(state, unit):  # noqa: SIM110 (a generator takes twice as long)
        if allows(state, unit, doctrine, impulse):
            return True
    return False


def open_maps(state: State, unit: UnitNumber) -> list[str]:
    """The maps that a unit may go to now."""
    by_map = state.kit.units[unit].doctrine
    return [map for map in by_map if state.at[unit] > LAST_BOX or allows(state, unit, by_map[map])]


def has_impulse(state: State, impulse: int) -> bool:
    """2.0-e."""
    status = state.status
    return impulse <= min(IMPULSES, state.kit.most_impulses[state.phasing]) and any(
        not status[unit] & COMPLETE and qualified(state, unit, impulse) for unit in state.kit.forces[state.phasing]
    )


def at_level_zero(state: State, unit: UnitNumber) -> bool:
    return not any(doctrine.level for doctrine in doctrines(state, unit))


def may_fight(state: State, unit: UnitNumber) -> bool:
    """For a phasing land or naval unit."""
    status = state.status[unit]
    if status & COMPLETE or state.at[unit] <= LAST_BOX or not qualified(state, unit):
        return False
    return not (status & MOVED and at_level_zero(state, unit))


def why_idle(state: State, unit: UnitNumber) -> IllegalAction | None:
    """Why a unit can do nothing at all in this impulse."""
    counter = state.kit.units[unit]
    if state.at[unit] == ELIMINATED:
        return refuse_unit(state, unit, "has been eliminated", "5.5-j")
    if state.at[unit] == NOWHERE:
        return refuse_unit(state, unit, "has not arrived", "3.0-a")
    level = max(doctrine.level for doctrine in doctrines(state, unit))
    if counter.side != state.phasing:
        if qualified(state, unit):
            return None
        if not level:
            return refuse_unit(state, unit, "is at C-3-I level 0, and never reacts", "18.0-f")
        rule = "13.1-a" if counter.aircraft else "5.6-g"
        return refuse_unit(state, unit, "has made all the reactions that its C-3-I level allows in this turn", rule)
    if state.status[unit] & COMPLETE:
        spent = state.impulse > 1 and any(doctrine.echelon for doctrine in doctrines(state, unit))
        reason = "is marked Operation Complete until the end of this turn"
        return refuse_unit(state, unit, reason, "4.2-b" if spent else "5.6-k")
    if not qualified(state, unit):
        rule = ("18.0-e", "4.1-a", "4.1-b")[level]
        return refuse_unit(state, unit, f"is at C-3-I level {level} here, and has no impulse {state.impulse}", rule)
    return None


def why_no_fight(state: State, unit: UnitNumber) -> IllegalAction | None:
    if state.kit.units[unit].side != state.phasing:
        return refuse_unit(state, unit, f"is not {state.phasing}'s, and only the phasing side attacks", "8.0-a")
    if refusal := why_idle(state, unit):
        return refusal
    if state.at[unit] <= LAST_BOX:
        return refuse_unit(state, unit, "is off the map", "8.0-a")
    if not state.kit.units[unit].aircraft and not may_fight(state, unit):
        return refuse_unit(state, unit, "has moved, and at C-3-I level 0 it cannot also attack", "18.0-e")
    return None


def spend_echelons(state: State) -> None:
    """4.2-b."""
    spent = tuple(
        unit
        for unit in state.kit.echelons[state.phasing]
        if state.status[unit] & ACTED and in_play(state, unit) and any(d.echelon for d in doctrines(state, unit))
    )
    for unit in spent:
        state.status[unit] |= COMPLETE
    if spent:
        state.tell(EchelonSpent("4.2-b", spent))
