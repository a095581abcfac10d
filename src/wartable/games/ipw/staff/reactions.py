"""Answering the enemy's move: a reaction or an interception costs the unit its own next turn."""

from collections.abc import Iterator, Sequence

from wartable.board.grid import Hex
from wartable.games.ipw.kit import UnitNumber
from wartable.games.ipw.rules import combat, flight, movers, strengths
from wartable.games.ipw.rules.reach import Reach
from wartable.games.ipw.staff.odds import Fight
from wartable.games.ipw.staff.plans import Order
from wartable.games.ipw.staff.sky import Sky
from wartable.games.ipw.staff.stakes import Stakes
from wartable.games.ipw.state import COMPLETE

WORTHWHILE = 0.1


class Reactions:
    def __init__(self, stakes: Stakes) -> None:
        self._stakes, self._sky = stakes, Sky(stakes)
        self._threatened = combat.targets(stakes.state)
        self._fights: dict[object, tuple[Fight, dict[UnitNumber, Hex], int]] = {}

    def best(self) -> list[Order]:
        """The one reaction, or flight of interceptors, that gains most. Empty if none is worth its price."""
        gain, orders = max((*self._interceptions(), *self._marches()), default=(0, []))
        return orders if gain > WORTHWHILE else []

    def _price(self, unit: UnitNumber) -> float:
        stakes = self._stakes
        if stakes.state.status[unit] & COMPLETE or not stakes.turns_left[stakes.side]:
            return 0.0
        if stakes.kit.units[unit].aircraft:
            return stakes.weights.scramble * self._sky.upkeep(unit) * stakes.impulses(unit)
        return 0.3 * stakes.state.face(unit).combat

    def _blow(self, hex: Hex, reinforcement: Sequence[UnitNumber] = ()) -> float:
        """What the enemy would gain by attacking a hex with all that is beside and over it."""
        if hex not in self._threatened:
            return 0.0
        stakes = self._stakes
        state, units = stakes.state, stakes.kit.units
        troops = tuple([unit for unit in reinforcement if units[unit].land])
        if (hex, troops) not in self._fights:
            attackers, prize = combat.attackers_for(state, hex), stakes.swing(hex) + stakes.grounded(hex, stakes.side)
            self._fights[hex, troops] = (
                Fight(stakes, hex, (*state.index.stacks[hex], *troops), prize),
                {unit: state.at[unit] for unit in attackers if units[unit].land},
                sum(strengths.bombing_strength(state, unit) for unit in attackers if not units[unit].land),
            )
        fight, posts, support = self._fights[hex, troops]
        cover = sum(state.face(n).strike for n in reinforcement if strengths.gives_support(state, n))
        return max(0, fight.values(posts, [support], cover=cover)[0])

    def _interceptions(self) -> Iterator[tuple[float, list[Order]]]:
        stakes, sky = self._stakes, self._sky
        state, side = stakes.state, stakes.side
        if not sky.free:
            return
        for hex in sorted({*self._threatened, *(state.at[unit] for unit in state.airborne(stakes.enemy))}):
            if not any(sky.reaches(unit, hex) for unit in sky.free):
                continue
            theirs, ours, blow = state.overhead(hex, stakes.enemy), state.overhead(hex, side), self._blow(hex)
            able = [
                unit
                for unit in (sky.free if theirs or blow else ())
                if sky.reaches(unit, hex) and not stakes.provokes([unit], theirs)
                if hex == state.at[unit] or not flight.suppressed(state, unit)
            ]
            able.sort(key=lambda unit: -state.face(unit).air_superiority if theirs else -state.face(unit).strike)
            before = sky.dogfight(ours, theirs)
            for size in range(1, min(len(able), sky.room(hex)) + 1):
                party = able[:size]
                gain = blow - self._blow(hex, party) + sky.dogfight([*ours, *party], theirs) - before
                yield gain - sky.flak(hex, party) - sum(map(self._price, party)), [Order(unit, hex) for unit in party]

    def _marches(self) -> Iterator[tuple[float, list[Order]]]:
        """To stiffen a hex that is about to be attacked or, with no turn left, to stand in an empty objective."""
        stakes = self._stakes
        state, kit, side = stakes.state, stakes.kit, stakes.side
        empty = [] if stakes.turns_left[side] else [hex for hex in kit.objectives if not state.holder(hex)]
        for unit in kit.reactors[side]:
            if not kit.units[unit].land or not (self._threatened or empty) or not movers.ready(state, unit):
                continue
            here = state.at[unit]
            alone = len(state.stack(here, side)) == 1
            price = self._price(unit) + stakes.swing(here) * (alone or here in self._threatened)
            for hex in sorted(Reach(state, unit).modes.keys() & {*self._threatened, *empty}):
                if hex in empty:
                    gain = stakes.points(hex, side) + stakes.points(hex, stakes.enemy) / 4 * (not stakes.last_impulse)
                    yield gain - price, [Order(unit, hex)]
                elif len(state.stack(hex, side)) < kit.numbers.stacking:
                    yield self._blow(hex) - self._blow(hex, [unit]) - price, [Order(unit, hex)]
