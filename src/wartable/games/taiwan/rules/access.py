"""Which boxes, seas, coasts and installations a side may use."""

from collections.abc import Iterable

from wartable.board.grid import Hex
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.kit.schedule import HOMES
from wartable.games.taiwan.kit.tables import SUPREMACY
from wartable.games.taiwan.places import (
    INDIAN_OCEAN,
    JAPAN,
    LAST_AREA,
    PENGHU,
    PRC_BOX,
    SENKAKUS,
    TAIWAN,
    US_BOX,
    Place,
)
from wartable.games.taiwan.politics import ALL_OUT
from wartable.games.taiwan.rules.installations import destroyed
from wartable.games.taiwan.rules.questions import Bar
from wartable.games.taiwan.sides import ALLIES, ENEMY, PRC, Nation, Side
from wartable.games.taiwan.state import State

BOXES: dict[Place, tuple[tuple[Nation, ...], Bar]] = {
    PRC_BOX: (("PRC",), ("admits PRC units only", "6.5.1-a")),
    JAPAN: (("US", "JPN", "CW"), ("admits US and Japanese units only", "6.5.2-a")),
    US_BOX: (("US", "CW"), ("admits US units only", "6.5-a")),
    INDIAN_OCEAN: (("US", "CW"), ("admits US units only", "6.5-a")),
}


def closed_to(state: State, unit: UnitNumber, place: Place) -> Bar:
    """Whether its nationality, or the scenario, keeps a piece from a place."""
    counter = state.kit.units[unit]
    if counter.nation == "JPN" and counter.kind == "ground" and place not in (JAPAN, SENKAKUS):
        if not (state.politics.japan_struck and state.level("JPN") == ALL_OUT):
            return "is closed to Japan's brigade, which stays in Japan or the Senkakus", "17.8-e"
        if place <= LAST_AREA and place not in (TAIWAN, PENGHU):
            return "is closed to Japan's brigade, which is released only for Taiwan", "18.3.2.5-b"
    if state.kit.terms.fixed_seas and place in state.kit.display.lands and state.owner(place) == ENEMY[counter.side]:
        return "stays in enemy hands throughout this scenario", "18.2-f"
    if place not in state.kit.display.boxes:
        return None
    if place not in BOXES:
        if state.owner(place) is None:
            return "belongs to a nation that is not at war", "6.5-a"
        return None if place == HOMES[counter.nation] else ("admits its own nation's units only", "18.1.4.3-b")
    nations, bar = BOXES[place]
    return None if counter.nation in nations else bar


def may_sail(state: State, side: Side, area: Place) -> bool:
    """5.3-a, 5.3-b."""
    allowed = state.kit.display.areas[area].prc_ships
    return side != PRC or allowed == "yes" or (allowed == "senkakus" and state.owner(SENKAKUS) == PRC)


def shut_coast(state: State, side: Side, hex: Hex) -> Bar:
    """2.6-a, 2.6-b, 2.6-c, 2.6-d, for landing or unloading at a port or a beach."""
    far, rule = ("east", "2.6-b") if side == PRC else ("west", "2.6-d")
    if state.kit.island.coast[hex] == far and state.air(side) < SUPREMACY:
        return f"is on the {far} coast, which is open to you only with air supremacy", rule
    return None


def holds(state: State, side: Side, hex: Hex, kind: str) -> bool:
    """A side has a working port, airbase or airfield in a hex."""
    there = hex > LAST_AREA and kind in state.kit.island.features[hex] and state.owner(hex) == side
    return there and not state.stack(hex, ENEMY[side]) and not (state.sites and destroyed(state, hex, kind))


def owned(state: State, side: Side, hexes: Iterable[Hex]) -> list[Hex]:
    """S2.3-a."""
    control = state.control
    return [hex for hex in hexes if control.get(hex, ALLIES) == side]


def ports(state: State, side: Side) -> list[Hex]:
    island = state.kit.island
    return [
        hex for hex in owned(state, side, island.ports) if hex in island.in_play and holds(state, side, hex, "port")
    ]


def air_bases(state: State, side: Side) -> list[Hex]:
    """Airbases and airfields, in the play area or not."""
    bases = owned(state, side, state.kit.island.bases)
    return [hex for hex in bases if holds(state, side, hex, "airbase") or holds(state, side, hex, "airfield")]


def beachheads(state: State, side: Side) -> list[Hex]:
    return sorted([hex for hex, owner in state.beachheads.items() if owner == side])
