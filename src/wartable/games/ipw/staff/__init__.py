"""The scripted opponent. docs/ipw-computer.md describes how it thinks."""

from wartable.games.ipw.staff.answers import Staff

__all__ = ["Staff"]
