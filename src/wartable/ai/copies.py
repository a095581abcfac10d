"""What a computer player is shown in place of the game."""

from wartable.engine.game import Game


def deciders_copy(game: Game, seed: int) -> Game:
    """A fair copy for the side that decides. That side sees its own options, so they are not listed twice."""
    fair = game.fair_copy(game.decision.side, seed)
    fair.decision.adopt_options(game.decision)
    return fair
