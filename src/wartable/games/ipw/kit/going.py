"""The price of every step by land, rail and air, as tables for the reach search."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from wartable.board.grid import Hex
from wartable.board.reach import Steps
from wartable.games.ipw.boxes import CENTRAL_INDIA, USSR
from wartable.games.ipw.kit.masks import Ways
from wartable.games.ipw.kit.tables import Tables
from wartable.games.ipw.kit.terrain import Gait
from wartable.games.ipw.kit.theatre import Theatre
from wartable.games.ipw.sides import Side

Row = tuple[tuple[Hex, int], ...]


class Damage(NamedTuple):
    """The markers that change the going."""

    interdicted: tuple[Hex, ...] = ()
    destroyed: tuple[Hex, ...] = ()
    contaminated: tuple[Hex, ...] = ()


UNDAMAGED = Damage()
_OWN_RULES = {("mech", "desert"): "5.4-c", ("light", "glacier"): "10.1-a"}


class Step(NamedTuple):
    cost: int
    words: str
    rule: str


def step(theatre: Theatre, gait: Gait, a: Hex, b: Hex, damage: Damage = UNDAMAGED) -> Step | None:
    """5.1 and 5.3: one step before any zone of control, or None if it is prohibited."""
    if b in theatre.neutral or (gait != "helicopter" and (b in theatre.sea or b in damage.contaminated)):
        return None
    kinds = theatre.between(a, b)
    routes = kinds
    if a in damage.destroyed or b in damage.destroyed:
        routes = ()
    elif a in damage.interdicted or b in damage.interdicted:
        routes = tuple(kind for kind in kinds if kind == "track")
    at = theatre.ground[b]
    return _price(theatre.tables, gait, at.terrain, at.features + kinds, routes)


@lru_cache(maxsize=4096)
def _price(tables: Tables, gait: Gait, terrain: str, more: tuple[str, ...], routes: tuple[str, ...]) -> Step | None:
    """10.2-c: terrain.csv gives each gait its costs, and a helicopter none for a hexside."""
    key, best = tables.key, None
    extras = [key[id] for id in more if id in key and key[id].kind != "route" and key[id].costs[gait] != 0]
    costs = [part.costs[gait] for part in (key[terrain], *extras)]
    if None not in costs:
        rule = "10.2-b" if gait == "helicopter" else "5.1-b" if extras else _OWN_RULES.get((gait, terrain), "5.1-a")
        best = Step(sum(filter(None, costs)), " and ".join(part.name for part in (key[terrain], *extras)), rule)
    # 5.3-f: a track still serves under Interdiction, but without its bridge it has to ford the river.
    forded = [part for part in extras if part.kind == "hexside"] if "bridge" in more and "bridge" not in routes else []
    for id in routes:
        route = key.get("road" if id == "bridge" else id)
        costs = [part.costs[gait] for part in (route, *forded)] if route and route.kind == "route" else [None]
        cost = sum(filter(None, costs))
        if None not in costs and (best is None or cost < best.cost):
            words = " and ".join([id, *(part.name for part in forded)])
            best = Step(cost, words, "5.3-b" if id == "track" else "5.3-a")
    return best


def _row(theatre: Theatre, gait: Gait, hex: Hex, barred: frozenset[Hex], damage: Damage) -> Row:
    steps = [(near, step(theatre, gait, hex, near, damage)) for near in theatre.neighbours[hex] if near not in barred]
    return tuple([(near, found.cost) for near, found in steps if found])


@lru_cache(maxsize=128)
def land_steps(theatre: Theatre, gait: Gait, barred: frozenset[Hex], damage: Damage) -> Steps:
    if damage == UNDAMAGED and not barred:
        steps: list[Row] = [()] * theatre.size
        for hex in theatre.ground.keys() - theatre.neutral:
            steps[hex] = _row(theatre, gait, hex, barred, damage)
        return tuple(steps)
    if damage == UNDAMAGED:
        whole = land_steps(theatre, gait, frozenset(), damage)
        return tuple([row and tuple([pair for pair in row if pair[0] not in barred]) for row in whole])
    steps = list(land_steps(theatre, gait, barred, UNDAMAGED))
    for hex in {near for hexes in damage for marked in hexes for near in (marked, *theatre.neighbours[marked])}:
        near = {hex, *theatre.neighbours[hex]}
        steps[hex] = _damaged_row(theatre, gait, hex, barred, Damage(*(tuple(near.intersection(d)) for d in damage)))
    return tuple(steps)


_damaged_row = lru_cache(maxsize=8192)(_row)


@lru_cache(maxsize=32)
def rail_steps(theatre: Theatre, side: Side) -> Steps:
    """5.3-d: a side's railways are those in its own country."""
    steps: list[Row] = [()] * theatre.size
    home = theatre.home[side]
    for hex in home:
        steps[hex] = tuple((b, 1) for b in theatre.routes[hex] if b in home and "railway" in theatre.between(hex, b))
    return steps


