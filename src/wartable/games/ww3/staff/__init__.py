"""The scripted opponent. docs/ww3-computer.md describes how it thinks."""

from wartable.games.ww3.staff.answers import Staff

__all__ = ["Staff"]
