"""What is noted of a game of any title."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, Self

from wartable.engine.decisions import Option
from wartable.engine.game import Game

INDIA, PAKISTAN = "India", "Pakistan"


@dataclass
class Outcome:
    """One game. Each game's subclass says what to note of it."""

    SIDES = INDIA, PAKISTAN
    OPPONENTS = ("random", "pass")

    winner: str | None = None
    margin: int = 0  # the first side's
    facts: set[str] = field(default_factory=set)
    uses: Counter[tuple[str, str]] = field(default_factory=Counter)  # by system and side
    thinking: Counter[tuple[str, int]] = field(default_factory=Counter)  # each side's seconds in each turn
    turns: Counter[tuple[str, int]] = field(default_factory=Counter)  # the same, with the rules' own work
    seconds: float = 0

    def turn(self, game: Game) -> int:
        return int(game.state.turn)

    def watch(self, game: Game, answer: Option[Any]) -> None:
        raise NotImplementedError

    def close(self, game: Game) -> None:
        raise NotImplementedError

    @classmethod
    def summary(cls, games: list[Self]) -> list[tuple[str, str]]:
        """Further rows for the table of self-play."""
        return []
