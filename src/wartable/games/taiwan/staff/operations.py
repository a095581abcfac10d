"""What can be done in this very move: places to take, clear or hold, and attacks to set up."""

from collections import Counter
from typing import NamedTuple

from wartable.board import grid
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.places import LAST_AREA, Place
from wartable.games.taiwan.rules import combat, control, strengths
from wartable.games.taiwan.staff import air, odds
from wartable.games.taiwan.staff.muster import Muster
from wartable.games.taiwan.staff.orders import Order
from wartable.games.taiwan.state import Units

LARGEST = 10  # the units that are tried for one operation
SHELTER = 0.75  # the share of the danger to attackers that is left after their attack


class Operation(NamedTuple):
    gain: float = 0
    orders: tuple[Order, ...] = ()
    attackers: Units = ()  # those that it adds


class Operations:
    def __init__(self, muster: Muster) -> None:
        self.muster, self.ground, self.stakes, self.state = muster, muster.ground, muster.stakes, muster.state
        self.engaged: dict[UnitNumber, Place] = {}  # with the place that each is to attack
        self._trial = self.stakes.trial()  # the coming combat segment, with units set down where they might be
        following = self.stakes.steps_to_come[:1]
        self._fighting = any(step.kind == "combat" and step.who == self.state.now.who for step in following)
        if self._fighting:
            self._trial.step = following[0].id
        self._gains: dict[tuple[int, ...], float] = {}  # by target, attackers and their places
        self._edges: dict[Place, int] = {}

    def carry_out(self) -> None:
        """The operation that gains most for the units that it needs, and then the next, which may add to it."""
        stakes, state, muster = self.stakes, self.state, self.muster
        lands = [place for place in stakes.kit.display.lands if state.stack(place, stakes.enemy)]
        held = [*lands, *state.held_by(stakes.enemy)]
        posts = [
            place
            for place in dict.fromkeys((*stakes.prizes, *self.ground.blockades, *self.ground.cuts))
            if place not in held
        ]
        known = {place: self._weigh(place) for place in (*posts, *held * self._fighting)}
        while known := {place: each for place, each in known.items() if each.gain > 0}:
            place = max(known, key=lambda at: self._merit(known[at]))
            best = known[place]
            for order in best.orders:
                muster.give(order)
            self.engaged |= dict.fromkeys(best.attackers, place)
            used, goals = {order.unit for order in best.orders}, {order.goal for order in best.orders}
            flown = any(order.mode for order in best.orders)
            for other, each in known.items():
                stale = any(o.unit in used or o.goal in goals or (flown and o.mode) for o in each.orders)
                if stale or other == place or not self.engaged.keys().isdisjoint(each.attackers):
                    known[other] = self._weigh(other)

    def _merit(self, operation: Operation) -> float:
        return float(operation.gain / max(1, len(operation.orders)) ** self.stakes.weights.thrift)

    def _weigh(self, place: Place) -> Operation:
        return self._attack(place) if self.state.stack(place, self.stakes.enemy) else self._post(place)

    def _effort(self, unit: UnitNumber) -> float:
        return self.stakes.weights.effort * self.stakes.strength(unit)

    def _post(self, place: Place) -> Operation:
        """The stack is built up by the unit that adds most for its size, and the best stage is kept."""
        muster, state, value = self.muster, self.state, self.ground.value
        stack = [*muster.stack(place)]
        ours = (
            state.owner(place) == self.stakes.side
            and place not in self.ground.blockades
            and place not in self.ground.cuts
        )
        if ours and not self.ground.threats.to(place).entry:
            return Operation()
        if not (able := [unit for unit in muster.within_reach(place) if muster.way(unit, place)]):
            return Operation()
        best, orders, spent, before = Operation(), list[Order](), 0.0, value(place, stack)
        while ways := [way for unit in able if unit not in stack and (way := self._way(unit, place, orders, ours))]:
            now = value(place, stack)
            order, cost = max(
                ways, key=lambda way: value(place, [*stack, way[0].unit]) - now - way[1] - self._effort(way[0].unit)
            )
            orders.append(order)
            stack.append(order.unit)
            spent += cost + self._effort(order.unit)
            best = max(best, Operation(value(place, stack) - before - spent, tuple(orders)), key=self._merit)
        return best

    def _way(self, unit: UnitNumber, place: Place, orders: list[Order], garrison: bool) -> tuple[Order, float] | None:
        way, trek, here = self.muster.way(unit, place, orders), self.stakes.weights.trek, self.state.at[unit]
        if way and garrison and trek and min(here, place) > LAST_AREA:
            return way[0], way[1] + trek * grid.distance(here, place)
        return way

    def _approaches(self, target: Place) -> list[Place]:
        state, island, side = self.state, self.stakes.kit.island, self.stakes.side
        if target <= LAST_AREA:
            return [target]
        return [
            hex
            for hex in island.neighbours[target]
            if not island.severed(hex, target)
            and not state.stack(hex, self.stakes.enemy)
            and not control.needs_clearing(state, side, hex)
            and hex in island.in_play
        ]

    def _can_attack(self, unit: UnitNumber, origin: Place, target: Place) -> bool:
        """It leaves the unit standing there in the trial position."""
        if self._trial.at[unit] != origin:
            self._trial.at[unit] = origin
        return not combat.cannot_attack(self._trial, unit, target)

    def _gain(self, target: Place, attackers: list[UnitNumber]) -> float:
        if not attackers:
            return 0
        if target not in self._edges:
            self._edges[target] = air.expected_edge(self._trial, target) + air.guns_to_come(self.stakes, target)
        trial = self._trial
        if (case := (target, *attackers, *[trial.at[unit] for unit in attackers])) not in self._gains:
            tally = strengths.tally(trial, target, tuple(attackers))
            rash = odds.is_rash(self.stakes, tally)
            self._gains[case] = 0 if rash else odds.gain(self.stakes, tally, self._edges[target])
        return self._gains[case]

    def _attack(self, target: Place) -> Operation:
        """Units are added from the strongest down, each where it is safest, and the best stage is kept."""
        muster, state, approaches = self.muster, self.state, self._approaches(target)
        posted = [n for at in approaches for n in muster.stack(at) if self._can_attack(n, at, target)]
        posted += combat.afloat(state, target)
        engaged = [unit for unit in posted if self.engaged.get(unit) == target]
        attackers, before = [unit for unit in posted if unit not in self.engaged], self._gain(target, engaged)
        able = [unit for unit, reach in muster.free.items() if muster.flies(unit) or not reach.isdisjoint(approaches)]
        able.sort(key=lambda unit: (muster.free[unit].isdisjoint(approaches), -state.face(unit).attack))
        if self.stakes.kit.advanced:
            able = self._by_formation(able, attackers + engaged, approaches)
        best = Operation(self._gain(target, engaged + attackers) - before, (), tuple(attackers))
        orders, spent = list[Order](), 0.0
        for unit in able:
            if len(orders) < LARGEST and (found := self._best_approach(unit, target, approaches, orders)):
                orders.append(found[0])
                attackers.append(unit)
                spent += found[1] + self._effort(unit)
                gain = self._gain(target, engaged + attackers) - before - spent
                best = max(best, Operation(gain, tuple(orders), tuple(attackers)), key=self._merit)
        return best

    def _by_formation(
        self, able: list[UnitNumber], begun: list[UnitNumber], approaches: list[Place]
    ) -> list[UnitNumber]:
        """Each further formation in an attack is a handicap, so the strongest that can march there goes in first."""
        state, units, totals = self.state, self.stakes.kit.units, Counter[str]()
        flown = {unit for unit in able if self.muster.free[unit].isdisjoint(approaches)}
        for unit in (*able, *begun):
            totals[units[unit].formation] += state.face(unit).attack * (unit not in flown)
        return sorted(able, key=lambda unit: (unit in flown, -totals[units[unit].formation]))

    def _best_approach(
        self, unit: UnitNumber, target: Place, approaches: list[Place], orders: list[Order]
    ) -> tuple[Order, float] | None:
        """With what it costs to stand there."""
        muster, found = self.muster, []
        for place in approaches:
            if (way := muster.way(unit, place, orders)) and self._can_attack(unit, place, target):
                others = [*muster.stack(place), *[order.unit for order in orders if order.goal == place]]
                standing = self.ground.joining(unit, place, others)
                cost = way[1] - (standing if standing > 0 else standing * SHELTER)
                found.append(
                    (
                        cost - self.stakes.weights.push * strengths.attacking(self._trial, unit, target).value,
                        cost,
                        way[0],
                    )
                )
        if not found:
            return None
        _, cost, order = min(found, key=lambda each: each[0])
        self._can_attack(unit, order.goal, target)
        return order, cost
