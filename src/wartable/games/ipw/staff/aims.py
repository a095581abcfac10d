"""The plan: which hexes to take and to hold, and which units are to do it. Nothing here moves a unit."""

from heapq import heapify, heappop, heappush
from typing import NamedTuple

from wartable.board import grid
from wartable.board.grid import Hex
from wartable.games.ipw.boxes import CENTRAL_INDIA, LAST_BOX
from wartable.games.ipw.kit import UnitNumber
from wartable.games.ipw.rules import airfields, impulses
from wartable.games.ipw.staff.atlas import NO_WAY, POINT
from wartable.games.ipw.staff.lines import Lines
from wartable.games.ipw.staff.stakes import Stakes
from wartable.games.ipw.staff.threats import can_descend

NEGLIGIBLE = 0.02  # points for each point of strength
LOOKOUT = 3.0  # turns: an enemy farther off than this is ignored


class Aim(NamedTuple):
    hex: Hex
    holding: bool  # it is ours or is to be kept empty; otherwise it is to be taken
    worth: float
    opposition: float  # the strength at which the aim is as likely to be met as not
    landmark: bool  # an objective or a depot, worth a long journey


class Task(NamedTuple):
    aim: Aim
    gain: float  # what the unit adds to the aim


Plan = dict[UnitNumber, Task]


def way_to(stakes: Stakes, unit: UnitNumber, aim: Aim) -> bytes:
    """By hex, the cost of the unit's way to an aim."""
    gait = stakes.kit.units[unit].make.gait
    return stakes.atlas.journey(gait, aim.hex, stakes.side) if aim.landmark else stakes.atlas.march(gait, aim.hex)


def plan(stakes: Stakes) -> Plan:
    return allot(stakes, choose_aims(stakes))


def choose_aims(stakes: Stakes) -> list[Aim]:
    state, kit, side, weights = stakes.state, stakes.kit, stakes.side, stakes.weights
    depots = {state.at[unit]: kit.units[unit].side for unit in stakes.on_map(side) + stakes.on_map(stakes.enemy)
              if kit.units[unit].make.type == "depot"}  # fmt: skip
    worth = {
        hex: stakes.swing(hex) + weights.source * stakes.future * (hex in depots) for hex in (*kit.objectives, *depots)
    }
    ours = {hex for hex in worth if (state.holder(hex) or (stakes.points(hex, side) and stakes.enemy) or side) == side}
    near = _nearness(stakes, worth)
    pressure = _pressure(stakes, near, {hex: worth[hex] for hex in worth if hex in ours})
    descent = stakes.turns_left[stakes.enemy] and any(can_descend(state, n) for n in kit.armies[stakes.enemy])
    aims = []
    for hex, value in worth.items():
        if hex not in ours:
            helpers = sum(state.face(n).combat * each**2 for n, each in near[hex].items() if state.at[n] != hex)
            expected = min(1, stakes.turns_left[stakes.enemy] / 2) * (weights.relief * helpers + weights.reserves)
            opposition = weights.storming * (_garrison(stakes, hex) + expected / 2)
            aims.append(Aim(hex, False, value * weights.offence, opposition + 0.1, True))
        elif hex in pressure or (state.holder(hex) and stakes.points(hex, side)):
            aims.append(Aim(hex, True, value, pressure.get(hex, 0) / weights.storming + 0.1, True))
        elif descent:
            aims.append(Aim(hex, True, value * (1 - stakes.future * (1 - 2 * weights.descent)) / 2, 0.3, True))
    blockers = Lines(stakes, side).blockers()
    for hex in state.held_by(stakes.enemy):
        if hex not in worth and (hex in kit.theatre.home[side] or hex in blockers):
            value = weights.hunt * sum(stakes.prices(unit)[2] for unit in state.index.stacks[hex])
            aims.append(
                Aim(
                    hex, False, value + 2 * blockers.get(hex, 0), weights.storming * _garrison(stakes, hex) + 0.1, False
                )
            )
    return aims


def _garrison(stakes: Stakes, hex: Hex) -> int:
    state = stakes.state
    return sum(
        state.face(unit).combat * stakes.atlas.cover(state, unit, hex) for unit in state.stack(hex, stakes.enemy)
    )


def _nearness(stakes: Stakes, hexes: dict[Hex, float]) -> dict[Hex, dict[UnitNumber, float]]:
    """For each hex, the enemy units that can march there in time: 1 within a turn, and less for those farther off."""
    state, near = stakes.state, {hex: dict[UnitNumber, float]() for hex in hexes}
    limit = min(LOOKOUT, stakes.turns_left[stakes.enemy])
    for unit in stakes.on_map(stakes.enemy):
        make, at = stakes.kit.units[unit].make, state.at[unit]
        if speed := make.faces[0].move * stakes.impulses(unit) * POINT:
            for hex in hexes:
                if abs(hex - at) < 1500 and (cost := stakes.atlas.march(make.gait, hex)[at]) < NO_WAY:
                    turns = cost / speed
                    if turns <= limit:
                        near[hex][unit] = 0.5 ** max(0, turns - 1)
    return near


