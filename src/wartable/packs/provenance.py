"""Where each cell of a table came from, as its row says, and how a row says that its owner has changed it."""

import re
from collections.abc import Iterable
from functools import lru_cache

from wartable.packs.tables import Row
from wartable.packs.words import keyword

OWNER = "owner"
ABOUT_SOURCES = re.compile(r".*provenance|exceptions|house_placement")
REMARKS = re.compile(r".*note|source|fixed_by_text")


@lru_cache(maxsize=1024)
def is_value(column: str) -> bool:
    return not (ABOUT_SOURCES.fullmatch(column) or REMARKS.fullmatch(column))


def of_cell(row: Row, column: str) -> str:
    """A column's own provenance, or an exception that the row makes for it, comes before the row's."""
    if found := _exception(column).search(row.text("exceptions")):
        return found[1].lower()
    stated = keyword(row.text(_witness(row, column)))
    for phrase in re.split(r"[,;]|\w+:", row.text("fixed_by_text")) if stated == "house" else ():
        named = set(keyword(phrase).split("_")) - {"", "all", "both", "modifiers"}
        if named and named <= set(column.split("_")):
            return "printed"
    return stated


def is_house(row: Row, column: str) -> bool:
    return of_cell(row, column) == "house"


def is_placed(row: Row, column: str) -> bool:
    """Whether we chose where a printed value goes."""
    return column in _placed(row) or (column == "house_flags" and keyword(row.text("provenance")) != OWNER)


def owned(row: Row, ours: Row | None, changed: Iterable[str]) -> dict[str, str]:
    """New text for the cells that give the provenance of the changed ones, unless the owner has filled them in.

    `ours` is the game's own row, which a row that has been added does not have.
    """
    if ours is None:
        marks = {column: OWNER for column in row.header if column.endswith("provenance")}
        return marks | {column: "" for column in ("exceptions", "house_placement") if row.text(column)}
    marks = {}
    for column in filter(is_value, changed):
        exception = _exception(column)
        if found := exception.search(listed := marks.get("exceptions", row.text("exceptions"))):
            if found[0].lower() in ours.text("exceptions"):
                marks["exceptions"] = exception.sub(f"{column}={OWNER}", listed)
            continue
        if column in _placed(row):
            placed = marks.get("house_placement", row.text("house_placement")).replace(",", " ").split()
            marks["house_placement"] = " ".join(each for each in placed if keyword(each) != column)
        witness = _witness(ours, column)
        if witness in row.header and keyword(row.text(witness)) == ours.text(witness):
            marks[witness] = OWNER
    return marks


@lru_cache(maxsize=1024)
def _exception(column: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\S){re.escape(column)}=(\w+)", re.IGNORECASE)


def _placed(row: Row) -> list[str]:
    return row.text("house_placement").lower().replace(",", " ").split()


def _witness(row: Row, column: str) -> str:
    """The column that gives this one's provenance."""
    words = set(column.split("_"))
    own = (each for each in row.header if each.endswith("_provenance") and words & set(each.split("_")))
    return next(own, "provenance")
