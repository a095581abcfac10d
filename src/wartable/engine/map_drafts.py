"""A pack's map folder as a sheet to edit, and back. A row that is changed becomes its owner's."""

import csv
import io
import math
import re
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any, Literal

import msgspec
import tomli_w
from msgspec.structs import replace

from wartable.board import grid
from wartable.board.hexmap import COAST, Grid, HexMap
from wartable.board.sheet import Cell, Hexside, Picture, Sheet
from wartable.engine.drafts import Draft, Drafter, DraftSheet
from wartable.packs.guard import guarded
from wartable.packs.pack import Pack
from wartable.packs.tables import Row
from wartable.packs.words import keyword

Cells = dict[str, str]
Rows = dict[Hashable, Cells]  # by what makes each the same row after a change

RELIEF = "relief.webp"
COLUMNS = {
    "hexes.csv": ("hex", "terrain", "country", "features", "x", "y"),
    "hexsides.csv": ("hex_a", "hex_b", "kind", "name"),
    "places.csv": ("name", "hex", "kind"),
    "labels.csv": ("text", "kind", "x", "y", "angle"),
}
REMARKS = ("provenance", "note", "lat", "lon")
MARGIN = 0.75  # of a blank sheet, beyond its outermost centres
LINE = round(math.sqrt(3) / 2, 7)
GRIDS = {
    "flat": Grid("flat", (LINE, 0), (0, 1), (0, 0.5)),
    "pointy": Grid("pointy", (0, -LINE), (1, 0), (0.5, 0)),
}


def read_sheet(pack: Pack, hexmap: HexMap) -> DraftSheet:
    """The pack is the one that the map was read from."""

    def details(name: str) -> dict[str, Cells]:
        known = (*COLUMNS[name], *REMARKS)
        rows = {
            grid.name(row.hex("hex")): {column: text for column, text in _cells(row).items() if column not in known}
            for row in pack.table(f"{hexmap.folder}/{name}", "hex")
        }
        return {hex: cells for hex, cells in rows.items() if cells}

    sheet = hexmap.sheet(lambda _: True)
    return DraftSheet(hexmap.folder, hexmap.settings.grid, sheet, details("hexes.csv"), details("places.csv"))


