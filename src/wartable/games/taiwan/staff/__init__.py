"""The computer's scripted opponent."""

from wartable.ai.players import RandomPlayer as Staff

__all__ = ["Staff"]
