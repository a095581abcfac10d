"""India's engineers and Pakistan's demolitions."""

from wartable.board import grid
from wartable.board.grid import Hexside
from wartable.games.showdown.kit.counters import UnitNumber
from wartable.games.showdown.rules import engineers
from wartable.games.showdown.rules.engineers import Work
from wartable.games.showdown.sides import INDIA, PAKISTAN
from wartable.games.showdown.staff.fields import FAR
from wartable.games.showdown.staff.marches import March
from wartable.games.showdown.staff.stakes import Stakes, fighters
from wartable.games.showdown.state import LAID

WORTH_LAYING = 2  # half points of marching saved


def saving(march: March, side: Hexside, repair: bool) -> float:
    """The half points that a bridge here would save the units that can reach it in this phase."""
    state, going, total = march.state, march.state.kit.going, 0.0
    for near, far in (side, side[::-1]):
        crossing = going.step(near, far, False, temporary=not repair).cost
        for unit, reach in march.reaches.items():
            if near in reach and (aim := march.ground.aims.get(unit)) and aim.hex != state.at[unit]:
                field = march.ground.roads.field(unit, aim.hex)
                if field[far] < FAR:
                    total += max(0, min(field[state.at[unit]] - (reach[near] + crossing + field[far]), 8))
    return total


def best_site(march: March, job: str, sites: list[Hexside]) -> Hexside:
    return max(sites, key=lambda side: saving(march, side, job == "repair"))


def best_work(march: March, offered: list[Work]) -> Work | None:
    """Lay where it saves marching, repair whatever can be, and take up a bridge that the army has left behind."""
    state = march.state
    gains = {}
    for work in offered:
        if work.job == "lift":
            if not state.moves_begun and not state.status[work.engineer] & LAID and _left_behind(march, work.engineer):
                return work
        else:
            best = max(
                saving(march, side, work.job == "repair") for side in engineers.sites(state, work.job, work.engineer)
            )
            if work.job == "lay":
                gains[work] = best - WORTH_LAYING
            elif best or state.phase == "movement":  # the engineer can still move in Mobile Movement
                gains[work] = best / 2 + 1
    return max((work for work in gains if gains[work] > 0), key=gains.__getitem__, default=None)


def _left_behind(march: March, engineer: UnitNumber) -> bool:
    state, bridge = march.state, engineers.standing(march.state, engineer)
    if bridge is None or state.phase != "movement":
        return False
    for unit, reach in march.reaches.items():
        if (aim := march.ground.aims.get(unit)) and aim.hex != state.at[unit]:
            field = march.ground.roads.field(unit, aim.hex)
            for near, far in (bridge.side, bridge.side[::-1]):
                if (
                    near in reach
                    and field[far] < field[near]
                    and reach[near] + field[near] <= field[state.at[unit]] + 1
                ):
                    return False
    return True


def should_blow(stakes: Stakes, side: Hexside) -> bool:
    """Blow a bridge unless more of our strength than of India's has still to cross it."""
    state, depth = stakes.state, stakes.atlas.from_home[INDIA]
    east, west = sorted(side, key=lambda hex: depth[hex])

    def waiting(unit: UnitNumber, reach: int) -> bool:
        at = state.at[unit]
        return grid.distance(at, east) <= reach and grid.distance(at, east) < grid.distance(at, west)

    indians = sum(stakes.worth(unit) for unit in fighters(state, INDIA) if waiting(unit, 8))
    ours = sum(stakes.worth(unit) for unit in fighters(state, PAKISTAN) if waiting(unit, 2))
    if stakes.horizon <= 2:  # the raiders go the other way
        ours += sum(
            stakes.worth(unit)
            for unit in fighters(state, PAKISTAN)
            if state.kit.units[unit].mobile and not waiting(unit, 99) and grid.distance(state.at[unit], west) <= 4
        )
    return indians >= ours
