"""8.3 and 8.1.5: the routes that a retreat may take."""

from collections.abc import Callable

from wartable.board import grid
from wartable.board.answers import refuse
from wartable.board.grid import Hex
from wartable.errors import IllegalAction
from wartable.games.showdown.kit.counters import UnitNumber
from wartable.games.showdown.rules.questions import why_closed
from wartable.games.showdown.sides import ENEMY, INDIA
from wartable.games.showdown.state import State

Route = tuple[Hex, ...]  # the hexes entered
Preference = tuple[Callable[[Route], bool], str, str]  # a test, its rule, and what the rule asks in words


def may_enter(state: State, unit: UnitNumber, a: Hex, b: Hex) -> bool:
    """8.3-f to 8.3-j. A river is crossed by a bridge alone, and a temporary one serves India (14.2-k)."""
    return not state.index.hazards[state.kit.units[unit].side][b] and _ground_allows(state, unit, a, b)


def _ground_allows(state: State, unit: UnitNumber, a: Hex, b: Hex) -> bool:
    going = state.kit.going
    if b not in going.awkward and b not in state.irradiated:
        return True
    counter, side = state.kit.units[unit], grid.hexside(a, b)
    if side in going.barriers or b in state.irradiated:
        return False
    if b in going.closed and not (counter.seaborne and at_sea(state, b)):
        return False
    if side in going.rivers and not state.bridge_stands(side):
        return counter.side == INDIA and state.temporary_over(a, b) is not None
    return True


def at_sea(state: State, hex: Hex) -> bool:
    return hex in state.kit.going.sea


def is_vacant(state: State, hex: Hex) -> bool:
    return hex not in state.index.occupant


def open_routes(state: State, unit: UnitNumber, hexes: int) -> list[Route]:
    """Every route of up to that many hexes, each one farther off, on which the unit could come to rest."""
    start, found = state.at[unit], _outward(state, unit, hexes, may_enter)
    taken = state.index.occupant.keys() & [route[-1] for route in found]
    jammed = [hex for hex in taken if not pushes(state, hex, (start,))]
    return [route for route in found if route[-1] not in jammed]


def _outward(
    state: State, unit: UnitNumber, hexes: int, allows: Callable[[State, UnitNumber, Hex, Hex], bool]
) -> list[Route]:
    start, neighbours = state.at[unit], state.kit.neighbours
    found: list[Route] = []
    routes: list[Route] = [(near,) for near in neighbours[start] if allows(state, unit, start, near)]
    for far in range(1, hexes):
        found += routes
        inner = grid.within(start, far)
        routes = [
            (*route, near)
            for route in routes
            for near in neighbours[route[-1]]
            if near not in inner and allows(state, unit, route[-1], near)
        ]
    return found + routes


