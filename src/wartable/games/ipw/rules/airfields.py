"""12.2 and 16.2: which airfields and ports a side can use."""

from wartable.board.answers import refuse
from wartable.board.grid import Hex
from wartable.errors import IllegalAction
from wartable.games.ipw.boxes import LAST_BOX, Place
from wartable.games.ipw.kit.masks import Mask, fixed_mask, has, places_in
from wartable.games.ipw.sides import ENEMY, Side
from wartable.games.ipw.state import State


def works(state: State, side: Side, place: Place) -> bool:
    """12.2-e to 12.2-g. A box always works."""
    if place <= LAST_BOX:
        return True
    theatre, holder = state.kit.theatre, state.holder(place)
    friendly = holder == side if holder else place in theatre.home[side]
    return friendly and has(theatre.airfield_mask, place) and is_open(state, place)


def is_open(state: State, hex: Hex) -> bool:
    """12.2-k: no marker keeps aircraft on the ground there."""
    return hex not in state.interdicted and hex not in state.destroyed and hex not in state.contaminated


def _friendly_ground(state: State, side: Side) -> Mask:
    held, ruined = state.index.held, fixed_mask(state.destroyed + state.contaminated)
    ground = held[side] | state.kit.theatre.home_mask[side]
    return ground ^ (ground & (held[ENEMY[side]] | ruined))


def working_mask(state: State, side: Side) -> Mask:
    return state.kit.theatre.airfield_mask & _friendly_ground(state, side) & ~fixed_mask(state.interdicted)


def working(state: State, side: Side) -> list[Hex]:
    return places_in(working_mask(state, side))


def ports(state: State, side: Side) -> list[Hex]:
    return places_in(state.kit.theatre.port_mask & _friendly_ground(state, side))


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
