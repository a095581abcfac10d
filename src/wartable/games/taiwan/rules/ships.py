"""S7.3, S8.5.6: ships, their moves and their support."""

from __future__ import annotations

from typing import Literal

from wartable.board import grid
from wartable.engine.decisions import Option, ask
from wartable.errors import IllegalAction
from wartable.games.taiwan.events.movement import Travelled
from wartable.games.taiwan.events.wording import the_place
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.kit.display import Waters
from wartable.games.taiwan.places import GUAM, INSHORE, LAST_AREA, TAIWAN, Place
from wartable.games.taiwan.rules import access, boarding, contacts, landings, losses, readiness, voyages
from wartable.games.taiwan.rules.questions import (
    OUT_OF_AREA,
    Bar,
    about_place,
    choose_party,
    choose_unit,
    party,
    place_options,
    refuse_unit,
)
from wartable.games.taiwan.sides import ENEMY
from wartable.games.taiwan.state import ASSAULTING, MOVED, SUPPORTED, State, Units

Work = Literal["load", "land"]

LOAD: Option[Work] = Option("load", "Take Marines aboard", "load")
LAND: Option[Work] = Option("land", "Put Marines ashore", "land")


def route(state: State, origin: Place, goal: Place) -> Waters | None:
    """S8.5.6-a, S8.5.6-b: the waters entered in one move, or None if it is too far."""
    display, land = state.kit.display, state.kit.island.land
    docked, docking = origin in land or origin == TAIWAN, goal in land or goal == TAIWAN
    start, end = display.waters_of(origin), display.waters_of(goal)
    if start == end:
        return (INSHORE,) if docked or not docking else ()
    waters = display.routes[start].get(end)
    return (INSHORE, *waters) if docked and waters is not None else waters


def _shut_waters(state: State, ship: UnitNumber, goal: Place) -> Bar:
    """The same for every sea hex, and for every port."""
    kit, side = state.kit, state.kit.units[ship].side
    waters = route(state, state.at[ship], goal)
    if waters is None:
        return "is more than one sea box away", "S8.5.6-a"
    for area in waters:
        if not voyages.open_to(state, ship, area):
            return "is beyond the seas that PRC ships may use", "5.3-a"
    if waters and any(map(state.stormy, waters)):
        return "cannot be reached, because no ship enters a storm", "S4.1-d"
    end = kit.display.waters_of(goal)
    if goal not in kit.island.land and end in kit.display.inshores and not kit.procedures.may_lie_in(state, side, end):
        return "is in an inshore box that the enemy controls", "S7.2-c"
    return access.closed_to(state, ship, goal)


def no_course(state: State, ship: UnitNumber, goal: Place) -> Bar:
    kit, side = state.kit, state.kit.units[ship].side
    if goal == state.at[ship]:
        return "is where the ship already lies", "S8.5.6-a"
    if kit.terms.air_naval_only and goal > LAST_AREA:
        return "is on the hex map, which this scenario does not use", "18.3.7-d"
    if goal > LAST_AREA and goal not in kit.island.in_play:
        return OUT_OF_AREA
    ashore = goal in kit.display.lands or (goal > LAST_AREA and goal not in kit.island.sea)
    ashore = ashore or goal == GUAM or (goal == TAIWAN and not kit.terms.air_naval_only)
    if ashore and not access.holds(state, side, goal, "port"):
        return "is neither open sea nor a friendly port", "S8.5.6-a"
    if goal > LAST_AREA and state.ships_at(goal, ENEMY[side]):
        return "holds enemy ships", "S7.3-a"
    return _shut_waters(state, ship, goal)


def courses(state: State, ship: UnitNumber) -> list[Place]:
    kit, side, here = state.kit, state.kit.units[ship].side, state.at[ship]
    ports = [TAIWAN] if kit.terms.air_naval_only else access.ports(state, side)
    places = [place for place in (*kit.display.routes, *ports) if not no_course(state, ship, place)]
    if kit.island.open_sea and not kit.terms.air_naval_only and not _shut_waters(state, ship, kit.island.open_sea[0]):
        taken = {here, *(state.at[other] for other in kit.ships[ENEMY[side]])}
        places += [hex for hex in kit.island.open_sea if hex not in taken]
    return places


def can_sail(state: State, ship: UnitNumber) -> bool:
    """It is the same for all of a nation's ships in one place."""
    display, here = state.kit.display, state.at[ship]
    for place, waters in display.routes[display.waters_of(here)].items():
        if not (waters and state.stormy(waters[0])) and not no_course(state, ship, place):
            return True
    stormbound = here in display.boxes and all(map(state.stormy, display.beside[here]))
    return not stormbound and bool(courses(state, ship))


def has_work(state: State, ship: UnitNumber) -> bool:
    """Marines can leave it, or board it."""
    return landings.can_land(state, (ship,)) or boarding.can_load(state, ship)


