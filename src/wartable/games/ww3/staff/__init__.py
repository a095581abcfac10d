"""The scripted opponent. docs/ww3-computer.md describes how it thinks."""

from random import Random
from typing import Any

from wartable.engine.decisions import Option
from wartable.engine.game import Game


class Staff:
    def __init__(self, seed: int) -> None:
        self._random = Random(seed)

    def choose(self, game: Game) -> Option[Any]:
        return self._random.choice(game.decision.options[:3])
