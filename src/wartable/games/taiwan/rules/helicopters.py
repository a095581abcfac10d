"""S2.2, S6.4: attack helicopters, their bases and their reach."""

from __future__ import annotations

from wartable.board import grid
from wartable.engine.decisions import Option, ask
from wartable.errors import IllegalAction
from wartable.games.taiwan.events.movement import Travelled
from wartable.games.taiwan.kit import Kit
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.places import AREAS, INSHORE, JAPAN, LAST_AREA, PENGHU, PRC_BOX, SENKAKUS, TAIWAN, Place
from wartable.games.taiwan.rules import access, boarding, installations
from wartable.games.taiwan.rules.questions import Bar, about_place, place_options, refuse_unit
from wartable.games.taiwan.sides import ALLIES, Side
from wartable.games.taiwan.state import MOVED, SUPPORTED, State

LINK_RULES = {
    SENKAKUS: "5.1.4.1-a",
    AREAS["paracels"]: "5.1.4.2-a",
    AREAS["spratlys"]: "5.1.4.3-a",
    PENGHU: "5.1.4.4-a",
}


def in_reach(kit: Kit, origin: Place, goal: Place, hexes: int) -> bool:
    """6.5.1.1-a, and the links of 5.1.4.1-a to 5.1.4.4-a. It serves airmobile moves too."""
    if origin > LAST_AREA and goal > LAST_AREA:
        return grid.distance(origin, goal) <= hexes
    if not kit.display.flight(origin, goal):
        return False
    home, hex = sorted((origin, goal))
    if home == PRC_BOX and hex > LAST_AREA:
        return kit.numbers.strait_hexes + kit.island.from_west_edge[hex] <= hexes
    return True


def reach_rule(kit: Kit, origin: Place, goal: Place, on_the_map: str) -> str:
    """The rule that says how far helicopters fly between two places."""
    if lands := [place for place in (goal, origin) if place in kit.display.lands]:
        return LINK_RULES[lands[0]]
    return "6.5.1.1-a" if PRC_BOX in (origin, goal) else on_the_map


def grounded(state: State, unit: UnitNumber, goal: Place) -> Bar:
    """S4.1-a, S4.1-b, S6.4-a: why a helicopter cannot fly a mission to a place now."""
    numbers, skies = state.kit.numbers, (state.weather(state.whereabouts(unit)), state.weather(goal))
    if "storm" in skies:
        return "cannot fly in a storm", "S4.1-b"
    if installations.runways_cratered(state, state.at[unit]):
        return "cannot take off from so badly damaged a base", "S27.3-a"
    if state.status[unit] & (MOVED | SUPPORTED):
        return "has already flown in this segment", "S6.4-a"
    flown = state.missions.get(unit, 0)
    if "overcast" in skies and flown >= numbers.overcast_missions:
        return "has flown all that an overcast turn allows", "S4.1-a"
    return ("has flown all its missions for this turn", "S6.4-a") if flown >= numbers.clear_missions else None


def cannot_support(state: State, unit: UnitNumber, place: Place) -> Bar:
    base, kit = state.whereabouts(unit), state.kit
    at_hand = base == place or (place in kit.display.lands and base == kit.display.waters_of(place))
    if not at_hand and not in_reach(kit, base, place, kit.units[unit].range):
        return "is out of range", reach_rule(kit, base, place, "S6.4-a")
    return grounded(state, unit, place)


def spend_mission(state: State, unit: UnitNumber, flag: int) -> None:
    state.missions[unit] = state.missions.get(unit, 0) + 1
    state.status[unit] |= flag


def _on_the_island(state: State, side: Side) -> list[Place]:
    """18.3.7-d: where Taiwan is a box, its airbase stays the Allies'."""
    return [TAIWAN] * (side == ALLIES) if state.kit.terms.air_naval_only else access.air_bases(state, side)


def no_base(state: State, unit: UnitNumber, place: Place, hexes: int) -> Bar:
    """S2.2-a, S6.4-b, 6.5.1.1-b, 6.5.2.3-a, 18.2-b."""
    if place not in (state.at[unit], *_all_bases(state, state.kit.units[unit].side)):
        return "has no friendly airbase or airfield", "S2.2-a"
    return _beyond(state, unit, place, hexes)


