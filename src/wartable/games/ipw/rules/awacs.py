"""13.1-c to 13.1-e: whose interceptors have their whole radius."""

from functools import lru_cache

from wartable.games.ipw.kit import Kit
from wartable.games.ipw.sides import INDIA, PAKISTAN, SOVIET, Side
from wartable.games.ipw.state import State


@lru_cache(maxsize=32)
def _deployed(kit: Kit) -> frozenset[Side]:
    """The sides that the scenario gives superpower units without their having to call."""
    return frozenset(unit.side for unit in kit.units if unit.superpower and not unit.intervenes)


def _aided(state: State, side: Side) -> bool:
    return side in state.intervened or side in _deployed(state.kit)


def warning_of(state: State, side: Side) -> str:
    """The rule that gives a side's interceptors their radius. A superpower that is in lends its side its AWACS."""
    allies = (("USA",) if side == PAKISTAN else SOVIET) if _aided(state, side) else ()
    if state.kit.awacs.isdisjoint((side, *allies)):
        return "13.1-c"
    return "13.1-e" if side == INDIA and _aided(state, PAKISTAN) else "13.1-d"


def has_awacs(state: State, side: Side) -> bool:
    return warning_of(state, side) == "13.1-d"
