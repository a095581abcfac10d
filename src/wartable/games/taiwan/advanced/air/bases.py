"""13.2, 13.4 and S22.1: where aircraft are based, how far they fly, and which box of their base they are in."""

from functools import lru_cache

from wartable.games.taiwan.advanced.strikes import special_rules
from wartable.games.taiwan.events.turn import News
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.kit.display import Display
from wartable.games.taiwan.missions import AirBox
from wartable.games.taiwan.places import (
    AREAS,
    GUAM,
    INSHORE,
    JAPAN,
    MALAYSIA,
    PHILIPPINES,
    PRC_BOX,
    STRAIT,
    TAIWAN,
    VIETNAM,
    Place,
)
from wartable.games.taiwan.politics import AIR_AND_SEA, TROOPS
from wartable.games.taiwan.rules import installations
from wartable.games.taiwan.rules.boarding import Board
from wartable.games.taiwan.rules.questions import Bar
from wartable.games.taiwan.sides import ALLIES, Nation, Side
from wartable.games.taiwan.state import OUT_OF_PLAY, State

Base = Place | Board  # a base box, or a carrier

BASES = (PRC_BOX, TAIWAN, JAPAN, GUAM, PHILIPPINES, VIETNAM, MALAYSIA)
HOMES: dict[Nation, Place] = {
    "PRC": PRC_BOX,
    "ROC": TAIWAN,
    "JPN": JAPAN,
    "VN": VIETNAM,
    "PH": PHILIPPINES,
    "MA": MALAYSIA,
}
CONTESTED_SKIES = (INSHORE, AREAS["east-china-sea"], AREAS["south-china-sea"])  # 13.2.1-a
BEYOND_RANGE = 98


@lru_cache(maxsize=1024)
def boxes_between(display: Display, origin: Place, goal: Place) -> int:
    """13.2-a: each sea box or holding box entered counts 1. Aircraft cross no holding box on the way."""
    end, ring = display.sea_box(goal), {display.sea_box(origin)}
    for boxes in range(len(display.areas)):
        if end in ring:
            return boxes
        crossed = [area for area in ring if not boxes or display.kind[area] == "sea"]
        ring = {near for area in crossed for near in display.beside[area] if display.kind[near] != "inshore"}
    return BEYOND_RANGE


def reaches(state: State, unit: UnitNumber, place: Place) -> bool:
    """13.2-a, 13.2-b, 13.2.2-a, S17.5-a."""
    display, base = state.kit.display, state.whereabouts(unit)
    here, there = display.sea_box(base), display.sea_box(place)
    if {here, there} == {PRC_BOX, STRAIT} and STRAIT not in (base, place):
        return True
    return boxes_between(display, here, there) <= state.kit.units[unit].range


def stranded(state: State, unit: UnitNumber) -> Bar:
    """Why an air unit cannot take off at all."""
    kit, counter, base = state.kit, state.kit.units[unit], state.whereabouts(unit)
    if counter.kind != "air" or not state.in_play(unit):
        return "is not an air unit in play", "S22.1-a"
    if unit in state.aboard and state.damage.get(state.aboard[unit], 0) >= kit.numbers.carrier_damage:
        return "cannot fly from so badly damaged a carrier", "S17.5-a"
    if base == JAPAN and state.turn == 1 and kit.terms.surprise.japan_grounded:
        return "is in Japan, from which nothing flies in turn 1", special_rules.number(state, "japan_grounded")
    return None


def grounded(state: State, unit: UnitNumber) -> Bar:
    """Why an air unit can fly no mission, whichever box it is in."""
    if state.at[unit] == JAPAN and state.kit.units[unit].nation == "ROC" and state.level("JPN") < AIR_AND_SEA:
        return "cannot fly missions from Japan until Japan is at level 2", "13.4.2-b"
    return stranded(state, unit)


def cannot_fly(state: State, unit: UnitNumber, place: Place, box: AirBox = "ready") -> Bar:
    """Why an air unit cannot fly a mission to a place, from the box that such a mission draws on."""
    if bar := grounded(state, unit):
        return bar
    if state.air_box(unit) != box:
        return ("is not ready", "S22.1-a") if box == "ready" else ("is not in the Air Superiority Box", "S23.1-a")
    if not reaches(state, unit, place):
        return "is out of range", "13.2-a" if box == "ready" else "13.2.2-a"
    if state.stormy(place) and "all_weather" not in state.kit.units[unit].traits:
        return "cannot fly into a storm", "S22.2-b"
    return None


