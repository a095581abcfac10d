"""The rule reference."""

from msgspec import Struct

from wartable.packs.tables import Provenance


class RuleText(Struct, frozen=True):
    id: str
    section: str
    title: str  # of the section
    text: str
    dormant: bool  # enforced, but the game's own components never call on it
    rulings: list[int]
    provenance: Provenance = "printed"  # anything else is our reconstruction, and not the publisher's word


class Ruling(Struct, frozen=True):
    number: int
    title: str
    text: str
    rules: list[str]


class Reference(Struct, frozen=True):
    rules: list[RuleText]
    rulings: list[Ruling]
