"""The scripted opponent. docs/taiwan-computer.md describes how it thinks."""

from wartable.games.taiwan.staff.answers import Staff

__all__ = ["Staff"]
