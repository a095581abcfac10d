"""Special forces: raids, reconnaissance and targeting."""

from collections.abc import Sequence

from wartable.games.taiwan.advanced.air import bases
from wartable.games.taiwan.advanced.strikes import missiles, shots, special_forces, targets
from wartable.games.taiwan.advanced.strikes.shots import Strike
from wartable.games.taiwan.advanced.strikes.special_forces import Errand
from wartable.games.taiwan.kit.tables import total
from wartable.games.taiwan.missions import NO_UNIT, Order, Target
from wartable.games.taiwan.places import LAST_AREA, TAIWAN, Place
from wartable.games.taiwan.sides import PRC
from wartable.games.taiwan.staff.air_war import weights
from wartable.games.taiwan.staff.air_war.harm import Harm, added

SHORTLIST = 10
SHOTS = 3  # that a marked target is expected to draw


class Teams:
    def __init__(self, harm: Harm) -> None:
        self.harm, self.state = harm, harm.state
        self._strikers: dict[Place, int | None] = {}

    def _striker(self, target: Target) -> int | None:
        """The hardest hitter that could follow a team up."""
        state, side, place = self.state, self.harm.side, TAIWAN if target.place > LAST_AREA else target.place
        if place not in self._strikers:
            ready = [unit for unit in bases.able(state, side, place) if state.face(unit).strike]
            self._strikers[place] = max(ready, key=lambda unit: state.face(unit).strike, default=None)
        reach = missiles.in_prc_reach(state, place) if side == PRC else missiles.launchers(state, side, place)
        return (
            NO_UNIT
            if target.kind != "unit" and target.kind != "hex" and state.missiles[side] and reach
            else self._strikers[place]
        )

    def _struck(self, target: Target, marker: int) -> float:
        """What strikes on a target would be worth with a better marker."""
        if (unit := self._striker(target)) is None:
            return 0
        one = shots.chances(self.state, Strike(target, unit, fire=-marker))
        return weights.FOLLOW_UP * self.harm.gain(target, added(one, one)) * SHOTS / 2

    def gain(self, errand: Errand, target: Target) -> float:
        state, harm, tables = self.state, self.harm, self.state.kit.tables
        if errand.task == "raid":
            worth = harm.gain(target, harm.expected_of(Order("raid", harm.side, target, errand.team)))
        else:
            roll = special_forces.roll_for(state, errand.task, target)
            assert roll
            marker = special_forces.marker_of(state, errand.team) - state.marks.get(targets.key(state, target), 0)
            hidden, sent = targets.unseen(state, target), any(order.target == target for order in state.orders)
            more = self._struck(target, marker) - self._struck(target, 0) * (weights.FOLLOW_UP if hidden else 1)
            worth = (1 - special_forces.chances(state, roll).get("-", 0)) * more / (1 + sent)
        if state.step == special_forces.FIRST_WAVE:
            return worth
        lost = tables.chances("survival", total(special_forces.survival_terms(state, errand, target)))
        return worth - lost.get("eliminated", 0) * weights.TEAM * harm.assets.horizon

    def best(self, errand: Errand, known: Sequence[Target]) -> tuple[float, Target | None]:
        """`known` has the most promising first."""
        gains: dict[Target, float] = {}
        for target in known:
            if len(gains) < SHORTLIST and not special_forces.no_mission(self.state, errand, target):
                gains[target] = self.gain(errand, target)
        best = max(gains, key=gains.__getitem__, default=None)
        return (gains[best], best) if best else (0, None)

    def known(self) -> list[Target]:
        found = [*targets.belonging_to(self.state, self.harm.enemy, by_track=True), *self.harm.choke_points()]
        return self.harm.shortlist(found, len(found))

    def errand(self, offered: Sequence[Errand]) -> Errand | None:
        known = self.known()
        gains = {errand: self.best(errand, known)[0] for errand in offered}
        best = max(gains, key=gains.__getitem__, default=None)
        return best if best and gains[best] > weights.WORTHWHILE else None
