"""Each kind of question, and the part of the staff that answers it."""

from collections.abc import Callable
from typing import Any, cast

from wartable.ai.options import values
from wartable.board.grid import Hex
from wartable.engine.decisions import Decision, Option
from wartable.engine.game import Game
from wartable.games.showdown.rules import combat, engineers
from wartable.games.showdown.rules.engineers import Work
from wartable.games.showdown.rules.nuclear import STRIKE
from wartable.games.showdown.rules.victory import held
from wartable.games.showdown.sides import PAKISTAN, SIDES, Side
from wartable.games.showdown.staff import attacks, bridges, deployment, nuclear, results, support
from wartable.games.showdown.staff.briefing import Briefing
from wartable.games.showdown.staff.ground import Ground
from wartable.games.showdown.staff.marches import March, Order
from wartable.games.showdown.staff.postures import PLAIN, Posture
from wartable.games.showdown.staff.stakes import Stakes
from wartable.games.showdown.state import MOVED, State

Asked = Decision[Any]


class Staff:
    """It remembers set-up roles, odds, and a movement phase's briefing and plan, each for as long as it fits."""

    def __init__(self, seed: int, posture: Posture = PLAIN) -> None:
        self.seed = seed
        self.weights = {side: posture.weights(side, seed) for side in SIDES}
        self._plan: dict[object, Order | None] = {}  # by position: the next move, or None to end the phase
        self._briefing: Briefing | None = None
        self._combats: tuple[object, dict[tuple[int, ...], Any]] = None, {}
        self._roles: dict[object, deployment.Roles] = {}

    def choose(self, game: Game) -> Option[Any]:
        decision, state = game.decision, game.state
        if len(decision.options) == 1:
            return decision.options[0]
        if decision.kind == "move":
            value = self._move(state, decision)
        elif decision.kind == "destination":
            value = self._destination(state, decision)
        elif decision.kind in engineers.JOBS:
            value = bridges.best_site(self._march(state), decision.kind, values(decision, tuple))
        else:
            side = cast(Side, decision.side)
            stakes = self._stakes(state, side)
            answer = self._set_up if state.phase == "setup" else _ANSWERS[decision.kind]
            value = answer(stakes, decision)
        for option in decision.options:
            if option.value == value:
                return option
        raise LookupError(f"the staff's answer {value!r} is not among the options of rule {decision.rule}")

    def _stakes(self, state: State, side: Side) -> Stakes:
        """A combat's questions come one after another in the same position, so they share their odds."""
        stakes = Stakes(state, side, self.weights[side])
        ground = state.kit, side, state.blown, state.temporary, state.irradiated
        position = ground, state.at.copy(), state.steps.copy(), stakes.prizes
        if position == self._combats[0]:
            stakes.combats = self._combats[1]
        self._combats = position, stakes.combats
        return stakes

    def _set_up(self, stakes: Stakes, decision: Asked) -> object:
        state = stakes.state
        key = state.kit, stakes.side, tuple(state.steps), state.irradiated, tuple(held(state, PAKISTAN))
        if key not in self._roles:
            self._roles = dict([*self._roles.items()][-1:]) | {key: deployment.roles_for(stakes, self.seed)}
        if decision.kind == "setup_unit":
            return deployment.next_unit(stakes, self._roles[key])
        return deployment.hex_for(stakes, self._roles[key], decision.about, self.seed)

    def _march(self, state: State) -> March:
        march = March(state, self.weights[state.phasing], self._briefing)
        self._briefing = march.ground.briefing
        return march

    def _move(self, state: State, decision: Asked) -> object:
        position = _position(state, state.at, state.status)
        if position not in self._plan or not state.moves_begun:
            march = self._march(state)
            if work := bridges.best_work(march, values(decision, Work)):
                return work
            self._plan = {}
            at, status = state.at.copy(), state.status.copy()
            for order in march.plan():
                self._plan[_position(state, at, status)] = order
                at[order.unit] = order.hex
                status[order.unit] |= MOVED
            self._plan[_position(state, at, status)] = None
        planned = self._plan[position]
        return planned.unit if planned else None

    def _destination(self, state: State, decision: Asked) -> Hex | None:
        unit, order = decision.about, self._plan.get(_position(state, state.at, state.status))
        if order and order.unit == unit and state.kit.hex_options[order.hex] in decision.options:
            return order.hex
        hexes = values(decision)
        # A die or a demolition has broken the move: on to the planned hex if that can still be done.
        for position, order in self._plan.items():
            if order and order.unit == unit and order.hex in hexes and _resumes(state, position, unit):
                return order.hex
        may_stop = len(hexes) < len(decision.options)
        ground = Ground(Stakes(state, state.phasing, self.weights[state.phasing]), self._briefing)
        self._briefing = ground.briefing
        best = ground.outlook(unit, [*hexes, *[state.at[unit]] * may_stop]).best()
        return best if best in hexes else None


