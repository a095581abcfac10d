"""A rules-enforcing computer edition of modern tabletop wargames. Only what `__all__` and the docs name is public."""

from wartable.ai.players import bot
from wartable.api import games, load, new_game
from wartable.errors import BadFile, IllegalAction, RuleFault, WartableError

__all__ = ["BadFile", "IllegalAction", "RuleFault", "WartableError", "bot", "games", "load", "new_game"]
