"""14.3-m to 14.3-t and 17.3: who can fire stand-off and special weapons, and how far."""

from __future__ import annotations

from wartable.board import grid
from wartable.board.answers import refuse
from wartable.board.grid import Hex
from wartable.engine.wording import count
from wartable.errors import IllegalAction
from wartable.games.ipw.kit import Unit, UnitNumber
from wartable.games.ipw.kit.tables import Launcher
from wartable.games.ipw.rules import impulses
from wartable.games.ipw.rules.bombing import armed_aircraft, why_not_bombing
from wartable.games.ipw.rules.questions import refuse_unit
from wartable.games.ipw.sides import SIDES
from wartable.games.ipw.state import FOUGHT, LAUNCHED, State


def launcher(state: State, unit: UnitNumber) -> Launcher:
    counter, launchers = state.kit.units[unit], state.kit.tables.launchers
    if counter.aircraft:
        return launchers["strategic" if "strategic" in counter.categories else "aircraft"]
    return launchers.get(counter.make.type, launchers["land"])


def may_use_special(state: State, unit: UnitNumber) -> bool:
    """14.3-r to 14.3-t."""
    kit, counter, limit = state.kit, state.kit.units[unit], state.kit.switches.special_attacks
    if not kit.switches.air or (limit is not None and state.specials[counter.side] >= limit):
        return False
    return _carries_special(counter) and (counter.superpower or (kit.modern and counter.nation in SIDES))


def _carries_special(counter: Unit) -> bool:
    return counter.standoff or not counter.categories.isdisjoint(("advanced", "strategic"))


def launchers(state: State) -> list[UnitNumber]:
    """The units that can still make a stand-off or special weapons attack."""
    units = state.kit.units
    flying = [unit for unit in armed_aircraft(state) if units[unit].standoff or may_use_special(state, unit)]
    return flying + [
        unit
        for unit in state.kit.gunners[state.phasing]
        if not state.status[unit] & LAUNCHED and impulses.may_fight(state, unit)
    ]


def in_range(state: State, unit: UnitNumber) -> frozenset[Hex]:
    """14.3-p, 14.0-b, on the firer's own map and perhaps beyond it."""
    reaches = state.kit.units[unit].standoff and not state.status[unit] & FOUGHT
    return grid.within(state.at[unit], launcher(state, unit).range if reaches else 0)


def launchers_at(state: State, hex: Hex) -> list[UnitNumber]:
    map_of = state.kit.theatre.map_of
    return [unit for unit in launchers(state) if hex in in_range(state, unit) and map_of[state.at[unit]] == map_of[hex]]


def spans(state: State, unit: UnitNumber, hex: Hex) -> bool:
    """The hex is within the printed range of the unit's stand-off weapons."""
    here, map_of = state.at[unit], state.kit.theatre.map_of
    return map_of[here] == map_of[hex] and grid.distance(here, hex) <= launcher(state, unit).range


def why_no_launch(state: State, unit: UnitNumber, hex: Hex, special: bool) -> IllegalAction | None:
    kit, counter = state.kit, state.kit.units[unit]
    if counter.side != state.phasing:
        return refuse_unit(state, unit, f"is not {state.phasing}'s", "13.2-b" if unit in state.flying else "14.3-n")
    if not kit.switches.air:
        return refuse("Stand-off and special weapons belong to the air game", "14.3-r" if special else "14.3-m")
    if special and not may_use_special(state, unit):
        if not counter.superpower and not (kit.modern and counter.nation in SIDES):
            when = "" if kit.modern else " before the 1990s"
            return refuse(f"{counter.nation} has no special weapons{when}", "14.3-t")
        if not _carries_special(counter):
            return refuse_unit(state, unit, "cannot carry special weapons", "14.3-r")
        when = "left" if kit.switches.special_attacks else "in this game"
        return refuse(f"{counter.side} has no special weapons {when}", "14.3-r")
    if not special and not counter.standoff:
        return refuse_unit(
            state, unit, f"has no stand-off weapons{'' if kit.modern else ' before the 1990s'}", "14.3-m"
        )
    if counter.aircraft and unit not in armed_aircraft(state):
        return why_not_bombing(state, unit, state.at[unit] or hex)
    if refusal := None if counter.aircraft else impulses.why_no_fight(state, unit):
        return refusal
    if state.status[unit] & LAUNCHED:
        rule = "17.3-a" if unit == kit.task_force else "14.3-n"
        return refuse_unit(state, unit, "has already fired its stand-off weapons in this impulse", rule)
    if not counter.standoff:
        return refuse_unit(state, unit, "has no stand-off weapons, so can bomb only the hex that it is over", "14.3-r")
    if state.status[unit] & FOUGHT:
        return refuse_unit(state, unit, "fought for the air, and can bomb only that hex", "14.0-b")
    reach = count(launcher(state, unit).range, "hex", "hexes")
    return refuse_unit(state, unit, f"fires {reach} on its own map, which falls short of {kit.label(hex)}", "14.3-p")
