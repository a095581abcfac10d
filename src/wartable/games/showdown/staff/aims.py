"""Sharing out the army: a garrison for each objective that needs one, and a force for each that is in dispute."""

from functools import lru_cache
from itertools import combinations
from math import ceil
from operator import mul
from typing import Literal

from msgspec import Struct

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
    posts = _posts(stakes)
    calls = _indian_calls(stakes) if stakes.side == INDIA else []
    # Pakistan's calls depend on who is left after the garrisons, but most are to its cities.
    disputed = [call.aim.hex for call in calls] if stakes.side == INDIA else stakes.cities
    roads.look_toward([*(hex for hex in posts if state.unit_at(hex, stakes.side) is None), *disputed])
    for hex in posts:
        if (unit := _garrison(stakes, roads, hex, free)) is not None:
            aims[unit] = Aim("garrison", hex)
            free.remove(unit)
    if stakes.side == PAKISTAN:
        calls = _pakistani_calls(stakes, roads, free)
        roads.look_toward(call.aim.hex for call in calls)
    garrisons = {aim.hex: strength(state, unit) for unit, aim in aims.items()}
    for call in calls:
        call.sent = garrisons.get(call.aim.hex, 0.0)
    return aims | _auction(stakes, roads, calls, free) if calls else aims


def _auction(stakes: Stakes, roads: Roads, calls: list[Call], free: list[UnitNumber]) -> dict[UnitNumber, Aim]:
    """The most urgent call takes its fittest unit, again and again. Then units whose marches cross change places."""
    # A unit goes by its place among the free.
    state, places = stakes.state, range(len(free))
    strengths = [strength(state, unit) for unit in free]
    spare = [stakes.left + may_move(state, unit) + 0.3 for unit in free]
    fitness = [_fitness(stakes, roads, free, spare, call.aim) for call in calls]
    queues = [sorted(places, key=fits.__getitem__) for fits in fitness]
    urgencies = [call.urgency() for call in calls]
    won: dict[int, int] = {}
    for _ in places:
        for queue in queues:
            while queue[-1] in won:
                queue.pop()
        bids = [urgency * fits[queue[-1]] for urgency, fits, queue in zip(urgencies, fitness, queues, strict=True)]
        n = bids.index(max(bids))
        won[queues[n][-1]] = n
        calls[n].sent += strengths[queues[n][-1]]
        urgencies[n] = calls[n].urgency()
    for a, b in combinations(places, 2):
        ours, theirs = fitness[won[a]], fitness[won[b]]
        if ours[b] * theirs[a] > 1.1 * ours[a] * theirs[b] and abs(strengths[a] - strengths[b]) <= 2:
            won[a], won[b] = won[b], won[a]
    return {free[place]: calls[n].aim for place, n in won.items()}


def _fitness(stakes: Stakes, roads: Roads, units: list[UnitNumber], spare: list[float], aim: Aim) -> list[float]:
    """Each unit's for one aim. `spare` is the turns that each has left."""
    state, weights, patience = stakes.state, stakes.weights, stakes.weights.patience
    fitness: list[float] = [
        patience ** (turns if turns < LONGEST_MARCH else LONGEST_MARCH) * (0.01 if turns > time else 1.0)
        for turns, time in zip(roads.turns(units, aim.hex), spare, strict=True)
    ]
    if aim.task == "take":
        distances = stakes.atlas.distances(aim.hex)
        for n, unit in enumerate(units):
            if distances[state.at[unit]] <= 2:
                fitness[n] *= weights.persistence
    if aim.hex in stakes.atlas.strongholds:
        for n, unit in enumerate(units):
            if state.kit.climbs[unit]:
                fitness[n] *= weights.persistence**2
    if stakes.side == PAKISTAN:
        # The mobile units are the only means of winning, and the others of not losing.
        at_home = aim.hex in stakes.cities and stakes.short_of_places
        for n, unit in enumerate(units):
            if at_home if state.kit.units[unit].mobile else aim.task == "lurk":
                fitness[n] *= weights.misuse
    return fitness


def _posts(stakes: Stakes) -> list[Hex]:
    """The objectives that need a garrison, the most pressing first."""
    state = stakes.state
    if stakes.side == INDIA:
        return [*stakes.cleared, *open_to_raids(stakes, stakes.weights.border_guard if stakes.pressing else None)]
    cities = [
        city
        for city in stakes.cities
        if state.unit_at(city, INDIA) is None and stakes.soonest(stakes.theirs, city) <= stakes.left
    ]
    return [*held(state, PAKISTAN), *sorted(cities, key=lambda city: -stakes.prizes[city])]