def _position(state: State, at: list[Hex], status: list[int]) -> tuple[object, ...]:
    """All that a movement plan depends on."""
    side = state.phasing
    clock = state.kit, state.turn, state.last_turn, side, state.phase, state.released, state.stocks.get(side)
    ground = state.blown, state.temporary, state.irradiated
    return tuple(at), tuple(status), tuple(state.steps), state.hands[side], clock, ground


def _resumes(state: State, position: Any, unit: int) -> bool:
    at = state.at.copy()
    at[unit] = position[0][unit]
    return bool(_position(state, at, state.status)[:-1] == position[:-1])


def _attack(stakes: Stakes, decision: Asked) -> object:
    attack = attacks.best_attack(stakes)
    if STRIKE in decision.options and nuclear.should_strike(stakes, attack is not None):
        return STRIKE.value
    return attack.hex if attack else None


def _bombard(stakes: Stakes, decision: Asked) -> Hex | None:
    if not values(decision):
        return None
    gain, hex, _ = support.best_bombardment(stakes, values(decision))
    return hex if gain > 0 else None


def _sam(stakes: Stakes, decision: Asked) -> object:
    targets = values(decision, tuple)
    shot = support.sam_shot(stakes.state, decision.about, len(targets))
    return None if shot is None else targets[shot]


def _advance(stakes: Stakes, decision: Asked) -> int | None:
    gain, unit, _ = max(results.advances(stakes, values(decision), decision.about.path))
    return unit if gain > 0 else None


_ANSWERS: dict[str, Callable[[Stakes, Asked], object]] = {
    "allotment": lambda stakes, asked: support.allotment(stakes, values(asked, tuple)),
    "release": lambda stakes, asked: True,  # it binds Pakistan to nothing
    "demolition": lambda stakes, asked: bridges.should_blow(stakes, asked.about),
    "bombard": _bombard,
    "bombard_markers": lambda stakes, asked: support.best_bombardment(stakes, [asked.about])[2],
    "attack": _attack,
    "attackers": lambda stakes, asked: (
        attacks.best_attack_on(stakes, asked.about, combat.targets(stakes.state)).attackers
    ),
    "support": lambda stakes, asked: support.marker_for(stakes, asked.about),
    "sam": _sam,
    "loss": lambda stakes, asked: results.cheapest_loss(stakes, values(asked)),
    "retreat_order": lambda stakes, asked: max(values(asked), key=stakes.worth),
    "retreat": lambda stakes, asked: results.retreat(stakes, asked.about.unit, asked.about.hexes, values(asked, tuple)),
    "displace": lambda stakes, asked: results.push(stakes, asked.about, values(asked)),
    "advance": _advance,
    "advance_hex": lambda stakes, asked: max(results.advances(stakes, [asked.about.unit], asked.about.path))[2],
    "strike": lambda stakes, asked: nuclear.target(stakes),
}
