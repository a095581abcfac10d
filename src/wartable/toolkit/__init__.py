"""All that a game in another package imports. These names, and what docs/adding-a-game.md says of them, are public."""

from wartable.toolkit.game import HexGame
from wartable.toolkit.kit import Unit
from wartable.toolkit.ruleset import register

__all__ = ["HexGame", "Unit", "register"]
