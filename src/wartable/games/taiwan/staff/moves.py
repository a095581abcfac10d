"""A movement segment, order by order: landings, crossings, the army's plan, and then the ships' stations."""

from collections.abc import Callable

from wartable.games.taiwan.rules import marches, movement, readiness
from wartable.games.taiwan.staff import transport
from wartable.games.taiwan.staff.aims import Aims
from wartable.games.taiwan.staff.ground import Ground
from wartable.games.taiwan.staff.muster import Muster
from wartable.games.taiwan.staff.navy import Navy
from wartable.games.taiwan.staff.operations import Operations
from wartable.games.taiwan.staff.orders import Order, can_follow
from wartable.games.taiwan.staff.stakes import Stakes
from wartable.games.taiwan.state import LIFTED, State

Planner = Callable[[Stakes], list[Order]]


def plan(stakes: Stakes) -> list[Order]:
    """The ground units' orders. Flights come first, since they may be turned back."""
    muster = Muster(Ground(stakes))
    if muster.free:
        Operations(muster).carry_out()
        Aims(muster.ground).march(muster)
    flights: dict[object, list[int]] = {}
    for order in muster.orders:
        flights.setdefault((stakes.state.at[order.unit], order.goal, order.mode), []).append(order.unit)
    return [
        order._replace(party=tuple(flights[stakes.state.at[order.unit], order.goal, order.mode]))
        for order in sorted(muster.orders, key=lambda order: not order.mode)
    ]


class Segment:
    """The army's plan is kept for as long as every unit is where it started or where it was sent."""

    def __init__(self, planner: Planner) -> None:
        self._planner = planner
        self._clock: object = None
        self._before: list[int] = []
        self._orders: list[Order] = []

    def _holds(self, state: State) -> bool:
        if self._clock != (state.kit, state.turn, state.step):
            return False
        goals = {order.unit: order.goal for order in self._orders}
        if any(
            order.mode and state.status[order.unit] & LIFTED and state.at[order.unit] != order.goal
            for order in self._orders
        ):
            return False
        units = state.kit.units
        return all(at in (self._before[n], goals.get(n)) for n, at in enumerate(state.at) if units[n].kind == "ground")

    def _pending(self, state: State) -> Order | None:
        return next((order for order in self._orders if can_follow(state, order)), None)

    def next_order(self, stakes: Stakes) -> Order | None:
        state = stakes.state
        holds = self._holds(state)
        if holds and (order := self._pending(state)):
            return order
        navy = Navy(stakes)
        if order := navy.landing_order() or transport.crossing(stakes, airborne=False):
            return order
        if not holds:
            self._clock, self._before, self._orders = (
                (state.kit, state.turn, state.step),
                state.at.copy(),
                self._planner(stakes),
            )
        return (
            self._pending(state)
            or transport.crossing(stakes, airborne=True)
            or navy.station_order()
            or transport.rebasing(stakes)
            or _spread_out(stakes)
        )


def _spread_out(stakes: Stakes) -> Order | None:
    state = stakes.state
    for hex in movement.must_spread_out(state):
        for unit in state.stack(hex, stakes.side):
            if not readiness.idle(state, unit) and (ends := marches.March(state, unit).ends()):
                return Order(unit, Aims(Ground(stakes)).best_start(unit, ends))
    return None
