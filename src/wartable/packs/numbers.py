"""A table of named figures, such as those that a rulebook gives in its text."""

from typing import TypeVar

from msgspec import Struct

from wartable.errors import BadFile
from wartable.packs.pack import Pack

N = TypeVar("N", bound=Struct)

LIMITS = {"year": 9999, "m": 99_999}


def read_numbers(pack: Pack, file: str, shape: type[N]) -> N:
    """One row for each of the shape's fields. A figure is at most 99, unless it is named as a year or in metres."""
    values: dict[str, int] = {}
    for row in pack.table(file, "name", "value"):
        name = row.word("name", shape.__struct_fields__)
        if name in values:
            raise row.fault("name", f"{name} is listed twice")
        values[name] = row.number("value", most=LIMITS.get(name.rpartition("_")[2], 99))
    if missing := [name for name in shape.__struct_fields__ if name not in values]:
        raise BadFile(f"{file} has no row for {', '.join(missing)}")
    return shape(**values)
