"""Packs as users bring them."""

import io
import struct
import zipfile

from openpyxl import Workbook

from wartable.engine import components
from wartable.games.showdown import SHOWDOWN

TRACK = "turn,india_markers,pakistan_markers\n1,2,3\n2,4,5\n"


def edited(title, name, old, new):
    text = components.own_files(title)[name]
    assert old in text
    return {name: text.replace(old, new, 1)}


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(data := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def saved(book):
    book.save(data := io.BytesIO())
    return data.getvalue()


def workbook(sheets):
    book = Workbook()
    book.remove(book.active)
    for tab, rows in sheets.items():
        sheet = book.create_sheet(tab)
        for row in rows:
            sheet.append(row)
    return saved(book)


def uploaded(uploads, title=SHOWDOWN):
    return components.read_uploads(title, {n: d.encode() if isinstance(d, str) else d for n, d in uploads.items()})


def png(width=8, height=8):
    """Only as much of one as states its size."""
    return b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + struct.pack(">II", width, height)
