"""CSV tables as spreadsheets save them. A fault names its file, row and column."""

import csv
import difflib
import io
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import islice
from typing import Literal, TypeVar

from wartable.errors import BadFile
from wartable.packs import spoilt
from wartable.packs.faults import Fault, Faulty
from wartable.packs.guard import unguarded
from wartable.packs.words import (
    NO,
    YES,
    decimal_number,
    grouped_number,
    hex_number,
    keyword,
    likeness,
    matching,
    not_one_of,
    shape,
)

V = TypeVar("V")
W = TypeVar("W", bound=str)

Wanted = str | Callable[[str], str]  # what a faulty cell is not, or the whole problem from its text
Provenance = Literal["printed", "derived", "public", "house", "owner"]
PROVENANCES: tuple[Provenance, ...] = ("printed", "derived", "public", "house", "owner")
MAX_ROWS = 20_000
MAX_COLUMNS = 200
MAX_LIST = 1000  # characters in a cell that lists keywords
HEADER_WITHIN = 20  # rows from the top, leaving room for a title
# What a spreadsheet writes for TRUE and FALSE in other languages.
TRUE = ("wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar", "sant", "sand", "sann", "prawda", "истина")
FALSE = ("falsch", "faux", "falso", "onwaar", "falskt", "falsk", "usann", "fałsz", "ложь")
FORMULA = re.compile(r'="([^"]*)"|=([-+].*)')  # what a spreadsheet keeps of "0101", or makes of -/SR


def certain(text: str, parse: Callable[[str], V | None]) -> V | None:
    """What the text means. Of a time or a date: the one legal value that a spreadsheet can have made it from."""
    if (value := parse(text)) is not None:
        return value
    values = {value for typed in spoilt.originals(text) if (value := parse(typed)) is not None}
    return values.pop() if len(values) == 1 else None


