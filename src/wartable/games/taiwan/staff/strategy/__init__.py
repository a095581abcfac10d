"""What Taiwan gives the general: when to plan, how far to rehearse, and what a rehearsal costs."""

from random import Random
from typing import Any, cast

from wartable.engine.decisions import Option
from wartable.engine.game import Game
from wartable.engine.strategy import Plan, Stage, Strategy
from wartable.games.taiwan.rules import readiness
from wartable.games.taiwan.sides import ALLIES, PRC, Side
from wartable.games.taiwan.staff.answers import Staff
from wartable.games.taiwan.staff.stakes import Stakes
from wartable.games.taiwan.staff.strategy import plans, prospects, reasons
from wartable.games.taiwan.staff.strategy.postures import Posture, war_of
from wartable.games.taiwan.state import State

# The work in a decision, and more for each hex that holds troops.
SHORT_LABOUR, CAMPAIGN_LABOUR, ADVANCED_LABOUR = (1.1, 0.03), (0.6, 0.13), (0.9, 0.14)
# Of the effort for a turn in which a side has the initiative. In any other, each side moves once.
SHARES = {
    "initiative_movement": 0.4,
    readiness.EXPLOITATION: 0.25,
    "basic_movement": 0.35,
    readiness.ELITE: 0.2,
    "reaction_movement": 0.4,
    "second_movement": 0.4,
}


def _stage(state: State, side: str) -> tuple[int, str] | None:
    """A side makes a plan for each of its movement segments."""
    return (state.turn, state.step) if state.now.kind == "movement" and state.actor == side else None


def _stakes(game: Game, posture: Posture) -> Stakes:
    side = cast(Side, game.decision.side)
    return Stakes(game.state, side, posture.weights(side, war_of(game.state.kit)))


class _Follower:
    """A staff that takes up a posture."""

    def __init__(self, side: Side, posture: Posture) -> None:
        self._side, self._posture, self._staff = side, posture, Staff(posture.temper)

    def choose(self, game: Game) -> Option[Any]:
        self._staff.weights[self._side] = self._posture.weights(self._side, war_of(game.state.kit))
        return self._staff.choose(game)


class TaiwanStrategy(Strategy[Posture]):
    stops_at_dice = True

    def stage(self, game: Game) -> Stage | None:
        state: State = game.state
        if game.decision.kind != "move" or not (key := _stage(state, game.decision.side)):
            return None
        return Stage(key, SHARES[state.step] if state.initiative else 1)

    def usual(self, side: str, seed: int) -> Plan[Posture]:
        return plans.usual(cast(Side, side), seed)

    def plans(self, game: Game, in_hand: Plan[Posture], seed: int) -> list[Plan[Posture]]:
        posture = Posture(temper=in_hand.posture.temper)
        return plans.proposals(_stakes(game, posture), posture, in_hand.posture)

    def variations(self, game: Game, plan: Plan[Posture], random: Random) -> list[Plan[Posture]]:
        return plans.variations(_stakes(game, plan.posture), plan.posture, random)

    def staff(self, side: str, plan: Plan[Posture] | None, seed: int) -> Staff | _Follower:
        return _Follower(cast(Side, side), plan.posture) if plan else Staff(seed)

    def far_enough(self, start: State, game: Game, side: str) -> bool:
        """Up to the side's next move after the enemy has had a combat segment, or to the last clearing operations.

        The advanced game stops short of the strikes, which are slow and mostly luck.
        """
        state: State = game.state
        if state.now.kind == "other":
            return state.kit.advanced or (state.step == "clearing" and not prospects.time_left(state))
        if state.kit.aims and start.turn == state.kit.terms.turns:
            return False
        return _stage(state, side) not in (None, _stage(start, side), (start.turn, readiness.EXPLOITATION))

    def standing(self, state: State) -> float:
        return prospects.standing(state)

    def labour(self, state: State) -> float:
        kit = state.kit
        least, more = ADVANCED_LABOUR if kit.advanced else SHORT_LABOUR if kit.aims else CAMPAIGN_LABOUR
        return least + more * (len(state.held_by(PRC)) + len(state.held_by(ALLIES)))

    def reason(self, game: Game, plan: Plan[Posture], option: Option[Any]) -> str:
        return reasons.reason(_stakes(game, plan.posture), game.decision, option) or plan.idea
