"""A user's table laid beside the game's own, row by row."""

import csv
import io
import re
from collections import Counter
from functools import cached_property, lru_cache
from itertools import islice
from typing import NamedTuple

from wartable.packs import provenance, spoilt
from wartable.packs.guard import guarded
from wartable.packs.tables import HEADER_WITHIN, Row, certain, likeliest_header, rows_under
from wartable.packs.words import NO, YES, decimal_number, grouped_number, keyword, likeness, shape

WORDING = re.compile(r"name|text|label|.*note|source|fixed_by_text")  # columns in which letter case counts
ODDS = re.compile(r"(?:odds_)?([0-9]{1,2}(?:[.,][0-9])?)(?:_to_|_?[:/]_?|_)([0-9]{1,2})")
Key = tuple[str | int, ...]


class Table:
    """`like` is the game's own, whose header says where this one's is."""

    header: list[str]

    def __init__(self, file: str, text: str, like: "Table | None" = None) -> None:
        self.text = text
        self.delimiter, self.top, self.header = likeliest_header(file, text, like.header if like else _widest(text))
        self.rows, self.misfits = rows_under(file, text, self.delimiter, self.top, self.header)

    @cached_property
    def lines(self) -> list[list[str]]:
        """Every cell as it was written."""
        return list(csv.reader(io.StringIO(self.text), delimiter=self.delimiter, skipinitialspace=True))

    @cached_property
    def key(self) -> list[str]:
        """The fewest first columns that tell the rows apart."""
        values = list(filter(provenance.is_value, self.header))
        for count in range(1, len(values)):
            if len({tuple(map(row.text, values[:count])) for row in self.rows}) == len(self.rows):
                return values[:count]
        return values


@lru_cache(maxsize=256)
def own_table(file: str, text: str) -> Table:
    return Table(file, text)


class Pair(NamedTuple):
    row: Row
    ours: Row | None  # None: the row has been added
    changed: list[str]  # columns


