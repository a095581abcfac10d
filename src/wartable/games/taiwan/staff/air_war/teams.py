"""Special forces: raids, reconnaissance and targeting."""

from collections.abc import Sequence
from functools import cached_property

from wartable.games.taiwan.advanced.air import bases
from wartable.games.taiwan.advanced.strikes import missiles, shots, special_forces, targets
from wartable.games.taiwan.advanced.strikes.shots import Strike
from wartable.games.taiwan.advanced.strikes.special_forces import Errand
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.kit.tables import total
from wartable.games.taiwan.missions import NO_UNIT, Order, Target
from wartable.games.taiwan.places import LAST_AREA, TAIWAN, Place
from wartable.games.taiwan.sides import PRC
from wartable.games.taiwan.staff.air_war import weights
from wartable.games.taiwan.staff.air_war.harm import Harm, added

SHORTLIST = 14
RIVAL = 3  # a marked target will be struck if it is then better than so many others


class Teams:
    def __init__(self, harm: Harm) -> None:
        self.harm, self.state = harm, harm.state
        self._strikers: dict[Place, tuple[UnitNumber | None, bool]] = {}

    @cached_property
    def known(self) -> list[Target]:
        """The most promising first."""
        found = [*targets.belonging_to(self.state, self.harm.enemy, by_track=True), *self.harm.choke_points()]
        return self.harm.shortlist(found, len(found))

    def _striker(self, target: Target) -> UnitNumber | None:
        """A missile, or the hardest hitter that could follow a team up."""
        state, side, place = self.state, self.harm.side, TAIWAN if target.place > LAST_AREA else target.place
        if place not in self._strikers:
            ready = [unit for unit in bases.able(state, side, place) if state.face(unit).strike]
            reach = missiles.in_prc_reach(state, place) if side == PRC else missiles.launchers(state, side, place)
            hardest = max(ready, key=lambda unit: state.face(unit).strike, default=None)
            cheap = bool(reach) and self.harm.assets.missile(side) < self.harm.weights.missile / 2
            self._strikers[place] = hardest, cheap
        hardest, missile = self._strikers[place]
        return NO_UNIT if missile and target.kind not in ("unit", "hex") else hardest

    def _struck(self, target: Target, marker: int) -> float:
        """What two strikes on a target would be worth with a better marker."""
        if (unit := self._striker(target)) is None:
            return 0
        one = shots.chances(self.state, Strike(target, unit, fire=-marker))
        return self.harm.gain(target, added(one, one))

    @cached_property
    def _otherwise(self) -> float:
        """What those strikes would do with no help from a team."""
        seen = [target for target in self.known if not targets.unseen(self.state, target)][: 2 * SHORTLIST]
        return sorted([*[0.0] * RIVAL, *(self._struck(target, 0) for target in seen)])[-RIVAL]

    def _marking(self, errand: Errand, target: Target) -> float:
        state, roll = self.state, special_forces.roll_for(self.state, errand.task, target)
        assert roll
        marker = special_forces.marker_of(state, errand.team) - state.marks.get(targets.key(state, target), 0)
        without = max(self._otherwise, 0 if targets.unseen(state, target) else self._struck(target, 0))
        sent = any(order.target == target and order.task != "raid" for order in state.orders)
        found = 1 - special_forces.chances(state, roll).get("-", 0)
        return found * (self._struck(target, marker) - without) / (1 + sent)

    def gain(self, errand: Errand, target: Target) -> float:
        state, harm = self.state, self.harm
        if errand.task == "raid":
            worth = harm.gain(target, harm.expected_of(Order("raid", harm.side, target, errand.team)))
        else:
            worth = self._marking(errand, target)
        if state.step == special_forces.FIRST_WAVE:
            return worth
        lost = state.kit.tables.chances("survival", total(special_forces.survival_terms(state, errand, target)))
        return worth - lost.get("eliminated", 0) * self.harm.weights.team * harm.assets.horizon

    def best(self, errand: Errand, known: Sequence[Target]) -> tuple[float, Target | None]:
        """`known` has the most promising first."""
        gains: dict[Target, float] = {}
        for target in known:
            if len(gains) < SHORTLIST and not special_forces.no_mission(self.state, errand, target):
                gains[target] = self.gain(errand, target)
        best = max(gains, key=gains.__getitem__, default=None)
        return (gains[best], best) if best else (0, None)

    def errand(self, offered: Sequence[Errand]) -> Errand | None:
        gains = {errand: self.best(errand, self.known)[0] for errand in offered}
        best = max(gains, key=gains.__getitem__, default=None)
        return best if best and gains[best] > weights.WORTHWHILE else None