def voyage(state: State, ships: Units, goal: Place) -> voyages.Voyage:
    origin = state.at[ships[0]]
    return voyages.Voyage(state.kit.units[ships[0]].side, ships, origin, goal, route(state, origin, goal) or ())


def consorts(state: State, ship: UnitNumber, goal: Place) -> Units:
    """The ships of its stack that can sail there, itself among them."""
    there = state.ships_at(state.at[ship], state.kit.units[ship].side)
    return tuple(other for other in there if not readiness.idle(state, other) and not no_course(state, other, goal))


async def command(state: State, ship: UnitNumber) -> None:
    """A ship takes Marines aboard, puts them ashore, or sails."""
    counter = state.kit.units[ship]

    def options() -> list[Option[Place | Work]]:
        work = [LAND] * landings.can_land(state, (ship,)) + [LOAD] * boarding.can_load(state, ship)
        return [*work, *place_options(state, courses(state, ship))]

    def why(answer: str) -> IllegalAction | None:
        if answer == LOAD.id:
            return refuse_unit(state, ship, boarding.cannot_load(state, ship))
        if answer == LAND.id:
            return refuse_unit(state, ship, landings.cannot_unload(state, ship))
        return about_place(state, lambda place: no_course(state, ship, place))(answer)

    choice = await ask(counter.side, "sail", "S8.5.6-a", f"Sail {counter}", options, why, about=ship, confirm=True)
    if isinstance(choice, int):
        await _sail(state, ship, choice)
    elif choice == "load":
        await boarding.load(state, ship)
    else:
        await landings.put_ashore(state, state.cargo(ship))


async def _sail(state: State, ship: UnitNumber, goal: Place) -> None:
    side, members, origin = state.kit.units[ship].side, consorts(state, ship, goal), state.at[ship]
    _, ships = await choose_party(
        state,
        side,
        "convoy",
        "S8.5.6-c",
        f"Choose the ships that sail together to {the_place(state.kit, goal)}",
        party(state, goal, members, members, purpose=ship),
        lambda _: [Option("sail", "Sail", None)],
        lambda _: None,
        lambda _: ("is not a ship of this stack that can sail there", "S8.5.6-c"),
        confirm=voyages.risk(state, voyage(state, (ship,), goal)) is not None,
    )
    trip = voyage(state, ships, goal)
    state.tell(Travelled("S8.5.6-a", "sail", ships, (origin, goal), trip.waters))
    storming = landings.may_storm_from(state, side, origin) and goal in state.kit.island.assault_hexes
    for each in ships:
        state.status[each] |= MOVED
    harm = await voyages.brave(state, trip)
    if harm is None:
        for unit in _cargoes(state, ships):  # S8.5.6-f
            state.status[unit] |= MOVED
        return
    for each in ships:
        contacts.shift(state, each, goal)
        state.status[each] |= ASSAULTING * storming
    if harm:
        await _take_harm(state, ships, harm)
    if landings.invites_a_landing(state, _cargoes(state, ships)):
        await landings.put_ashore(state, _cargoes(state, ships), optional=True)


def _cargoes(state: State, ships: Units) -> list[UnitNumber]:
    return [unit for ship in ships for unit in state.cargo(ship)]


async def _take_harm(state: State, ships: Units, harm: int) -> None:
    """S8.5.6-e, S8.5.6-f."""
    loaded = [ship for ship in ships if state.cargo(ship)]
    otherwise = "cannot take it: the damage falls on a ship of the stack, and on a loaded AMPH if there is one"
    prompt = f"Choose the ship that takes {harm} damage"
    ship = await choose_unit(state, "damage", "S8.5.6-f", prompt, loaded or ships, otherwise, harm)
    contacts.reveal(state, ship)
    await losses.damage_ship(state, ship, harm, "S8.5.6-f")
    await losses.lose_steps(state, state.cargo(ship), harm, "S8.5.6-f")


def support_value(state: State, unit: UnitNumber) -> int:
    """S7.3-b. It serves helicopters too, which carry no damage."""
    return max(0, state.face(unit).support - state.damage.get(unit, 0))


def cannot_support(state: State, ship: UnitNumber, place: Place) -> Bar:
    """S7.3.1-a, 5.1.3-b."""
    kit, here = state.kit, state.at[ship]
    if place > LAST_AREA:
        if here not in kit.island.sea or grid.distance(here, place) > kit.numbers.naval_support_range:
            return "is not in a sea hex within range", "S7.3.1-a"
    elif here != kit.display.waters_of(place) or state.ships_at(here, ENEMY[kit.units[ship].side]):
        return "must be in the land area's inshore box, with no enemy ship there", "5.1.3-b"
    if state.status[ship] & SUPPORTED:
        return "has already given support in this segment", "S7.3.1-a"
    return None if support_value(state, ship) else ("has no support to give", "S7.3-b")
