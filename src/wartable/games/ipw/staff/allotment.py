"""Sharing out the army among its aims."""

from heapq import heapify, heappop, heappush

from wartable.board.grid import Hex
from wartable.games.ipw.boxes import LAST_BOX
from wartable.games.ipw.kit import UnitNumber
from wartable.games.ipw.rules import airfields, impulses
from wartable.games.ipw.sides import INDIA
from wartable.games.ipw.staff.atlas import NO_WAY, POINT
from wartable.games.ipw.staff.plans import Aim, Plan, Task, way_to
from wartable.games.ipw.staff.stakes import Stakes
from wartable.games.ipw.staff.threats import can_descend

NEGLIGIBLE = 0.01  # points for each point of strength
LARGEST_PARTY = 16
ENOUGH = 0.4  # an aim with no more points than this still in doubt asks for nothing


# What a unit could bring to an aim: the turns that it is away, the unit, its strength, and what it could do elsewhere.
_Offer = tuple[float, UnitNumber, float, float]


def _chance(aim: Aim, strength: float) -> float:
    """Of meeting an aim with that strength."""
    return 1 - 1 / (1 + (strength / aim.opposition) ** 3)


def allot(stakes: Stakes, aims: list[Aim]) -> Plan:
    """Again and again, the aim that gains most for the strength that it asks gets its nearest free units."""
    state, weights = stakes.state, stakes.weights
    mobile = [n for n in stakes.kit.armies[stakes.side] if impulses.in_play(state, n) and state.face(n).move]
    mobile = [unit for unit in mobile if stakes.kit.faces[unit][0].move]
    offers = _offers(stakes, mobile, aims)
    fixed = [[unit for unit in state.stack(aim.hex, stakes.side) if unit not in mobile] for aim in aims]
    given = [float(stakes.defence(units, aim.hex)) for aim, units in zip(aims, fixed, strict=True)]
    room = [
        stakes.kit.numbers.stacking + 1 - len(each) if aim.holding else 99
        for aim, each in zip(aims, fixed, strict=True)
    ]
    tasks: Plan = {}

    def bid(n: int) -> tuple[float, int, list[_Offer]]:
        aim, strength, price, gain, best, size = aims[n], given[n], 0.0, 0.0, 0.0, 0
        free = [offer for offer in offers[n] if offer[1] not in tasks][: min(LARGEST_PARTY, max(0, room[n]))]
        chance, patience = _chance(aim, strength), weights.patience if aim.holding else weights.tether
        for count, (turns, _, more, dearer) in enumerate(free, 1):
            if (1 - chance) * aim.worth < ENOUGH:
                break
            strength, price, before = strength + more, price + dearer, chance
            chance = _chance(aim, strength)
            gain += aim.worth * (chance - before) * patience**turns
            if (rate := gain / price**weights.thrift) > best:
                best, size = rate, count
        return -best, n, free[:size]

    bids = [bid(n) for n in range(len(aims))]
    heapify(bids)
    while bids and len(tasks) < len(mobile) and -bids[0][0] > NEGLIGIBLE:
        rate, n, party = heappop(bids)
        if not any(unit in tasks for _, unit, _, _ in party):
            price = sum(offer[3] for offer in party)
            for _, unit, strength, own in party:
                tasks[unit] = Task(aims[n], -rate * price**weights.thrift * own / price)
                given[n] += strength
                room[n] -= 1
        heappush(bids, bid(n))
    # A unit that nothing asks for is of no use in a box, so it makes for the best aim that it can reach.
    for unit in mobile:
        if unit not in tasks and state.at[unit] <= LAST_BOX:
            hopes = [
                (aim.worth * weights.tether**turns, aim)
                for aim, each in zip(aims, offers, strict=True)
                for turns, offered, _, _ in each
                if offered == unit
            ]
            tasks |= {unit: Task(max(hopes)[1], 0)} if hopes else {}
    return tasks


def _offers(stakes: Stakes, units: list[UnitNumber], aims: list[Aim]) -> list[list[_Offer]]:
    """For each aim, the units that can reach it before the end, the nearest first."""
    state, theatre = stakes.state, stakes.kit.theatre
    offers: list[list[_Offer]] = [[] for _ in aims]
    seen: dict[object, list[tuple[int, bytes, int]]] = {}  # by kind of unit and map
    for unit in units:
        counter, at, levels = stakes.kit.units[unit], state.at[unit], stakes.impulses(unit)
        face, entries = counter.make.faces[0], [at] if at > LAST_BOX else _entries(stakes)
        combat, speed = (face.combat + state.face(unit).combat) / 2, face.move * levels * POINT
        time = stakes.turns_left[stakes.side] + max(0, levels + 1 - state.impulse) / levels
        drops, lands = can_descend(state, unit), at <= LAST_BOX and "amphibious" in counter.categories
        price = 1 + combat * face.may_attack
        for map in sorted({theatre.map_of[hex] for hex in entries}):
            kind = counter.make.gait, counter.mounted, face.may_attack, "light" in counter.categories
            if (key := (kind, map)) not in seen:
                seen[key] = _prospects(stakes, unit, map, aims)
            for n, way, multiplier in seen[key]:
                if drops or (lands and aims[n].hex in theatre.coast):
                    turns = (at != aims[n].hex) / levels
                elif (cost := way[at] if at > LAST_BOX else min([way[hex] for hex in entries])) < NO_WAY:
                    turns = cost / speed + (at <= LAST_BOX)
                else:
                    continue
                if turns <= time:
                    offers[n].append((turns, unit, combat * multiplier, price))
    return [sorted(each) for each in offers]


def _prospects(stakes: Stakes, unit: UnitNumber, map: str, aims: list[Aim]) -> list[tuple[int, bytes, int]]:
    """The aims on a map that a unit could serve: the way to each, and what multiplies its strength there."""
    state, theatre, counter = stakes.state, stakes.kit.theatre, stakes.kit.units[unit]
    fights, light = counter.make.faces[0].may_attack, "light" in counter.categories
    return [
        (
            n,
            way_to(stakes, unit, aim),
            stakes.atlas.cover(aim.hex, ())[counter.mounted]
            if aim.holding
            else theatre.terrain[aim.hex].light_attack ** light,
        )
        for n, aim in enumerate(aims)
        if theatre.map_of[aim.hex] == map and (fights or aim.holding or aim.hex not in state.index.stacks)
    ]


def _entries(stakes: Stakes) -> list[Hex]:
    """Roughly where a unit in a box can come on to the maps."""
    if stakes.side == INDIA:
        return stakes.kit.theatre.linking_edge
    return airfields.working(stakes.state, stakes.side) + airfields.ports(stakes.state, stakes.side)
