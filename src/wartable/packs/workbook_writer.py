"""A pack as one .xlsx workbook, made to be edited in Excel or LibreOffice."""

import io
import re
import zipfile
from collections.abc import Iterable, Sequence
from copy import copy
from typing import Any

from openpyxl import Workbook
from openpyxl.comments import Comment
from openpyxl.styles import Alignment, Border, Font, NamedStyle, PatternFill, Side
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.hyperlink import Hyperlink
from openpyxl.worksheet.properties import PageSetupProperties
from openpyxl.worksheet.worksheet import Worksheet

from wartable.errors import BadFile
from wartable.packs.layout import PLAIN_NUMBER, PROVENANCES, Cell, Column, Layout, Part
from wartable.packs.limits import MAX_CELLS, MAX_FILES
from wartable.packs.names import LONGEST_TAB, sheet_name
from wartable.packs.provenance import is_value
from wartable.packs.tables import MAX_COLUMNS
from wartable.packs.workbook_reader import COLUMNS, PIECE, START

INK, HOUSE, OWNER, RULE, LINK = "2F3B47", "FFE9A8", "CFEBD3", "D0D4D8", "1F5FA8"
FILLS = {"": None, "house": HOUSE, "owner": OWNER}
# A spreadsheet reads 1/2 as a half in a cell with decimals, and as a date in one with no format.
FORMATS = {"text": "@", "whole": "General", "decimal": "0.0#"}
NAMES = re.compile(r"(?:\w+_)?hex(?:_[ab])?|place|start|id|name|rule")  # text, even where every one is digits
NOT_XML = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]")
LONGEST_CELL, PIECE_LENGTH = 32_767, 8000
SPARE_ROWS = 500  # under a table, that have its lists too
NO_WARNINGS = (
    b'<ignoredErrors><ignoredError sqref="A1:GR20020" numberStoredAsText="1" twoDigitTextYear="1"/></ignoredErrors>'
)
IN_A_WORKBOOK = (
    "Point at a heading to see what its column means. The sheet Columns lists them all.",
    "Cells that hold hexes, odds or results are formatted as text, so 0101, 3:1 and 1/2 stay as you type them.",
    "A sheet of settings or a scenario has one line of its file in each row. For a new scenario, copy a scenario's "
    "sheet and call it, say, scenario my-war.",
)


def workbook_of(layout: Layout) -> bytes:
    cells = sum(len(part.lines) * part.width or part.text.count("\n") for part in layout.parts)
    if cells > MAX_CELLS or len(layout.parts) > MAX_FILES - 2 or any(part.width > MAX_COLUMNS for part in layout.parts):
        raise BadFile("This pack is too large for a workbook. Export a folder or a zip file instead")
    book, tabs = _Book(), _tabs(layout.parts)
    book.start(layout, tabs)
    book.columns(layout, tabs)
    for part in layout.parts:
        (book.table if part.file.endswith(".csv") else book.lines)(part, tabs[part.file])
    return book.saved(f"{layout.title}: a pack for Wartable")


def _tabs(parts: list[Part]) -> dict[str, str]:
    names = {part.file: sheet_name(part.file) for part in parts}
    return {
        file: name if len(name) <= LONGEST_TAB else f"{name[: LONGEST_TAB - 4]}~{n}"
        for n, (file, name) in enumerate(names.items())
    }


def _styles() -> Iterable[NamedStyle]:
    def fill(colour: str | None) -> PatternFill:
        return PatternFill("solid", colour) if colour else PatternFill()

    def font(name: str = "Calibri", size: int = 11, **look: Any) -> Font:
        return Font(name=name, size=size, **look)

    thin = Side(style="thin", color=RULE)  # a fill hides the grid
    ruled, top = Border(thin, thin, thin, thin), Alignment(vertical="top", wrap_text=True)
    for mark, colour in FILLS.items():
        for kind, format in FORMATS.items():
            border, left = ruled if colour else Border(), Alignment(horizontal="left")
            yield NamedStyle(f"{mark} {kind}".strip(), font(), fill(colour), border, left, format)
    yield NamedStyle("heading", font(bold=True, color="FFFFFF"), fill(INK), number_format="@")
    yield NamedStyle("pack title", font(bold=True, size=16, color=INK))
    yield NamedStyle("section", font(bold=True, size=12, color=INK))
    yield NamedStyle("prose", font(), alignment=top)
    yield NamedStyle("link", font(color=LINK, underline="single"), alignment=top)
    yield NamedStyle("line", font(name="Consolas", size=10), number_format="@")


