"""Each kind of question, and the part of the staff that answers it."""

from collections.abc import Callable, Collection, Hashable
from functools import lru_cache
from typing import Any, cast

from msgspec import msgpack

from wartable.ai.options import values, with_value
from wartable.engine.decisions import END, Decision, Option
from wartable.engine.game import Game
from wartable.engine.groups import Group
from wartable.games.ipw.kit import UnitNumber
from wartable.games.ipw.kit.theatre import Base
from wartable.games.ipw.rules import landing, movers
from wartable.games.ipw.sides import SIDES, Side
from wartable.games.ipw.staff import aims, attacks, bombing, marches, politics, results, sorties
from wartable.games.ipw.staff.ground import Ground
from wartable.games.ipw.staff.plans import Order, Plan
from wartable.games.ipw.staff.reactions import Reactions
from wartable.games.ipw.staff.stakes import Stakes
from wartable.games.ipw.staff.threats import Threats
from wartable.games.ipw.staff.weights import weights_for
from wartable.games.ipw.state import COMPLETE, MOVED, State

Asked = Decision[Any]
Answer = Option[Any]


class Staff:
    """`planner` says what each unit is for, and `weights` are its posture. Everything else carries that out.

    It remembers an impulse's plan, and the orders that it has yet to give. It follows those only while the position
    is the one that it expected.
    """

    def __init__(self, seed: int, planner: Callable[[Stakes], Plan] = aims.plan) -> None:
        self.weights = {side: weights_for(side, seed) for side in SIDES}
        self.planner = planner
        self._plans: dict[object, Plan] = {}  # by impulse
        self._orders: dict[object, Order | None] = {}  # by position: the next move, or None to end the segment

    def choose(self, game: Game) -> Answer:
        decision, state = game.decision, game.state
        if decision.kind in ("move", "react"):
            return self._next_unit(state, decision)
        if len(decision.options) == 1:
            return decision.options[0]
        if decision.kind in ("destination", "flight", "intercept") and (answer := self._ordered(state, decision)):
            return answer
        answer = _ANSWERS[decision.kind](self, self._stakes(state, decision), decision)
        return answer or decision.options[0]

    def _stakes(self, state: State, decision: Asked) -> Stakes:
        side = cast(Side, decision.side)
        return Stakes(state, side, self.weights[side])

    def plan(self, stakes: Stakes) -> Plan:
        """For this impulse. Out of turn there is none."""
        state = stakes.state
        if state.phasing != stakes.side:
            return {}
        if (impulse := _impulse(state)) not in self._plans:
            self._plans = {impulse: self.planner(stakes)}
        return self._plans[impulse]

    def _marches(self, stakes: Stakes) -> list[Order]:
        """With a new plan. Every rehearsal of a posture begins from one position, so the last few are kept."""
        state = stakes.state
        worked_out = _worked_out(state.kit, msgpack.encode(state), stakes.weights, self.planner)
        if not worked_out:
            plan = self.planner(stakes)
            worked_out.append((plan, marches.orders(stakes, plan)))
        plan, orders = worked_out[0]
        self._plans = {_impulse(state): plan}
        return orders

    def ground(self, stakes: Stakes) -> Ground:
        return Ground(stakes, self.plan(stakes))

    def _next_unit(self, state: State, decision: Asked) -> Answer:
        position = _position(state, state.at, state.status)
        order = self._orders.get(position)
        if position not in self._orders or (
            order and not movers.movable(state, cast(Side, decision.side), [order.unit])
        ):
            stakes = self._stakes(state, decision)
            reacting = decision.kind == "react"
            orders = Reactions(stakes).best() if reacting else self._marches(stakes)
            self._remember(state, orders, complete=not reacting)
            order = orders[0] if orders else None
        return state.kit.unit_options[order.unit] if order else END

    def _remember(self, state: State, orders: list[Order], complete: bool) -> None:
        at, status, self._orders = state.at.copy(), state.status.copy(), {}
        for order in orders:
            self._orders[_position(state, at, status)] = order
            at[order.unit] = order.place
            status[order.unit] |= MOVED
        if complete:
            self._orders[_position(state, at, status)] = None

    def _ordered(self, state: State, decision: Asked) -> Answer | None:
        order = self._orders.get(_position(state, state.at, state.status))
        if not order or order.unit != decision.about.unit:
            return None
        return with_value(decision, Base(order.place) if order.lands else order.place)


@lru_cache(maxsize=128)
def _worked_out(*situation: Hashable) -> list[tuple[Plan, list[Order]]]:
    return []


def _impulse(state: State) -> tuple[object, ...]:
    return state.kit, state.turn, state.phasing, state.impulse


def _position(state: State, at: list[int], status: list[int]) -> tuple[object, ...]:
    """All that a segment's orders depend on."""
    clock = state.kit, state.turn, state.phasing, state.impulse, state.segment
    return tuple(at), tuple([each & ~COMPLETE for each in status]), clock, state.damage


