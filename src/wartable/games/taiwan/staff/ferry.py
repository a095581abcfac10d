"""Res Nullius, in which troops score by reaching Taiwan, or by outnumbering a land area's garrison."""

from functools import cached_property

from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.places import INSHORE, JAPAN, SENKAKUS, STRAIT, TAIWAN, Place
from wartable.games.taiwan.rules import landings, lifts, readiness, voyages
from wartable.games.taiwan.rules.questions import as_many_as_fit
from wartable.games.taiwan.sides import PRC
from wartable.games.taiwan.staff import air, beaches
from wartable.games.taiwan.staff.fleet import Fleet
from wartable.games.taiwan.staff.orders import Order
from wartable.games.taiwan.staff.stakes import Stakes
from wartable.games.taiwan.state import Lift, Mode

FLIGHTS: tuple[Mode, ...] = ("airmobile", "paradrop")


def _hurried(stakes: Stakes) -> bool:
    return stakes.kit.terms.turns - stakes.state.turn < 3


class Ferry(Fleet):
    @cached_property
    def _berth(self) -> Place:
        return TAIWAN

    @cached_property
    def _expeditions(self) -> dict[UnitNumber, Place]:
        return {}

    @cached_property
    def _gun_line(self) -> dict[Place, float]:
        return {}

    @property
    def _sea_is_open(self) -> bool:
        state = self.state
        passage = voyages.Voyage(self.side, (), STRAIT, TAIWAN, (STRAIT, INSHORE))
        return state.owner(STRAIT) == self.side or beaches.mishap(state, passage) <= self.stakes.weights.hazard * (
            1 + _hurried(self.stakes)
        )

    @cached_property
    def _outfought(self) -> bool:
        """With nobody left to carry, ships only draw fire once the air is lost."""
        loaded = any(map(self.troops, self.fleet))
        marines = any("marine" in self.kit.units[unit].traits for unit in self.stakes.in_the_rear(PRC))
        return not (loaded or marines) and self.state.air(PRC) < 0

    def _worth_loading(self, ship: UnitNumber) -> bool:
        return self.side != PRC or super()._worth_loading(ship)

    def _destination(self, ship: UnitNumber) -> Place:
        """From the inshore box Marines can land, unless the enemy is there."""
        goal = super()._destination(ship)
        open_beach = self.state.at[ship] != TAIWAN and landings.may_storm_from(self.state, self.side, INSHORE)
        return INSHORE if goal == TAIWAN and open_beach else goal


def _garrison_wanted(stakes: Stakes, land: Place) -> int:
    """The steps that would still be needed to take a land area."""
    state = stakes.state
    if land not in stakes.prizes or state.owner(land) == stakes.side:
        return 0
    ours, theirs = (sum(map(state.steps, state.stack(land, side))) for side in (stakes.side, stakes.enemy))
    return max(1, 2 * theirs) - ours


def _goals(stakes: Stakes, unit: UnitNumber) -> list[tuple[Mode, Place]]:
    """Where a unit might be lifted, the best first. Japan and the Senkakus are the Allies' stepping stones."""
    state, here, traits = stakes.state, stakes.state.at[unit], stakes.kit.units[unit].traits
    if here in stakes.kit.display.lands and not _hurried(stakes) and here != SENKAKUS:
        garrison = sum(map(state.steps, state.stack(here, stakes.side))) - state.steps(unit)
        if state.owner(here) != stakes.side or garrison < max(
            1, sum(map(state.steps, state.stack(here, stakes.enemy)))
        ):
            return []
    lands = [land for land in stakes.kit.display.lands if _garrison_wanted(stakes, land) > 0]
    found = [(mode, goal) for goal in (*lands, TAIWAN) for mode in FLIGHTS]
    if stakes.side != PRC and "airmobile" in traits and "airborne" not in traits and here != SENKAKUS:
        stop = SENKAKUS if here == JAPAN else JAPAN
        found += [("air_transport", stop)] * (state.owner(SENKAKUS) == stakes.side)
    return found


def crossing(stakes: Stakes) -> Order | None:
    """Those with most steps for their size first."""
    state, kit = stakes.state, stakes.kit
    waiting = [n for n in stakes.troops(stakes.side) if state.at[n] in kit.options and state.at[n] != TAIWAN]
    waiting += [hq for hq in kit.hqs[stakes.side] if state.at[hq] in kit.display.boxes]
    waiting = [unit for unit in waiting if not readiness.idle(state, unit)]
    waiting.sort(key=lambda unit: (kit.units[unit].hq, -state.steps(unit) / state.face(unit).stack))
    for unit in waiting:
        for mode, goal in _goals(stakes, unit):
            if lifts.cannot_use(state, unit, mode) or lifts.no_goal(state, unit, mode, goal):
                continue
            lift = Lift(mode, (unit,), state.at[unit], goal)
            if air.turned_back(state, lift) <= stakes.weights.hazard * (1 + _hurried(stakes) + (goal != TAIWAN)):
                return _with_others(stakes, lift, waiting)
    return None


def _with_others(stakes: Stakes, lift: Lift, waiting: list[UnitNumber]) -> Order:
    state, unit = stakes.state, lift.units[0]
    fellows = {*lifts.fellows(state, unit, lift.mode, lift.goal)}
    able = [other for other in waiting if other in fellows and (lift.mode, lift.goal) in _goals(stakes, other)]
    wanted = _garrison_wanted(stakes, lift.goal) if lift.goal in stakes.kit.display.lands else 0
    while wanted and len(able) > 1 and sum(map(state.steps, able[:-1])) >= wanted:
        able.pop()
    party = as_many_as_fit(
        able * (lift.origin in stakes.kit.display.boxes),
        lambda units: lifts.overloaded(state, Lift(lift.mode, units, lift.origin, lift.goal)),
        lift.units,
    )
    return Order(unit, lift.goal, lift.mode, party)
