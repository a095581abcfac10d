"""The fight for India's towns: which of them Pakistan should go for, and which India must guard."""

from statistics import fmean

from msgspec import Struct

from wartable.ai.fields import flood
from wartable.board.grid import Hex
from wartable.board.reach import BLOCKED
from wartable.games.showdown.kit.counters import UnitNumber
from wartable.games.showdown.rules.reach import zone_toll
from wartable.games.showdown.sides import INDIA, PAKISTAN
from wartable.games.showdown.staff.roads import Roads
from wartable.games.showdown.staff.stakes import Stakes, strength

WARNING = 3  # turns from the end, within which a garrison sets out before the raider is in reach


class Raid(Struct, frozen=True):
    hex: Hex
    turns: float  # until the force could be there
    guarded: bool
    need: float


def response(stakes: Stakes, hex: Hex) -> float:
    """The enemy strength that could be at a hex while it matters, counting for less the farther it has to come."""
    reach = 0.5 + min(stakes.horizon, 4) / 3
    return sum(strength(stakes.state, unit) * max(0.0, 1 - stakes.turns(unit, hex) / reach) for unit in stakes.theirs)


def raids(stakes: Stakes, roads: Roads, force: list[UnitNumber]) -> list[Raid]:
    """The Indian places that a force could reach in time, the likeliest first."""
    if not force:
        return []
    state, weights = stakes.state, stakes.weights
    fastest = max(force, key=lambda unit: state.face(unit).move)
    ways = flood(stakes.atlas.steps(state, fastest), [state.at[unit] for unit in force], roads.tolls)
    found = []
    for hex in stakes.places:
        if state.unit_at(hex, PAKISTAN) is None:
            marches = [stakes.turns(unit, hex) for unit in force]
            first = max(min(marches), ways[hex] / max(1, 2 * state.face(fastest).move))
            if first <= stakes.left + 1.2:
                garrison = state.unit_at(hex, INDIA)
                need = 2 + weights.parity * response(stakes, hex) * (stakes.left > 0)
                need += weights.overreach * stakes.atlas.from_home[PAKISTAN][hex] * (stakes.horizon > 1)
                if garrison is not None:
                    need += 2 * state.steps[garrison] + stakes.atlas.cover[hex]
                found.append(Raid(hex, first + fmean(marches) - min(marches), garrison is not None, need))
    return sorted(found, key=lambda raid: (raid.hex != weights.first_raid, weights.remoteness * raid.turns + raid.need))


def open_to_raids(stakes: Stakes, most: int | None) -> list[Hex]:
    """The Indian places that a raider could reach: the strongholds, and the nearest `most` of the rest.

    Each garrison's zone shields the places behind it.
    """
    state, atlas = stakes.state, stakes.atlas
    stretch = 1.5 if 0 < stakes.horizon <= WARNING else 1.0
    places = [hex for hex in stakes.places if state.unit_at(hex, PAKISTAN) is None]
    kinds: dict[tuple[int, bool], list[UnitNumber]] = {}
    for unit in stakes.theirs:
        if any(stakes.turns(unit, hex) <= stretch + 0.6 for hex in places):
            kinds.setdefault((state.face(unit).move, state.kit.units[unit].mobile), []).append(unit)
    tolls = {kind: bytearray(state.kit.going.size) for kind in kinds}
    posts: list[Hex] = []

    def man(post: Hex) -> None:
        posts.append(post)
        places.remove(post)
        for kind, units in kinds.items():
            for hex in state.kit.neighbours[post]:
                tolls[kind][hex] = max(tolls[kind][hex], min(zone_toll(state, units[0]) or 2 * kind[0], BLOCKED))
            tolls[kind][post] = BLOCKED

    for hex in atlas.strongholds:
        if hex in places and any(stakes.turns(unit, hex) <= min(WARNING, stakes.left + 1.5) for unit in stakes.theirs):
            man(hex)
    for _ in places[:most]:
        threats = []
        for kind, units in list(kinds.items()):
            budget = max(1, round(2 * kind[0] * stretch))
            steps = atlas.steps(state, units[0], hopeful=True)
            costs = flood(steps, [state.at[unit] for unit in units], tolls[kind], limit=budget)
            reached = [(costs[hex] / budget, hex) for hex in places if costs[hex] <= budget]
            threats += reached
            if not reached:
                del kinds[kind]
        if not threats:
            break
        man(min(threats)[1])
    return posts
