"""What a result on a stand is worth, and how bold the staff must be."""

from typing import Any

from wartable.games.ww3.rules import morale
from wartable.games.ww3.rules.odds import Chances
from wartable.games.ww3.sides import SIDES
from wartable.games.ww3.staff.weights import Weights
from wartable.games.ww3.state import Stand, State

Harm = tuple[float, float, float]  # pinned, repulsed, destroyed


def elapsed(state: State) -> float:
    """From 0 in the first round to 1 in the last."""
    return min(1, max(0, state.turn - 1) / max(1, state.kit.terms.rounds - 1))


class Stakes:
    """For one turn. `follow` shows it each new position."""

    def __init__(self, state: State, side: int, weights: Weights) -> None:
        self.side, self.weights = side, weights
        armoury = state.kit.armoury
        prices = [armoury.price(unit.make, state.groups[unit.group].grade) for unit in state.units]
        own = [[price for price, unit in zip(prices, state.units, strict=True) if unit.side == s] for s in SIDES]
        means = [sum(each) / len(each) if sum(each) else 1 for each in own]
        self.worth = [0.2 + 0.8 * price / means[unit.side] for price, unit in zip(prices, state.units, strict=True)]
        self.elapsed = elapsed(state)
        self.boldness = self._boldness(state) * weights.daring
        self.follow(state)

    def follow(self, state: State) -> None:
        self.state = state
        self._shaken: dict[int, tuple[int, int]] = {}
        self._harms: dict[Stand, Harm] = {}
        self.foes: dict[int, Any] = {}  # as the outlooks have sized them up
        self._steady: set[int] | None = None

    def _boldness(self, state: State) -> float:
        """Nothing, for a side that has only to hold its ground. The clock adds to it."""
        terms, weights = state.kit.terms, self.weights
        lead = morale.share_lost(state, 1 - self.side) - morale.share_lost(state, self.side)
        margin = state.kit.numbers.draw_margin
        if terms.wins_at_limit is not None:
            return 0 if terms.wins_at_limit == self.side else 0.7 + 2 * weights.haste * self.elapsed
        if terms.defender == self.side and (lead > margin or (lead >= -margin and self.elapsed < 0.5)):
            return 0
        if lead > margin:
            return 1 if self.elapsed < 1 - weights.patience or lead > 4 * margin else 0.6
        return 1 + weights.haste * self.elapsed * (1 + (lead < -margin))

    def dash(self, stand: Stand) -> float:
        """A group on the brink of a test hangs back, while a steadier one can do the work."""
        state = self.state
        if self._steady is None:
            fighting = (n for n in state.groups_of(self.side) if not state.groups[n].support)
            brink = state.kit.numbers.test_repulsed - 1
            self._steady = {n for n in fighting if not state.commands[n].broken and self.shaken(n)[0] < brink}
        spared = self._steady and state.units[stand.n].group not in self._steady
        return self.boldness * (self.weights.wavering if spared else 1)

    def shaken(self, group: int) -> tuple[int, int]:
        if group not in self._shaken:
            self._shaken[group] = morale.shaken(self.state, group)
        return self._shaken[group]

    def harm(self, stand: Stand) -> Harm:
        return self._harms.get(stand) or self._harms.setdefault(stand, self._harm(stand))

    def _harm(self, stand: Stand) -> Harm:
        """Its passenger shares the result, and so does foot that is still beside it."""
        state, weights, numbers = self.state, self.weights, self.state.kit.numbers
        group = state.units[stand.n].group
        if state.commands[group].broken:
            return 0, 0, 0
        struck = [stand]
        if "carries" in state.make(stand).features:
            struck += [foot for foot in state.members(group) if foot.carrier == stand.n]
        repulsed, pinned = self.shaken(group)
        fails = (state.kit.charts.grades[state.groups[group].grade].morale - 1) / 6
        fresh = sum(not each.repulsed for each in struck)
        calm = sum(not (each.repulsed or each.pinned) for each in struck)
        short = numbers.test_repulsed - repulsed
        steps = sum(weights.steps[min(max(short - n, 1), len(weights.steps)) - 1] for n in range(1, fresh + 1))
        steps *= (0.5 + fails) * (weights.focus if group == weights.quarry else 1)
        test = fails * weights.breaking
        on_pin = test * (short <= 0 or pinned + calm >= numbers.test_pinned)
        on_repulse = test if short <= fresh else on_pin
        material = sum(self.worth[each.n] + weights.hq * (state.commands[group].hq == each.n) for each in struck)
        marker = weights.marker * (1 + calm)
        if state.make(stand).kind == "aircraft":
            return marker, 2 * marker, material + steps + on_repulse
        rallying = (len(struck) - fresh) * weights.steps[-1] * (1 - weights.repulse)
        lasting = steps + rallying if state.kit.terms.losses_count else 0
        return (
            marker + on_pin,
            marker + steps * weights.repulse + on_repulse,
            marker + material + lasting + (on_repulse if state.kit.terms.losses_count else on_pin),
        )


def expected(chances: Chances, harm: Harm) -> float:
    return chances[1] * harm[0] + chances[2] * harm[1] + chances[3] * harm[2]
