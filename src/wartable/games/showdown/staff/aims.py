"""Sharing out the army: a garrison for each objective that needs one, and a force for each that is in dispute."""

from itertools import combinations
from math import ceil
from typing import Literal

from msgspec import Struct

from wartable.board import grid
from wartable.board.grid import Hex
from wartable.games.showdown.kit.counters import UnitNumber
from wartable.games.showdown.rules.victory import held
from wartable.games.showdown.sides import INDIA, PAKISTAN
from wartable.games.showdown.staff.raids import open_to_raids, raids
from wartable.games.showdown.staff.roads import Roads
from wartable.games.showdown.staff.stakes import Stakes, strength
from wartable.games.showdown.state import ADVANCED, MOVED, State

Task = Literal["garrison", "take", "defend", "lurk"]

LONGEST_MARCH = 20  # turns


class Aim(Struct, frozen=True):
    task: Task
    hex: Hex


class Call(Struct):
    """An aim's bid for units, which falls away once it has the strength that it needs."""

    aim: Aim
    prize: float
    need: float
    sent: float = 0.0

    def urgency(self) -> float:
        return self.prize / (1 + (self.sent / self.need) ** 3)


def may_move(state: State, unit: UnitNumber) -> bool:
    """Whether the unit has a move left in this player turn."""
    fresh = not state.status[unit] & (MOVED | ADVANCED)
    return fresh and (state.kit.units[unit].mobile or state.phase == "movement")


def muster(stakes: Stakes, roads: Roads) -> dict[UnitNumber, Aim]:
    """An aim for every unit but the SAMs, garrisons first."""
    state, free = stakes.state, stakes.ours.copy()
    aims: dict[UnitNumber, Aim] = {}
    for hex in _posts(stakes):
        if (unit := _garrison(stakes, roads, hex, free)) is not None:
            aims[unit] = Aim("garrison", hex)
            free.remove(unit)
    calls = _indian_calls(stakes) if stakes.side == INDIA else _pakistani_calls(stakes, roads, free)
    for call in calls:
        call.sent = sum(strength(state, unit) for unit, aim in aims.items() if aim.hex == call.aim.hex)
    return aims | _auction(stakes, roads, calls, free) if calls else aims


def _auction(stakes: Stakes, roads: Roads, calls: list[Call], free: list[UnitNumber]) -> dict[UnitNumber, Aim]:
    """The most urgent call takes its fittest unit, again and again. Then units whose marches cross change places."""
    state = stakes.state
    fitness = [{unit: _fitness(stakes, roads, unit, call.aim) for unit in free} for call in calls]
    queues = [sorted(free, key=fits.__getitem__) for fits in fitness]
    won: dict[UnitNumber, int] = {}
    for _ in free:
        for queue in queues:
            while queue[-1] in won:
                queue.pop()
        n = max(range(len(calls)), key=lambda n: calls[n].urgency() * fitness[n][queues[n][-1]])
        won[queues[n][-1]] = n
        calls[n].sent += strength(state, queues[n][-1])
    for a, b in combinations(free, 2):
        ours, theirs = fitness[won[a]], fitness[won[b]]
        if ours[b] * theirs[a] > 1.1 * ours[a] * theirs[b] and abs(strength(state, a) - strength(state, b)) <= 2:
            won[a], won[b] = won[b], won[a]
    return {unit: calls[n].aim for unit, n in won.items()}


def _fitness(stakes: Stakes, roads: Roads, unit: UnitNumber, aim: Aim) -> float:
    state, weights = stakes.state, stakes.weights
    turns = roads.turns(unit, aim.hex)
    fitness: float = weights.patience ** min(turns, LONGEST_MARCH)
    if turns > stakes.left + may_move(state, unit) + 0.3:
        fitness *= 0.01
    if aim.task == "take" and grid.distance(state.at[unit], aim.hex) <= 2:
        fitness *= weights.persistence
    if state.kit.units[unit].type == "mountain" and aim.hex in stakes.atlas.strongholds:
        fitness *= weights.persistence**2
    if stakes.side == PAKISTAN:
        # The mobile units are the only means of winning, and the others of not losing.
        at_home, mobile = aim.hex in stakes.cities and stakes.short_of_places, state.kit.units[unit].mobile
        fitness *= weights.misuse if (at_home and mobile) or (aim.task == "lurk" and not mobile) else 1.0
    return fitness


def _posts(stakes: Stakes) -> list[Hex]:
    """The objectives that need a garrison, the most pressing first."""
    state = stakes.state
    if stakes.side == INDIA:
        cleared = [city for city in stakes.wanted if state.unit_at(city, PAKISTAN) is None]
        return [*cleared, *open_to_raids(stakes, stakes.weights.border_guard if stakes.pressing else None)]
    cities = [
        city
        for city in stakes.cities
        if state.unit_at(city, INDIA) is None and any(stakes.turns(u, city) <= stakes.left for u in stakes.theirs)
    ]
    return [*held(state, PAKISTAN), *sorted(cities, key=lambda city: -stakes.prizes[city])]


