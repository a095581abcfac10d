"""A combat phase: which attack to make next, and with whom."""

from itertools import combinations

from msgspec import Struct

from wartable.board.grid import Hex
from wartable.games.showdown.kit.counters import MarkerId, UnitNumber
from wartable.games.showdown.rules import combat
from wartable.games.showdown.staff.odds import enemy_support, ground_odds, spread_of
from wartable.games.showdown.staff.stakes import Stakes


class Attack(Struct, frozen=True):
    hex: Hex
    attackers: tuple[UnitNumber, ...]
    value: float


def best_attack_on(stakes: Stakes, hex: Hex, targets: list[Hex]) -> Attack:
    """The best group against one hex. A unit that could attack elsewhere, or still move, is not used lightly."""
    state, weights = stakes.state, stakes.weights
    units, against = combat.attackers_for(state, hex), enemy_support(stakes, hex)
    hand: tuple[MarkerId, ...] = state.hands[stakes.side]
    support = spread_of(state, stakes.side, hand[-2:], hex)
    costs = {}
    for unit in units:
        elsewhere = any(other != hex and other in state.kit.neighbours[state.at[unit]] for other in targets)
        second_wave = state.phase == "combat" and state.kit.units[unit].mobile
        costs[unit] = weights.commitment * (0.2 + 2 * elsewhere + second_wave)
    groups = [group for size in range(len(units), max(0, len(units) - 3), -1) for group in combinations(units, size)]
    attacks = (
        Attack(hex, group, ground_odds(stakes, hex, group).over(support, against) - sum(costs[u] for u in group))
        for group in groups
    )
    return max(attacks, key=lambda attack: attack.value)


def best_attack(stakes: Stakes) -> Attack | None:
    targets = combat.targets(stakes.state)
    best = max((best_attack_on(stakes, hex, targets) for hex in targets), key=lambda a: a.value, default=None)
    return best if best and best.value > 0 else None
