"""What the staff keeps through one movement phase, so that a die or a bridge does not make it start again."""

from msgspec import Struct

from wartable.board.grid import Hex
from wartable.games.showdown.kit.counters import UnitNumber
from wartable.games.showdown.staff.aims import Aim, muster
from wartable.games.showdown.staff.roads import Roads, Survey
from wartable.games.showdown.staff.stakes import Stakes
from wartable.games.showdown.state import MOVED, State


class Briefing(Struct):
    occasion: object
    at: list[Hex]
    aims: dict[UnitNumber, Aim]
    # These hold only while the bridges stay as they are.
    bridges: object
    survey: Survey
    reaches: dict[UnitNumber, dict[Hex, int]]


def brief(stakes: Stakes, last: Briefing | None = None) -> Briefing:
    """The last one stands if nothing has changed since but the bridges and the hexes of the units that have moved."""
    state = stakes.state
    clock = state.kit, state.turn, state.last_turn, state.phase, state.released, stakes.side, stakes.horizon
    occasion, bridges = (clock, tuple(state.steps), state.irradiated), (state.blown, state.temporary)
    if not last or last.occasion != occasion or not _only_moves_since(state, last.at):
        roads = Roads(stakes)
        return Briefing(occasion, state.at.copy(), muster(stakes, roads), bridges, roads.survey, {})
    return last if last.bridges == bridges else Briefing(occasion, last.at, last.aims, bridges, {}, {})


def _only_moves_since(state: State, at: list[Hex]) -> bool:
    mover = state.move.unit if state.move else None
    return all(
        now == then or state.status[unit] & MOVED or unit == mover
        for unit, (now, then) in enumerate(zip(state.at, at, strict=True))
    )
