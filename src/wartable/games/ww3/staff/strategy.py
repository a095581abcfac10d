"""What the general's search is given: a plan for each turn, rehearsed through the enemy's reply."""

from random import Random
from typing import Any

from wartable.engine.decisions import Option
from wartable.engine.game import Game
from wartable.engine.strategy import Plan, Stage, Strategy
from wartable.games.ww3.sides import NAMES
from wartable.games.ww3.staff import plans, prospects, reasons
from wartable.games.ww3.staff.answers import Staff
from wartable.games.ww3.staff.weights import Weights
from wartable.games.ww3.state import OUT, TURN, State

MOST_REHEARSED = 200  # stands in play: with more, one rehearsal would take a whole turn's effort
LABOUR, LABOUR_A_STAND = 2.2, 0.024  # milliseconds for a decision


class Ww3Strategy(Strategy[Weights]):
    def stage(self, game: Game) -> Stage | None:
        """A plan is made for deployment, and in each turn once the command points are known."""
        state: State = game.state
        own = state.phase in ("deploy", *TURN[1:]) and game.decision.side == NAMES[state.phasing]
        return Stage((state.turn, state.phasing)) if own else None

    def usual(self, side: str, seed: int) -> Plan[Weights]:
        return plans.APPROACH

    def plans(self, game: Game, in_hand: Plan[Weights], seed: int) -> list[Plan[Weights]]:
        found = plans.plans(game.state, NAMES.index(game.decision.side))
        return found if _rehearsed(game.state) else found[:1]

    def variations(self, game: Game, plan: Plan[Weights], random: Random) -> list[Plan[Weights]]:
        return plans.variations(plan, random) if _rehearsed(game.state) else []

    def staff(self, side: str, plan: Plan[Weights] | None, seed: int) -> Staff:
        return Staff(seed, plan.posture, temper=False) if plan else Staff(seed)

    def far_enough(self, start: State, game: Game, side: str) -> bool:
        state: State = game.state
        return (state.turn, state.phasing == start.phasing) >= (start.turn + 1, True)

    def standing(self, state: State) -> float:
        return prospects.standing(state)

    def labour(self, state: State) -> float:
        return LABOUR + LABOUR_A_STAND * _in_play(state)

    def reason(self, game: Game, plan: Plan[Weights], option: Option[Any]) -> str:
        return reasons.reason(game.state, game.decision, option, plan.posture, plan.idea)


def _in_play(state: State) -> int:
    return sum(stand.place not in OUT for stand in state.stands)


def _rehearsed(state: State) -> bool:
    return state.phase in TURN and _in_play(state) <= MOST_REHEARSED
