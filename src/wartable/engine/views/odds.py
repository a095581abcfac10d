"""The chances of a combat or a roll, as they are shown before it is made."""

from typing import Literal

from msgspec import Struct


class Term(Struct, frozen=True):
    """One part of a total. `low` and `high` differ while the value is hidden."""

    label: str
    low: int
    high: int
    rule: str


class Outcome(Struct, frozen=True):
    code: str
    meaning: str
    faces: list[int]  # of the die, before any modifier
    chance: float
    favours: Literal["attacker", "defender", "neither"]


class Column(Struct, frozen=True):
    number: int
    heading: str
    outcomes: list[Outcome]


class Odds(Struct, frozen=True):
    attack: list[Term]
    defence: list[Term]
    differential: tuple[int, int] | None  # lowest and highest that the terms allow; None unless the table uses it
    terrain: str  # the table or its row, and why
    terrain_rule: str
    columns: list[Column]  # every column that the combat can still end on, lowest first
    likely: tuple[int, int]  # the lowest and highest column number if nothing more is committed
    notes: list[str]
    ratio: str | None = None  # such as 3:1. With no ratio and no differential, the attack's total alone is read
    modifiers: list[Term] = []  # to the die
    shifts: list[Term] = []  # of the column, to the right
    summary: str = ""  # the chances in a sentence


class Chance(Struct, frozen=True):
    label: str
    chance: float
    tone: Literal["good", "poor", "bad"]


class Risk(Struct, frozen=True):
    """A roll that a choice will or may bring."""

    title: str
    rule: str
    chances: tuple[Chance, ...]
    modifiers: tuple[Term, ...] = ()
