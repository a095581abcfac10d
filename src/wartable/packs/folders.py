"""A pack as the files of a folder: CSV that a spreadsheet opens safely, and two files of explanation."""

import csv
import io
import textwrap
from collections.abc import Iterable

from wartable.packs.guard import guarded
from wartable.packs.layout import PLAIN_NUMBER, PROVENANCES, Layout, Part
from wartable.packs.pictures import is_picture, picture_bytes
from wartable.packs.sources import COLUMNS, READ_ME

IN_CSV = (
    "House values are those in a row whose provenance is house. Where a row has several columns of provenance, or a "
    f"column of exceptions, {COLUMNS} says which values each covers. A workbook shows them cell by cell.",
    "An apostrophe before a cell, as in '1/2 or '-/1, keeps a spreadsheet from making a date or a formula of it. "
    "It is no part of the value. Type one before such values of your own. A hex that loses its zero, 0101 to 101, "
    "is still read.",
    "If your spreadsheet puts a whole row in one cell, it expects semicolons: export a workbook instead.",
)


def files_of(layout: Layout) -> dict[str, bytes]:
    meanings = [(part.file, column.heading, str(column.meaning)) for part, column in layout.meanings()]
    explanations = {READ_ME: _read_me(layout), COLUMNS: _csv([("file", "column", "meaning"), *meanings])}
    return explanations | {part.file: _content(part) for part in layout.parts}


def _content(part: Part) -> bytes:
    if is_picture(part.file):
        return picture_bytes(part.file, part.text)
    return _csv([cell.text for cell in line] for line in part.lines) if part.lines else part.text.encode()


def _csv(lines: Iterable[Iterable[str]]) -> bytes:
    """With the mark by which Excel knows UTF-8."""
    csv.writer(text := io.StringIO()).writerows(map(_safe, line) for line in lines)
    return text.getvalue().encode("utf-8-sig")


def _safe(text: str) -> str:
    if PLAIN_NUMBER.fullmatch(text):
        return text
    return guarded(text).removeprefix("'") if text.startswith("# ") else guarded(text)  # a note stays a note


def _read_me(layout: Layout) -> bytes:
    def wrapped(text: str, lead: str = "") -> str:
        return textwrap.fill(text, 100, initial_indent=lead, subsequent_indent=" " * len(lead))

    width = max(len(part.file) for part in layout.parts) + 2
    paragraphs = [
        f"{layout.title}: a pack for Wartable",
        "\n".join(wrapped(step, f"{n}. ") for n, step in enumerate(layout.steps("file", "THIS-FOLDER"), 1)),
        f"{COLUMNS} explains every column. To upload the pack, choose the files that you changed, or zip the folder.",
        *map(wrapped, IN_CSV),
        "\n".join(f"{word:9}{meaning}" for word, meaning in PROVENANCES.items()),
        "\n".join(wrapped(part.about, part.file.ljust(width)) or part.file for part in layout.parts),
    ]
    return ("\n\n".join(paragraphs) + "\n").replace("\n", "\r\n").encode("utf-8-sig")