def _garrison(stakes: Stakes, roads: Roads, hex: Hex, free: list[UnitNumber]) -> UnitNumber | None:
    """The unit that is near, stout if the enemy is near too, and least missed in the attack."""
    state = stakes.state
    pressed = any(stakes.turns(unit, hex) <= 0.7 for unit in stakes.theirs)
    holder = state.index.occupant.get(hex)
    besieged = stakes.side == PAKISTAN and pressed  # the enemy would be there first
    costs = {}
    for unit in sorted(free, key=lambda unit: stakes.turns(unit, hex))[:5]:
        if holder in free and (
            stakes.turns(unit, hex) > may_move(state, unit) or (unit != holder and not may_move(state, holder))
        ):
            continue  # a garrison is relieved within the turn or not at all
        turns = stakes.turns(unit, hex) if holder in free else roads.turns(unit, hex)
        face, counter = state.face(unit), state.kit.units[unit]
        if turns <= (
            may_move(state, unit) if besieged and unit != holder else stakes.left + may_move(state, unit) + 0.3
        ):
            late = max(0, ceil(turns) - may_move(state, unit))
            missed = face.attack + 2 * counter.mobile + 4 * (counter.type == "engineer") if stakes.left else 0
            stout = face.defense + 3 * state.steps[unit] if pressed or not stakes.horizon else 0
            upheaval = 3 + 8 * (stakes.prizes.get(state.at[unit], 0) > 0) if turns else 0
            costs[unit] = 3 * turns + (6 if pressed else 3) * late + missed - stout + upheaval
    return min(costs, key=costs.__getitem__, default=None)


def _opposition(stakes: Stakes, hexes: list[Hex], reach: float) -> dict[Hex, float]:
    """The enemy's strength, each unit shared among the hexes that it is nearest to and fading beyond `reach` turns."""
    found = dict.fromkeys(hexes, 0.0)
    for unit in stakes.theirs if hexes else ():
        marches = [min(stakes.turns(unit, hex), LONGEST_MARCH) for hex in hexes]
        shares = [1 / (0.15 + turns) ** 3 for turns in marches]
        power = strength(stakes.state, unit) * max(0.0, min(1.0, 1.5 - min(marches) / reach)) / sum(shares)
        for hex, share in zip(hexes, shares, strict=True):
            found[hex] += power * share
    return found


def _indian_calls(stakes: Stakes) -> list[Call]:
    state, weights = stakes.state, stakes.weights
    calls = []
    for hex, enemy in _opposition(stakes, [*stakes.wanted, *stakes.places], 1.5).items():
        can_wait = stakes.pressing and hex in stakes.places and hex not in stakes.atlas.strongholds
        prize = stakes.prizes[hex] * (weights.home_front if can_wait else 1.0)
        if state.unit_at(hex, PAKISTAN) is not None:
            need = min(weights.storming + weights.superiority * enemy, weights.crowd)
            calls.append(Call(Aim("take", hex), prize, need))
        elif enemy > 2:
            calls.append(Call(Aim("defend", hex), prize, enemy))
    # An empty city is not won while a unit stands ready to walk back in.
    loose = [unit for unit in stakes.theirs if state.at[unit] not in stakes.prizes]
    for city in stakes.wanted:
        near = min(loose, key=lambda unit: stakes.turns(unit, city), default=None)
        if near is not None and state.unit_at(city, PAKISTAN) is None and grid.distance(state.at[near], city) <= 2:
            need = weights.storming + weights.superiority * strength(state, near)
            calls.append(Call(Aim("take", state.at[near]), weights.city, need))
            loose.remove(near)
    # Whoever is left over hunts down the units that could raid.
    goals = [*stakes.wanted, *stakes.places]
    for unit in sorted(loose, key=lambda unit: min((stakes.turns(unit, hex) for hex in goals), default=0))[:2]:
        calls.append(Call(Aim("take", state.at[unit]), weights.hunt, weights.storming + strength(state, unit)))
    return calls


def _pakistani_calls(stakes: Stakes, roads: Roads, free: list[UnitNumber]) -> list[Call]:
    state, weights = stakes.state, stakes.weights
    taken = held(state, PAKISTAN)
    calls = []
    for hex, enemy in _opposition(stakes, [*stakes.cities, *taken], 2).items():
        if state.unit_at(hex, INDIA) is not None:
            if stakes.horizon <= weights.siege or not stakes.short_of_places:
                calls.append(Call(Aim("take", hex), stakes.prizes[hex], weights.storming + enemy))
        elif stakes.left and enemy > 2 and (hex in state.index.occupant or not state.in_enemy_zone(hex, PAKISTAN)):
            calls.append(Call(Aim("defend", hex), stakes.prizes[hex], enemy * weights.parity))
    force = [unit for unit in free if state.kit.units[unit].mobile] or free
    power = sum(strength(state, unit) for unit in force)
    missing = state.kit.numbers.pakistan_needs - len(taken)
    if missing <= 0:  # enough to win: one more is insurance, and it is the cities that matter now
        missing = int(not missing and not stakes.contested)
    for raid in raids(stakes, roads, force)[:missing] if missing and weights.raiding != "never" else ():
        ripe = power * weights.daring >= raid.need if weights.raiding == "when due" else weights.raiding == "now"
        due = ripe or stakes.horizon <= raid.turns + weights.siege * raid.guarded
        prize = max(stakes.prizes[raid.hex], weights.city)
        calls.append(Call(Aim("take" if due else "lurk", raid.hex), prize, weights.storming + raid.need))
        power -= raid.need
        if power <= 0 and stakes.horizon > weights.siege:
            break  # one blow at a time, while there is time for another
    return calls