class Row:
    def __init__(
        self, file: str, line: int, cells: dict[str, str], header: Sequence[str] = (), as_text: Collection[str] = ()
    ) -> None:
        self.file = file
        self.line = line
        self.cells = cells
        self.header = header
        self.as_text = as_text  # the cells that had an apostrophe before them

    def fault(self, column: str, problem: str) -> Faulty:
        return Faulty(Fault(self.file, self.line, column, problem))

    def text(self, column: str) -> str:
        return self.cells.get(column, "")

    def read(self, column: str, parse: Callable[[str], V | None], wanted: Wanted, cure: str = spoilt.RETYPE) -> V:
        """A cell that must be filled. `parse` gives None for an illegal text. The cure is for a time or a date."""
        if not (text := self.cells.get(column)):
            if self.header and column not in self.header:
                raise Faulty(Fault(self.file, None, "", lacking(column, self.header)))
            raise self.fault(column, "the cell is empty")
        if (value := certain(text, parse)) is None:
            problem = f"{text[:60]!r} is not {wanted}" if isinstance(wanted, str) else wanted(text)
            raise self.fault(
                column, ". ".join(filter(None, (problem, spoilt.explained(text, cure)))).replace("?. ", "? ")
            )
        return value

    def name(self, column: str) -> str:
        def parse(text: str) -> str | None:
            damaged = text not in self.as_text and (spoilt.ERROR.fullmatch(text) or spoilt.no_name(text))
            return text if text == self.text(column) and not damaged else None

        return self.read(column, parse, "what was typed")

    def word(self, column: str, known: Collection[W]) -> W:
        return self.read(column, lambda text: matching(text, known), lambda text: not_one_of(text, known))

    def words(self, column: str, known: Collection[W]) -> tuple[W, ...]:
        """A list split by spaces, in which a known word may itself have been typed with a space."""

        def split(text: str) -> list[str]:
            text = keyword(text.replace(",", " ").replace(";", " "))
            for word in known:
                text = text.replace(keyword(word), keyword(word).replace("_", " "))
            return [word for word in text.split("_") if word]

        def parse(text: str) -> tuple[W, ...] | None:
            found = [matching(word, known) for word in split(text)]
            return None if None in found else tuple(word for word in found if word is not None)

        def problem(text: str) -> str:
            part = next(word for word in split(text) if matching(word, known) is None)
            typed = (word for word in re.split(r"[\s,;]+", text) if part in split(word))
            return not_one_of(next(typed, part), known)

        if len(self.text(column)) > MAX_LIST:
            raise self.fault(column, f"a list holds at most {MAX_LIST} characters")
        return self.read(column, parse, problem) if self.text(column) else ()

    def flag(self, column: str) -> bool:
        def parse(text: str) -> bool | None:
            return True if likeness(text) in YES + TRUE else False if likeness(text) in NO + FALSE else None

        return self.read(column, parse, "yes or no")

    def decimal(self, column: str, parts: int = 0) -> float:
        """Where legal values go by halves or sixths, `parts` is 2 or 6, and a date may be told back into one."""

        def parse(text: str) -> float | None:
            value = decimal_number(text)
            if text == self.text(column):
                return None if parts and spoilt.originals(text) and (value or 0) > 1 else value
            return value if parts and value is not None and abs(value * parts - round(value * parts)) < 1e-9 else None

        return self.read(column, parse, "a number")

    def number(self, column: str, least: int = 0, most: int = 99) -> int:
        def parse(text: str) -> int | None:
            bare = text.removesuffix("m").rstrip() if most >= 1000 else text  # metres may have their unit
            value = (most >= 1000 and grouped_number(bare)) or (None if "/" in bare else decimal_number(bare))
            whole = value is not None and value == int(value) and least <= value <= most
            return int(value or 0) if whole and text == self.text(column) else None

        def problem(text: str) -> str:
            wanted = "a number" if decimal_number(text) is None else f"a whole number from {least} to {most}"
            return f"{text[:60]!r} is not {wanted}"

        return self.read(column, parse, problem, "This column holds one whole number")

    def hex(self, column: str, known: Collection[int] | None = None) -> int:
        def parse(text: str) -> int | None:
            number = hex_number(text)
            return number if known is None or number in known else None

        def problem(text: str) -> str:
            number = hex_number(text)
            return f"{text[:60]!r} is not a hex number" if number is None else f"hex {number:04d} is not on the map"

        return self.read(column, parse, problem)

    def provenance(self, column: str = "provenance") -> Provenance:
        """A value that does not say where it came from was typed in by its owner."""
        return self.word(column, PROVENANCES) if self.text(column) else "owner"


def lacking(column: str, header: Sequence[str]) -> str:
    return ". ".join(filter(None, (f"no column is named {column}", _meant(column, header))))


def _meant(column: str, header: Sequence[str]) -> str:
    """Words for the heading that was likeliest meant for a missing column."""
    if dated := next((name for name in header if spoilt.originals(name)), None):
        return f"One is headed {dated.replace('_', '-')}. {spoilt.explained(dated)}".rstrip(". ")
    close = difflib.get_close_matches(column, [name[:60] for name in header], n=1, cutoff=0.75)
    return f"The heading {not_one_of(close[0], [column])}" if close else ""


def parse_table(file: str, text: str, columns: Sequence[str], optional: Sequence[str] = ()) -> list[Row]:
    """The rows under the first line that names all the columns. Other columns are kept; notes and empty rows go."""
    delimiter, top, header = find_header(file, text, columns, optional)
    rows, faults = rows_under(file, text, delimiter, top, header)
    if faults:
        raise Faulty(*faults)
    return rows


def rows_under(file: str, text: str, delimiter: str, top: int, header: list[str]) -> tuple[list[Row], list[Fault]]:
    """The rows, and the faults of those that do not fit the header."""
    rows: list[Row] = []
    faults: list[Fault] = []
    data_ends = 0  # after it come only notes: totals, and lone cells that stand apart or hold several words
    for line, cells in islice(_lines(file, text, delimiter), top, None):
        filled = [cell for cell in cells if cell]
        if not filled or _comment(filled):
            continue
        if len(rows) == MAX_ROWS:
            raise BadFile(f"{file} has more than {MAX_ROWS} rows")
        apart = len(rows) > data_ends or line > (rows[-1].line if rows else top) + 1
        lone = len(filled) == 1 < len(header) and (apart or " " in filled[0] or any(cells[len(header) :]))
        if not (lone or filled[0].lower().rstrip("s:") == "total"):
            data_ends = len(rows) + 1
        if any(cells[len(header) :]):
            faults.append(Fault(file, line, "", "there are more cells than the header has columns"))
        as_text = [unguarded(cell) for cell in filled if cell[0] == "'"]
        rows.append(Row(file, line, dict(zip(header, map(_typed, cells), strict=False)), header, as_text))
    last = rows[data_ends - 1].line if data_ends else top
    return rows[:data_ends], [fault for fault in faults if (fault.row or 0) <= last]


