"""Showdown's scripted opponent. docs/showdown-computer.md says how it thinks."""

from wartable.games.showdown.staff.answers import Staff

__all__ = ["Staff"]
