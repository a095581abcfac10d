"""Naming a pack's values, as FILE:ROWS:COLUMN or FILE:KEY, and making a pack in which they differ."""

import csv
import io
import re
import tomllib
from collections.abc import Iterable, Mapping
from fnmatch import fnmatchcase
from itertools import groupby
from typing import Any

from msgspec import Struct

from wartable.engine.rules import Scenario, Setup
from wartable.errors import WartableError
from wartable.packs.pack import Pack
from wartable.packs.tables import Row, parse_table
from wartable.packs.toml_writer import inline, toml_text
from wartable.packs.words import keyword, not_one_of, plain

SCENARIO = "scenario"  # stands for the scenario's file


class Edit(Struct, frozen=True, array_like=True):
    file: str
    line: int  # of a table; 0 in a TOML file
    column: str  # or a TOML file's dotted key
    text: str


def rows_of(setup: Setup, file: str) -> list[Row]:
    """The first column is that of the game's own file, wherever an owner has put it."""
    first = keyword(re.split(r"[,;\t|\n]", setup.title.pack.files[file], maxsplit=1)[0].strip('"'))
    rows = parse_table(file, setup.pack.files[file], [first])
    header = sorted(rows[0].header, key=lambda column: column != first) if rows else []
    return [Row(file, row.line, row.cells, header) for row in rows]


def key_of(row: Row) -> str:
    return row.text(row.header[0])


def file_named(setup: Setup, name: str) -> str:
    files = [SCENARIO, *(file for file in setup.pack.files if file.endswith((".csv", ".toml")))]
    for file in files:
        if name.strip().lower() in (file, file.removesuffix(".csv")):
            return file
    raise WartableError(f"The pack's file {not_one_of(name, files)}")


def chooses(selector: str, row: Row) -> bool:
    """Each term is a first cell, COLUMN=TEXT or #LINE, and may have * and | in it. A row must meet them all."""
    for term in selector.split(","):
        column, equals, pattern = term.strip().rpartition("=")
        cell = keyword(row.text(keyword(column)) if equals else key_of(row))
        if not any(each == f"#{row.line}" or fnmatchcase(cell, keyword(each)) for each in pattern.split("|")):
            return False
    return True


def cells(setup: Setup, address: str) -> list[Edit]:
    """The values that an address names, as they stand."""
    name, _, rest = address.partition(":")
    file = file_named(setup, name)
    if not file.endswith(".csv"):
        holder, last = _holder(tomllib.loads(_text(setup, file)), file, rest.strip())
        value = holder[last] if isinstance(holder, list) else holder.get(last, "")
        return [Edit(file, 0, rest.strip(), value if isinstance(value, str) else inline(value))]
    selector, colon, column = rest.partition(":")
    rows, column = rows_of(setup, file), keyword(column)
    if not colon and rows and "value" in rows[0].header:
        column = "value"
    elif not colon:
        raise WartableError(f"A table's value is named as FILE:ROWS:COLUMN, and {address[:60]!r} has no column")
    tested = [keyword(term.rpartition("=")[0]) for term in selector.split(",") if "=" in term]
    for each in column, *tested:
        if rows and each not in rows[0].header:
            raise WartableError(f"{file}: the column {not_one_of(each, rows[0].header)}")
    if not (chosen := [row for row in rows if chooses(selector, row)]):
        known = f"no row has {selector[:60]}" if tested else f"the row {not_one_of(selector, map(key_of, rows))}"
        raise WartableError(f"{file}: {known}")
    return [Edit(file, row.line, column, row.text(column)) for row in chosen]


def number(text: str) -> float | None:
    figure = plain(text).replace("\N{MINUS SIGN}", "-").replace(",", ".")
    return float(figure) if re.fullmatch(r"[+-]?([0-9]{1,9}\.?[0-9]*|\.[0-9]+)", figure) else None


def written_like(text: str, value: float) -> str:
    """A number, with a plus sign if the text that it replaces had one."""
    return f"{value + 0:{'+' if text.startswith('+') else ''}.6f}".rstrip("0").removesuffix(".")


def edited(setup: Setup, edits: Iterable[Edit]) -> Setup:
    texts = {}
    for file, some in groupby(sorted(edits, key=lambda edit: edit.file), lambda edit: edit.file):
        changes = {(edit.line, edit.column): edit.text for edit in some}
        texts[file] = _table(setup, file, changes) if file.endswith(".csv") else _settings(setup, file, changes)
    scenario = Scenario(setup.scenario.name, texts.pop(SCENARIO, setup.scenario.text))
    return Setup(setup.title, Pack(setup.pack.files | texts) if texts else setup.pack, scenario, setup.options)


def _text(setup: Setup, file: str) -> str:
    return setup.scenario.text if file == SCENARIO else setup.pack.files[file]


def _table(setup: Setup, file: str, changes: Mapping[tuple[int, str], str]) -> str:
    """Each row stays on its line, so that a refusal points into the user's own file."""
    rows, text, line = rows_of(setup, file), io.StringIO(), 1
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(rows[0].header)
    for row in rows:
        text.write("\n" * (row.line - line - 1))
        writer.writerow(changes.get((row.line, column), row.text(column)) for column in row.header)
        line = row.line
    return text.getvalue()


def _settings(setup: Setup, file: str, changes: Mapping[tuple[int, str], str]) -> str:
    document = tomllib.loads(_text(setup, file))
    for (_, key), text in changes.items():
        holder, last = _holder(document, file, key)
        old = holder[last] if isinstance(holder, list) else holder.get(last)
        try:
            holder[last] = text if isinstance(old, str) else tomllib.loads(f"value = {text}")["value"]
        except (ValueError, RecursionError):
            holder[last] = text
    return toml_text(document)


def _holder(document: dict[str, Any], file: str, key: str) -> tuple[Any, Any]:
    """The table or list that holds a dotted key, and the key's last part, which a table need not have yet."""
    holder: Any = document
    parts = key.split(".")
    for depth, part in enumerate(parts, 1):
        known = list(map(str, range(len(holder)) if isinstance(holder, list) else holder))
        if part not in known and (depth < len(parts) or isinstance(holder, list) or not part):
            raise WartableError(f"{file}: the key {not_one_of(part, known)}")
        step = int(part) if isinstance(holder, list) else part
        if depth < len(parts) and not isinstance(holder := holder[step], dict | list):
            raise WartableError(f"{file}: {part} is one value, and has no {parts[depth][:60]}")
    return holder, step
