"""Turns of phrase for any game's log, prompts and refusals."""

from collections.abc import Sequence


def capital(words: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters alone."""
    return words[:1].upper() + words[1:]


def count(number: int, thing: str, things: str = "") -> str:
    return f"{number} {thing if number == 1 else things or thing + 's'}"


def faces(low: int, high: int) -> str:
    """A range of die faces."""
    return "no face" if high < low else str(low) if low == high else f"{low}-{high}"


def listed(words: Sequence[str]) -> str:
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else "".join(words)


def modified(die: int, modifier: int) -> str:
    return f"Die {die} {modifier:+d} = {die + modifier}" if modifier else f"Die {die}"


def signed(value: int) -> str:
    return f"{value:+d}".replace("-", "\N{MINUS SIGN}") if value else "0"
