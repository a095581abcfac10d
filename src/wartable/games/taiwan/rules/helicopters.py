"""S2.2, S6.4: attack helicopters, their bases and their reach."""

from wartable.board import grid
from wartable.engine.decisions import Option, ask
from wartable.games.taiwan.events.movement import Travelled
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.places import INSHORE, JAPAN, LAST_AREA, PRC_BOX, Place
from wartable.games.taiwan.rules import access, boarding
from wartable.games.taiwan.rules.questions import Bar, about_place, place_options
from wartable.games.taiwan.state import MOVED, SUPPORTED, State


def in_reach(state: State, origin: Place, goal: Place, hexes: int) -> bool:
    """6.5.1.1-a, and the links of 5.1.4.1-a to 5.1.4.4-a. It serves airmobile moves too."""
    kit = state.kit
    if origin > LAST_AREA and goal > LAST_AREA:
        return grid.distance(origin, goal) <= hexes
    if not kit.display.flight(origin, goal):
        return False
    home, hex = sorted((origin, goal))
    if home == PRC_BOX and hex > LAST_AREA:
        return kit.numbers.strait_hexes + kit.island.from_west_edge[hex] <= hexes
    return True


def grounded(state: State, unit: UnitNumber, goal: Place) -> Bar:
    """S4.1-a, S4.1-b, S6.4-a: why a helicopter cannot fly a mission to a place now."""
    numbers, skies = state.kit.numbers, (state.weather(state.whereabouts(unit)), state.weather(goal))
    if "storm" in skies:
        return "cannot fly in a storm", "S4.1-b"
    if state.status[unit] & (MOVED | SUPPORTED):
        return "has already flown in this segment", "S6.4-a"
    flown = state.missions.get(unit, 0)
    if "overcast" in skies and flown >= numbers.overcast_missions:
        return "has flown all that an overcast turn allows", "S4.1-a"
    return ("has flown all its missions for this turn", "S6.4-a") if flown >= numbers.clear_missions else None


def cannot_support(state: State, unit: UnitNumber, place: Place) -> Bar:
    base, kit = state.whereabouts(unit), state.kit
    offshore = place in kit.display.lands and base == kit.display.waters_of(place)
    if not offshore and not in_reach(state, base, place, kit.units[unit].range):
        return "is out of range", "S6.4-a"
    return grounded(state, unit, place)


def spend_mission(state: State, unit: UnitNumber, flag: int) -> None:
    state.missions[unit] = state.missions.get(unit, 0) + 1
    state.status[unit] |= flag


def no_base(state: State, unit: UnitNumber, place: Place, hexes: int) -> Bar:
    """S2.2-a, S6.4-b, 6.5.1.1-b, 6.5.2.3-a, 18.2-b."""
    here, side = state.whereabouts(unit), state.kit.units[unit].side
    if place == state.at[unit]:
        return "is its base already", "S6.4-b"
    if place not in state.kit.display.boxes and place not in access.air_bases(state, side):
        return "has no friendly airbase or airfield", "S2.2-a"
    ferried = place > LAST_AREA and here in (PRC_BOX, JAPAN, INSHORE)
    if not (ferried or place == here or (place == PRC_BOX and here > LAST_AREA) or in_reach(state, here, place, hexes)):
        return "is out of range", "S6.4-b"
    return access.closed_to(state, unit, place)


def bases(state: State, unit: UnitNumber, hexes: int) -> list[Place]:
    kit = state.kit
    return [place for place in (*kit.island.bases, *kit.display.boxes) if not no_base(state, unit, place, hexes)]


def _no_rebase(state: State, unit: UnitNumber, place: Place) -> Bar:
    flying = grounded(state, unit, place)
    far = no_base(state, unit, place, 2 * state.kit.units[unit].range)
    return far or (flying and (f"cannot be reached, because the helicopter {flying[0]}", flying[1]))


def rebasings(state: State, unit: UnitNumber) -> list[Place]:
    return [place for place in bases(state, unit, 2 * state.kit.units[unit].range) if not grounded(state, unit, place)]


def decks(state: State, unit: UnitNumber) -> list[UnitNumber]:
    """S7.3.2-a: the AMPHs that a Marine helicopter can fly to."""
    counter, here = state.kit.units[unit], state.whereabouts(unit)
    return [
        ship
        for ship in (state.kit.ships[counter.side] if "amph_capable" in counter.traits else ())
        if boarding.carries(state, ship, unit)
        and not any(state.kit.units[other].kind == "helicopter" for other in state.cargo(ship))
        and (
            state.at[ship] == here
            or (min(here, state.at[ship]) > LAST_AREA and in_reach(state, here, state.at[ship], 2 * counter.range))
        )
        and not grounded(state, unit, state.at[ship])
    ]


def can_rebase(state: State, unit: UnitNumber) -> bool:
    return bool(rebasings(state, unit) or decks(state, unit))


async def rebase(state: State, unit: UnitNumber) -> None:
    counter, here = state.kit.units[unit], state.whereabouts(unit)

    def options() -> list[Option[Place | boarding.Board]]:
        afloat = [boarding.option(state, ship) for ship in decks(state, unit)]
        return [*place_options(state, rebasings(state, unit)), *afloat]

    why = about_place(state, lambda place: _no_rebase(state, unit, place))
    goal = await ask(counter.side, "rebase", "S6.4-b", f"Rebase {counter}", options, why, about=unit, confirm=True)
    spend_mission(state, unit, MOVED)
    if isinstance(goal, boarding.Board):
        boarding.embark(state, (unit,), goal.ship)
    else:
        state.tell(Travelled("S6.4-b", "rebase", (unit,), (here, goal)))
        state.place(unit, goal)
