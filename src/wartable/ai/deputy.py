"""A computer player that answers for a person, in the branches of the game that were handed to it."""

from typing import Any

from wartable.engine.decisions import CHANCE, Option
from wartable.engine.game import Game
from wartable.engine.rules import Deputy, Player


def deputise(staff: Player, game: Game, branches: frozenset[str]) -> Option[Any] | None:
    """The staff's answer to the game's decision, or None if that is the person's to make."""
    if not branches or game.decision.side == CHANCE:
        return None
    if game.branch in branches:
        return staff.choose(game)
    return staff.deputise(game, branches) if isinstance(staff, Deputy) else None
