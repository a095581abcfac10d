"""A table under check. It reports each faulty cell, and stands a good value in for it so that reading goes on."""

import difflib
import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import Protocol, TypeVar

from wartable.packs.faults import Fault, Faulty
from wartable.packs.spoilt import RETYPE
from wartable.packs.tables import Row, Wanted, lacking, likeliest_header, parse_table, rows_under, unplayed
from wartable.packs.words import keyword, likeness, not_one_of

V = TypeVar("V")
Key = tuple[str, ...]

NEARBY = 20  # rows on either side, from which a value may be borrowed
MOST_COMPARED = 200  # rows, in looking for the one that a row was made from


class Listener(Protocol):
    def report(self, fault: Fault) -> None: ...

    def miss(self, file: str, *names: str) -> None:
        """The file has no row for these, as the game's own has."""

    def lose(self, *texts: str) -> None:
        """The pack no longer says all that its owner meant, and whatever names these may fail for that."""


@lru_cache(maxsize=128)
def _known(file: str, text: str) -> tuple[Sequence[str], Sequence[str], dict[Key, Row]]:
    """The game's own table: its columns, those that tell its rows apart, and the rows by them."""
    header = [likeness(name) for name in text.partition("\n")[0].split(",")]
    rows = parse_table(file, text, header)
    keys: Sequence[str] = header
    for width in range(1, len(header)):
        if len({_key(row, header[:width]) for row in rows}) == len(rows):
            keys = header[:width]
            break
    return header, keys, {_key(row, keys): row for row in rows}


def _key(row: Row, columns: Sequence[str]) -> Key:
    return tuple(likeness(row.cells.get(column, "")) for column in columns)


def _shared(row: Row, other: Row) -> int:
    return sum(text == row.cells.get(column) for column, text in other.cells.items() if text)


class ProofRow(Row):
    def __init__(self, table: "ProofTable", row: Row) -> None:
        super().__init__(row.file, row.line, dict(row.cells), table.header, row.as_text)
        self.table = table
        self.asked: set[str] = set()  # the columns that have been read
        self.guessed = False  # a stand-in may not suit the rest of the row

    def text(self, column: str) -> str:
        if column not in self.header:
            self.table.look_for(column)
        return self.cells.get(column, "")

    def read(self, column: str, parse: Callable[[str], V | None], wanted: Wanted, cure: str = RETYPE) -> V:
        self.asked.add(column)
        if column not in self.header:
            self.table.supply(column)
        try:
            return super().read(column, parse, wanted, cure)
        except Faulty as error:
            fault, given = error.faults[0], self.cells.get(column, "")
            if column not in self.table.supplied and (given or not self.guessed):
                self.table.listener.report(fault)
            for text, guessed in self.table.stand_ins(self, column, fault):
                self.cells[column] = text
                if text and (value := parse(text)) is not None:
                    self.table.stood_in(self, column, given, guessed)
                    return value
            self.cells[column] = given
            raise Unmended(fault) from None


class Unmended(Faulty):
    """It has been reported already."""