def _pressure(stakes: Stakes, near: dict[Hex, dict[UnitNumber, float]], ours: dict[Hex, float]) -> dict[Hex, float]:
    """The strength to expect against each of our hexes. A unit leans toward the best that is open to it."""
    state, best, pressure = stakes.state, dict[UnitNumber, float](), dict[Hex, float]()
    for hex, worth in ours.items():
        for unit, nearness in near[hex].items():
            best[unit] = max(best.get(unit, 0.01), nearness * worth)
    for hex, worth in ours.items():
        for unit, nearness in near[hex].items():
            face = state.face(unit)
            pinned = state.at[unit] in stakes.kit.objectives
            strength = (face.combat if face.may_attack else 0.2) * (0.6 if pinned else 1)
            pressure[hex] = pressure.get(hex, 0) + strength * nearness * (nearness * worth / best[unit]) ** 0.5
    return pressure


def _chance(aim: Aim, strength: float) -> float:
    """Of meeting an aim with that strength."""
    return strength**2 / (strength**2 + aim.opposition**2)


class _Offer(NamedTuple):
    turns: float
    unit: UnitNumber
    strength: float  # at the aim
    price: float  # what the unit could do anywhere else


def allot(stakes: Stakes, aims: list[Aim]) -> Plan:
    """Again and again, the aim that gains most for the strength that it asks gets its nearest free units."""
    state = stakes.state
    mobile = [n for n in stakes.kit.armies[stakes.side] if impulses.in_play(state, n) and state.face(n).move]
    offers: list[list[_Offer]] = [[] for _ in aims]
    for unit in mobile:
        _make_offers(stakes, unit, aims, offers)
    for each in offers:
        each.sort()
    fixed = [[unit for unit in state.stack(aim.hex, stakes.side) if unit not in mobile] for aim in aims]
    given = [float(sum(state.face(unit).combat for unit in units)) for units in fixed]
    tasks: Plan = {}

    def bid(n: int) -> tuple[float, int, list[_Offer]]:
        aim, strength, price, gain, best, size = aims[n], given[n], 0.0, 0.0, 0.0, 0
        free, chance = [offer for offer in offers[n] if offer.unit not in tasks][:6], _chance(aim, strength)
        for count, offer in enumerate(free, 1):
            strength, price, before = strength + offer.strength, price + offer.price, chance
            chance = _chance(aim, strength)
            gain += aim.worth * (chance - before) * stakes.weights.patience**offer.turns
            if gain / price > best:
                best, size = gain / price, count
        return -best, n, free[:size]

    bids = [bid(n) for n in range(len(aims))]
    heapify(bids)
    while bids and len(tasks) < len(mobile):
        rate, n, party = heappop(bids)
        if -rate < NEGLIGIBLE:
            break
        if not any(offer.unit in tasks for offer in party):
            for offer in party:
                tasks[offer.unit] = Task(aims[n], -rate * offer.price)
                given[n] += offer.strength
        heappush(bids, bid(n))
    return tasks


def _make_offers(stakes: Stakes, unit: UnitNumber, aims: list[Aim], offers: list[list[_Offer]]) -> None:
    """What a unit could bring to each aim that it can reach before the end."""
    state, theatre, counter = stakes.state, stakes.kit.theatre, stakes.kit.units[unit]
    face, at, levels = counter.make.faces[0], state.at[unit], stakes.impulses(unit)
    combat = (face.combat + state.face(unit).combat) / 2
    speed = face.move * levels * POINT
    time = stakes.turns_left[stakes.side] + max(0, levels + 1 - state.impulse) / levels * (state.phasing == stakes.side)
    entries = [at] if at > LAST_BOX else _entries(stakes, at)
    maps, drops = {theatre.map_of[hex] for hex in entries}, can_descend(state, unit)
    lands = at <= LAST_BOX and "amphibious" in counter.categories
    for aim, offered in zip(aims, offers, strict=True):
        hex, held = aim.hex, state.holder(aim.hex) == stakes.enemy
        if theatre.map_of[hex] not in maps or (held and not face.may_attack):
            continue
        if drops or (lands and hex in theatre.coast):
            turns = min(1 / levels, grid.distance(at, hex) if at > LAST_BOX else 1)
        else:
            way = way_to(stakes, unit, aim)
            cost = way[at] if at > LAST_BOX else min(map(way.__getitem__, entries))
            if cost == NO_WAY:
                continue
            turns = cost / speed + (at <= LAST_BOX)
        if turns <= time:
            if aim.holding:
                strength = combat * stakes.atlas.cover(state, unit, hex)
            else:
                strength = combat * (theatre.terrain[hex].light_attack if "light" in counter.categories else 1)
            price = 1 + combat * (1.3 if aim.holding and face.move > 3 else 1) * face.may_attack
            offered.append(_Offer(turns, unit, strength, price))


def _entries(stakes: Stakes, box: int) -> list[Hex]:
    """Roughly where a unit in a box can come on to the maps."""
    if stakes.side == "India" or box == CENTRAL_INDIA:
        return stakes.kit.theatre.linking_edge
    return airfields.working(stakes.state, stakes.side) + airfields.ports(stakes.state, stakes.side)
