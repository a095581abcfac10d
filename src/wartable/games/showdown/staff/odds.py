"""The expected value of a combat, over every face of the die."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache

from wartable.board import grid
from wartable.board.grid import Hex
from wartable.games.showdown.kit.counters import MarkerId, MarkerSheet, UnitNumber
from wartable.games.showdown.kit.table import FACES, Code
from wartable.games.showdown.rules import routes, sams, strengths
from wartable.games.showdown.sides import ENEMY, Side
from wartable.games.showdown.staff.stakes import Stakes
from wartable.games.showdown.state import State

Payoffs = dict[Code, float]  # to the attacker
Spread = list[tuple[int, float]]  # the support that may come, and the chance of each amount


def has_room(state: State, unit: UnitNumber) -> bool:
    """Whether a unit could retreat two hexes."""
    start, neighbours = state.at[unit], state.kit.neighbours
    hazards, inner = state.index.hazards[state.side_of(unit)], grid.within(start, 1)
    for near in neighbours[start]:
        if not hazards[near] and routes.may_enter(state, unit, start, near):
            for far in neighbours[near]:
                if not hazards[far] and far not in inner and routes.may_enter(state, unit, near, far):
                    return True
    return False


def payoffs(
    stakes: Stakes, defender: UnitNumber, attackers: Sequence[UnitNumber], trapped: bool, cornered: float = 0
) -> Payoffs:
    """`cornered` is what the attackers would lose for want of a way back."""
    weights, hex = stakes.weights, stakes.state.at[defender]
    ours = stakes.state.side_of(defender) == stakes.side
    gain, cost = (1.0, weights.aggression) if ours else (weights.aggression, 1.0)
    prize = stakes.prizes.get(hex, 0.0)
    hit = stakes.step_at(defender, hex) + (gain - 1) * stakes.step(defender)
    retreat = hit if trapped else min(hit, weights.push + prize)
    loss = cost * min([stakes.step_at(unit, stakes.state.at[unit]) for unit in attackers]) if attackers else 0.0
    repulse = -weights.repulse * len(attackers) - cornered
    return {
        "De": gain * stakes.worth(defender) + prize,
        "D3": retreat,
        "D2": retreat,
        "Ex": hit - loss,
        "NE": 0.0,
        "A1": repulse,
        "A2": repulse,
        "A3": repulse,
        "(A)": -loss,
        "Ae": -cost * sum(map(stakes.worth, attackers)),
    }


class Odds:
    """One combat, whose support is still open."""

    def __init__(self, stakes: Stakes, row: str, differential: int, payoffs: Payoffs) -> None:
        self._tops, self._columns = stakes.state.kit.table.tops[row], stakes.atlas.columns
        self._differential, self._payoffs = differential, payoffs
        self._values: dict[int, float] = {}  # by column

    def at(self, shift: int) -> float:
        """The value to the attacker when support has moved the differential by so much."""
        column = bisect_left(self._tops, self._differential + shift)
        if column not in self._values:
            self._values[column] = sum(self._columns[column](self._payoffs)) / len(FACES)
        return self._values[column]

    def over(self, attacking: Spread, defending: Spread) -> float:
        total, at = 0.0, self.at
        for ours, p in attacking:
            for theirs, q in defending:
                total += p * q * at(ours - theirs)
        return total


def ground_odds(stakes: Stakes, hex: Hex, attackers: Sequence[UnitNumber]) -> Odds:
    """An attack by units that are in place."""
    if (key := (hex, *attackers)) not in stakes.combats:
        stakes.combats[key] = _ground_odds(stakes, hex, attackers)
    odds: Odds = stakes.combats[key]
    return odds


def _ground_odds(stakes: Stakes, hex: Hex, attackers: Sequence[UnitNumber]) -> Odds:
    state = stakes.state
    defender = state.index.occupant[hex]
    differential = sum(state.face(unit).attack for unit in attackers) - strengths.defense(state, defender)
    stuck = [unit for unit in attackers if state.at[unit] in stakes.prizes or not has_room(state, unit)]
    cornered = sum(min(stakes.step(unit), stakes.prizes.get(state.at[unit], 99.0)) for unit in stuck)
    values = payoffs(stakes, defender, attackers, not has_room(state, defender), cornered)
    return Odds(stakes, strengths.terrain_row(state, hex, attackers).id, differential, values)


def survival(state: State, owner: Side, hex: Hex) -> float:
    """The chance that an aircraft or a nuclear marker gets past every SAM that is ready."""
    return (1 - state.kit.numbers.sam_hits_up_to / len(FACES)) ** len(sams.ready(state, ENEMY[owner], hex))


def spread_of(
    state: State, owner: Side, markers: Sequence[MarkerId], hex: Hex, survives: float | None = None
) -> Spread:
    """What some markers come to after SAM fire. Their `survival` there may be known already."""
    survives = survival(state, owner, hex) if survives is None else survives
    halved = owner == state.phasing and hex in state.kit.going.forts
    return _spread(state.kit.markers, tuple(markers), survives, halved)


@lru_cache(maxsize=4096)
def _spread(sheet: MarkerSheet, markers: tuple[MarkerId, ...], survives: float, halved: bool) -> Spread:
    """The fire is taken to be shared between two aircraft. The list is shared, so nobody changes it."""
    spread, aircraft = [(0, 1.0)], sum(sheet[marker].sam_target for marker in markers)
    through = survives ** (1 / aircraft) if aircraft else 1.0
    for marker in markers:
        value = sheet[marker].value // (2 if halved else 1)
        if sheet[marker].sam_target and through < 1:
            spread = [pair for s, p in spread for pair in ((s + value, p * through), (s, p * (1 - through)))]
        else:
            spread = [(s + value, p) for s, p in spread]
    return spread


def enemy_support(stakes: Stakes, hex: Hex, steps: int = 2) -> Spread:
    """What the enemy may yet add with so many placements, from what 7.1 lets it hold."""
    state = stakes.state
    count = min(steps, len(state.hands[stakes.enemy]))
    if not count:
        return [(0, 1.0)]
    values = stakes.enemy_markers
    resolve = stakes.weights.resolve
    if stakes.prizes.get(hex):
        resolve = (1 + resolve) / 2
    middling = values[len(values) // 2]
    return [(sum(values[-count:]), resolve * 0.6), (middling * count, resolve * 0.4), (0, 1 - resolve)]
