"""3.0 and 16.2: the reinforcement phase."""

from wartable.board import grid
from wartable.board.answers import refuse
from wartable.board.grid import NOWHERE
from wartable.engine.decisions import ask
from wartable.games.ipw.boxes import FAR_EAST, FLEET, LAST_BOX, USSR, Place
from wartable.games.ipw.events.turn import Arrived, Delayed
from wartable.games.ipw.kit import UnitNumber
from wartable.games.ipw.rules import airfields, intervention, lifts, losses
from wartable.games.ipw.rules.questions import about_hex
from wartable.games.ipw.sides import ENEMY
from wartable.games.ipw.state import State


def turn_due(state: State, unit: UnitNumber) -> int | None:
    """16.1-f. None for a superpower's unit until it is called."""
    counter = state.kit.units[unit]
    if not counter.intervenes:
        return counter.turn
    return state.d_day + counter.turn if counter.side in state.intervened else None


async def reinforce(state: State) -> bool:
    await intervention.offer_call(state)
    waiting = [unit for unit in state.kit.forces[state.phasing] if state.at[unit] == NOWHERE]
    for unit in sorted(waiting, key=lambda unit: unit != state.kit.task_force):
        if (due := turn_due(state, unit)) is not None and due <= state.turn:
            await _arrive(state, unit)
    return True


def _can_take(state: State, unit: UnitNumber, place: Place) -> bool:
    counter, side = state.kit.units[unit], state.phasing
    if place <= LAST_BOX or unit == state.kit.task_force:
        return state.position_of(place) != NOWHERE
    if counter.aircraft:
        return airfields.works(state, side, place) and airfields.has_room(state, side, place)
    free = not state.stack(place, ENEMY[side]) and place not in state.contaminated
    return free and len(state.stack(place, side)) < state.kit.numbers.stacking


def places_for(state: State, unit: UnitNumber) -> list[Place]:
    """Where the scenario says or, if that cannot take the unit, the nearest places at home that can."""
    kit, theatre = state.kit, state.kit.theatre
    counter, meant = kit.units[unit], kit.units[unit].place
    if _can_take(state, unit, meant):
        return [meant]
    if unit == kit.task_force:
        return sorted(theatre.sea)
    if meant <= LAST_BOX:
        return []
    home = counter.friendly_country if counter.irregular else theatre.home[counter.side]
    hexes = theatre.airfields if counter.aircraft else lifts.vacant(state, unit, home, [theatre.map_of[meant]])
    gaps = {
        hex: grid.distance(hex, meant)
        for hex in hexes
        if theatre.map_of[hex] == theatre.map_of[meant] and _can_take(state, unit, hex)
    }
    least = min(gaps.values(), default=0)
    return sorted(hex for hex in gaps if gaps[hex] == least)


async def _arrive(state: State, unit: UnitNumber) -> None:
    kit, counter, places = state.kit, state.kit.units[unit], places_for(state, unit)
    if not places:
        state.tell(Delayed("3.0-a", unit))
        return
    place, rule = places[0], {USSR: "16.2-a", FLEET: "16.2-b", FAR_EAST: "16.2-c"}.get(places[0], "3.0-a")
    if unit == kit.task_force:
        rule, limit = "16.2-b", "The Task Force arrives in an all-sea hex"
    else:
        limit = f"{counter} arrives as near as it can to {kit.label(counter.place)}, on friendly ground"
    if len(places) > 1:
        place = await ask(
            counter.side,
            "arrival",
            rule,
            f"Choose where {counter} arrives",
            lambda: [kit.theatre.options[place] for place in places],
            about_hex(state, lambda hex: refuse(limit, rule, hex), rule),
            about=unit,
        )
    state.tell(Arrived(rule, unit, place, displaced=counter.place not in (NOWHERE, place)))
    if counter.land and place > LAST_BOX:
        losses.enter(state, unit, place)
    else:
        state.place(unit, place)