class Edited:
    """Raises BadFile if the text is no table at all."""

    def __init__(self, file: str, text: str, own_text: str) -> None:
        self.ours = own_table(file, own_text)
        self.table = Table(file, text, self.ours)
        self._columns = [each for each in self.ours.header if each in self.table.header or provenance.is_value(each)]
        # In a table whose columns are the owner's to choose, `3:1` is `odds_3_to_1`, and `odds_7_to_1` holds values.
        theirs = {_in_words(each): each for each in self.table.header if each not in self.ours.header}
        shapes = {shape(each) for each in self.ours.header if re.search("[0-9]", each)}
        self._headings = {name: given for name, given in theirs.items() if shape(name) in shapes}
        self._columns += [name for name in self._headings if name not in self.ours.header]

    @property
    def untouched(self) -> bool:
        """Whether it is the game's own cell for cell, so that no reader could tell them apart."""
        table, ours = self.table, self.ours
        if table.misfits or table.header != ours.header or len(table.rows) != len(ours.rows):
            return False
        cells = ((a.text(n), b.text(n)) for a, b in zip(table.rows, ours.rows, strict=True) for n in ours.header)
        return all(new == old or ("." in old and new == old.rstrip("0").removesuffix(".")) for new, old in cells)

    @cached_property
    def pairs(self) -> list[Pair]:
        """A row whose key is new is still an old row, if it stands where one is missing and is mostly like it."""
        rows, ours = self.table.rows, self.ours.rows
        places = {key: n for n, key in enumerate(self._keys(ours))}
        found = [places.get(key) for key in self._keys(rows)]
        missing = set(range(len(ours))) - set(found)
        pairs, due = [], 0
        for row, place in zip(rows, found, strict=True):
            if place is None and due in missing and self._alike(row, ours[due]):
                missing.remove(place := due)
            if place is None:
                pairs.append(Pair(row, None, []))
            else:
                pairs.append(Pair(row, ours[place], self._changed(row, ours[place])))
                due = place + 1
        return pairs

    @property
    def removed(self) -> list[Row]:
        kept = {pair.ours.line for pair in self.pairs if pair.ours}
        return [row for row in self.ours.rows if row.line not in kept]

    def name(self, row: Row) -> str:
        """What a row is called: its key, with each bare number after its column's name."""
        cells = [(column, row.text(column)) for column in self.ours.key if row.text(column)]
        return ", ".join(text if decimal_number(text) is None else f"{column} {text}" for column, text in cells)[:120]

    def meant(self, row: Row, column: str) -> str:
        """A cell's text. Of a time or a date, the one original that is written as the column's values are."""
        text = row.text(column if column in row.header else self._headings.get(column, column))
        if WORDING.fullmatch(column) or not (typed := spoilt.originals(text)) or text in typed:
            return text
        own = {each.text(column) for each in self.ours.rows}
        if any("/" in each for each in own) or all(decimal_number(each) is None for each in own):
            shapes = {*map(shape, own)}
            found = {each for each in typed if shape(each) in shapes}
        else:  # a cost, which goes by halves or sixths
            sixths = ((each, 6 * (decimal_number(each) or 0)) for each in typed if decimal_number(text) is None)
            found = {each for each, value in sixths if value and abs(value - round(value)) < 1e-9}
        return found.pop() if len(found) == 1 else text

    def marked(self) -> str:
        """The text with `owner` for the provenance of whatever has changed. Every row stays on its line."""
        table, lines = self.table, None
        for row, ours, changed in self.pairs:
            for column, text in provenance.owned(row, ours, changed).items():
                if text != row.text(column):
                    lines = lines or [list(cells) for cells in table.lines]
                    cells, place = lines[row.line - 1], table.header.index(column)
                    cells += [""] * (place + 1 - len(cells))
                    cells[place] = guarded(text)
        if not lines:
            return table.text
        csv.writer(written := io.StringIO(), delimiter=table.delimiter, lineterminator="\n").writerows(lines)
        return written.getvalue()

    def _keys(self, rows: list[Row]) -> list[Key]:
        seen = Counter[Key]()
        keys: list[Key] = []
        for row in rows:
            key = tuple(likeness(row.text(column)) for column in self.ours.key)
            seen[key] += 1
            keys.append((*key, seen[key]))
        return keys

    def _changed(self, row: Row, ours: Row) -> list[str]:
        unlike = (each for each in self._columns if each in self._headings or row.text(each) != ours.text(each))
        return [column for column in unlike if not same(column, self.meant(row, column), ours.text(column))]

    def _alike(self, row: Row, ours: Row) -> bool:
        filled = [each for each in filter(provenance.is_value, self._columns) if row.text(each) or ours.text(each)]
        return 2 * len(set(filled).intersection(self._changed(row, ours))) <= len(filled)


def same(column: str, new: str, old: str) -> bool:
    """Whether a cell means what it did, however a spreadsheet or a person has written it."""
    if new == old or spoilt.could_be(new, old):
        return True
    if (number := decimal_number(old)) is not None and "/" not in old:
        return number in (decimal_number(new), grouped_number(new))
    if WORDING.fullmatch(column):
        return new.split() == old.split()
    if old in ("yes", "no"):
        return likeness(new) in (YES if old == "yes" else NO)
    if re.search(r"[A-Za-z]", old):
        return keyword(new.replace(",", " ")).replace("_/_", "/") == keyword(old.replace(",", " "))
    return "".join(new.split()) == "".join(old.split()) or (keyword(new) == keyword(old) == "_")


def _in_words(heading: str) -> str:
    def parse(text: str) -> str | None:
        found = ODDS.fullmatch(text)
        return f"odds_{found[1].replace(',', '.')}_to_{found[2]}" if found else None

    return certain(heading, parse) or heading


def _widest(text: str) -> list[str]:
    """The header of a table that nothing is known of: the first of its fullest lines."""
    lines = (line for mark in ",;\t|" for line in islice(csv.reader(io.StringIO(text), delimiter=mark), HEADER_WITHIN))
    return [likeness(cell) for cell in max(lines, key=lambda line: sum(map(bool, line)), default=[]) if cell]
