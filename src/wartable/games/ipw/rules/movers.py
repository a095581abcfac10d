"""5.0, 5.6 and 13.1: which units may move or react now."""

from __future__ import annotations

from collections.abc import Hashable
from functools import lru_cache

from wartable.games.ipw.boxes import CENTRAL_INDIA, LAST_BOX, Place
from wartable.games.ipw.kit import UnitNumber
from wartable.games.ipw.rules import airfields, flight, impulses, lifts
from wartable.games.ipw.rules.reach import can_move, can_step_out, is_fixed
from wartable.games.ipw.sides import ENEMY, Side
from wartable.games.ipw.state import COMPLETE, HALTED, MOVED, State


def ready(state: State, unit: UnitNumber) -> bool:
    """The unit may move now, if it has anywhere to go.

    5.0-d, 10.3-d, 10.4-c, 16.2-f: a unit has one move, of whatever kind, and may fight after it.
    """
    counter, status = state.kit.units[unit], state.status[unit]
    if status & (MOVED | HALTED) or unit in state.flying or not impulses.qualified(state, unit):
        return False
    if counter.side == state.phasing:
        return not status & COMPLETE
    if counter.aircraft:
        return state.moved
    hex = state.at[unit]
    return counter.may_react and not (
        "helicopter" in counter.categories and hex > LAST_BOX and state.in_enemy_zone(hex, counter.side)
    )


def movable(state: State, side: Side, among: list[UnitNumber] | None = None) -> list[UnitNumber]:
    units = state.kit.units
    if side != state.phasing:
        able = [unit for unit in among or state.kit.reactors[side] if ready(state, unit)]
        calls = flight.calls(state) if able else 0
        return [n for n in able if (flight.can_intercept(state, n, calls) if units[n].aircraft else can_move(state, n))]
    at, status, flying, found = state.at, state.status, state.flying, []
    clock = side, state.turn, state.impulse, state.segment
    enemy = state.kit.of_forces[ENEMY[side]]
    known = _known(state.kit, clock, state.interdicted, state.destroyed, state.contaminated, enemy(at), enemy(status))
    for unit in among or state.kit.forces[side]:
        if not at[unit] or status[unit] & MOVED or unit in flying:
            continue
        key = unit, at[unit], status[unit]
        if (can := known.get(key)) is None:
            if (can := _plainly(state, unit)) is None:
                can = flight.can_fly(state, unit) if units[unit].aircraft else can_move(state, unit)
            else:
                known[key] = can
        if can:
            found.append(unit)
    return found


@lru_cache(maxsize=64)
def _known(*situation: Hashable) -> dict[tuple[UnitNumber, Place, int], bool]:
    """What `_plainly` has found, by unit, place and status. `situation` is all else that it reads."""
    return {}


def _plainly(state: State, unit: UnitNumber) -> bool | None:
    """Whether a phasing unit that is not in the air can move, or None if that may hang on where its friends are."""
    side, hex = state.phasing, state.at[unit]
    if not ready(state, unit):
        return False
    at_home = hex in state.kit.theatre.home[side] and hex not in state.barred(side)
    if state.kit.units[unit].aircraft:
        if hex == CENTRAL_INDIA:
            return bool(flight.Sortie(state, unit).missions) or None
        return (at_home and airfields.works(state, side, hex)) or None
    if state.kit.units[unit].land and is_fixed(state, unit):
        return False
    if state.segment != "movement":
        return None
    if can_step_out(state, unit):
        return True
    ways = lifts.lifts(state, unit) if at_home or hex == CENTRAL_INDIA else ()
    return any(mode in ("edge", "drop", "landing") and places & ~(1 << hex) for mode, places in ways) or None


def companions(state: State, unit: UnitNumber) -> list[UnitNumber]:
    """The others of its stack that could move with it."""
    units, side = state.kit.units, state.kit.units[unit].side
    there = [n for n in state.kit.forces[side] if state.at[n] == state.at[unit] and n != unit]
    there = [n for n in there if units[n].make.domain == units[unit].make.domain]
    return movable(state, side, there) if there else []
