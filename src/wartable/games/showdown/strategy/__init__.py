"""What Showdown gives the general's search. docs/showdown-computer.md lists the plans."""

from random import Random
from typing import Any, cast

from wartable.engine.decisions import Option
from wartable.engine.game import Game
from wartable.engine.strategy import Plan, Stage, Strategy
from wartable.games.showdown.sides import Side
from wartable.games.showdown.staff import Staff
from wartable.games.showdown.staff.postures import Posture
from wartable.games.showdown.state import State
from wartable.games.showdown.strategy import plans, reasons
from wartable.games.showdown.strategy.standing import standing

SHARES = {"movement": 0.65, "mobile_movement": 0.35}


class ShowdownStrategy(Strategy[Posture]):
    def stage(self, game: Game) -> Stage | None:
        state = game.state
        if state.phase not in SHARES or game.decision.side != state.phasing:
            return None
        return Stage((state.turn, state.phase), SHARES[state.phase])

    def usual(self, side: str, seed: int) -> Plan[Posture]:
        return plans.usual(cast(Side, side))

    def plans(self, game: Game, in_hand: Plan[Posture], seed: int) -> list[Plan[Posture]]:
        return plans.proposals(game.state, cast(Side, game.decision.side), in_hand.posture, seed)

    def variations(self, game: Game, plan: Plan[Posture], random: Random) -> list[Plan[Posture]]:
        return plans.variations(game.state, cast(Side, game.decision.side), plan, random)

    def staff(self, side: str, plan: Plan[Posture] | None, seed: int) -> Staff:
        return Staff(seed, plan.posture if plan else Posture())

    def far_enough(self, start: State, game: Game, side: str) -> bool:
        """When the enemy has replied, and the side is about to move again."""
        state = game.state
        again = state.turn > start.turn and state.phasing == side and state.phase == "movement"
        return bool(again and state.last_turn - start.turn > plans.PLAYED_OUT)

    def standing(self, state: State) -> float:
        return standing(state)

    def labour(self, state: State) -> float:
        return 0.08 + 0.008 * sum(map(bool, state.steps))

    def reason(self, game: Game, plan: Plan[Posture], option: Option[Any]) -> str:
        return reasons.reason(game.state, game.decision, plan.posture, option.value) or plan.idea
