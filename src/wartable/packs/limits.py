"""How large a user's pack may be. docs/packs.md states these."""

from collections import Counter

from wartable.errors import BadFile

MIB = 2**20
MAX_UPLOAD_BYTES = 8 * MIB  # a zip file, a workbook, or all the files of one upload
MAX_UNPACKED_BYTES = 32 * MIB  # of a zip file or a workbook
MAX_PACK_BYTES = 4 * MIB  # all of a pack's files, as text
MAX_PICTURE_BYTES = 1 * MIB
MAX_PICTURE_SIDE = 4096  # pixels
MAX_FILES = 200  # in a pack, or sheets in a workbook
MAX_SCENARIOS = 50  # of a pack's own, since a check opens each
MAX_ENTRIES = 2000  # in a folder or a zip file, with those that are no part of the pack
MAX_CELLS = 200_000  # in a workbook
CELLS = f"the limit is {MAX_CELLS:,} cells"
ALLOWED = {
    "bytes": (MAX_UNPACKED_BYTES, f"is too large: unpacked, the limit is {MAX_UNPACKED_BYTES // MIB} MiB"),
    "entries": (MAX_ENTRIES, f"holds too many files: the limit is {MAX_ENTRIES:,}"),
    "sheets": (MAX_FILES, f"has too many sheets: the limit is {MAX_FILES}"),
    "cells": (MAX_CELLS, f"is too large: {CELLS}"),
    "tags": (5 * MAX_CELLS, f"is too large: {CELLS}"),
    "styles": (50_000, "has too many cell styles. Copy its values into a fresh export"),  # tags, which are slow to read
    "steps": (40 * MAX_CELLS, "is too large: delete the empty rows and columns beyond its tables"),
}


class Allowance:
    """What one import has used. Zip files and workbooks share it, however they are nested."""

    def __init__(self) -> None:
        self._used = Counter[str]()

    def spend(self, name: str, **amounts: int) -> None:
        self._used.update(amounts)
        for what in amounts:
            if self._used[what] > ALLOWED[what][0]:
                raise BadFile(f"{name} {ALLOWED[what][1]}")
