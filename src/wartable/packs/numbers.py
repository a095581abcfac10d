"""A table of named figures, such as those that a rulebook gives in its text."""

from collections.abc import Mapping
from typing import TypeVar

from msgspec import Struct

from wartable.packs.keys import one_each
from wartable.packs.pack import Pack

N = TypeVar("N", bound=Struct)

LIMITS = {"year": 9999, "m": 99_999}


def read_numbers(pack: Pack, file: str, shape: type[N], bounds: Mapping[str, tuple[int, int]] | None = None) -> N:
    """One row for each of the shape's fields. Unless bounded, a figure is at most 99, or a year, or metres."""
    values: dict[str, int] = {}
    for name, row in one_each(file, pack.table(file, "name", "value"), "name", shape.__struct_fields__).items():
        values[name] = row.number("value", *(bounds or {}).get(name, (0, LIMITS.get(name.rpartition("_")[2], 99))))
    return shape(**values)
