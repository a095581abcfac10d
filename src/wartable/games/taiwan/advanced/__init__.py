"""The advanced game."""

from wartable.games.taiwan.standard import STANDARD

ADVANCED = STANDARD
