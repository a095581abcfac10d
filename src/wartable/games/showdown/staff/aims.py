"""Sharing out the army: a garrison for each objective that needs one, and a force for each that is in dispute."""

from math import ceil, exp
from typing import Literal

from msgspec import Struct

from wartable.board import grid
from wartable.board.grid import Hex
from wartable.board.reach import BLOCKED, search
from wartable.games.showdown.kit.counters import UnitNumber
from wartable.games.showdown.rules.reach import zone_toll
from wartable.games.showdown.rules.victory import held
from wartable.games.showdown.sides import INDIA, PAKISTAN
from wartable.games.showdown.staff.stakes import Stakes, fighters, strength
from wartable.games.showdown.state import ADVANCED, MOVED, State

Task = Literal["garrison", "take", "defend", "lurk"]


class Aim(Struct, frozen=True):
    task: Task
    hex: Hex


class Call(Struct):
    """An aim's bid for units."""

    aim: Aim
    prize: float
    need: float
    sent: float = 0.0

    def urgency(self) -> float:
        return self.prize * exp(-self.sent / self.need)


def may_move(state: State, unit: UnitNumber) -> bool:
    """Whether the unit has a move left in this player turn."""
    fresh = not state.status[unit] & (MOVED | ADVANCED)
    return fresh and (state.kit.units[unit].mobile or state.phase in ("markers", "release", "movement"))


def muster(stakes: Stakes) -> dict[UnitNumber, Aim]:
    """An aim for every unit but the SAMs, garrisons first."""
    state = stakes.state
    free = fighters(state, stakes.side)
    aims: dict[UnitNumber, Aim] = {}
    for hex in _indian_posts(stakes) if stakes.side == INDIA else _pakistani_posts(stakes):
        if (unit := _garrison(stakes, hex, free)) is not None:
            aims[unit] = Aim("garrison", hex)
            free.remove(unit)
    calls = _indian_calls(stakes) if stakes.side == INDIA else _pakistani_calls(stakes)
    for call in calls:
        call.sent = sum(strength(state, unit) for unit, aim in aims.items() if aim.hex == call.aim.hex)
    fitness = [{unit: _fitness(stakes, unit, call.aim) for unit in free} for call in calls]
    queues = [sorted(free, key=fits.__getitem__) for fits in fitness]
    for _ in free if calls else ():
        for queue in queues:
            while queue[-1] in aims:
                queue.pop()
        n = max(range(len(calls)), key=lambda n: calls[n].urgency() * fitness[n][queues[n][-1]])
        aims[queues[n][-1]] = calls[n].aim
        calls[n].sent += strength(state, queues[n][-1])
    return aims


def _moves_left(stakes: Stakes, unit: UnitNumber) -> int:
    return stakes.left + may_move(stakes.state, unit)


def _fitness(stakes: Stakes, unit: UnitNumber, aim: Aim) -> float:
    state = stakes.state
    turns = stakes.atlas.turns(state, unit, aim.hex)
    fitness: float = stakes.weights.patience ** min(turns, 20)
    if turns > _moves_left(stakes, unit) + 0.5:
        fitness *= 0.01
    if stakes.side == PAKISTAN and state.kit.units[unit].mobile == (aim.task == "defend"):
        fitness *= 0.1 if aim.task == "lurk" else 0.5
    return fitness


def _garrison(stakes: Stakes, hex: Hex, free: list[UnitNumber]) -> UnitNumber | None:
    """The unit that is near, stout if the enemy is near too, and least missed in the attack."""
    state = stakes.state
    pressed = any(grid.distance(state.at[unit], hex) <= 3 for unit in fighters(state, stakes.enemy))
    costs = {}
    for unit in free:
        turns, face = stakes.atlas.turns(state, unit, hex), state.face(unit)
        if turns <= _moves_left(stakes, unit):
            late = ceil(turns) - may_move(state, unit) if turns else 0
            missed = face.attack + 2 * state.kit.units[unit].mobile + 4 * (state.kit.units[unit].type == "engineer")
            stout = face.defense + 2 * state.steps[unit] if pressed else 0
            elsewhere = turns > 0 and stakes.prizes.get(state.at[unit], 0) > 0
            costs[unit] = 3 * turns + (6 if pressed else 2) * late + missed - stout + 5 * elsewhere + 2 * (turns > 0)
    return min(costs, key=costs.__getitem__, default=None)


def _indian_posts(stakes: Stakes) -> list[Hex]:
    cities = [city for city in stakes.wanted if stakes.state.unit_at(city, PAKISTAN) is None]
    return [*cities, *_open_to_raids(stakes)]


