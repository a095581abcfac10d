"""S19.1 and 10.0: supply lines, which replacements need always, and the optional Supply Phase (S13.0-a)."""

from collections.abc import Collection
from heapq import heappop, heappush

from wartable.board import grid
from wartable.board.grid import Hex
from wartable.board.reach import path_to
from wartable.games.taiwan.events.turn import News
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.kit.tables import ADVANTAGE
from wartable.games.taiwan.kit.terrain import SIXTHS
from wartable.games.taiwan.places import INSHORE, LAST_AREA
from wartable.games.taiwan.rules import access
from wartable.games.taiwan.sides import ALLIES, ENEMY, PRC, SIDE_OF, SIDES, Nation, Side
from wartable.games.taiwan.state import ISOLATED, STOCKED, UNSUPPLIED, State, Units

ANY_LENGTH = 10**6


def open_to_supply(state: State, side: Side, hex: Hex) -> bool:
    """S19.1-b: a line may enter the hex."""
    held = hex in state.kit.island.clearable and state.owner(hex) != side
    return not (held or state.stack(hex, ENEMY[side]) or state.bare_zone(hex, side))


def line(state: State, side: Side, start: Hex, ends: Collection[Hex], most: int = ANY_LENGTH) -> list[Hex] | None:
    """S19.1-b: the cheapest path to one of the ends, within so many sixths of a movement point."""
    island = state.kit.island

    def passable(hex: Hex) -> bool:
        return (hex in ends and state.beachheads.get(hex) == side) or open_to_supply(state, side, hex)  # S8.5.8-f

    if beside := [hex for hex in ends if grid.distance(start, hex) <= 1]:
        return [start] if start in beside else [start, min(beside)]
    steps, costs, frontier = island.steps_amid("motorized", False, 0, state.havoc()), {start: 0}, [(0, start)]
    came_from: dict[Hex, Hex] = {}
    while frontier:
        spent, here = heappop(frontier)
        if here in ends:
            return path_to(here, came_from)
        for there, cost, _ in steps[here] if spent == costs[here] else ():
            if spent + cost <= most and spent + cost < costs.get(there, ANY_LENGTH) and passable(there):
                costs[there], came_from[there] = spent + cost, here
                heappush(frontier, (spent + cost, there))
    return None


def urban(state: State, side: Side) -> list[Hex]:
    hexes = sorted(state.kit.island.urban & state.kit.island.in_play)
    return [hex for hex in hexes if state.owner(hex) == side and not state.stack(hex, ENEMY[side])]


def sources(state: State, nation: Nation) -> list[Hex]:
    """S19.1-c, 10.1-b, 10.3-a, 10.3-b, 10.3-d, 10.4-a, 10.4.1-a, 10.4.1-b, 10.4.1-c."""
    side = (nation == "MA" and state.politics.malaysia) or SIDE_OF[nation]
    inshore, coast = state.owner(INSHORE), state.kit.island.coast
    quays = [hex for hex in access.ports(state, side) if not state.in_enemy_zone(hex, side)]
    quays += access.beachheads(state, side)
    if nation == "ROC":
        return urban(state, side) + quays
    if inshore == ENEMY[side] or (side == ALLIES and state.air(side) < ADVANTAGE):
        return []
    if side == PRC:
        return [hex for hex in quays if not access.shut_coast(state, side, hex)]
    return [hex for hex in quays if coast[hex] != "west" or inshore == ALLIES]


def trace(state: State, unit: UnitNumber) -> tuple[bool, str, list[Hex]]:
    """Whether a ground unit would be in supply now, under which rule, and by what line.

    On the map this knows only the fixed sources. `Network` adds those of the advanced game.
    """
    kit, place, counter = state.kit, state.at[unit], state.kit.units[unit]
    if place in kit.display.lands:
        return state.owner(kit.display.waters_of(place)) != ENEMY[counter.side], "5.1.4.9-a", []
    if place <= LAST_AREA:
        return True, "S7.3.2-b" if unit in state.aboard else "10.0-a", []
    found = line(state, counter.side, place, sources(state, counter.nation), SIXTHS * kit.numbers.supply_range)
    return found is not None, "10.1-a" if found and found[-1] not in kit.island.urban else "S19.1-a", found or []


def blockaded(state: State, side: Side) -> bool:
    """10.5.1-a."""
    return side == PRC and state.owner(INSHORE) == ALLIES


def stock(state: State, unit: UnitNumber) -> None:
    """S19.1-d. Only the advanced game can judge supply again before the turn ends."""
    state.status[unit] &= ~UNSUPPLIED
    if state.kit.advanced:
        state.status[unit] |= STOCKED
        if not blockaded(state, state.kit.units[unit].side):
            state.status[unit] &= ~ISOLATED


def mark(state: State, side: Side, cut_off: Units, rule: str) -> None:
    """These of a side's units are out of supply until the next Supply Phase, and the others are not."""
    restored = tuple(unit for unit in state.kit.ground[side] if state.status[unit] & UNSUPPLIED and unit not in cut_off)
    state.clear_status(UNSUPPLIED, side)
    for unit in cut_off:
        state.status[unit] |= UNSUPPLIED
    ashore = tuple(unit for unit in cut_off if state.at[unit] > LAST_AREA)
    for cause, what, changed in (
        (rule, "unsupplied", ashore),
        ("5.1.4.9-a", "unsupplied", tuple(unit for unit in cut_off if unit not in ashore)),
        (rule, "resupplied", restored),
    ):
        if changed:
            state.tell(News(cause, what, side, changed))


async def judge(state: State) -> bool:
    for side in SIDES:
        units = [unit for unit in state.kit.ground[side] if state.in_play(unit)]
        mark(state, side, tuple(unit for unit in units if not trace(state, unit)[0]), "S13.0-a")
    return True
