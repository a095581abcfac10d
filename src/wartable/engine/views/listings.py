"""A question's choices, or the members of its group, as a table: what each is, and the figures to judge it by."""

from msgspec import Struct


class Entry(Struct, omit_defaults=True):
    """One row. It stands for some choices or some picks that nothing tells apart."""

    ids: list[str]
    name: str
    figures: list[str] = []  # one under each of its section's heads
    detail: str = ""
    counter: str | None = None  # shown beside a choice


class Section(Struct, omit_defaults=True):
    title: str
    entries: list[Entry]
    heads: list[str] = []
    folded: bool = False


class Preset(Struct, frozen=True):
    """An answer that sets the whole of a group at once."""

    label: str
    answer: str
    on: bool  # the group is so now


class Listing(Struct, omit_defaults=True):
    sections: list[Section]
    presets: list[Preset] = []
    key: str = ""  # what the figures mean
