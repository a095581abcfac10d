"""S11.0: replacements."""

from __future__ import annotations

from wartable.engine.decisions import END, Option, ask
from wartable.games.taiwan.events.turn import News
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.places import ELIMINATED, JAPAN, LAST_AREA, PRC_BOX, US_BOX, Place
from wartable.games.taiwan.rules import access, entering, stacking, supply
from wartable.games.taiwan.rules.questions import Bar, about_unit, choose_place
from wartable.games.taiwan.state import CUT_OFF, FLIPPED, REFITTED, REMOVED, State


def cost(state: State, unit: UnitNumber) -> int:
    numbers = state.kit.numbers
    if state.at[unit] == ELIMINATED:
        return numbers.rebuild_unit
    special = state.kit.units[unit].hq or state.kit.units[unit].traits & {"airborne", "air_assault"}
    return numbers.replace_special_step if special else numbers.replace_step


def depots(state: State, unit: UnitNumber) -> list[Place]:
    """S11.0-c: where an eliminated unit can be rebuilt."""
    counter, boxes = state.kit.units[unit], state.kit.display.boxes
    if counter.nation != "ROC":
        return [box for box in (PRC_BOX, US_BOX, JAPAN) if box in boxes and not access.closed_to(state, unit, box)][:1]
    hexes = [hex for hex in supply.urban(state, counter.side) if not state.in_enemy_zone(hex, counter.side)]
    return [hex for hex in hexes if counter.faces[-1].stack <= stacking.room(state, hex, counter.side)]


def _out_of_touch(state: State, unit: UnitNumber) -> Bar:
    """S11.0-b."""
    side, place = state.actor, state.whereabouts(unit)
    if place in state.kit.display.boxes:
        return None
    if place <= LAST_AREA or unit in state.aboard:
        return "is neither in a box nor on the island", "S11.0-b"
    if state.status[unit] & CUT_OFF:
        return "is out of supply", "S19.5-b"
    if state.in_enemy_zone(place, side):
        return "is in an enemy zone of control", "S11.0-b"
    ends = {*supply.urban(state, side), *access.ports(state, side), *access.beachheads(state, side)}
    if not supply.line(state, side, place, ends):
        return "has no path to a friendly urban hex, port or beachhead", "S11.0-b"
    growth = state.kit.units[unit].faces[0].stack - state.face(unit).stack
    return ("would overstack its hex", "S8.1-a") if growth > max(0, stacking.room(state, place, side)) else None


def no_replacement(state: State, unit: UnitNumber) -> Bar:
    counter, lost = state.kit.units[unit], state.at[unit] == ELIMINATED
    if counter.side != state.actor or counter.kind != "ground" or not (lost or state.status[unit] & FLIPPED):
        return "is not a reduced or eliminated ground unit of yours", "S11.0-b"
    if state.status[unit] & REFITTED:
        return "has already gained a step in this turn", "S11.0-c"
    if state.status[unit] & REMOVED:
        return "was removed from the game by the coup de main", "17.17-d"
    if lost and "airborne" in counter.traits:
        return "is airborne, and cannot be rebuilt", "S11.0-c"
    if cost(state, unit) > state.replacements.get(counter.nation, 0):
        return "costs more replacement points than its nation has", "S11.0-a"
    if lost:
        return None if depots(state, unit) else ("has nowhere to be rebuilt", "S11.0-c")
    return _out_of_touch(state, unit)


async def replace_or_end(state: State) -> bool:
    kit, side = state.kit, state.actor

    def options() -> list[Option[UnitNumber | None]]:
        hurt = [unit for unit in kit.ground[side] if state.at[unit] == ELIMINATED or state.status[unit] & FLIPPED]
        return [*[kit.unit_options[unit] for unit in hurt if not no_replacement(state, unit)], END]

    why = about_unit(state, side, lambda unit: no_replacement(state, unit))
    unit = await ask(side, "replace", "S11.0-a", "Choose a unit to restore or rebuild", options, why)
    if unit is None:
        return True
    counter, price = kit.units[unit], cost(state, unit)
    if state.at[unit] == ELIMINATED:
        prompt, otherwise = f"Choose where {counter} is rebuilt", "is no place to rebuild it"
        place = await choose_place(state, unit, "rebuild", "S11.0-c", prompt, depots(state, unit), otherwise)
        state.status[unit] = FLIPPED * (len(counter.faces) > 1)
        state.tell(News("S11.0-c", "rebuilt", side, (unit,), place, price))
        await entering.enter(state, (unit,), place)
    else:
        state.turn_over(unit)
        state.tell(News("S11.0-b", "restored", side, (unit,), state.at[unit], price))
    state.replacements[counter.nation] -= price
    state.status[unit] |= REFITTED
    return False
