"""What a user's file changes, for the preview of an import."""

from collections.abc import Iterator
from typing import Any, Literal

from msgspec import Struct

from wartable.errors import BadFile
from wartable.packs import provenance
from wartable.packs.edited import Edited
from wartable.packs.files import parse_toml
from wartable.packs.pictures import is_picture

Kind = Literal["table", "settings", "scenario", "drawing", "picture"]


class CellChange(Struct, frozen=True):
    key: str  # the row's name, or a TOML file's dotted key
    row: int | None  # in the user's file
    column: str
    old: str
    new: str


class RowChange(Struct, frozen=True):
    key: str
    row: int  # in the user's file if it was added, and in the game's own if it was removed


class FileChange(Struct, frozen=True):
    file: str
    kind: Kind
    new: bool = False  # it replaces nothing, or is too unlike what it replaces to be compared
    cells: list[CellChange] = []
    added: list[RowChange] = []
    removed: list[RowChange] = []
    note: str = ""


def kind_of(file: str) -> Kind:
    if file.endswith(".toml"):
        return "scenario" if file.startswith("scenarios/") else "settings"
    return "table" if file.endswith(".csv") else "picture" if is_picture(file) else "drawing"


def change_in(file: str, text: str, own_text: str | None) -> FileChange | None:
    """None if the file means the same as the game's own."""
    kind = kind_of(file)
    if text == own_text:
        return None
    if kind == "picture":
        return FileChange(file, kind, True, note="A relief picture of its own." if text else "No relief picture.")
    if own_text is None or kind == "drawing":
        return FileChange(file, kind, True)
    try:
        found = _in_table(file, text, own_text) if kind == "table" else _in_settings(file, text, own_text)
    except BadFile:
        return FileChange(file, kind, note="It cannot be read, and so cannot be compared.")
    return found if found.cells or found.added or found.removed or found.note else None


def _in_table(file: str, text: str, own_text: str) -> FileChange:
    edited, cells = Edited(file, text, own_text), []
    header = edited.table.header
    if not set(edited.ours.key) <= set(header):
        raise BadFile(file)
    for row, ours, changed in edited.pairs:
        if ours:
            revalued = any(map(provenance.is_value, changed))  # then its new provenance goes without saying
            shown = (each for each in changed if not (revalued and provenance.ABOUT_SOURCES.fullmatch(each)))
            name = edited.name(ours)
            cells += [CellChange(name, row.line, each, ours.text(each), edited.meant(row, each)) for each in shown]
    added = [RowChange(edited.name(pair.row), pair.row.line) for pair in edited.pairs if not pair.ours]
    removed = [RowChange(edited.name(row), row.line) for row in edited.removed]
    order = [pair.ours.line for pair in edited.pairs if pair.ours]
    unsourced = any(each.endswith("provenance") and each not in header for each in edited.ours.header)
    notes = (
        *["Its rows are in another order."] * (order != sorted(order)),
        *["It has no column for provenance, so its values count as the owner's."] * unsourced,
    )
    return FileChange(file, "table", False, cells, added, removed, " ".join(notes))


def _in_settings(file: str, text: str, own_text: str) -> FileChange:
    new, old = (dict(_values(parse_toml(file, each, dict[str, Any]))) for each in (text, own_text))
    keys = (key for key in old | new if old.get(key) != new.get(key))
    return FileChange(
        file, kind_of(file), cells=[CellChange(k, None, "", old.get(k, ""), new.get(k, "")) for k in keys]
    )


def _values(value: Any, key: str = "") -> Iterator[tuple[str, str]]:
    """By dotted key. The tables of a list are numbered from 1."""
    if isinstance(value, list) and any(isinstance(each, dict) for each in value):
        value = dict(enumerate(value, 1))
    if isinstance(value, dict) and value:
        for name, each in value.items():
            yield from _values(each, f"{key}.{name}".removeprefix("."))
    else:
        yield key, str(value).lower() if isinstance(value, bool) else str(value)
