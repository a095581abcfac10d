"""The roads by which the enemy's reserves will come to the fighting."""

from collections import defaultdict
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from wartable.board import grid
from wartable.board.grid import Hex
from wartable.games.taiwan.kit.island import Island
from wartable.games.taiwan.kit.terrain import SIXTHS
from wartable.games.taiwan.staff import atlas
from wartable.games.taiwan.staff.air_war.assets import Assets

MOVES = 2  # that a unit is expected to make along its road in a turn
GARRISON = 0.3  # the chance that a unit leaves a place that is worth holding
CLEARANCE = 2  # the hexes before our troops that are left open for their own advance


class Traffic(NamedTuple):
    """The strength that will pass, each unit's divided by its movement allowance."""

    hexes: dict[Hex, float]
    crossings: dict[tuple[Hex, Hex], float]


@lru_cache(maxsize=1024)
def _road(island: Island, start: Hex, goal: Hex, allowance: int) -> tuple[Hex, ...]:
    costs, steps, road = atlas.costs_to(island, "motorized", goal), island.steps("motorized"), [start]
    while grid.distance(here := road[-1], goal) > CLEARANCE + 1 and costs[start] - costs[here] < allowance:
        onward = {there: cost + costs[there] for there, cost, _ in steps.get(here, ()) if costs[there] < costs[here]}
        if not onward:
            break
        road.append(min(onward, key=onward.__getitem__))
    return tuple(road)


@lru_cache(maxsize=8)
def _traffic(island: Island, goals: tuple[Hex, ...], columns: tuple[tuple[Hex, float, int], ...]) -> Traffic:
    found = Traffic(defaultdict(float), defaultdict(float))
    for start, strength, move in columns:
        road = _road(island, start, min(goals, key=lambda hex: grid.distance(hex, start)), MOVES * move * SIXTHS)
        for here, there in pairwise(road):
            found.hexes[there] += strength / move
            found.crossings[min(here, there), max(here, there)] += strength / move
    return Traffic(dict(found.hexes), dict(found.crossings))


def traffic(assets: Assets) -> Traffic:
    """Each enemy unit that is free to move is taken to make for our nearest troops."""
    stakes, state, island = assets.stakes, assets.state, assets.kit.island
    shores = [hex for sea in assets.landings[assets.side] for hex in island.neighbours[sea] if hex in island.beaches]
    if not (goals := assets.held[assets.side] or shores):
        return Traffic({}, {})
    columns = [
        (state.at[unit], stakes.strength(unit) * (GARRISON if state.at[unit] in stakes.prizes else 1), move)
        for unit in stakes.ashore(assets.enemy)
        if (move := state.face(unit).move) and "reserve" not in assets.kit.units[unit].traits
    ]
    return _traffic(island, tuple(goals), tuple(columns))
