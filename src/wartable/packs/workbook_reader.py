"""An .xlsx workbook's sheets as a pack's files. Every cell keeps its row and column, so that a fault can name it."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from datetime import date, datetime, time, timedelta
from itertools import islice
from operator import itemgetter
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils import get_column_letter

from wartable.errors import BadFile
from wartable.packs.archives import ZIP_MAGIC, in_zip
from wartable.packs.files import MAX_TEXT_BYTES, decode_text
from wartable.packs.limits import MIB, Allowance
from wartable.packs.names import Names
from wartable.packs.pictures import is_picture
from wartable.packs.sources import Found, Stray
from wartable.packs.spoilt import RECALCULATE, UNCALCULATED
from wartable.packs.tables import HEADER_WITHIN, MAX_ROWS

START, COLUMNS = "Start here", "Columns"  # the sheets that explain the others
PIECE = "|"  # begins each piece of a drawing or a picture, so that none is taken for a formula
LAST_ROW = 2**20  # of any spreadsheet
FORMULA = re.compile(rb"<(?:\w+:)?f[ >/]")

Cells = dict[int, Sequence[Any]]  # the rows that hold anything, by number


def read_workbook(name: str, data: bytes, names: Names, allowance: Allowance) -> list[Found | Stray]:
    if not data.startswith(ZIP_MAGIC):
        raise BadFile(f"{name} is not an .xlsx workbook, or has a password. Save it as an Excel workbook without one")
    parts = {path: read() for path, read in in_zip(name, data, allowance, litter=True).items()}
    _check_size(name, parts, allowance)
    try:
        with warnings.catch_warnings(action="ignore"):  # of whatever openpyxl could not write back
            return list(_Book(name, parts, allowance).files(names))
    except BadFile:
        raise
    except Exception as error:  # openpyxl lets out whatever a damaged file causes
        raise BadFile(f"{name} is damaged, or is not an .xlsx workbook. Open it and save it again") from error


def _check_size(name: str, parts: dict[str, bytes], allowance: Allowance) -> None:
    """Before any of it is parsed, which is slow."""
    sheets = re.findall(rb"""<(?:\w+:)?sheet [^<>]*?:id=["']([^"'<>]*)""", parts.get("xl/workbook.xml", b""))
    allowance.spend(
        name,
        sheets=max(len(sheets), 1),
        cells=sum(data.count(b"<c ") for data in parts.values()),
        tags=sum(data.count(b"<") for path, data in parts.items() if not path.startswith("xl/media/")),
        styles=parts.get("xl/styles.xml", b"").count(b"<"),
    )
    targets = re.findall(rb"""Target=["']([^"'<>]*)""", parts.get("xl/_rels/workbook.xml.rels", b""))
    if len(set(sheets)) < len(sheets) or len(set(targets)) < len(targets):
        raise BadFile(f"{name} is damaged: it lists one sheet twice")


class _Book:
    def __init__(self, name: str, parts: dict[str, bytes], allowance: Allowance) -> None:
        self._name, self._allowance = name, allowance
        self._blanks: dict[str, set[object]] = {}  # by sheet, the formulas whose result is empty text
        with zipfile.ZipFile(plain := io.BytesIO(), "w") as archive:  # whose sizes, unlike the user's, are true
            for path, data in parts.items():
                archive.writestr(path, data)
        self._values = load_workbook(plain, read_only=True, data_only=True, keep_links=False)
        calculates = any(FORMULA.search(data) for path, data in parts.items() if path.endswith(".xml"))
        self._formulas = load_workbook(plain, read_only=True, keep_links=False) if calculates else None

    def files(self, names: Names) -> Iterator[Found | Stray]:
        sheets = [sheet for sheet in self._values.worksheets if sheet.title not in (START, COLUMNS)]
        for sheet in sheets:
            label, cells = f"sheet {sheet.title}", self._cells(sheet)
            name = names.of_sheet(sheet.title)
            stated = str(cells.get(1, [""])[0]).removeprefix("# ")  # what a tab has no room for
            if stated in names and ("~" in sheet.title or (name and is_picture(name) and is_picture(stated))):
                name = stated
            if name is None and len(sheets) == 1:
                name = names.of_sheet(self._name.rpartition(".")[0])
            if name:
                yield Found(name, _text(name, label, self._calculated(sheet.title, cells, name)), label)
            elif cells:
                yield Stray(label, names.hint(sheet.title, sheet=True))

    def _cells(self, sheet: Any) -> Cells:
        sheet.reset_dimensions()  # which some programs state wrongly
        cells: Cells = {}
        before = 0
        for line, row in filter(itemgetter(1), enumerate(islice(sheet.iter_rows(values_only=True), LAST_ROW), 1)):
            self._allowance.spend(self._name, steps=len(row) + line - before)
            before = line
            if row.count(None) < len(row):
                if line > MAX_ROWS + HEADER_WITHIN:
                    raise BadFile(f"sheet {sheet.title}, row {line}: a sheet may have {MAX_ROWS:,} rows")
                cells[line] = row
        return cells

    def _calculated(self, title: str, cells: Cells, name: str) -> Cells:
        """A formula counts as its stored result. One that failed may have been typed as a value, such as -/SR."""
        if not self._formulas:
            return cells
        for line, row in self._cells(self._formulas[title]).items():
            values = list(cells.get(line) or [None] * len(row))
            for column, (written, value) in enumerate(zip(row, values, strict=True)):
                if written == value:
                    continue
                if value is None and not self._is_empty_text(title, line, column):
                    if not name.endswith(".csv"):
                        cell = f"sheet {title}, row {line}, column {get_column_letter(column + 1)}"
                        raise BadFile(f"{cell}: its formula has no stored result. {RECALCULATE}")
                    values[column] = UNCALCULATED  # which the table's reader lists with its other faults
                if str(value).startswith("#") and str(written).startswith(("=-", "=+")):
                    values[column] = written[1:]
            cells[line] = values
        return dict(sorted(cells.items()))

    def _is_empty_text(self, title: str, line: int, column: int) -> bool:
        if title not in self._blanks:
            rows = islice(self._values[title].iter_rows(), MAX_ROWS + HEADER_WITHIN)
            self._blanks[title] = {(c.row, c.column) for row in rows for c in row if c.data_type == "str"}
        return (line, column + 1) in self._blanks[title]


def _text(name: str, label: str, cells: Cells) -> str:
    """A table as CSV. Any other file has a line in each row."""
    text, before = io.StringIO(), 0
    writer = csv.writer(text, lineterminator="\n")
    for line, row in cells.items():
        if text.tell() + sum(len(value) for value in row if isinstance(value, str)) > MAX_TEXT_BYTES:
            raise BadFile(f"{label} is too large: the limit is {MAX_TEXT_BYTES // MIB} MiB")
        text.write("\n" * (line - before - 1))
        before, width = line, max((n for n, value in enumerate(row, 1) if value is not None), default=0)
        if name.endswith(".csv"):
            writer.writerow("'" * cell.startswith("=") + cell for cell in map(_spelt, row[:width]))
        else:
            text.write(" ".join(map(_spelt, row[:width])) + "\n")
    whole = decode_text(label, text.getvalue().encode(errors="replace"))
    if name.endswith((".csv", ".toml")):
        return whole.removeprefix(f"# {name}\n") if name.startswith("scenarios/") else whole
    pieces = "".join(line.removeprefix(PIECE) for line in whole.split("\n") if not line.startswith("#"))
    return pieces if is_picture(name) else f"{pieces}\n"


def _spelt(value: object) -> str:
    """As the readers of tables expect whatever a spreadsheet made of a value."""
    match value:
        case None:
            return ""
        case bool():
            return str(value).upper()
        case float():
            return f"{value:.15g}"
        case datetime():
            return f"{value.date()} {_spelt(value.time())}" if value.time() != time() else str(value.date())
        case time():
            return f"{value.hour}:{value:%M:%S}"
        case timedelta():
            minutes, seconds = divmod(round(abs(value.total_seconds())), 60)
            return f"{'-' * (value < timedelta())}{minutes // 60}:{minutes % 60:02d}:{seconds:02d}"
        case date():
            return value.isoformat()
    return str(value)