def _all_bases(state: State, side: Side) -> tuple[Place, ...]:
    return (*_on_the_island(state, side), *state.kit.display.boxes)


def _beyond(state: State, unit: UnitNumber, base: Place, hexes: int) -> Bar:
    here = state.whereabouts(unit)
    if base == state.at[unit]:
        return "is its base already", "S6.4-b"
    coming, going = base > LAST_AREA or base == TAIWAN, here > LAST_AREA or here == TAIWAN
    ferried = here in (PRC_BOX, JAPAN, INSHORE) if coming else base == PRC_BOX and going
    near = ferried or base == here or in_reach(state.kit, here, base, hexes)
    return access.closed_to(state, unit, base) or (None if near else ("is out of range", "S6.4-b"))


def bases(state: State, unit: UnitNumber, hexes: int) -> list[Place]:
    return [base for base in _all_bases(state, state.kit.units[unit].side) if not _beyond(state, unit, base, hexes)]


def _no_rebase(state: State, unit: UnitNumber, place: Place) -> Bar:
    flying = grounded(state, unit, place)
    far = no_base(state, unit, place, 2 * state.kit.units[unit].range)
    return far or (flying and (f"cannot be reached, because the helicopter {flying[0]}", flying[1]))


def rebasings(state: State, unit: UnitNumber) -> list[Place]:
    return [place for place in bases(state, unit, 2 * state.kit.units[unit].range) if not grounded(state, unit, place)]


def _no_deck(state: State, unit: UnitNumber, ship: UnitNumber) -> Bar:
    """S2.2-a, S7.3.2-a."""
    units, here, there = state.kit.units, state.whereabouts(unit), state.at[ship]
    if "amph_capable" not in units[unit].traits or not boarding.carries(state, ship, unit):
        return "cannot be based there: only a Marine helicopter boards, and only its own nation's AMPH", "S2.2-a"
    if any(units[other].kind == "helicopter" for other in state.cargo(ship)):
        return "cannot board an AMPH that has its one helicopter", "S7.3.2-a"
    on_the_map = min(here, there) > LAST_AREA
    if here != there and not (on_the_map and in_reach(state.kit, here, there, 2 * units[unit].range)):
        return "is out of range of that ship", "S6.4-b"
    return grounded(state, unit, there)


def decks(state: State, unit: UnitNumber) -> list[UnitNumber]:
    """The AMPHs that a helicopter can fly to."""
    counter = state.kit.units[unit]
    ships = state.kit.ships[counter.side] if "amph_capable" in counter.traits else ()
    return [ship for ship in ships if not _no_deck(state, unit, ship)]


def can_rebase(state: State, unit: UnitNumber) -> bool:
    counter = state.kit.units[unit]
    if grounded(state, unit, state.whereabouts(unit)):
        return False
    for base in _all_bases(state, counter.side):
        if not _beyond(state, unit, base, 2 * counter.range) and not grounded(state, unit, base):
            return True
    return bool(decks(state, unit))


async def rebase(state: State, unit: UnitNumber) -> None:
    counter, here = state.kit.units[unit], state.whereabouts(unit)

    def options() -> list[Option[Place | boarding.Board]]:
        afloat = [boarding.option(state, ship) for ship in decks(state, unit)]
        return [*place_options(state, rebasings(state, unit)), *afloat]

    def why(answer: str) -> IllegalAction | None:
        ship = state.kit.unit_numbers.get(answer.removeprefix("board:"))
        if ship is not None:
            return refuse_unit(state, unit, _no_deck(state, unit, ship))
        return about_place(state, lambda place: _no_rebase(state, unit, place))(answer)

    goal = await ask(counter.side, "rebase", "S6.4-b", f"Rebase {counter}", options, why, about=unit, confirm=True)
    spend_mission(state, unit, MOVED)
    if isinstance(goal, boarding.Board):
        boarding.embark(state, (unit,), goal.ship)
    else:
        state.tell(Travelled("S6.4-b", "rebase", (unit,), (here, goal)))
        state.place(unit, goal)