class ProofTable:
    def __init__(self, listener: Listener, file: str, text: str, stock: str, columns: Sequence[str]) -> None:
        self.listener, self.file = listener, file
        self._columns, self.keys, self._stock = _known(file, stock)
        delimiter, self._top, self.header = likeliest_header(
            file, text, list(dict.fromkeys((*columns, *self._columns)))
        )
        if 2 * len({*columns} & {*self.header}) < len(columns) > 1 or not self._top:
            parse_table(file, text, columns)  # which refuses it
        rows, faults = rows_under(file, text, delimiter, self._top, self.header)
        self.rows = [ProofRow(self, row) for row in rows]
        self.supplied: set[str] = set()  # columns that the file lacks
        self._sought: set[str] = set()
        self._restored = False
        self._given = {_key(row, self.keys) for row in self.rows}
        if len(self.keys) == 1:
            listener.miss(file, *(row.text(self.keys[0]) for row in self.missing()))
        for column in self._columns:
            if self.header.count(column) > 1:
                listener.report(Fault(file, self._top, column, "the column appears twice"))
        for fault in (*unplayed(file, self._top, self.header, columns), *faults):
            listener.report(fault)
        spilt = {fault.row for fault in faults}
        for row in [row for row in self.rows if row.line in spilt]:
            self.revert(row)
        if len(columns) > 2 and all(_shared(ours, ours) > 2 for ours in self._stock.values()):
            for row in [row for row in self.rows if sum(map(bool, row.cells.values())) == 1]:
                self._lone(row)

    def _lone(self, row: ProofRow) -> None:
        """A cell by itself is one fault, and not one for every cell beside it."""
        text = next(filter(None, row.cells.values()))
        words = f"the row holds nothing but {text[:60]!r}. Fill it in, or begin it with # if it is a note"
        self.listener.report(Fault(self.file, row.line, "", words))
        self.revert(row)

    def look_for(self, column: str) -> bool:
        """A column that may be left out is a fault only if it seems to be there, misspelt."""
        if column in self._sought:
            return False
        self._sought.add(column)
        digits = re.findall(r"\d", column)
        strangers = [
            n for n in self.header if n not in self._columns and re.findall(r"\d", n) == digits and len(n) < 60
        ]
        for name in difflib.get_close_matches(column, strangers, n=1, cutoff=0.82):
            self.listener.report(Fault(self.file, self._top, name, f"the heading {not_one_of(name, [column])}"))
            self.header[self.header.index(name)] = column
            for row in self.rows:
                row.cells[column] = row.cells.pop(name, "")
            return True
        return False

    def supply(self, column: str) -> None:
        """A column that is needed, from the game's own table."""
        if self.look_for(column):
            return
        strangers = [name for name in self.header if name not in self._columns]
        self.listener.report(Fault(self.file, self._top, "", lacking(column, strangers)))
        self.header.append(column)
        self.supplied.add(column)
        for row in self.rows:
            twin = self.twin(row, column)
            row.cells[column] = twin.text(column) if twin else ""

    def twin(self, row: Row, doubted: str = "") -> Row | None:
        """The game's own row that this one was made from. If its key is in doubt, one that has gone missing."""
        own = self._stock.get(_key(row, self.keys))
        if own and (doubted not in self.keys or _shared(row, own) == _shared(own, own)):
            return own
        nearest = sorted(self.missing(), key=lambda ours: abs(ours.line - row.line))[:MOST_COMPARED]
        best = max(nearest, key=lambda ours: _shared(row, ours), default=None)
        alike = best and _shared(row, best) >= min(_shared(best, best) - 2, _shared(best, best) * 0.7)
        return best if alike else own

    def missing(self) -> list[Row]:
        return [row for key, row in self._stock.items() if key not in self._given]

    def changed(self, row: Row) -> list[str]:
        """The columns in which it differs from the game's own row."""
        twin = self.twin(row)
        columns = (name for name in self._columns if name in self.header and "provenance" not in name)
        return [name for name in columns if not twin or likeness(twin.text(name)) != likeness(row.cells.get(name, ""))]

    def stand_ins(self, row: Row, column: str, fault: Fault) -> Iterator[tuple[str, bool]]:
        """Texts for a faulty cell, the best first, and whether each is a mere guess."""
        if twin := self.twin(row, column):
            yield twin.text(column), False
        if fault.misspelling:
            wrong, right = fault.misspelling
            given = keyword(row.text(column))
            yield right if given == keyword(wrong) else given.replace(keyword(wrong), right), False
        if column not in self.keys:
            near = [other for other in self.rows if abs(other.line - row.line) <= NEARBY and other is not row]
            for other in sorted((*near, *islice(self._stock.values(), NEARBY)), key=lambda each: -_shared(row, each)):
                yield other.cells.get(column, ""), True

    def stood_in(self, row: ProofRow, column: str, given: str, guessed: bool) -> None:
        row.guessed |= guessed
        if column in self.keys:
            self._given.add(_key(row, self.keys))
        if guessed or column in self.keys:
            self.listener.lose(*[given] * (column in self.keys))

    def mends(self, fault: Fault) -> Iterator[None]:
        """For a fault of meaning: changes that may cure it, one at each step, from the least to the greatest."""
        row = self.row_at(fault.row)
        if row and fault.column:
            for text, guessed in islice(self.stand_ins(row, fault.column, fault), 3):
                if likeness(text) != likeness(given := row.text(fault.column)):
                    row.cells[fault.column] = text
                    self.stood_in(row, fault.column, given, guessed)
                    yield
                elif not guessed and not self.changed(row):  # the cause lies in another row
                    break
        if row and self.twin(row) and self.changed(row):
            self.revert(row)
            yield
        if (not row or not self.changed(row)) and self.restore():
            yield
        others = [other for other in self.rows if not row or abs(other.line - row.line) <= 1]
        for other in [other for other in others if row and other is not row and self.changed(other)]:
            self.revert(other)
            yield
        if row and row in self.rows:
            self.drop(row)
            yield

    def row_at(self, line: int | None) -> ProofRow | None:
        return next((row for row in self.rows if row.line == line), None)

    def revert(self, row: ProofRow) -> None:
        if twin := self.twin(row):
            self.listener.lose(row.text(self.keys[0]))
            row.cells |= self._fitting(twin)
            row.guessed = True
            self._given.add(_key(row, self.keys))
        else:
            self.drop(row)

    def _fitting(self, ours: Row) -> dict[str, str]:
        """The cells of one of the game's own rows, in the columns that this table has."""
        return {column: text for column, text in ours.cells.items() if column in self.header}

    def drop(self, row: ProofRow) -> None:
        self.listener.lose(row.text(self.keys[0]))
        at = self.rows.index(row)
        for other in self.rows[max(at - 1, 0) : at + 2]:  # which may now seem to lie beside a gap
            other.guessed = True
        del self.rows[at]

    def restore(self) -> bool:
        """Put back, once, the game's own rows that the table lacks."""
        missing = [] if self._restored else self.missing()
        self._restored = True
        for number, ours in enumerate(missing, 1):
            self.rows.append(row := ProofRow(self, ours))
            row.cells = self._fitting(ours)
            row.line, row.guessed = -2 * number, True  # no row of the owner's, so its faults are not reported
            self._given.add(_key(row, self.keys))
        if missing:
            self.listener.lose()
        return bool(missing)

    def misspelt_keys(self) -> Iterator[tuple[ProofRow, str, str]]:
        """Each row whose first cell is nearly one of the game's own, with that column and the game's word."""
        column = self.keys[0]
        ours = {likeness(row.text(column)): row.text(column) for row in self._stock.values()}
        for row in islice((row for row in self.rows if likeness(row.text(column)) not in ours), MOST_COMPARED):
            for close in difflib.get_close_matches(likeness(row.text(column)[:60]), ours, n=1, cutoff=0.75):
                yield row, column, ours[close]