def _open_to_raids(stakes: Stakes) -> list[Hex]:
    """The Indian places that a raider could reach, nearest first. Each garrison's zone shields those behind it."""
    state, atlas = stakes.state, stakes.atlas
    hazards = bytearray(state.kit.going.size)
    open_places = [hex for hex in stakes.places if state.unit_at(hex, PAKISTAN) is None]
    stretch = 1.5 if 0 < stakes.horizon <= 3 else 1.0  # near the end a garrison must set out a turn ahead
    raiders = {unit: round(2 * state.face(unit).move * stretch) + 1 for unit in fighters(state, PAKISTAN)}
    posts: list[Hex] = []
    reaches: dict[UnitNumber, dict[Hex, int]] = {}
    while True:
        threats = []
        for unit, budget in raiders.items():
            near = [hex for hex in open_places if atlas.turns(state, unit, hex) <= stretch + 0.4]
            if near and (unit not in reaches or posts[-1] in reaches[unit]):
                steps, toll = atlas.steps(state, unit), zone_toll(state, unit)
                reaches[unit] = search(steps, state.at[unit], budget, hazards, toll, not state.kit.units[unit].mobile)[
                    0
                ]
            threats += [(reaches[unit][hex] / budget, hex) for hex in near if hex in reaches[unit]]
        if not threats:
            return posts
        posts.append(min(threats)[1])
        open_places.remove(posts[-1])
        hazards[posts[-1]] |= BLOCKED
        for hex in state.kit.neighbours[posts[-1]]:
            hazards[hex] |= 1


def _pakistani_posts(stakes: Stakes) -> list[Hex]:
    state = stakes.state
    cities = [city for city in stakes.cities if state.unit_at(city, INDIA) is None]
    cities.sort(key=lambda city: -stakes.prizes[city])
    return [*held(state, PAKISTAN), *(city for city in cities if _within_reach(stakes, city))]


def _within_reach(stakes: Stakes, city: Hex) -> bool:
    state = stakes.state
    return any(stakes.atlas.turns(state, unit, city) <= stakes.left for unit in fighters(state, INDIA))


def _opposition(stakes: Stakes, hexes: list[Hex], reach: float) -> dict[Hex, float]:
    """The enemy's strength, each unit counted at the hex nearest to it, and for less the farther off it is."""
    state, found = stakes.state, dict.fromkeys(hexes, 0.0)
    for unit in fighters(state, stakes.enemy) if hexes else ():
        turns, hex = min((stakes.atlas.turns(state, unit, hex), hex) for hex in hexes)
        found[hex] += strength(state, unit) * max(0.0, min(1.0, 1.5 - turns / reach))
    return found


def _indian_calls(stakes: Stakes) -> list[Call]:
    state, weights = stakes.state, stakes.weights
    lost = held(state, PAKISTAN)
    opposition = _opposition(stakes, [*stakes.wanted, *stakes.places], 1.5)
    calls = []
    for hex, enemy in opposition.items():
        occupied = state.unit_at(hex, PAKISTAN) is not None
        if occupied or hex in stakes.wanted:
            prize = max(stakes.prizes[hex], weights.city) if hex in lost else stakes.prizes[hex]
            calls.append(
                Call(Aim("take" if occupied else "defend", hex), prize, 1 + 3 * occupied + weights.superiority * enemy)
            )
        elif enemy:
            calls.append(Call(Aim("defend", hex), stakes.prizes[hex], enemy))
    return calls


def _pakistani_calls(stakes: Stakes) -> list[Call]:
    state, weights = stakes.state, stakes.weights
    taken = held(state, PAKISTAN)
    calls = []
    for hex, enemy in _opposition(stakes, [*stakes.cities, *taken], 3).items():
        if state.unit_at(hex, INDIA) is None:
            last_stand = 20 * (hex in stakes.wanted[-1:] and _within_reach(stakes, hex))
            calls.append(Call(Aim("defend", hex), stakes.prizes[hex], 1 + enemy / weights.superiority + last_stand))
        elif stakes.horizon <= weights.siege:
            calls.append(Call(Aim("take", hex), stakes.prizes[hex], 4 + enemy))
    wanted = max(1, state.kit.numbers.pakistan_needs - len(taken))
    for turns, guard, hex in _raids(stakes)[:wanted]:
        due = stakes.horizon <= turns + weights.siege * (guard > 0)
        prize = max(stakes.prizes[hex], weights.city) * (len(taken) < state.kit.numbers.pakistan_needs or 0.5)
        calls.append(Call(Aim("take" if due else "lurk", hex), prize, 6 + weights.superiority * guard))
    return calls


def _raids(stakes: Stakes) -> list[tuple[float, float, Hex]]:
    """The turns to each Indian place and the strength that guards it, the likeliest first."""
    state, atlas = stakes.state, stakes.atlas
    units, raids = fighters(state, PAKISTAN), []
    for hex in stakes.places:
        if units and state.unit_at(hex, PAKISTAN) is None:
            nearest = sorted(atlas.turns(state, unit, hex) for unit in units if state.at[unit] not in stakes.prizes)[:3]
            if nearest and nearest[0] <= stakes.left + 1:
                about = [u for near in sorted(atlas.within_two[hex]) if (u := state.unit_at(near, INDIA)) is not None]
                guard = sum(strength(state, unit) for unit in about) / 3
                if (garrison := state.unit_at(hex, INDIA)) is not None:
                    guard += state.face(garrison).defense + state.steps[garrison] + atlas.cover[hex] / 2
                raids.append((sum(nearest) / len(nearest), guard, hex))
    return sorted(raids, key=lambda raid: 4 * raid[0] + raid[1])
