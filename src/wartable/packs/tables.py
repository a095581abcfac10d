"""CSV tables as spreadsheets save them. A fault names its file, row and column."""

import csv
import difflib
import io
import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from itertools import islice
from typing import Literal, TypeVar

from wartable.errors import BadFile

W = TypeVar("W", bound=str)

Provenance = Literal["printed", "derived", "public", "house", "owner"]
PROVENANCES: tuple[Provenance, ...] = ("printed", "derived", "public", "house", "owner")
MAX_ROWS = 20_000
HEADER_WITHIN = 20  # rows from the top, leaving room for a title
YES, NO = ("yes", "y", "true", "1"), ("no", "n", "false", "0")


def plain(text: str) -> str:
    """Without surrounding space, and with full-width letters, digits and special spaces made ordinary."""
    return unicodedata.normalize("NFKC", text).strip()


@lru_cache(maxsize=4096)
def keyword(text: str) -> str:
    """A header or keyword without its letter case and spacing."""
    return re.sub(r"[\s_-]+", "_", plain(text).lower())


@lru_cache(maxsize=4096)
def _as_figure(word: str) -> str:
    """A keyword that is a year may have been saved as a number."""
    return str(grouped_number(word) or word)


def not_one_of(text: str, known: Iterable[str]) -> str:
    """The words for an unknown name, with the likeliest correction."""
    names = {keyword(name): name for name in known}
    shown = repr(text[:60])
    if close := difflib.get_close_matches(keyword(text[:60]), names, n=1):
        return f"{shown} is not known. Did you mean {names[close[0]]!r}?"
    listed = ", ".join(islice(names.values(), 12)) + (", ..." if len(names) > 12 else "")
    return f"{shown} is not one of: {listed}" if names else f"{shown} is not known"


def grouped_number(text: str) -> int | None:
    """A whole number of three digits or more, to which a spreadsheet may have given separators or decimals."""
    match = re.fullmatch(r"'?(?:([0-9]{1,2})[,.' ]?)?([0-9]{3})(?:[.,]0+)?", plain(text))
    return int((match[1] or "") + match[2]) if match else None


def hex_number(text: str) -> int | None:
    """Hex AABB as the integer AABB. A spreadsheet may have dropped its leading zero, or given it separators."""
    number = grouped_number(text)
    return number if number is not None and number < 10_000 else None


class Row:
    def __init__(self, file: str, line: int, cells: dict[str, str], header: Sequence[str] = ()) -> None:
        self.file = file
        self.line = line
        self.cells = cells
        self.header = header

    def fault(self, column: str, problem: str) -> BadFile:
        return BadFile(f"{self.file}, row {self.line}, column {column}: {problem}")

    def text(self, column: str) -> str:
        return self.cells.get(column, "")

    def name(self, column: str) -> str:
        if not self.text(column):
            raise self.fault(column, "the cell is empty")
        return self.text(column)

    def word(self, column: str, known: Collection[W]) -> W:
        return self._match(column, self.name(column), known)

    def words(self, column: str, known: Collection[W]) -> tuple[W, ...]:
        """A list split by spaces, in which a known word may itself have been typed with a space."""
        text = keyword(self.text(column).replace(",", " "))
        for word in known:
            text = text.replace(keyword(word), keyword(word).replace("_", " "))
        return tuple(self._match(column, word, known) for word in text.split("_") if word)

    def flag(self, column: str) -> bool:
        text = re.sub(r"[.,]0+$", "", keyword(self.name(column)))
        if text not in YES + NO:
            raise self.fault(column, f"{self.text(column)[:60]!r} is not yes or no")
        return text in YES

    def decimal(self, column: str) -> float:
        text = plain(self.name(column)).replace("\N{MINUS SIGN}", "-").replace(",", ".").removeprefix("'")
        if not re.fullmatch(r"[+-]?([0-9]{1,6}\.?[0-9]*|\.[0-9]+)([eE][+-]?0?[0-9])?", text):
            raise self.fault(column, f"{self.text(column)[:60]!r} is not a number")
        return float(text)

    def number(self, column: str, least: int = 0, most: int = 99) -> int:
        thousands = grouped_number(self.text(column)) if most >= 1000 else None
        value = float(thousands or self.decimal(column))
        if not value.is_integer() or not least <= value <= most:
            raise self.fault(column, f"{self.text(column)[:60]!r} is not a whole number from {least} to {most}")
        return int(value)

    def hex(self, column: str, known: Collection[int] | None = None) -> int:
        number = hex_number(self.name(column))
        if number is None:
            raise self.fault(column, f"{self.text(column)[:60]!r} is not a hex number")
        if known is not None and number not in known:
            raise self.fault(column, f"hex {number:04d} is not on the map")
        return number

    def provenance(self, column: str = "provenance") -> Provenance:
        """A value that does not say where it came from was typed in by its owner."""
        return self.word(column, PROVENANCES) if self.text(column) else "owner"

    def _match(self, column: str, text: str, known: Collection[W]) -> W:
        for same in (str, keyword, _as_figure):
            for word in known:
                if same(word) == same(text):
                    return word
        raise self.fault(column, not_one_of(text, known))


def parse_table(file: str, text: str, columns: Sequence[str]) -> list[Row]:
    """The rows under the first line that names all the columns. Other columns are kept, and empty rows dropped."""
    try:
        delimiter, top, header = _find_header(file, text, columns)
        rows: list[Row] = []
        reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
        for line, cells in islice(enumerate(reader, 1), top, None):
            cells = [cell.strip() for cell in cells]
            if any(cells[len(header) :]):
                raise BadFile(f"{file}, row {line}: there are more cells than the header has columns")
            if any(cells):
                rows.append(Row(file, line, dict(zip(header, cells, strict=False)), header))
            if len(rows) > MAX_ROWS:
                raise BadFile(f"{file} has more than {MAX_ROWS} rows")
    except csv.Error as error:
        raise BadFile(f"{file} is not a CSV table: {error}") from error
    return rows


def _find_header(file: str, text: str, columns: Sequence[str]) -> tuple[str, int, list[str]]:
    missing = list(columns)
    for delimiter in ",;\t|":
        reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
        for line, cells in enumerate(islice(reader, HEADER_WITHIN), 1):
            header = [_as_figure(keyword(cell)) for cell in cells]
            absent = [column for column in columns if column not in header]
            if not absent:
                if twice := [column for column in columns if header.count(column) > 1]:
                    raise BadFile(f"{file}, row {line}: the column {twice[0]} appears twice")
                return delimiter, line, header
            missing = min(missing, absent, key=len)
    raise BadFile(f"{file} has no column named {', '.join(missing)}")