class _Book:
    def __init__(self) -> None:
        self._book = Workbook()
        self._book.remove(self._book.worksheets[0])
        for style in _styles():
            self._book.add_named_style(style)

    def start(self, layout: Layout, tabs: dict[str, str]) -> None:
        sheet = self._sheet(START, (26, 14, 105))
        sheet.sheet_view.showGridLines = False
        steps = layout.steps("sheet", "THIS-FILE.xlsx")
        lines: list[Sequence[tuple[str | int, str]]] = [
            [(f"{layout.title}: a pack for Wartable", "pack title")],
            [],
            [("How to use it", "section")],
            *([(f"{n}. {step}", "text")] for n, step in enumerate(steps, 1)),
            [],
            *([(words, "text")] for words in IN_A_WORKBOOK),
            [],
            [("Colours, and the words for provenance", "section")],
            *([(w, f"{w} text" if w in FILLS else "text"), (words, "text")] for w, words in PROVENANCES.items()),
            [],
            [("Sheet", "heading"), ("House values", "heading"), ("What it holds", "heading")],
        ]
        for part in layout.parts:
            house = (count, "house whole") if (count := part.house_values) else ("", "text")
            lines.append([(tabs[part.file], "link"), house, (part.about, "prose")])
        _fill(sheet, lines)

    def columns(self, layout: Layout, tabs: dict[str, str]) -> None:
        sheet = self._sheet(COLUMNS, (22, 26, 110))
        sheet.freeze_panes = "A2"
        lines = [[(heading, "heading") for heading in ("Sheet", "Column", "Meaning")]]
        for part, column in layout.meanings():
            lines.append([(tabs[part.file], "link"), (column.heading, "prose"), (str(column.meaning), "prose")])
        _fill(sheet, lines)
        sheet.auto_filter.ref = sheet.dimensions

    def table(self, part: Part, tab: str) -> None:
        body, width = part.lines[part.top :], part.width
        texts = [[line[n].text for line in body if n < len(line) and line[n].text] for n in range(width)]
        columns: list[Column | None] = [*part.columns, *[None] * (width - len(part.columns))]
        kinds = list(map(_kind, columns, texts))
        sheet = self._sheet(tab, map(_width, columns, texts))
        looks: dict[str, Any] = {}
        for row, line in enumerate(part.lines, 1):
            for place, cell in enumerate([*line, *[Cell("")] * (width - len(line))]):
                kind = kinds[place] if row > part.top else "text"
                value = cell.text if kind == "text" or not cell.text else float(cell.text)
                style = "heading" if row == part.top else f"{cell.mark} {kind}".strip()
                made = _put(sheet, row, place + 1, f"'{value}" if cell.text.startswith("'") else value)
                if style not in looks:  # naming a style is slow
                    made.style = style
                    looks[style] = made._style
                made._style = copy(looks[style])
        for place, (column, kind) in enumerate(zip(columns, kinds, strict=True), 1):
            sheet.column_dimensions[get_column_letter(place)].number_format = FORMATS[kind]  # for new rows
            sheet.column_dimensions[get_column_letter(place)].alignment = Alignment(horizontal="left")
            if column and column.meaning.words:
                _explain(sheet, part, place, column)
        if part.columns:
            sheet.freeze_panes = f"B{part.top + 1}"
            sheet.print_title_rows = f"{part.top}:{part.top}"
            sheet.auto_filter.ref = f"A{part.top}:{get_column_letter(width)}{len(part.lines)}"
        if part.house_values:
            sheet.sheet_properties.tabColor = HOUSE

    def lines(self, part: Part, tab: str) -> None:
        """TOML has a line in each row. A drawing or a picture is cut into pieces that fit a cell."""
        sheet = self._sheet(tab, (140,))
        sheet.column_dimensions["A"].number_format = "@"
        if part.file.endswith(".toml"):
            lines = [f"# {part.file}"] * (tab != sheet_name(part.file)) + part.text.rstrip().split("\n")
        else:
            text = part.text.replace("\n", "")
            pieces = (PIECE + text[at : at + PIECE_LENGTH] for at in range(0, len(text), PIECE_LENGTH))
            lines = [f"# {part.file}", "# This is not for editing. Keep the sheet whole, or delete it.", *pieces]
        _fill(sheet, [[(line, "line")] for line in lines])

    def saved(self, title: str) -> bytes:
        """Excel would put a warning on every hex and every 2 in a column of text, and openpyxl cannot say not to."""
        self._book.properties.title, self._book.properties.creator = title, "Wartable"
        self._book.save(first := io.BytesIO())
        with zipfile.ZipFile(first) as old, zipfile.ZipFile(final := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as new:
            for path in old.namelist():
                data = old.read(path)
                if path.startswith("xl/worksheets/sheet"):
                    data = re.sub(rb"(?=<legacyDrawing|</worksheet>)", NO_WARNINGS, data, count=1)
                new.writestr(path, data)
        return final.getvalue()

    def _sheet(self, tab: str, widths: Iterable[int]) -> Worksheet:
        sheet: Worksheet = self._book.create_sheet(tab)
        for place, width in enumerate(widths, 1):
            sheet.column_dimensions[get_column_letter(place)].width = width
        sheet.page_setup.orientation, sheet.page_setup.fitToHeight = "landscape", 0
        sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
        return sheet


def _put(sheet: Worksheet, row: int, column: int, value: str | float) -> Any:
    """Text is always text, whatever it begins with."""
    if not isinstance(value, str):
        return sheet.cell(row, column, int(value) if value == int(value) else value)
    if len(value) > LONGEST_CELL:
        raise BadFile(f"Row {row} of {sheet.title} is too long for a workbook. Export a folder or a zip file instead")
    cell = sheet.cell(row, column, NOT_XML.sub(" ", value) or None)
    if value:
        cell.data_type = "s"
    return cell


def _fill(sheet: Worksheet, lines: Iterable[Sequence[tuple[str | int, str]]]) -> None:
    for row, line in enumerate(lines, 1):
        for column, (value, style) in enumerate(line, 1):
            cell = _put(sheet, row, column, value)
            cell.style = style
            if style in ("prose", "pack title"):  # LibreOffice does not fit the row to it
                lines_needed = 1 + len(str(value)) // int(sheet.column_dimensions[cell.column_letter].width)
                sheet.row_dimensions[row].height = 15 * lines_needed if style == "prose" else 24
            if style == "link":
                cell.hyperlink = Hyperlink(cell.coordinate, location=f"'{value}'!A1")


def _kind(column: Column | None, texts: list[str]) -> str:
    numbers = texts and all(PLAIN_NUMBER.fullmatch(text) and not re.match(r"-?0\d", text) for text in texts)
    if not column or not numbers or NAMES.fullmatch(column.name):
        return "text"
    return "decimal" if any("." in text for text in texts) else "whole"


def _width(column: Column | None, texts: list[str]) -> int:
    """With room for the filter's button."""
    return min(
        max(len(column.heading) + 5 if column else 0, *(len(text) + 2 for text in texts), 8),
        70 if column and not is_value(column.name) else 40,
    )


def _explain(sheet: Worksheet, part: Part, place: int, column: Column) -> None:
    words, letter = str(column.meaning), get_column_letter(place)
    sheet.cell(part.top, place).comment = Comment(words, "Wartable", 50 + 18 * (len(words) // 42), 340)
    if choices := column.meaning.choices:
        listed = DataValidation("list", formula1=f'"{",".join(choices)}"', allow_blank=True, errorStyle="warning")
        listed.error, listed.showErrorMessage = f"This is not one of: {', '.join(choices)}", True
        listed.add(f"{letter}{part.top + 1}:{letter}{len(part.lines) + SPARE_ROWS}")
        sheet.add_data_validation(listed)
