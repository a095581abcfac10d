"""Turns of phrase for any game's log, prompts and refusals."""

from collections.abc import Sequence


def count(number: int, thing: str, things: str = "") -> str:
    return f"{number} {thing if number == 1 else things or thing + 's'}"


def faces(low: int, high: int) -> str:
    """A range of die faces."""
    return "no face" if high < low else str(low) if low == high else f"{low}-{high}"


def listed(words: Sequence[str]) -> str:
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else "".join(words)