def able(state: State, side: Side, place: Place, box: AirBox = "ready") -> list[UnitNumber]:
    boxes, at = state.air_boxes, state.at
    waiting = [n for n in state.kit.aircraft[side] if at[n] not in OUT_OF_PLAY and boxes.get(n, "ready") == box]
    return [unit for unit in waiting if not cannot_fly(state, unit, place, box)]


def at_base(state: State, base: Place, side: Side) -> list[UnitNumber]:
    return [unit for unit in state.kit.aircraft[side] if state.at[unit] == base]


def long_range_bomber(state: State, unit: UnitNumber) -> bool:
    """17.3-a."""
    counter = state.kit.units[unit]
    return state.kit.switches.long_range_bombers and counter.nation == "US" and "cruise_launcher" in counter.traits


def put(state: State, unit: UnitNumber, box: AirBox) -> None:
    state.air_boxes.pop(unit, None)
    if box != "ready" and state.in_play(unit):
        state.air_boxes[unit] = box


def come_home(state: State, unit: UnitNumber) -> None:
    """S22.1-a, 17.3-c: after a mission from which it did not abort."""
    if state.in_play(unit) and long_range_bomber(state, unit):
        put(state, unit, "recovery")
        state.tell(News("17.3-c", "to_recovery", ALLIES, (unit,)))
    else:
        put(state, unit, "flown")


def roc_has_a_base(state: State) -> bool:
    """13.4.2-a. One that the PRC is still clearing is the Allies'."""
    island = state.kit.island
    return state.kit.terms.air_naval_only or any(
        kind in island.features[hex] and not installations.destroyed(state, hex, kind)
        for hex in island.bases
        if state.owner(hex) == ALLIES
        for kind in ("airbase", "airfield")
    )


def _no_deck(state: State, unit: UnitNumber, ship: UnitNumber) -> Bar:
    """13.4-c, 13.4-d, 17.12.1-a, 17.12.1-b."""
    counter, carrier = state.kit.units[unit], state.kit.units[ship]
    if carrier.type not in ("CV", "CVN") or carrier.nation != counter.nation or not state.in_play(ship):
        return "is no carrier of its nation", "13.4-c"
    if "naval_air" not in counter.traits and counter.service != "USMC":
        return "takes only naval and Marine aircraft", "13.4-c"
    if counter.nation == "PRC" and any(other != unit for other in state.wing(ship)):
        return "has its one air unit", "17.12.1-b"
    unfit = state.damage.get(ship, 0) >= state.kit.numbers.carrier_damage
    return ("is too badly damaged", "S17.5-a") if unfit else None


def closed_to(state: State, unit: UnitNumber, base: Base) -> Bar:
    """13.4-a to 13.4-e, 13.4.2-c, 18.3.2.3-b, 18.3.2.4-c: why an air unit may not be based somewhere."""
    counter = state.kit.units[unit]
    if isinstance(base, Board):
        return _no_deck(state, unit, base.ship)
    if counter.service == "USN":
        return "is no carrier, and Navy aircraft have no other base", "13.4-c"
    if base == TAIWAN and not roc_has_a_base(state):
        return "has no airbase or airfield left", "13.4.2-a"
    if counter.nation in HOMES:
        return None if base == HOMES[counter.nation] else ("is not its own country", "13.4-a")
    if base not in (JAPAN, TAIWAN, PHILIPPINES):
        return "is not a base that is open to it", "13.4-b"
    if base == PHILIPPINES and not state.level("PH"):
        return "is not at war", "13.4-e"
    return ("is open only from US level 3", "18.3.2.3-b") if base != JAPAN and state.level("US") < TROOPS else None


def open_to(state: State, unit: UnitNumber) -> list[Base]:
    kit = state.kit
    bases: list[Base] = [base for base in BASES if base in kit.options]
    bases += [Board(ship) for ship in kit.ships[kit.units[unit].side]]
    return [base for base in bases if not closed_to(state, unit, base)]


def base_of(state: State, unit: UnitNumber) -> Base:
    return Board(state.aboard[unit]) if unit in state.aboard else state.at[unit]


def station(state: State, unit: UnitNumber, base: Base, box: AirBox = "ready") -> None:
    if isinstance(base, Board):
        state.board(unit, base.ship)
    else:
        state.place(unit, base)
    put(state, unit, box)
