"""sequence-d, sequence-g, move-f: who may march, who may lead, and who may be linked."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache

from wartable.board.plane import Path, Point, distance
from wartable.games.ww3.ground.walking import Bar
from wartable.games.ww3.rules import command
from wartable.games.ww3.state import OUT, Stand, State


def cannot_march(state: State, stand: Stand) -> Bar | None:
    if stand.place != "table":
        if stand.place in OUT:
            return Bar(f"{state.name(stand)} is out of the battle.", "results-v")
        if stand.place == "carried":
            return Bar(f"{state.name(stand)} rides with its carrier.", "tactical-n")
        if stand.place != "reserve" or state.make(stand).kind != "helicopter":
            return Bar(f"{state.name(stand)} stays off the table.", "types-q")
    if state.command(stand).broken:
        return Bar("A broken group's command points only halt its stands.", "morale-h")
    if stand.marched:
        return Bar(f"{state.name(stand)} has had its march in this turn.", "sequence-d")
    return banned(state, state.units[stand.n].side, stand.at) if stand.place == "table" else None


def banned(state: State, side: int, point: Point) -> Bar | None:
    numbers = state.kit.numbers
    near = state.index.crowds[1 - side].any_within(point, numbers.march_ban_m + numbers.stand_m)
    return too_near(numbers.march_ban_m) if near else None


@lru_cache(maxsize=8)
def too_near(metres: int) -> Bar:
    return Bar(f"A march cannot start, pass or end within {metres:,} m of an enemy.", "move-f")


def cannot_lead(state: State, stand: Stand) -> Bar | None:
    if bar := cannot_march(state, stand):
        return bar
    price = command.cost(state, [stand], "march")
    if state.command(stand).points < price:
        price = command.cost(state, linkable(state, stand), "march")
    return command.too_dear(state, stand, price, "sequence-i")


def chain(state: State, points: Sequence[Point]) -> Sequence[int]:
    """sequence-g: those that are linked to the first, each after the nearest of the rest."""
    return _chain(tuple(points), state.kit.numbers.link_m + state.kit.numbers.stand_m) if len(points) > 1 else (0,)


@lru_cache(maxsize=1024)
def _chain(points: tuple[Point, ...], reach: int) -> tuple[int, ...]:
    order, waiting, linked = [0], list(range(1, len(points))), [False] * len(points)
    while True:
        last, nearest, least = points[order[-1]], 0, math.inf
        for n in waiting:
            gap = distance(last, points[n])
            linked[n] = linked[n] or gap <= reach
            if linked[n] and gap < least:
                nearest, least = n, gap
        if not nearest:
            return tuple(order)
        order.append(nearest)
        waiting.remove(nearest)


def in_order(state: State, stands: Sequence[Stand]) -> list[Stand]:
    return [stands[n] for n in chain(state, [stand.at for stand in stands])]


def linkable(state: State, leader: Stand) -> list[Stand]:
    """The leader, and every stand that could march with it."""
    others = state.members(state.units[leader.n].group) if leader.place == "table" else []
    free = [s for s in others if s.n != leader.n and s.place == "table" and not cannot_march(state, s)]
    return in_order(state, [leader, *free])


def usual_link(state: State, leader: Stand) -> list[Stand]:
    """Those of its own kind, so that foot do not hold vehicles back. Stands that are dug in stay so."""
    every = linkable(state, leader)
    alike = [s for s in every[1:] if state.make(s).kind == state.make(leader).kind and s.dug_in <= leader.dug_in]
    link = in_order(state, [leader, *alike])
    return link if command.cost(state, link, "march") <= state.command(leader).points else every


def any_leader(state: State) -> bool:
    least = state.kit.charts.costs["march"].points
    for group, orders in zip(state.groups, state.commands, strict=True):
        if group.side == state.phasing and orders.points >= least:
            for n in group.members:
                if not cannot_lead(state, state.stands[n]):
                    return True
    return False


def leaders(state: State) -> list[Stand]:
    """The foremost stand of each cluster that can march."""
    found: list[Stand] = []
    edge, least = state.edge(state.phasing), state.kit.charts.costs["march"].points
    for group in state.groups_of(state.phasing):
        led: set[int] = set()
        members = state.members(group) if state.commands[group].points >= least else []
        for stand in sorted(members, key=lambda stand: -abs(stand.at[1] - edge)):
            if stand.n not in led and not cannot_lead(state, stand):
                found.append(stand)
                led.update(other.n for other in usual_link(state, stand))
    return found


def cannot_link(state: State, link: Sequence[Stand]) -> Bar | None:
    for stand in link[1:]:
        if state.units[stand.n].group != state.units[link[0].n].group:
            return Bar("Linked stands belong to one battle group.", "command-a")
        if bar := cannot_march(state, stand):
            return bar
        if "reserve" in (stand.place, link[0].place):
            return Bar("A helicopter comes on by itself.", "sequence-g")
    if apart := stragglers(state, link, [(stand.at,) for stand in link]):
        return Bar(f"{state.name(apart[0])} is more than {state.kit.numbers.link_m} m from the rest.", "sequence-g")
    return None


def stragglers(state: State, link: Sequence[Stand], paths: Sequence[Path]) -> list[Stand]:
    together = chain(state, [path[-1] for path in paths])
    return [stand for n, stand in enumerate(link) if n not in together]
