"""The fight for India's towns: which of them Pakistan should go for, and which India must guard."""

from operator import itemgetter
from statistics import fmean

from msgspec import Struct

from wartable.board.grid import Hex
from wartable.board.reach import BLOCKED
from wartable.games.showdown.kit.counters import UnitNumber
from wartable.games.showdown.rules.reach import zone_toll
from wartable.games.showdown.sides import INDIA, PAKISTAN
from wartable.games.showdown.staff.fields import Flood
from wartable.games.showdown.staff.roads import Roads
from wartable.games.showdown.staff.stakes import Stakes, strength

WARNING = 3  # turns from the end, within which a garrison sets out before the raider is in reach


class Raid(Struct, frozen=True):
    hex: Hex
    turns: float  # until the force could be there
    guarded: bool
    need: float


def response(stakes: Stakes, strengths: dict[UnitNumber, float], hex: Hex) -> float:
    """The enemy strength that could be at a hex while it matters, counting for less the farther it has to come."""
    reach, turns = 0.5 + min(stakes.horizon, 4) / 3, stakes.marches(hex)
    return sum([power * (1 - turns[unit] / reach) for unit, power in strengths.items() if turns[unit] < reach])


def raids(stakes: Stakes, roads: Roads, force: list[UnitNumber]) -> list[Raid]:
    """The Indian places that a force could reach in time, the likeliest first."""
    if not force:
        return []
    state, weights = stakes.state, stakes.weights
    fastest = max(force, key=lambda unit: state.face(unit).move)
    sally = Flood(stakes.atlas.ways(state, fastest), [state.at[unit] for unit in force])
    (ways,) = stakes.atlas.lattice.floods([sally], [roads.tolls])
    strengths = {unit: strength(state, unit) for unit in stakes.theirs}
    found = []
    for hex in stakes.places:
        if state.unit_at(hex, PAKISTAN) is None:
            marches = list(map(stakes.marches(hex).__getitem__, force))
            first = max(min(marches), ways[hex] / max(1, 2 * state.face(fastest).move))
            if first <= stakes.left + 1.2:
                garrison = state.unit_at(hex, INDIA)
                need = 2 + weights.parity * response(stakes, strengths, hex) * (stakes.left > 0)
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
    stretch = max(1.5 if 0 < stakes.horizon <= WARNING else 1.0, min(stakes.weights.vigil, stakes.left + 1))
    places = [hex for hex in stakes.places if state.unit_at(hex, PAKISTAN) is None]
    kinds: dict[tuple[int, bool], list[UnitNumber]] = {}
    marches = [stakes.marches(hex) for hex in places]
    for unit in stakes.theirs if places else ():
        if min(map(itemgetter(unit), marches)) <= stretch + 0.6:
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
        if hex in places and stakes.soonest(stakes.theirs, hex) <= min(WARNING, stakes.left + 1.5):
            man(hex)
    for _ in places[:most]:
        if not kinds:
            break
        budgets = {kind: max(1, round(2 * kind[0] * stretch)) for kind in kinds}
        floods = [
            Flood(atlas.ways(state, units[0], hopeful=True), [state.at[unit] for unit in units])
            for units in kinds.values()
        ]
        fields = atlas.lattice.floods(floods, [tolls[kind] for kind in kinds], max(budgets.values()))
        threats = []
        for (kind, budget), costs in zip(budgets.items(), fields, strict=True):
            reached = [(costs[hex] / budget, hex) for hex in places if costs[hex] <= budget]
            threats += reached
            if not reached:
                del kinds[kind]
        if not threats:
            break
        man(min(threats)[1])
    return posts
