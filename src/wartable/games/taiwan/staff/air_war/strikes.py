"""Air strikes: the best mission against a target, and the best target."""

from collections.abc import Sequence
from typing import NamedTuple

from wartable.games.taiwan.advanced.air import bases, cover
from wartable.games.taiwan.advanced.strikes import air_strikes, odds, shots
from wartable.games.taiwan.advanced.strikes.shots import Strike
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.missions import Target
from wartable.games.taiwan.places import LAST_AREA, TAIWAN, Place
from wartable.games.taiwan.staff.air_war import duels, weights
from wartable.games.taiwan.staff.air_war.assets import Assets
from wartable.games.taiwan.staff.air_war.harm import Harm, added
from wartable.games.taiwan.state import Units

SHORTLIST, PLANNED, STRIKERS = 16, 6, 4  # the targets that are glanced at and worked out, and the makes that are tried


class Plan(NamedTuple):
    gain: float
    units: Units
    standoff: bool = False


def hazard(assets: Assets, risk: odds.Risk) -> float:
    """What SAMs and AAA cost a mission, and what its units could have done later."""
    lost = 0.0
    for unit, fate in risk.fates.items():
        _, step, abort = assets.costs(unit)
        lost += fate.hit * step + (fate.hit + fate.aborted) * abort + assets.sortie(unit)
    return lost


class Planner:
    def __init__(self, harm: Harm) -> None:
        self.harm, self.assets, self.state = harm, harm.assets, harm.state
        self._able: dict[Place, tuple[list[UnitNumber], list[UnitNumber]]] = {}

    def _punch(self, unit: UnitNumber) -> float:
        """In points of strike, less what it could do later."""
        later = self.assets.sortie(unit) / self.assets.weights.striker
        return self.state.face(unit).strike - self.state.kit.units[unit].pilot / 2 - later

    def _within_reach(self, target: Target) -> tuple[list[UnitNumber], list[UnitNumber]]:
        """The ready units, the hardest hitters first, and the escorts."""
        state, side, place = self.state, self.assets.side, TAIWAN if target.place > LAST_AREA else target.place
        if place not in self._able:
            ready = [unit for unit in bases.able(state, side, place) if state.face(unit).strike]
            ready.sort(key=self._punch, reverse=True)
            self._able[place] = ready, bases.able(state, side, place, "superiority")
        return self._able[place]

    def _strikers(self, target: Target) -> list[UnitNumber]:
        """Wild Weasels lead against the air defences, and are otherwise kept to go with others."""
        state, tracks = self.state, target.kind == "tracks"
        able = [unit for unit in self._within_reach(target)[0] if shots.column(state, Strike(target, unit))]
        return sorted(able, key=lambda unit: cover.is_weasel(state, unit, tracks) != tracks)

    def _judge(self, target: Target, units: Units, standoff: bool) -> Plan:
        state, assets = self.state, self.assets
        mission = air_strikes.mission_of(state, assets.side, target, units, standoff)
        if air_strikes.too_many(state, mission):
            return Plan(-99, units)
        risk = odds.risk(state, mission)
        feared, escort = duels.escorted(assets, mission, risk.early, self._within_reach(target)[1])
        gain = self.harm.gain(target, odds.damage(state, mission)) - hazard(assets, risk) - feared
        return Plan(gain, (*units, *escort), standoff)

    def _flown_best(self, target: Target, units: Units) -> Plan:
        """Only against a unit can it pay to close in."""
        able = any("standoff_strike" in self.state.kit.units[unit].traits for unit in units)
        ways = (True, False) if able and target.kind == "unit" else (able,)
        return max(self._judge(target, units, standoff) for standoff in ways)

    def plan(self, target: Target) -> Plan:
        """The best striker, a second if it adds anything, and then a Wild Weasel."""
        state, counters, strikers = self.state, self.state.kit.units, self._strikers(target)
        hosts = {counters[n].nation for n in air_strikes.usual(state, self.assets.side, target, strikers)}
        if "US" not in hosts:  # the group that is offered cannot be changed for another nation's, one unit at a time
            strikers = [unit for unit in strikers if counters[unit].nation in (*hosts, "US")]
        alone = {unit: self._flown_best(target, (unit,)) for unit in duels.unlike(state, strikers)[:STRIKERS]}
        first, *others = sorted(alone, key=alone.__getitem__, reverse=True)
        twins = [n for n in strikers if n != first and duels.make(state, n) == duels.make(state, first)]
        parties: dict[Units, Plan] = {(first,): alone[first]}
        for second in (*twins, *others)[:1]:
            parties[first, second] = self._flown_best(target, (first, second))
        spare = [n for n in self._within_reach(target)[0] if "wild_weasel" in counters[n].traits]
        for party in [*parties]:
            for weasel in [unit for unit in spare if unit not in party][:1]:
                with_it = self._flown_best(target, (*party, weasel))
                parties[(*party, weasel)] = with_it._replace(gain=with_it.gain - weights.WEASEL / 2)
        return max(parties.values(), key=lambda plan: plan.gain)

    def _unopposed(self, target: Target) -> float:
        if not (able := self._strikers(target)):
            return 0
        chances = shots.chances(self.state, Strike(target, able[0]))
        return self.harm.gain(target, added(chances, chances) if len(able) > 1 else chances)

    def best(self, offered: Sequence[Target]) -> tuple[float, Target | None]:
        hopes = {target: self._unopposed(target) for target in self.harm.shortlist(offered, SHORTLIST)}
        most, best = weights.WORTHWHILE, None
        for target in sorted(hopes, key=hopes.__getitem__, reverse=True)[:PLANNED]:
            if hopes[target] * self.assets.weights.tomorrow > most and (gain := self.plan(target).gain) > most:
                most, best = gain, target
        return most, best
