"""Option G: loading and unloading foot."""

from __future__ import annotations

from msgspec import Struct
from msgspec.structs import replace

from wartable.board.plane import Point, length, step
from wartable.engine.decisions import Option
from wartable.games.ww3.ground.walking import Bar, walk
from wartable.games.ww3.rules import gaits, movement, obstacles
from wartable.games.ww3.rules.questions import spell
from wartable.games.ww3.state import NOWHERE, Stand, State


class Load(Struct, frozen=True):
    foot: int


class Unload(Struct, frozen=True):
    foot: int
    at: Point
    facing: int


def cannot_carry(state: State, carrier: Stand, foot: Stand) -> Bar | None:
    """vehicles-b."""
    if "carries" not in state.make(carrier).features:
        return Bar(f"{state.name(carrier)} has no room for passengers.", "vehicles-b")
    if state.make(foot).kind != "foot" or state.units[foot.n].group != state.units[carrier.n].group:
        return Bar("A carrier takes a foot stand of its own battle group.", "tactical-l")
    return Bar(f"{state.name(carrier)} is full.", "vehicles-b") if carrier.passenger is not None else None


def _no_way(state: State, carrier: Stand, foot: Stand, way: tuple[Point, Point]) -> Bar | None:
    """The foot walk to or from a vehicle. A helicopter comes to them, but not on to an obstacle."""
    if state.gap(*way) > state.kit.numbers.contact_m:
        return Bar("Foot get in and out in contact with their carrier.", "tactical-l")
    pace, fences = gaits.pace(state, foot), obstacles.fences_for(state, foot)
    if state.make(carrier).kind == "vehicle":
        stop = walk(state.ground, way, pace, 99, fences).stop
    else:
        landing = way[1] != carrier.at
        stop = next((fence.bar for fence in fences if landing and length(way[1], fence.centre) < fence.radius), None)
    return stop or movement.held_back(state, foot, *way)


def loading(state: State, carrier: Stand, foot: Stand) -> Option[Load] | Bar:
    if bar := cannot_carry(state, carrier, foot):
        return bar
    if foot.place != "table" or carrier.place != "table":
        return Bar("Both stands must be on the table.", "tactical-l")
    bar = _no_way(state, carrier, foot, (foot.at, carrier.at))
    return bar or Option(f"load:{state.units[foot.n].id}", f"Load {state.name(foot)}", Load(foot.n))


def unloading(state: State, carrier: Stand, at: Point, facing: int | None) -> Option[Unload] | Bar:
    if carrier.passenger is None or carrier.place != "table":
        return Bar(f"{state.name(carrier)} has nobody to put down here.", "tactical-l")
    foot = state.stands[carrier.passenger]
    if bar := movement.no_room(state, foot, at) or _no_way(state, carrier, foot, (carrier.at, at)):
        return bar
    facing = movement.facing_the_enemy(state, foot, at) if facing is None else facing
    return Option(f"unload:{spell([at], facing)}", f"Unload {state.name(foot)}", Unload(foot.n, at, facing))


def beside(state: State, carrier: Stand, heading: int) -> Point:
    return step(carrier.at, heading, state.kit.numbers.stand_m + 1)


def candidates(state: State, carrier: Stand) -> list[Option[Load] | Option[Unload]]:
    if "carries" not in state.make(carrier).features or carrier.place != "table":
        return []
    if carrier.passenger is None:
        near = state.near(state.side(carrier), carrier.at, state.kit.numbers.contact_m)
        near = [foot for foot in near if state.make(foot).kind == "foot"]
        return [option for foot in near if not isinstance(option := loading(state, carrier, foot), Bar)]

    def sides(every: int) -> list[Option[Load] | Option[Unload]]:
        spots = (beside(state, carrier, carrier.facing + turn) for turn in range(0, 360, every))
        return [option for at in spots if not isinstance(option := unloading(state, carrier, at, None), Bar)]

    return sides(90) or sides(10)


def board(state: State, carrier: int, foot: int) -> None:
    """tactical-l, tactical-n."""
    state.put(replace(state.stands[foot], place="carried", at=NOWHERE, carrier=carrier, fire=False, dug_in=False))
    state.put(replace(state.stands[carrier], passenger=foot))


def alight(state: State, carrier: int, unload: Unload) -> None:
    """tactical-l, tactical-o, tactical-p."""
    state.put(replace(state.stands[carrier], passenger=None))
    foot = state.put(replace(state.stands[unload.foot], unloaded=True))
    movement.go(state, foot, (unload.at,), unload.facing)
