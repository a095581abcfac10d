"""Tables in which one row stands for each key."""

from collections.abc import Callable, Collection, Iterable
from typing import TypeVar

from wartable.errors import BadFile
from wartable.packs.tables import Row

K = TypeVar("K")
W = TypeVar("W", bound=str)


def keyed(rows: Iterable[Row], column: str, key: Callable[[Row], K]) -> dict[K, Row]:
    """No two rows may have the same key. The fault is put in the column."""
    found: dict[K, Row] = {}
    for row in rows:
        if (first := found.setdefault(key(row), row)) is not row:
            raise row.fault(column, f"{row.text(column)[:60]} is listed twice: row {first.line} has the same")
    return found


def one_each(file: str, rows: Iterable[Row], column: str, names: Collection[W], of: str = "") -> dict[W, Row]:
    """Exactly one row for each name, in the order of the names."""
    found = keyed(rows, column, lambda row: row.word(column, names))
    if missing := [name for name in names if name not in found]:
        raise BadFile(f"{file} has no row for {of}{', '.join(missing)}")
    return {name: found[name] for name in names}
