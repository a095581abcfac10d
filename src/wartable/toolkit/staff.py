"""The opponent that every outside game has: it plays out the act in hand, and takes the line of most `worth`."""

from random import Random
from typing import Any

from wartable.engine.decisions import CHANCE, Option
from wartable.engine.game import Game
from wartable.engine.loop import Loop

LINES = 400  # that are tried after each answer; beyond so many they are sampled
DEPTH = 12  # answers and dice


class Staff:
    def __init__(self, seed: int) -> None:
        self._random = Random(f"staff/{seed}")

    def choose(self, game: Game) -> Option[Any]:
        """It ends the phase unless something else is better."""
        side, options = game.decision.side, game.decision.options
        values = [round(self._after(game.loop, option, side, LINES, DEPTH), 9) for option in options]
        best = [option for option, value in zip(options, values, strict=True) if value == max(values)]
        return next((option for option in best if option.id == "end"), None) or self._random.choice(best)

    def _after(self, before: Loop, option: Option[Any], side: str, lines: int, depth: int) -> float:
        loop = before.clone()
        assert loop.decision
        loop.answer(loop.decision, option, "player")
        decision, state = loop.decision, loop.state
        if state.result:
            return {side: 1e6, None: 0.0}.get(state.result.winner, -1e6)
        if not decision or not decision.options or not depth:
            return float(state.worth(side))  # type: ignore[attr-defined]
        tried = decision.options if len(decision.options) <= lines else self._random.sample(decision.options, lines)
        values = [self._after(loop, each, side, lines // len(tried), depth - 1) for each in tried]
        if decision.side == CHANCE:
            return sum(values) / len(values)
        return max(values) if decision.side == side else min(values)
