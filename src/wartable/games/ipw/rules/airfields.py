"""12.2 and 16.2: which airfields and ports a side can use."""

from wartable.board.answers import refuse
from wartable.board.grid import Hex
from wartable.errors import IllegalAction
from wartable.games.ipw.boxes import LAST_BOX, Place
from wartable.games.ipw.sides import Side
from wartable.games.ipw.state import State


def _friendly(state: State, side: Side, hex: Hex) -> bool:
    holder = state.holder(hex)
    intact = hex not in state.destroyed and hex not in state.contaminated
    return intact and (holder == side or (holder is None and hex in state.kit.theatre.home[side]))


def works(state: State, side: Side, place: Place) -> bool:
    """12.2-e to 12.2-g. A box always works."""
    if place <= LAST_BOX:
        return True
    return place in state.kit.theatre.airfields and place not in state.interdicted and _friendly(state, side, place)


def is_open(state: State, hex: Hex) -> bool:
    """12.2-k: no marker keeps aircraft on the ground there."""
    return not any(hex in marked for marked in state.damage)


def working(state: State, side: Side) -> list[Hex]:
    return [hex for hex in state.kit.theatre.airfields if hex not in state.interdicted and _friendly(state, side, hex)]


def ports(state: State, side: Side) -> list[Hex]:
    return [hex for hex in state.kit.theatre.ports if _friendly(state, side, hex)]


def has_room(state: State, side: Side, place: Place) -> bool:
    return place <= LAST_BOX or len(state.parked(place, side)) < state.kit.numbers.airfield_capacity


def why_not_working(state: State, side: Side, hex: Hex) -> IllegalAction | None:
    label = state.kit.label(hex)
    if works(state, side, hex):
        return None
    if hex not in state.kit.theatre.airfields:
        return refuse(f"{label} has no airfield", "12.2-a", hex)
    if hex in state.destroyed or hex in state.contaminated:
        fate = "destroyed" if hex in state.destroyed else "contaminated"
        return refuse(f"The airfield at {label} is {fate}", "12.2-g", hex)
    if hex in state.interdicted:
        return refuse(f"The airfield at {label} is interdicted", "12.2-k", hex)
    if hex in state.kit.theatre.home[side]:
        return refuse(f"An enemy land unit holds the airfield at {label}", "12.2-e", hex)
    return refuse(f"{label} is abroad, so its airfield works only while a land unit of yours holds it", "12.2-f", hex)
