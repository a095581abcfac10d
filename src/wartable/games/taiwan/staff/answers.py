"""Each kind of question, and the part of the staff that answers it."""

from collections.abc import Callable
from typing import Any, cast

from wartable.ai.options import values, with_value
from wartable.engine.decisions import END
from wartable.engine.game import Game
from wartable.engine.groups import Group
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.places import INDIAN_OCEAN, JAPAN, LAST_AREA
from wartable.games.taiwan.rules import clearing, lifts, movement, ships
from wartable.games.taiwan.sides import ALLIES, SIDES, Side
from wartable.games.taiwan.staff import advanced_answers, air, air_war, attacks, beaches, moves, navy, rear, transport
from wartable.games.taiwan.staff.fleet import Fleet
from wartable.games.taiwan.staff.ground import Ground
from wartable.games.taiwan.staff.logistics import Logistics
from wartable.games.taiwan.staff.orders import Order
from wartable.games.taiwan.staff.replies import Answer, Asked, regroup
from wartable.games.taiwan.staff.stakes import Stakes
from wartable.games.taiwan.staff.weights import weights_for
from wartable.games.taiwan.state import Lift, State


class Staff:
    """`planner` gives the army's orders for a movement segment, and `weights` are each side's posture.

    It remembers the segment's plan and the order in hand, and follows them only in the position that it expected.
    """

    def __init__(self, seed: int, planner: moves.Planner = moves.plan) -> None:
        self.weights = {side: weights_for(side, seed) for side in SIDES}
        self.segment = moves.Segment(planner)
        self._in_hand: tuple[object, Order | None] = None, None

    def choose(self, game: Game) -> Answer:
        decision, side = game.decision, cast(Side, game.decision.side)
        stakes = Stakes(game.state, side, self.weights[side])
        open_ended = decision.kind == "move" or (game.state.kit.advanced and isinstance(decision.about, Group))
        if not open_ended and len(decision.options) == 1:
            return decision.options[0]
        return ANSWERS[decision.kind](self, stakes, decision) or decision.options[0]

    def deputise(self, game: Game, branches: frozenset[str]) -> Answer | None:
        """In a movement segment: the ships and the Marines aboard for "naval", and the MSUs for "supply"."""
        if game.decision.kind != "move":
            return None
        side = cast(Side, game.decision.side)
        if order := moves.branch_order(Stakes(game.state, side, self.weights[side]), branches):
            self.take_up(game.state, order)
        return order and game.state.kit.unit_options[order.unit]

    def take_up(self, state: State, order: Order) -> None:
        self._in_hand = _position(state), order

    def order(self, state: State, unit: UnitNumber | None = None) -> Order | None:
        """The one that is being carried out, unless somebody else chose the piece."""
        position, order = self._in_hand
        return order if order and position == _position(state) and unit in (None, order.unit) else None


def _position(state: State) -> object:
    return state.kit, state.turn, state.step, tuple(state.at), tuple(state.status)


def _order_for(staff: Staff, stakes: Stakes, unit: UnitNumber) -> Order | None:
    """A deputy that has forgotten its order for a ship or an MSU works it out again."""
    state, kind = stakes.state, stakes.kit.units[unit].kind
    if order := staff.order(state, unit):
        return order
    if kind == "ship":
        return moves.navy_of(stakes).order_for(unit)
    return Logistics(stakes).order_for(unit) if kind == "supply" else None


def _move(staff: Staff, stakes: Stakes, decision: Asked) -> Answer | None:
    if order := staff.segment.next_order(stakes):
        staff.take_up(stakes.state, order)
        return stakes.kit.unit_options[order.unit]
    hex = beaches.beachhead_to_lift(stakes)
    return with_value(decision, movement.LiftBeachhead(hex)) if hex else END


def _destination(staff: Staff, stakes: Stakes, decision: Asked) -> Answer | None:
    order = _order_for(staff, stakes, decision.about)
    ordered = order and with_value(decision, order.mode or order.goal)
    return ordered or _set_down(staff, stakes, decision)