@lru_cache(maxsize=64)
def air_steps(theatre: Theatre, barred: frozenset[Hex], air_defence: tuple[Hex, ...]) -> Steps:
    """12.1 and 12.4, given where the enemy's air defence units stand. Two boxes are linked to their map edges.

    12.1-d: each terrain's cost is in terrain.csv.
    """
    numbers = theatre.tables.numbers
    if air_defence:
        steps = list(air_steps(theatre, barred, ()))
        guarded = {near for hex in air_defence for near in (hex, *theatre.neighbours[hex])}
        for hex in {near for each in guarded for near in theatre.neighbours[each]}:
            steps[hex] = tuple(
                (near, max(cost, numbers.air_defence_radius) if near in guarded else cost) for near, cost in steps[hex]
            )
        return tuple(steps)
    steps = [()] * theatre.size
    costs = {
        hex: terrain.radius
        for hex, terrain in theatre.terrain.items()
        if terrain.radius and hex not in barred and hex not in theatre.neutral
    }
    for hex, neighbours in theatre.neighbours.items():
        steps[hex] = tuple([(near, costs[near]) for near in neighbours if near in costs])
    linking = [hex for hex in theatre.linking_rim if hex in costs]  # aircraft may cross it at sea too
    for box, edge in ((CENTRAL_INDIA, linking), (USSR, theatre.north_edge)):
        steps[box] = tuple((hex, numbers.box_radius) for hex in edge if hex in costs)
        for hex in edge:
            steps[hex] += ((box, numbers.box_radius),)
    return steps


# The hex entered; whether neither it nor the hexside needs a route; and whether there is one.
SupplyStep = tuple[Hex, bool, bool]


@lru_cache(maxsize=16)
def supply_steps(theatre: Theatre) -> dict[Hex, tuple[SupplyStep, ...]]:
    """9.4-g, 9.4-j, 9.4-k."""
    key = theatre.tables.key

    def limits(ids: Iterable[str]) -> set[str]:
        return {key[id].supply for id in ids if id in key}

    of_hex = {hex: limits((at.terrain, *at.features)) for hex, at in theatre.ground.items()}

    def steps(hex: Hex) -> Iterator[SupplyStep]:
        for near in theatre.neighbours[hex]:
            found = of_hex[near] | limits(kinds) if (kinds := theatre.between(hex, near)) else of_hex[near]
            if "never" not in found:
                yield near, "no" not in found, near in theatre.routes[hex]

    return {hex: tuple(steps(hex)) for hex in theatre.ground}


@lru_cache(maxsize=16)
def supply_routes(theatre: Theatre) -> list[tuple[Hex, ...]]:
    """By hex, the steps of supply that follow a route."""
    steps = supply_steps(theatre)
    return [tuple([near for near, _, routed in steps.get(hex, ()) if routed]) for hex in range(theatre.size)]


@lru_cache(maxsize=16)
def supply_ways(theatre: Theatre) -> Ways:
    return Ways((here, there) for here, row in enumerate(supply_routes(theatre)) for there in row)
