"""Option G: loading and unloading foot."""

from msgspec import Struct
from msgspec.structs import replace

from wartable.board.plane import Point, step
from wartable.engine.decisions import Option
from wartable.games.ww3.ground.walking import Bar, walk
from wartable.games.ww3.rules import movement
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


def _out_of_touch(state: State, carrier: Stand, foot: Stand, at: Point) -> Bar | None:
    if state.gap(carrier.at, at) > state.kit.numbers.contact_m:
        return Bar("Foot get in and out in contact with their carrier.", "tactical-l")
    crossing = walk(state.ground, (carrier.at, at), movement.pace(state, foot), 99)
    return crossing.stop if state.make(carrier).kind == "vehicle" else None


def loading(state: State, carrier: Stand, foot: Stand) -> Option[Load] | Bar:
    if bar := cannot_carry(state, carrier, foot):
        return bar
    if foot.place != "table" or carrier.place != "table":
        return Bar("Both stands must be on the table.", "tactical-l")
    bar = _out_of_touch(state, carrier, foot, foot.at) or movement.held_back(state, foot, foot.at, carrier.at)
    return bar or Option(f"load:{state.units[foot.n].id}", f"Load {state.name(foot)}", Load(foot.n))


def unloading(state: State, carrier: Stand, at: Point, facing: int | None) -> Option[Unload] | Bar:
    if carrier.passenger is None or carrier.place != "table":
        return Bar(f"{state.name(carrier)} has nobody to put down here.", "tactical-l")
    foot = state.stands[carrier.passenger]
    bar = movement.no_room(state, foot, at) or _out_of_touch(state, carrier, foot, at)
    if bar := bar or movement.held_back(state, foot, carrier.at, at):
        return bar
    facing = movement.facing_the_enemy(state, foot, at) if facing is None else facing
    return Option(f"unload:{spell([at], facing)}", f"Unload {state.name(foot)}", Unload(foot.n, at, facing))


def beside(state: State, carrier: Stand, heading: int) -> Point:
    return step(carrier.at, heading, state.kit.numbers.stand_m + 1)


def candidates(state: State, carrier: Stand) -> list[Option[Load] | Option[Unload]]:
    if "carries" not in state.make(carrier).features or carrier.place != "table":
        return []
    found: list[Option[Load] | Option[Unload] | Bar]
    if carrier.passenger is None:
        near = state.near(state.side(carrier), carrier.at, state.kit.numbers.contact_m)
        found = [loading(state, carrier, foot) for foot in near]
    else:
        found = [
            unloading(state, carrier, beside(state, carrier, carrier.facing + turn), None) for turn in range(0, 360, 90)
        ]
    return [option for option in found if not isinstance(option, Bar)]


def board(state: State, carrier: int, foot: int) -> None:
    """tactical-l, tactical-n."""
    state.put(replace(state.stands[foot], place="carried", at=NOWHERE, carrier=carrier, fire=False, dug_in=False))
    state.put(replace(state.stands[carrier], passenger=foot))


def alight(state: State, carrier: int, unload: Unload) -> None:
    """tactical-l, tactical-o, tactical-p."""
    state.put(replace(state.stands[carrier], passenger=None))
    foot = state.put(replace(state.stands[unload.foot], unloaded=True))
    movement.go(state, foot, (unload.at,), unload.facing)