def _set_down(staff: Staff, stakes: Stakes, decision: Asked) -> Answer | None:
    """The best of the places that are offered to a piece with no order."""
    unit = decision.about.units[0] if isinstance(decision.about, Lift) else decision.about
    places, kind = values(decision), stakes.kit.units[unit].kind
    if not places or kind == "ship":
        return None
    if kind == "supply":
        return with_value(decision, Logistics(stakes).best_place(unit, places))
    if JAPAN in places and decision.kind == "arrival" and stakes.kit.advanced and kind == "ground":
        places = [place for place in places if stakes.lines.feeds(unit, place)]
    if kind == "helicopter":
        return with_value(decision, transport.best_base(Ground(stakes), unit, places))
    return with_value(decision, attacks.best_hex(stakes, unit, places))


def _follow(staff: Staff, stakes: Stakes, decision: Asked) -> Answer | None:
    order = _order_for(staff, stakes, decision.about.units[0] if decision.kind == "lift" else decision.about)
    return (order and with_value(decision, order.goal)) or _set_down(staff, stakes, decision)


def _lift_party(staff: Staff, stakes: Stakes, decision: Asked) -> Answer | None:
    state, order, group = stakes.state, staff.order(stakes.state), cast(Group, decision.about)
    if change := order and order.mode in lifts.MODES and regroup(decision, {*order.party, *group.chosen}):
        return change
    lift = Lift(group.purpose, group.chosen, state.at[group.chosen[0]], group.subject)
    offered = values(decision)
    return with_value(decision, air.escort(stakes, lift, offered)) if len(offered) > 1 else None


def _sail(staff: Staff, stakes: Stakes, decision: Asked) -> Answer | None:
    state, ship = stakes.state, decision.about
    order = _order_for(staff, stakes, ship)
    return order and with_value(decision, ships.LOAD.value if order.goal == state.at[ship] else order.goal)


def _convoy(staff: Staff, stakes: Stakes, decision: Asked) -> Answer | None:
    order = _order_for(staff, stakes, decision.about.purpose)
    return order and regroup(decision, {order.unit, *order.party})


def _load(staff: Staff, stakes: Stakes, decision: Asked) -> Answer | None:
    """In the standard game the rules suggest the strongest load."""
    party = stakes.kit.advanced and Fleet(stakes).load(decision.about.purpose)
    return regroup(decision, party) if party else None


def _landing(staff: Staff, stakes: Stakes, decision: Asked) -> Answer | None:
    order = staff.order(stakes.state, decision.about[0])
    place = order.goal if order else beaches.shore_for(stakes, decision.about)
    return with_value(decision, place)


def _landing_party(staff: Staff, stakes: Stakes, decision: Asked) -> Answer | None:
    """As many as fit, the strongest first."""
    group: Group = decision.about
    left = sorted((unit for unit in group.members if unit not in group.chosen), key=stakes.strength, reverse=True)
    return next(filter(None, (decision.find(f"add:{group.members[unit]}") for unit in left)), None)


def _beachhead(staff: Staff, stakes: Stakes, decision: Asked) -> Answer | None:
    """A new one, unless that would take one from where it is guarded."""
    state, hexes = stakes.state, values(decision)
    return with_value(
        decision, next((hex for hex in hexes if hex == decision.about or not state.stack(hex, stakes.side)), None)
    )


def _attack(staff: Staff, stakes: Stakes, decision: Asked) -> Answer | None:
    found = [attacks.attack_on(stakes, place) for place in values(decision)]
    due = [
        attack
        for attack in found
        if attack.gain > stakes.weights.worthwhile or attack.place in stakes.state.assaults.values()
    ]
    return with_value(decision, max(due).place if due else None)


def _attackers(staff: Staff, stakes: Stakes, decision: Asked) -> Answer | None:
    attack = attacks.attack_on(stakes, decision.about.subject)
    return regroup(decision, attack.units) or with_value(decision, attack.lead)


def _support(staff: Staff, stakes: Stakes, decision: Asked) -> Answer | None:
    points, pieces = attacks.support(stakes, [*decision.about.members])
    return regroup(decision, pieces) or decision.find(f"air:{points}")