def blank_sheet(
    like: DraftSheet,
    columns: int,
    rows: int,
    terrain: str,
    countries: Sequence[str],
    orientation: Literal["pointy", "flat"] | None = None,
    border: str | None = None,
) -> DraftSheet:
    """One terrain throughout. The left half is the first country's, and the right half the second's."""
    lattice = GRIDS[orientation or like.grid.orientation]
    flat = lattice.orientation == "flat"
    halves = [*countries, *countries, "", ""][:2]
    cells = []
    for a in range(1, (columns if flat else rows) + 1):
        for b in range(1, (rows if flat else columns) + 1):
            centre = lattice.centre(hex := 100 * a + b)
            country = halves[(a if flat else b) > columns // 2]
            cells.append(Cell(grid.name(hex), *centre, centre, terrain, country, ()))
    owners = {int(cell.hex): cell.country for cell in cells}
    hexsides = tuple(
        Hexside(grid.name(hex), grid.name(near), border, "")
        for hex, country in owners.items()
        for near in grid.around(hex)
        if border and near > hex and owners.get(near, country) != country
    )
    xs, ys = [cell.x for cell in cells], [cell.y for cell in cells]
    frame = (min(xs) - MARGIN, min(ys) - MARGIN, max(xs) - min(xs) + 2 * MARGIN, max(ys) - min(ys) + 2 * MARGIN)
    sheet = Sheet(
        title=like.sheet.title,
        subtitle="A new map",
        km_per_hex=like.sheet.km_per_hex,
        north=0,
        orientation=lattice.orientation,
        picture=Picture(*(round(length, 4) for length in frame)),
        relief="",
        colours=like.sheet.colours,
        credits=(),
        cells=tuple(cells),
        hexsides=hexsides,
        places=(),
        labels=(),
    )
    return DraftSheet(like.folder, lattice, sheet)


def pack_files(drafter: Drafter, draft: Draft, name: str) -> dict[str, str]:
    """The scenario, and the files in which the draft differs from the pack that it began from."""
    files = drafter.files(draft, name)
    began = {each.folder: each for each in drafter.draft().sheets} if draft.sheets else {}
    for each in draft.sheets:
        written = sheet_files(drafter.setup.pack, began.get(each.folder), each)
        files |= {f"{each.folder}/{file}": text for file, text in written.items()}
    return files


def sheet_files(pack: Pack, was: DraftSheet | None, now: DraftSheet) -> dict[str, str]:
    if was and (was.grid, was.sheet.picture) != (now.grid, now.sheet.picture):
        was = None
    files = {}
    if not was or _settings(was) != _settings(now):
        files["map.toml"] = tomli_w.dumps(_settings(now))
    for name, (rows_of, key_of) in TABLES.items():
        before, after = rows_of(was) if was else {}, rows_of(now)
        if was and before == after:
            continue
        stored = pack.table(f"{now.folder}/{name}", *COLUMNS[name][:3])
        kept = {key_of(row): _cells(row) for row in stored} if was else {}
        rows = [
            kept[key] if key in kept and before.get(key) == cells else cells | {"provenance": "owner"}
            for key, cells in after.items()
        ]
        files[name] = _table([*(stored[0].header if stored else ()), *COLUMNS[name], "provenance"], rows)
    # A pack that repaints much of a map is taken for another map, and would lose the coast if it did not carry it.
    coasted = now.sheet.land or f"{now.folder}/{COAST}" in pack.files
    if coasted and (not was or "hexes.csv" in files or was.sheet.land != now.sheet.land):
        files[COAST] = msgspec.json.encode({"land": now.sheet.land or ()}).decode()
    if not now.sheet.relief and (not was or was.sheet.relief):
        files[RELIEF] = ""
    return files


def _settings(draft: DraftSheet) -> dict[str, Any]:
    sheet = draft.sheet
    head = {"title": sheet.title, "subtitle": sheet.subtitle, "km_per_hex": sheet.km_per_hex, "north": sheet.north}
    tables = {"grid": draft.grid, "picture": sheet.picture, "colours": sheet.colours}
    return dict(msgspec.to_builtins(head | tables | {"credits": {"lines": sheet.credits}}))


def _cells(row: Row) -> Cells:
    return {column: row.text(column) for column in row.header if column and row.text(column)}


def _row(name: str, values: Iterable[str | float], details: Mapping[str, str] | None = None) -> Cells:
    own = {keyword(column): text for column, text in (details or {}).items() if text}
    texts = (value if isinstance(value, str) else f"{value:.4f}".rstrip("0").rstrip(".") for value in values)
    return own | dict(zip(COLUMNS[name], texts, strict=True))


def _hexes(draft: DraftSheet) -> Rows:
    return {
        at.hex: _row(
            "hexes.csv",
            (at.hex, at.terrain, at.country, " ".join(at.features), *at.spot),
            draft.hex_details.get(at.hex),
        )
        for at in draft.sheet.cells
    }


def _hexsides(draft: DraftSheet) -> Rows:
    sides = (replace(side, a=min(side.a, side.b), b=max(side.a, side.b)) for side in draft.sheet.hexsides)
    return {(side.a, side.b, side.kind): _row("hexsides.csv", (side.a, side.b, side.kind, side.name)) for side in sides}


def _places(draft: DraftSheet) -> Rows:
    return {
        place.hex: _row("places.csv", (place.name, place.hex, place.kind), draft.place_details.get(place.hex))
        for place in draft.sheet.places
    }


def _labels(draft: DraftSheet) -> Rows:
    return {
        (label.text, label.x, label.y): _row("labels.csv", (label.text, label.kind, label.x, label.y, label.angle))
        for label in draft.sheet.labels
    }


TABLES: dict[str, tuple[Callable[[DraftSheet], Rows], Callable[[Row], Hashable]]] = {
    "hexes.csv": (_hexes, lambda row: grid.name(row.hex("hex"))),
    "hexsides.csv": (
        _hexsides,
        lambda row: (*grid.names(grid.hexside(row.hex("hex_a"), row.hex("hex_b"))), keyword(row.text("kind"))),
    ),
    "places.csv": (_places, lambda row: grid.name(row.hex("hex"))),
    "labels.csv": (_labels, lambda row: (row.text("text"), row.decimal("x"), row.decimal("y"))),
}


def _table(columns: Iterable[str], rows: Sequence[Cells]) -> str:
    header = [*dict.fromkeys([*filter(None, columns), *(column for row in rows for column in row)])]
    text = io.StringIO()
    lines = [header, *([row.get(column, "") for column in header] for row in rows)]
    csv.writer(text, lineterminator="\n").writerows(map(_guard, line) for line in lines)
    return text.getvalue()


def _guard(text: str) -> str:
    return text if re.fullmatch(r"(-?[0-9]+(\.[0-9]+)?)?", text) else guarded(text)
