"""A pack laid out for people to edit, in whichever form: its tables as cells, and the words that explain them."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from wartable.packs import provenance
from wartable.packs.edited import Table, own_table
from wartable.packs.guard import unguarded
from wartable.packs.guide import Guide, Meaning
from wartable.packs.tables import Row

Mark = Literal["", "house", "owner"]
PLAIN_NUMBER = re.compile(r"-?[0-9]{1,9}(?:\.[0-9]{1,6})?")
PROVENANCES = {
    "printed": "from the rulebook",
    "derived": "worked out from the rulebook",
    "public": "from a public source",
    "house": "our stand-in for a value that the rulebook does not give",
    "owner": "typed in by you",
}


class Cell(NamedTuple):
    text: str
    mark: Mark = ""


@dataclass(frozen=True)
class Column:
    heading: str
    name: str  # as the readers know it
    meaning: Meaning


@dataclass(frozen=True)
class Part:
    """One file. Only a table has columns and lines."""

    file: str
    text: str
    about: str
    top: int = 0  # the header's line
    columns: tuple[Column, ...] = ()
    lines: tuple[tuple[Cell, ...], ...] = ()  # all of them, with the header and any title or notes

    @property
    def width(self) -> int:
        return max(map(len, self.lines), default=0)

    @property
    def house_values(self) -> int:
        return sum(cell.mark == "house" for line in self.lines for cell in line)


@dataclass(frozen=True)
class Layout:
    title: str
    parts: list[Part]

    def steps(self, what: str, name: str) -> list[str]:
        """How to use it. `what` is a table's name in this form."""
        return [
            f"Type the values of your own copy of the game over ours. Keep each {what}'s name and its headings.",
            f"Change as little as you like. A {what} that you delete or leave alone keeps the game's own values.",
            "Every value that you change is counted as yours. If ours was right, set its provenance to owner.",
            "In the lobby, press Make it yours and upload it. You are shown each change, or each fault.",
            f"Or check it with: wartable pack check {name}",
        ]

    def meanings(self) -> Iterator[tuple[Part, Column]]:
        return ((part, column) for part in self.parts for column in part.columns if column.meaning.words)


def laid_out(title: str, guide: Guide, files: Mapping[str, str], own: Mapping[str, str]) -> Layout:
    def place(file: str) -> tuple[int, int]:
        """A map's files stay together."""
        folder = file.rpartition("/")[0]
        return (folders.index(folder) + 1 if folder else len(folders) + 1 if file == "pack.toml" else 0), guide.place(
            file
        )

    folders = sorted(dict.fromkeys(file.rpartition("/")[0] for file in files), key=lambda name: name == "scenarios")
    return Layout(title, [_part(guide, file, files[file], own) for file in sorted(files, key=place)])


def _part(guide: Guide, file: str, text: str, own: Mapping[str, str]) -> Part:
    if not file.endswith(".csv"):
        return Part(file, text, guide.about(file))
    table = Table(file, text, own_table(file, own[file]))
    rows = {row.line: row for row in table.rows}
    # A spreadsheet may have saved any number of empty rows and columns.
    filled = [(line, place) for line, cells in enumerate(table.lines, 1) for place, cell in enumerate(cells, 1) if cell]
    height, width = map(max, zip((0, 0), *filled, strict=True))
    lines = tuple(
        _cells(rows[line], cells) if line in rows else () if _is_hint(cells) else tuple(map(_bare, cells))
        for line, cells in enumerate((cells[:width] for cells in table.lines[:height]), 1)
    )
    headings = lines[table.top - 1] if table.top else ()
    named = zip(headings, table.header, strict=False)
    columns = tuple(Column(cell.text, name, guide.meaning(file, name)) for cell, name in named)
    return Part(file, text, guide.about(file), table.top, columns, lines)


def _is_hint(cells: list[str]) -> bool:
    """Excel's line that names the delimiter, which may not be ours."""
    return bool(cells) and cells[0].lower().startswith("sep=")


def _bare(written: str) -> Cell:
    return Cell(unguarded(written.strip()))


def _cells(row: Row, written: list[str]) -> tuple[Cell, ...]:
    cells = list(map(_bare, written))
    for place, column in enumerate(row.header[: len(cells)]):
        if text := row.header.count(column) == 1 and row.text(column):
            names_the_row = place == 0 and f"{column}_provenance" not in row.header
            cells[place] = Cell(text, "" if names_the_row or not provenance.is_value(column) else _mark(row, column))
    return tuple(cells)


def _mark(row: Row, column: str) -> Mark:
    source = "house" if provenance.is_placed(row, column) else provenance.of_cell(row, column)
    return "house" if source == "house" else "owner" if source == provenance.OWNER else ""