def _advance(staff: Staff, stakes: Stakes, decision: Asked) -> Answer | None:
    party = attacks.advancers(Ground(stakes), decision.about.subject, [*decision.about.members])
    return (party and regroup(decision, party)) or decision.find("advance" if party else "stay")


def _exploit(staff: Staff, stakes: Stakes, decision: Asked) -> Answer | None:
    return with_value(
        decision, attacks.best_hex(stakes, decision.about, [stakes.state.at[decision.about], *values(decision)])
    )


def _setup(staff: Staff, stakes: Stakes, decision: Asked) -> Answer | None:
    """The automatic set-up loads the PRC's ships and puts them inshore, which is all that it needs."""
    return with_value(decision, values(decision)[0]) if stakes.side == ALLIES else None


def _place(staff: Staff, stakes: Stakes, decision: Asked) -> Answer | None:
    """A jump jet takes the first that is offered, which is a carrier if there is one."""
    places = values(decision) if stakes.kit.units[decision.about].kind != "air" else []
    return with_value(decision, rear.garrison(stakes, decision.about, places)) if places else None


def _refuge(staff: Staff, stakes: Stakes, decision: Asked) -> Answer | None:
    """The open sea, where ships still count for its control; or else a port, from which they are soonest back."""
    seas = stakes.kit.display.seas
    return with_value(
        decision, max(values(decision), key=lambda place: (place in seas, stakes.side == ALLIES and place > LAST_AREA))
    )


def _least(key: Callable[[Stakes, Asked, UnitNumber], Any]) -> Callable[[Staff, Stakes, Asked], Answer | None]:
    return lambda staff, stakes, asked: with_value(asked, min(values(asked), key=lambda n: key(stakes, asked, n)))


def _first(staff: Staff, stakes: Stakes, decision: Asked) -> Answer:
    """The rules list the soundest answer first: the strongest load or stack, the best lead, and trying to hold."""
    return decision.options[0]


ANSWERS: dict[str, Callable[[Staff, Stakes, Asked], Answer | None]] = {
    "season": lambda staff, stakes, asked: asked.find("summer"),
    "weather": lambda staff, stakes, asked: asked.find("clear"),
    "setup": _setup,
    "place": _place,
    "mines": lambda staff, stakes, asked: with_value(asked, beaches.zone_to_mine(stakes, values(asked))),
    "refuge": _refuge,
    "interdict": lambda staff, stakes, asked: with_value(asked, air.corps_to_hold_back(stakes, values(asked, tuple))),
    "move": _move,
    "destination": _destination,
    **dict.fromkeys(("lift", "rebase"), _follow),
    "lift_party": _lift_party,
    "sail": _sail,
    "convoy": _convoy,
    "abort": lambda staff, stakes, asked: with_value(asked, navy.presses_on(stakes, asked.about)),
    "damage": _least(lambda stakes, asked, ship: (stakes.state.damage.get(ship, 0), stakes.state.face(ship).support)),
    "load": _load,
    "landing": _landing,
    "landing_party": _landing_party,
    "beachhead": _beachhead,
    "attack": _attack,
    "attackers": _attackers,
    "support": _support,
    "loss": _least(lambda stakes, asked, unit: stakes.step_costs(unit)[0]),
    "advance": _advance,
    "exploit": _exploit,
    **dict.fromkeys(("retreat", "flee", "arrival", "rebuild"), _set_down),
    **dict.fromkeys(("defenders", "lead", "stand"), _first),
    "clearing": _least(
        lambda stakes, asked, unit: (
            -clearing.chance(stakes.state, asked.about, stakes.state.stack(asked.about, stakes.side), unit)
        )
    ),
    "convert": lambda staff, stakes, asked: with_value(
        asked, next(filter(moves.navy_of(stakes).is_spent, values(asked)), None)
    ),
    "division": lambda staff, stakes, asked: with_value(asked, rear.best_division(stakes, values(asked, tuple))),
    "fleet": lambda staff, stakes, asked: asked.find("wait" if asked.about.subject == INDIAN_OCEAN else "arrive"),
    "replace": lambda staff, stakes, asked: with_value(asked, rear.best_replacement(stakes, values(asked))),
    **advanced_answers.ANSWERS,
    **air_war.ANSWERS,
}
