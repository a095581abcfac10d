"""A movement segment, order by order: landings, crossings, the army's plan, and then the ships' stations."""

from collections.abc import Callable

from wartable.games.taiwan.rules import marches, movement, readiness
from wartable.games.taiwan.staff import command, ferry, lines, reliefs, transport
from wartable.games.taiwan.staff.aims import Aims
from wartable.games.taiwan.staff.fleet import Fleet
from wartable.games.taiwan.staff.ground import Ground
from wartable.games.taiwan.staff.logistics import Logistics
from wartable.games.taiwan.staff.muster import Muster
from wartable.games.taiwan.staff.navy import Navy
from wartable.games.taiwan.staff.operations import Operations
from wartable.games.taiwan.staff.orders import Order, can_follow
from wartable.games.taiwan.staff.stakes import Stakes
from wartable.games.taiwan.state import LIFTED, State

Planner = Callable[[Stakes], list[Order]]


def navy_of(stakes: Stakes) -> Navy:
    return (ferry.Ferry if stakes.kit.terms.air_naval_only else Fleet if stakes.kit.advanced else Navy)(stakes)


def plan(stakes: Stakes) -> list[Order]:
    """The ground units' orders. Flights come first, since they may be turned back."""
    muster = Muster(Ground(stakes))
    if muster.free:
        if stakes.kit.advanced and not stakes.last_turn:
            muster.ground.cuts = lines.cuts(stakes, muster.free)
        operations = Operations(muster)
        operations.carry_out()
        Aims(muster.ground).march(muster)
        if stakes.weights.shrewd:
            reliefs.relieve(muster, operations.engaged)
    command.post_hqs(muster)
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
        state, navy = stakes.state, navy_of(stakes)
        if stakes.kit.terms.air_naval_only:
            return navy.landing_order() or ferry.crossing(stakes) or navy.station_order()
        holds = self._holds(state)
        if holds and (order := self._pending(state)):
            return order
        logistics = Logistics(stakes) if stakes.kit.advanced else None
        if (
            order := navy.landing_order()
            or (logistics and logistics.shipment(spare_room=False))
            or transport.crossing(stakes, airborne=False)
        ):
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
            or (logistics and (logistics.shipment(spare_room=True) or logistics.march()))
            or navy.station_order()
            or transport.rebasing(stakes)
            or _spread_out(stakes)
        )


def branch_order(stakes: Stakes, branches: frozenset[str]) -> Order | None:
    """The next order for the ships or the MSUs of a player who moves the troops."""
    navy = navy_of(stakes)
    if "naval" in branches and (order := navy.landing_order() or navy.station_order()):
        return order
    if "supply" not in branches or stakes.kit.terms.air_naval_only:
        return None
    logistics = Logistics(stakes)
    return logistics.shipment(spare_room=not stakes.waiting_to_cross(stakes.side)) or logistics.march()


def _spread_out(stakes: Stakes) -> Order | None:
    state = stakes.state
    for hex in movement.must_spread_out(state):
        for unit in state.stack(hex, stakes.side):
            if not readiness.idle(state, unit) and (ends := marches.March(state, unit).ends()):
                return Order(unit, Aims(Ground(stakes)).best_start(unit, ends))
    return None