def _comment(filled: list[str]) -> bool:
    first = filled[0]
    return first[0] == "#" and (first.startswith("# ") or (len(filled) == 1 and not spoilt.ERROR.fullmatch(first)))


def _typed(cell: str) -> str:
    """Without what guarded it in a spreadsheet."""
    if cell[:1] == "=" and (found := FORMULA.fullmatch(cell)):
        return (found[1] or found[2] or "").strip()
    return unguarded(cell).strip() if "'" in cell else cell


def _lines(file: str, text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    line = 0
    try:
        for line, cells in enumerate(csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True), 1):
            yield line, [cell.strip() for cell in cells]
    except csv.Error as error:
        raise Faulty(Fault(file, line + 1, "", f"this is not a row of a CSV table: {error}")) from error


def likeliest_header(file: str, text: str, columns: Sequence[str]) -> tuple[str, int, list[str]]:
    """The delimiter, the line and the keywords of the first line that names the most of the columns."""
    stated = re.match(r'"?sep=(\S|\t)"?[,;\t]*$', text[:300].partition("\n")[0], re.IGNORECASE)  # Excel's own hint
    best: tuple[str, int, list[str]] = ",", 0, []
    most, wanted = 0, {*columns}
    for delimiter in (stated[1] if stated and stated[1] != '"' else "") + ",;\t|":
        for line, cells in islice(_lines(file, text, delimiter), HEADER_WITHIN):
            header = [_heading(_typed(cell), columns) for cell in cells[:MAX_COLUMNS]]
            if (named := len(wanted.intersection(header))) > most:
                if any(cells[MAX_COLUMNS:]):
                    raise BadFile(f"{file} has more than {MAX_COLUMNS} columns")
                best, most = (delimiter, line, header), named
            if most == len(wanted):
                return best
    return best


def _heading(cell: str, columns: Sequence[str]) -> str:
    name = likeness(cell)
    return name if name in columns else certain(cell, lambda text: matching(text, columns)) or name


def find_header(
    file: str, text: str, columns: Sequence[str], optional: Sequence[str] = ()
) -> tuple[str, int, list[str]]:
    """The delimiter, the header's line and its keywords. Any of `optional` that has become a time is told back too."""
    delimiter, top, header = likeliest_header(file, text, columns)
    header = [_heading(name, optional) if optional and name not in columns else name for name in header]
    if missing := [column for column in columns if column not in header]:
        hint = _meant(missing[0], [name for name in header if name not in columns])
        raise BadFile(f"{file} has no column named {', '.join(missing)}" + (f". {hint}" if hint else ""))
    if twice := [column for column in columns if header.count(column) > 1]:
        raise Faulty(Fault(file, top, "", f"the column {twice[0]} appears twice"))
    if beyond := unplayed(file, top, header, (*columns, *optional)):
        raise Faulty(*beyond)
    return delimiter, top, header


def unplayed(file: str, top: int, header: Sequence[str], columns: Sequence[str]) -> list[Fault]:
    """A column that carries on a numbered run, as c14 after c13, is no column of notes: its owner means it to count."""
    faults = []
    for name in header:
        shapes = {*map(shape, (name, *spoilt.originals(name)))} if name not in columns else ()
        if len(run := [column for column in columns if shape(column) in shapes]) > 2:
            problem = f"the game has no such column: its own are {run[0]} to {run[-1]}. Remove it, or head it in words"
            faults.append(Fault(file, top, name, problem))
    return faults