def _garrison(stakes: Stakes, roads: Roads, hex: Hex, free: list[UnitNumber]) -> UnitNumber | None:
    """The unit that is near, stout if the enemy is near too, and least missed in the attack."""
    state = stakes.state
    printed, pressed = stakes.marches(hex), stakes.soonest(stakes.theirs, hex) <= 0.7
    holder = state.index.occupant.get(hex)
    besieged = stakes.side == PAKISTAN and pressed  # the enemy would be there first
    doorkeeper = stakes.weights.doorkeeper if hex in stakes.cities and stakes.left and not state.released else 0
    costs = {}
    nearest, manned = sorted(free, key=printed.__getitem__)[:5], holder is not None and holder in free
    marches = [printed[unit] for unit in nearest] if manned else roads.turns(nearest, hex)
    fixed = holder is not None and not may_move(state, holder)
    for unit, turns in zip(nearest, marches, strict=True):
        ready = may_move(state, unit)
        if manned and (turns > ready or (unit != holder and fixed)):
            continue  # a garrison is relieved within the turn or not at all
        face, counter = state.face(unit), state.kit.units[unit]
        if turns <= (ready if besieged and unit != holder else stakes.left + ready + 0.3):
            late = max(0, ceil(turns) - ready)
            missed: float = face.attack + 2 * counter.mobile + 4 * (counter.type == "engineer") if stakes.left else 0
            if doorkeeper and counter.mobile:
                missed = face.attack - doorkeeper
            stout = face.defense + 3 * state.steps[unit] if pressed or not stakes.horizon else 0
            upheaval = 3 + 8 * (stakes.prizes.get(state.at[unit], 0) > 0) if turns else 0
            costs[unit] = 3 * turns + (6 if pressed else 3) * late + missed - stout + upheaval
    return min(costs, key=costs.__getitem__, default=None)


def _opposition(stakes: Stakes, hexes: list[Hex], reach: float) -> dict[Hex, float]:
    """The enemy's strength, each unit shared among the hexes that it is nearest to and fading beyond `reach` turns."""
    if not hexes or not stakes.theirs:
        return dict.fromkeys(hexes, 0.0)
    marches = [list(map(stakes.marches(hex).__getitem__, stakes.theirs)) for hex in hexes]
    shares = [list(map(_pull, turns)) for turns in marches]
    powers = [
        strength(stakes.state, unit) * max(0.0, min(1.0, 1.5 - min(turns) / reach)) / sum(pulls)
        for unit, turns, pulls in zip(stakes.theirs, zip(*marches, strict=True), zip(*shares, strict=True), strict=True)
    ]
    return {hex: sum(map(mul, powers, pulls)) for hex, pulls in zip(hexes, shares, strict=True)}


@lru_cache(maxsize=4096)
def _pull(turns: float) -> float:
    return 1 / (0.15 + min(turns, LONGEST_MARCH)) ** 3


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
        near = min(loose, key=stakes.marches(city).__getitem__, default=None)
        if (
            near is not None
            and state.unit_at(city, PAKISTAN) is None
            and stakes.atlas.distances(city)[state.at[near]] <= 2
        ):
            need = weights.storming + weights.superiority * strength(state, near)
            calls.append(Call(Aim("take", state.at[near]), weights.city, need))
            loose.remove(near)
    # Whoever is left over hunts down the units that could raid.
    marches = [stakes.marches(hex) for hex in (*stakes.wanted, *stakes.places)]
    for unit in sorted(loose, key=lambda unit: min([turns[unit] for turns in marches], default=0))[:2]:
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
        missing = int(bool(weights.first_raid) or (not missing and not stakes.contested))
    for raid in raids(stakes, roads, force)[:missing] if missing and weights.raiding != "never" else ():
        ripe = power * weights.daring >= raid.need if weights.raiding == "when due" else weights.raiding == "now"
        due = ripe or stakes.horizon <= raid.turns + weights.siege * raid.guarded
        prize = max(stakes.prizes[raid.hex], weights.city)
        calls.append(Call(Aim("take" if due else "lurk", raid.hex), prize, weights.storming + raid.need))
        power -= raid.need
        if power <= 0 and stakes.horizon > weights.siege:
            break  # one blow at a time, while there is time for another
    return calls
