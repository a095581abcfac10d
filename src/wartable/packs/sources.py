"""Finding a pack's files among whatever a user has: a folder, zip files, workbooks and loose files."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from wartable.errors import BadFile
from wartable.packs.archives import LITTER, Entries, in_zip
from wartable.packs.files import MAX_TEXT_BYTES, decode_text
from wartable.packs.limits import MIB, Allowance
from wartable.packs.names import Names
from wartable.packs.pictures import is_picture, picture_text

READ_ME, COLUMNS = "README.txt", "columns.csv"  # an export's explanations
COMPANIONS = READ_ME.lower(), COLUMNS, "preview.svg", "recipe.toml"  # and what `wartable map` writes beside a pack
WORKBOOKS = ".xlsx", ".xlsm"
OTHER_WORKBOOKS = ".xls", ".xlsb", ".ods", ".fods", ".numbers"
STAMP = re.compile(r"""^[ \t]*game[ \t]*=[ \t]*["']([^"'\n]{1,60})["']""", re.MULTILINE | re.IGNORECASE)


@dataclass(frozen=True)
class Found:
    name: str  # in the pack
    text: str
    label: str  # as the user knows it


@dataclass(frozen=True)
class Stray:
    """A file or a sheet that is no part of a pack."""

    label: str
    hint: str = ""

    def __str__(self) -> str:
        return f"Left out, as no part of a pack: {self.label[:120]}.{self.hint}"


def found_in(entries: Entries, names: Names, allowance: Allowance) -> Iterator[Found | Stray]:
    root = _root(entries, names)
    for path, read in entries.items():
        inner = path.removeprefix(root) if path.startswith(root) else f"../{path}"
        near, lowered = "/" not in inner, inner.lower()
        if lowered in COMPANIONS and inner not in names:
            continue
        if near and lowered.endswith(WORKBOOKS):
            from wartable.packs.workbook_reader import read_workbook  # openpyxl is slow to load

            yield from read_workbook(inner, read(), names, allowance)
        elif name := names.of_file(inner):
            yield Found(name, _text(name, inner, read()), inner)
        elif (name := names.of_loose_scenario(inner)) and STAMP.search(text := _text(name, inner, read())):
            yield Found(name, text, inner)
        elif lowered.endswith(OTHER_WORKBOOKS):
            yield Stray(inner, " Save it as an .xlsx workbook.")
        else:
            yield Stray(inner.removeprefix("../"), names.hint(inner.removeprefix("../")))


def found_in_upload(name: str, data: bytes, names: Names, allowance: Allowance) -> Iterator[Found | Stray]:
    """One file, which may be a zip file."""
    if name.lower().endswith(".zip"):
        return found_in(in_zip(name, data, allowance), names, allowance)
    return found_in({} if LITTER.search(name) else {name: lambda: data}, names, allowance)


def _text(name: str, label: str, data: bytes) -> str:
    if is_picture(name):
        return picture_text(label, data) if data else ""
    if len(data) > MAX_TEXT_BYTES:
        raise BadFile(f"{label} is too large: the limit is {MAX_TEXT_BYTES // MIB} MiB")
    return decode_text(label, data)


def _root(entries: Entries, names: Names) -> str:
    """The folder that wraps the pack, if any does: the outermost that has one of its files, and then the fullest."""
    holding = Counter[str]()
    for path in entries:
        parts = path[:300].split("/")
        for depth in range(min(len(parts), 8)):
            inner = "/".join(parts[depth:])
            loose = depth == len(parts) - 1 and inner.lower().endswith((*WORKBOOKS, ".toml"))
            if names.of_file(inner) or loose or re.fullmatch(r"scenarios/[^/]+", inner.lower()):
                holding["".join(f"{part}/" for part in parts[:depth])] += 1
    return min(holding, key=lambda root: (root.count("/"), -holding[root]), default="")
