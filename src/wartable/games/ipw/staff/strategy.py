"""What the general needs: a plan for each player turn, judged when the enemy has had its reply."""

from random import Random
from typing import Any, cast

from wartable.engine.decisions import Option
from wartable.engine.game import Game
from wartable.engine.strategy import Plan, Stage, Strategy
from wartable.games.ipw.boxes import LAST_BOX
from wartable.games.ipw.sides import Side
from wartable.games.ipw.staff import postures, reasons, standing
from wartable.games.ipw.staff.answers import Staff
from wartable.games.ipw.staff.stakes import Stakes
from wartable.games.ipw.staff.weights import Weights
from wartable.games.ipw.state import State


class IpwStrategy(Strategy[Weights]):
    def stage(self, game: Game) -> Stage | None:
        state, decision = game.state, game.decision
        planning = decision.side == state.phasing and decision.kind in ("move", "strike", "attack")
        return Stage((state.turn, state.phasing)) if planning else None

    def usual(self, side: str, seed: int) -> Plan[Weights]:
        return postures.USUAL

    def plans(self, game: Game, in_hand: Plan[Weights], seed: int) -> list[Plan[Weights]]:
        usual = postures.usual_plan(game.state.kit, cast(Side, game.decision.side))
        return postures.proposals(_stakes(game, usual), usual, in_hand)

    def variations(self, game: Game, plan: Plan[Weights], random: Random) -> list[Plan[Weights]]:
        return postures.variations(plan, random)

    def staff(self, side: str, plan: Plan[Weights] | None, seed: int) -> Staff:
        staff = Staff(seed)
        if plan:
            staff.weights[cast(Side, side)] = plan.posture
        return staff

    def far_enough(self, start: State, game: Game, side: str) -> bool:
        state, first = game.state, game.state.kit.first
        return (state.turn, state.phasing != first) >= (start.turn + 1, start.phasing != first)

    def standing(self, state: State) -> float:
        return standing.standing(state)

    def labour(self, state: State) -> float:
        on_the_maps = sum(place > LAST_BOX for place in state.at)
        return (0.15 + 0.0045 * on_the_maps) * (1.75 if state.kit.modern else 1)  # modern units reach much farther

    def reason(self, game: Game, plan: Plan[Weights], option: Option[Any]) -> str:
        return reasons.reason(_stakes(game, plan), game.decision, option) or plan.idea


def _stakes(game: Game, plan: Plan[Weights]) -> Stakes:
    return Stakes(game.state, cast(Side, game.decision.side), plan.posture)