def _nearer_home(state: State, unit: UnitNumber) -> Preference:
    """8.3-d: India's friendly edge is the east and Pakistan's the west, unless the scenario turns them."""
    side, (line, place) = state.side_of(unit), divmod(state.at[unit], 100)
    by_line, by_place = state.kit.homeward[side]
    return (
        lambda route: (route[-1] // 100 - line) * by_line + (route[-1] % 100 - place) * by_place > 0,
        "8.3-d",
        f"end nearer the friendly map edge, in the {state.kit.edges[side]}",
    )


def _from_bombardment(state: State, unit: UnitNumber) -> Preference:
    side, start = state.side_of(unit), state.at[unit]
    enemies = [*filter(None, map(state.at.__getitem__, state.kit.armies[ENEMY[side]]))]
    others = enemies or [state.at[other] for other in state.on_map(side) if other != unit]
    distances = [grid.distance(start, hex) for hex in others]
    now = min(distances, default=0)
    nearest = [hex for hex, far in zip(others, distances, strict=True) if far == now]
    if enemies:
        return (
            lambda route: all(grid.distance(route[-1], hex) > now for hex in nearest),
            "8.1.5-b",
            "end farther from the nearest enemy unit",
        )
    return (
        lambda route: any(grid.distance(route[-1], hex) < now for hex in nearest),
        "8.1.5-c",
        "end nearer the nearest friendly unit",
    )


def preferences(state: State, unit: UnitNumber, routes: list[Route], bombarded: bool) -> list[Preference]:
    """What a retreat must do if it can, in order of precedence."""
    longest, occupied, sea = max(map(len, routes), default=0), state.index.occupant.keys(), state.kit.going.sea
    return [
        (lambda route: len(route) == longest, "8.3-b", f"go the full {longest} hexes"),
        (sea.isdisjoint, "8.3-j", "stay on land"),
        (lambda route: route[-1] not in occupied, "8.3.1-c", "end in a vacant hex"),
        (lambda route: occupied.isdisjoint(route[:-1]), "8.3-e", "keep to vacant hexes"),
        *([_from_bombardment(state, unit)] if bombarded else []),
        _nearer_home(state, unit),
    ]


def retreat_routes(state: State, unit: UnitNumber, hexes: int, bombarded: bool = False) -> list[Route]:
    """The routes that the owner may pick from. None means that the unit is trapped."""
    routes = open_routes(state, unit, hexes)
    for test, _, _ in preferences(state, unit, routes, bombarded) if len(routes) > 1 else ():
        routes = [*filter(test, routes)] or routes
    return routes


def pushes(state: State, hex: Hex, fixed: tuple[Hex, ...]) -> list[Hex]:
    """8.3.1: where the friend in a hex may be pushed. `fixed` are the combat hex and the chain's earlier hexes."""
    unit = state.index.occupant[hex]
    ways = _exits(state, hex, fixed)
    ways = [near for near in ways if is_vacant(state, near)] or [
        near for near in ways if _has_room(state, near, (*fixed, hex))
    ]
    homeward = _nearer_home(state, unit)[0]
    return [near for near in ways if homeward((near,))] or ways


def _exits(state: State, hex: Hex, fixed: tuple[Hex, ...]) -> list[Hex]:
    unit = state.index.occupant[hex]
    return [
        near
        for near in state.kit.neighbours[hex]
        if near not in fixed and state.passable(hex, near) and may_enter(state, unit, hex, near)
    ]


def _has_room(state: State, hex: Hex, fixed: tuple[Hex, ...]) -> bool:
    """8.3.1-f: whether a chain of pushes from this hex can end in a vacant one."""
    chain = [hex]
    for link in chain:
        for near in _exits(state, link, fixed):
            if is_vacant(state, near):
                return True
            if near not in chain:
                chain.append(near)
    return False


def why_not_entered(state: State, unit: UnitNumber, hex: Hex) -> IllegalAction | None:
    side, label = state.side_of(unit), state.kit.map.label(hex)
    if state.unit_at(hex, ENEMY[side]) is not None:
        return refuse(f"{label} holds an enemy unit", "8.3-f", hex)
    if state.in_enemy_zone(hex, side):
        return refuse(f"{label} is in an enemy zone of control", "8.3-g" if is_vacant(state, hex) else "8.3-h", hex)
    return why_closed(state, hex, "8.3-i")


def why_not_end(state: State, unit: UnitNumber, hexes: int, bombarded: bool, hex: Hex) -> IllegalAction:
    label, far = state.kit.map.label(hex), grid.distance(state.at[unit], hex)
    if not 0 < far <= hexes:
        return refuse(f"The retreat is of {hexes} hexes, and {label} is {far} away", "8.3-b", hex)
    routes = open_routes(state, unit, hexes)
    if all(route[-1] != hex for route in routes):
        return why_not_entered(state, unit, hex) or _why_cut_off(state, unit, far, hex)
    for test, rule, words in preferences(state, unit, routes, bombarded):
        routes = [route for route in routes if test(route)] or routes
        if all(route[-1] != hex for route in routes):
            return refuse(f"A retreat must {words} when it can", rule, hex)
    return refuse(
        f"Name the route to {label}, such as {route_id(next(r for r in routes if r[-1] == hex))}", "8.3-a", hex
    )


def _why_cut_off(state: State, unit: UnitNumber, far: int, hex: Hex) -> IllegalAction:
    label = state.kit.map.label(hex)
    if all(route[-1] != hex for route in _outward(state, unit, far, _ground_allows)):
        return refuse(f"Every retreat to {label} would cross an unbridged river or closed ground", "8.3-i", hex)
    if all(route[-1] != hex for route in _outward(state, unit, far, may_enter)):
        return refuse(f"Enemy units or their zones block every retreat to {label}", "8.3-g", hex)
    return refuse(f"The unit in {label} has nowhere to be pushed", "8.3.1-d", hex)


def route_id(route: Route) -> str:
    return f"retreat:{'-'.join(map(grid.name, route))}"
