"""One piece's move, as the staff notes it down."""

from typing import NamedTuple

from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.places import Place
from wartable.games.taiwan.rules import lifts, readiness, stacking
from wartable.games.taiwan.rules.marches import March
from wartable.games.taiwan.state import Mode, State, Units


class Order(NamedTuple):
    unit: UnitNumber
    goal: Place  # for a ship, its own place means that it loads
    mode: Mode | None = None
    party: Units = ()  # all who go, if it does not go alone


def can_follow(state: State, order: Order) -> bool:
    """Whether a ground unit's order can be carried out now."""
    unit, goal, mode, _ = order
    if state.at[unit] == goal or readiness.idle(state, unit) or not stacking.fits(state, (unit,), goal):
        return False
    if mode:
        return not (lifts.cannot_use(state, unit, mode) or lifts.no_goal(state, unit, mode, goal))
    return goal in March(state, unit).costs