def _regroup(decision: Asked, wanted: Collection[UnitNumber]) -> Answer | None:
    """Put in one more unit that is wanted, or leave out one that is not, if the rules allow."""
    group: Group = decision.about
    if missing := [unit for unit in group.members if unit in wanted and unit not in group.chosen]:
        return decision.find(f"add:{group.members[missing[0]]}")
    spare = {f"leave:{group.members[unit]}" for unit in group.chosen if unit not in wanted}
    return next((option for option in decision.options if option.id in spare), None)


def _place(staff: Staff, stakes: Stakes, decision: Asked) -> Answer | None:
    """The best place for a unit that has no order: it arrives, comes ashore, or was picked up by another player."""
    unit = decision.about if isinstance(decision.about, int) else decision.about.unit
    counter, places = stakes.kit.units[unit], values(decision)
    if unit == stakes.kit.task_force:
        return with_value(decision, sorties.best_station(stakes, places))
    if counter.land:
        ashore = [place for place in places if place not in stakes.kit.theatre.sea]
        return with_value(decision, staff.ground(stakes).best(unit, ashore)) if ashore else None
    bases = sorties.Bases(stakes, Threats(stakes))
    if landings := [base.place for base in values(decision, Base)]:
        return with_value(decision, Base(bases.best(unit, landings)))
    if decision.kind == "arrival":
        return with_value(decision, bases.best(unit, places))
    crowd = stakes.kit.numbers.air_stacking
    roomy = [hex for hex in places if len(stakes.state.overhead(hex, stakes.side)) < crowd]
    return with_value(decision, min(roomy or places, key=lambda hex: stakes.state.holder(hex) != stakes.side))


def _landing(staff: Staff, stakes: Stakes, decision: Asked) -> Answer | None:
    """All go home, once those whose homes are in danger have been sent elsewhere."""
    bases, homes = sorties.Bases(stakes, Threats(stakes)), landing.homes(stakes.state, stakes.side)
    for unit in values(decision):
        enough = bases.value(unit, homes[unit]) + bases.CONTENT
        if enough < 0 and any(bases.value(unit, place) > enough for place in landing.bases(stakes.state, unit)):
            return with_value(decision, unit)
    return None


def _strike(staff: Staff, stakes: Stakes, decision: Asked) -> Answer | None:
    choice = bombing.best_blow(stakes, values(decision))
    return with_value(decision, choice.hex) if choice and choice.gain > 0 else END


def _weapon(staff: Staff, stakes: Stakes, decision: Asked) -> Answer | None:
    choice = bombing.best_blow(stakes, [decision.about.subject])
    if not choice:
        return None
    return with_value(decision, choice.blow) or _regroup(decision, choice.blow.firers)


def _attack(staff: Staff, stakes: Stakes, decision: Asked) -> Answer | None:
    attack = attacks.best_attack(stakes, staff.plan(stakes), values(decision))
    return with_value(decision, attack.hex) if attack.gain > 0 or END not in decision.options else END


def _attackers(staff: Staff, stakes: Stakes, decision: Asked) -> Answer | None:
    attack = attacks.best_attack(stakes, staff.plan(stakes), [decision.about.subject])
    return _regroup(decision, attack.units) or with_value(decision, attack.crt)


def _advance(staff: Staff, stakes: Stakes, decision: Asked) -> Answer | None:
    group: Group = decision.about
    party = results.advancers(staff.ground(stakes), [*group.members], group.subject)
    return (party and _regroup(decision, party)) or with_value(decision, bool(party))


def _first(staff: Staff, stakes: Stakes, decision: Asked) -> Answer:
    """The rules' default: every gun fires, and every marker on our own ground is lifted."""
    return decision.options[0]


_ANSWERS: dict[str, Callable[[Staff, Stakes, Asked], Answer | None]] = {
    "intervention": lambda staff, stakes, asked: with_value(asked, politics.should_call(stakes)),
    "cease_fire": lambda staff, stakes, asked: with_value(asked, politics.accepts_cease_fire(stakes)),
    **dict.fromkeys(("arrival", "destination", "flight", "intercept", "beach", "base"), _place),
    "landing": _landing,
    "excess": lambda staff, stakes, asked: with_value(
        asked, min(values(asked), key=lambda n: stakes.state.face(n).combat)
    ),
    "air_defence": _first,
    "lift": _first,
    "strike": _strike,
    "weapon": _weapon,
    "attack": _attack,
    "attackers": _attackers,
    "support": lambda staff, stakes, asked: asked.find("support" if politics.is_losing(stakes) else "withhold"),
    "stand": lambda staff, stakes, asked: with_value(asked, results.stands(staff.ground(stakes), asked.about)),
    "retreat": lambda staff, stakes, asked: with_value(
        asked, results.best_exit(staff.ground(stakes), asked.about.unit, values(asked))
    ),
    "advance": _advance,
}
