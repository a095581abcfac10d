"""Distances over the island and the naval display, with nobody in the way."""

from array import array
from collections.abc import Sequence
from functools import lru_cache

from wartable.ai.fields import backwards, flood
from wartable.board.grid import Hex
from wartable.board.reach import Steps
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.kit.island import Island
from wartable.games.taiwan.kit.terrain import SIXTHS, Gait
from wartable.games.taiwan.places import Place
from wartable.games.taiwan.rules import access
from wartable.games.taiwan.sides import Side
from wartable.games.taiwan.state import State


@lru_cache(maxsize=32)
def _ways_in(island: Island, gait: Gait) -> Steps:
    steps = island.steps(gait)
    return backwards([tuple((there, cost) for there, cost, _ in steps.get(hex, ())) for hex in range(island.size)])


@lru_cache(maxsize=2048)
def costs_to(island: Island, gait: Gait, goal: Hex) -> Sequence[int]:
    """By hex, in sixths of a movement point."""
    return array("H", flood(_ways_in(island, gait), [goal]))


def moves(state: State, unit: UnitNumber, start: Hex, goal: Hex) -> float:
    """How many whole moves a unit needs from one hex to another."""
    kit = state.kit
    return costs_to(kit.island, kit.units[unit].gait, goal)[start] / (SIXTHS * max(1, state.face(unit).move))


def sailings_to(state: State, side: Side, goal: Place) -> dict[Place, int]:
    """The moves that a ship needs to reach some waters, from each area that has a way there."""
    display, found, frontier = state.kit.display, {goal: 0}, [goal]
    for there in frontier:
        for here, routes in display.routes.items():
            if here not in found and there in routes and all(access.may_sail(state, side, w) for w in routes[there]):
                found[here] = found[there] + 1
                frontier += [here] * (here not in display.boxes)
    return found
