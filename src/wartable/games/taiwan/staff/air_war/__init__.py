"""The staff of the advanced game's air war, strikes and special forces."""

from wartable.games.taiwan.staff.air_war.answers import ANSWERS
from wartable.games.taiwan.staff.air_war.support import expected_support

__all__ = ["ANSWERS", "expected_support"]
