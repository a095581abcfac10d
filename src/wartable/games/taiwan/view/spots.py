"""The names by which markers and choices point at places, on the map and on the displays."""

from typing import TypedDict

from wartable.board import grid
from wartable.games.taiwan.advanced.air import bases
from wartable.games.taiwan.advanced.air.bases import Base
from wartable.games.taiwan.advanced.strikes.targets import ADJECTIVES, TRACK_NAMES
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.missions import Defences, Target, Track
from wartable.games.taiwan.places import LAST_AREA, Place
from wartable.games.taiwan.rules.boarding import Board
from wartable.games.taiwan.sides import Side
from wartable.games.taiwan.state import State

ALOFT = "Air Superiority Box"


class Spot(TypedDict, total=False):
    counter: str
    hex: str
    across: str
    box: str


def where(state: State, place: Place) -> str:
    return grid.name(place) if place > LAST_AREA else state.kit.label(place)


def base(state: State, at: Base) -> str:
    return state.kit.units[at.ship].name if isinstance(at, Board) else state.kit.label(at)


def facility(state: State, box: Place, site: str) -> str:
    return f"{state.kit.label(box)} {site}"


def track(side: Side, which: Track | None = None) -> str:
    return f"{ADJECTIVES[side]} {TRACK_NAMES[which] if which else 'air defences'}"


def missiles(side: Side) -> str:
    return f"{ADJECTIVES[side]} missiles"


def teams(side: Side) -> str:
    return f"{ADJECTIVES[side]} special forces"


def shelf_of(state: State, unit: UnitNumber) -> str:
    """Of an air unit or a team that is in play."""
    if state.kit.units[unit].kind == "sof":
        return teams(state.kit.units[unit].side)
    box = state.air_box(unit)
    return ALOFT if box == "superiority" else f"{base(state, bases.base_of(state, unit))}: {box.capitalize()}"


def site(state: State, place: Place, kind: str) -> Spot:
    if place <= LAST_AREA:
        return {"box": facility(state, place, kind)}
    return {"hex": grid.name(place), "across": kind[-4:]} if kind.startswith("bridge") else {"hex": grid.name(place)}


def target(state: State, aim: Target) -> Spot:
    if aim.kind == "unit":
        return {"counter": state.kit.units[aim.unit].id}
    if aim.kind in ("tracks", "missiles"):
        return {"box": track(aim.side, aim.track) if aim.kind == "tracks" else missiles(aim.side)}
    return site(state, aim.place, aim.site)


def levels(defences: Defences) -> str:
    return f"detection {defences.detection}, SAM {defences.sam}, AAA {defences.aaa}"


def targeted(mark: int) -> str:
    return f"Target marker: {-mark} to the die of a strike (S21.4-a)"
