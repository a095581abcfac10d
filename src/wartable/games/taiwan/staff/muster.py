"""A movement segment's plan as it takes shape: who is still free, where each can go, and who is to be where."""

from collections.abc import Sequence
from functools import cached_property

from wartable.board import grid
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.kit.tables import total
from wartable.games.taiwan.places import LAST_AREA, Place
from wartable.games.taiwan.rules import journeys, lifts, readiness, stacking
from wartable.games.taiwan.rules.marches import March
from wartable.games.taiwan.staff import air, beaches
from wartable.games.taiwan.staff.ground import Ground
from wartable.games.taiwan.staff.orders import Order
from wartable.games.taiwan.state import Lift, Mode

FLIGHTS: tuple[Mode, ...] = ("paradrop", "airmobile")


class Muster:
    def __init__(self, ground: Ground) -> None:
        self.ground, self.stakes, self.state = ground, ground.stakes, ground.state
        stakes, state, kit = self.stakes, self.state, self.stakes.kit
        self.orders: list[Order] = []
        self.posted: dict[Place, list[UnitNumber]] = {}
        self.free: dict[UnitNumber, set[Place]] = {}  # with the places that each can march to, or stay in
        self.reach: dict[UnitNumber, set[Place]] = {}  # the same, for those that have had their orders too
        self._modes: dict[UnitNumber, list[Mode]] = {}
        self._flights: dict[tuple[UnitNumber, Place], list[tuple[Order, float]]] = {}
        self._risks: dict[tuple[Mode, Place, Place], float] = {}
        self._roots: dict[UnitNumber, float] = {}
        self._hqs: list[UnitNumber] = []
        self._lifted: dict[Mode, int] = dict.fromkeys(FLIGHTS, 0)
        for unit in kit.ground[stakes.side]:
            place = state.at[unit]
            if place not in kit.options:
                continue
            if readiness.idle(state, unit):
                self.posted.setdefault(place, []).append(unit)
            elif kit.units[unit].hq:
                self._hqs.append(unit)
            else:
                self._free(unit)

    def _free(self, unit: UnitNumber) -> None:
        self.free[unit] = self.reach[unit] = {self.state.at[unit], *March(self.state, unit).costs}
        self._modes[unit] = [mode for mode in FLIGHTS if self._may_fly(unit, mode)]

    def release_hqs(self) -> list[UnitNumber]:
        """They are held back until the troops have been placed."""
        for hq in self._hqs:
            self._free(hq)
        return self._hqs

    def _may_fly(self, unit: UnitNumber, mode: Mode) -> bool:
        """Marines keep to their ships while the first landing is still to be made."""
        stakes = self.stakes
        sailing = "marine" in stakes.kit.units[unit].traits and not stakes.quays(stakes.side)
        return not sailing and not lifts.cannot_use(self.state, unit, mode)

    def flies(self, unit: UnitNumber) -> bool:
        return bool(self._modes[unit])

    def within_reach(self, place: Place) -> list[UnitNumber]:
        """The free units that can march to a place, or that might fly there."""
        return [unit for unit, reach in self.free.items() if place in reach or self._modes[unit]]

    def stack(self, place: Place) -> list[UnitNumber]:
        return self.posted.get(place, [])

    def way(self, unit: UnitNumber, place: Place, with_it: Sequence[Order] = ()) -> tuple[Order, float] | None:
        """How a free unit could get to a place and at what cost, if the orders `with_it` were given too."""
        state, marching = self.state, place in self.free[unit]
        if not marching and not self._by_air(unit, place):
            return None
        there = [unit, *self.stack(place), *[order.unit for order in with_it if order.goal == place]]
        if state.weight(there) > stacking.limit(state, place):
            return None
        if marching:
            return Order(unit, place), self.march_cost(unit, place)
        for order, cost in self._by_air(unit, place):
            assert order.mode
            load = state.weight([unit, *[other.unit for other in with_it if other.mode == order.mode]])
            if self._lifted[order.mode] + load <= lifts.capacity(state, unit, order.mode):
                return order, cost + self._leaving(unit, place)
        return None

    def march_cost(self, unit: UnitNumber, goal: Place) -> float:
        return self._leaving(unit, goal) if goal != self.state.at[unit] else 0

    def _leaving(self, unit: UnitNumber, goal: Place) -> float:
        stakes = self.stakes
        if unit not in self._roots:
            self._roots[unit] = self._uprooting(unit)
        if not stakes.kit.advanced:
            return self._roots[unit]
        if stakes.kit.units[unit].hq:
            return stakes.weights.inertia
        return self._roots[unit] + stakes.hunger(unit, goal) - stakes.hunger(unit, self.state.at[unit])

    def _uprooting(self, unit: UnitNumber) -> float:
        state, weights, place = self.state, self.stakes.weights, self.state.at[unit]
        prize = self.stakes.prizes.get(place, 0)
        if place in state.clearing or (state.kit.advanced and state.stack(place, self.stakes.enemy)):
            return weights.resolve * prize / max(1, len(state.stack(place, self.stakes.side)))
        return weights.inertia + weights.roots * (
            prize > 0 and place not in state.beachheads and not self._arrived(unit)
        )

    def _arrived(self, unit: UnitNumber) -> bool:
        return unit in self.state.left

    def _by_air(self, unit: UnitNumber, place: Place) -> list[tuple[Order, float]]:
        if not self._modes[unit]:
            return []
        if (unit, place) not in self._flights:
            state, stakes, found = self.state, self.stakes, []
            for mode in self._modes[unit] * self._supported(place):
                if not lifts.no_goal(state, unit, mode, place):
                    if (flight := (mode, state.at[unit], place)) not in self._risks:
                        self._risks[flight] = air.turned_back(state, Lift(mode, (unit,), state.at[unit], place))
                    risk = self._risks[flight]
                    if mode == "paradrop":
                        column, terms = journeys.drop_zone(state, stakes.side, place)
                        risk += 1 - stakes.kit.tables.chances("paradrop", total(terms), column).get("-", 0)
                    cost = stakes.weights.readiness * (not stakes.last_turn) + risk * stakes.strength(unit)
                    found.append((Order(unit, place, mode), cost))
            self._flights[unit, place] = found
        return self._flights[unit, place]

    def _supported(self, place: Place) -> bool:
        """Until the last turn nobody is flown in beyond the reach of a link-up."""
        anywhere = place <= LAST_AREA or self.stakes.last_turn
        anywhere |= self.stakes.blockaded and not self.state.held_by(self.stakes.side)
        return anywhere or place in self._linked

    @cached_property
    def _linked(self) -> set[Place]:
        return set[Place]().union(*[grid.within(hex, self.stakes.weights.link_up) for hex in self._friends])

    @cached_property
    def _friends(self) -> list[Place]:
        """Where the army is, or else where it is going to land."""
        stakes, held = self.stakes, self.state.held_by(self.stakes.side)
        if held or not (stations := beaches.stations(stakes, stakes.side)):
            return held
        return [max(stations, key=stations.__getitem__)]

    def give(self, order: Order) -> None:
        del self.free[order.unit]
        self.posted.setdefault(order.goal, []).append(order.unit)
        if order.mode:
            self._lifted[order.mode] += self.state.face(order.unit).stack
        if order.goal != self.state.at[order.unit]:
            self.orders.append(order)

    def redirect(self, unit: UnitNumber, post: Place, goal: Place) -> None:
        """A unit that was to march to one place, or to stay there, marches to another."""
        self.posted[post].remove(unit)
        self.orders = [order for order in self.orders if order.unit != unit]
        self.free[unit] = self.reach[unit]
        self.give(Order(unit, goal))
