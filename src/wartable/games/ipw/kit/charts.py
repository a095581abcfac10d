"""The tables that dice are read on."""

import re
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from math import ceil
from typing import Generic, NamedTuple, TypeVar

from wartable.errors import BadFile
from wartable.packs.pack import Pack
from wartable.packs.spoilt import explained
from wartable.packs.tables import Provenance, Row, certain
from wartable.packs.words import not_one_of, plain

R = TypeVar("R")

LAND_CODES = ("-", "S", "O", "SR", "B", "BR", "E")


class LandResult(NamedTuple):
    attacker: str
    defender: str

    def __str__(self) -> str:
        return f"{self.attacker}/{self.defender}"


class AirResult(NamedTuple):
    """The highest countermeasures that are eliminated, and that are hit."""

    eliminates: int
    hits: int

    def __str__(self) -> str:
        return " ".join(f"{letter}{most}" for letter, most in zip("EB", self, strict=True) if most >= 0) or "-"


class StrikeResult(NamedTuple):
    losses: str  # S, B, E or nothing
    marker: str  # I, T or nothing
    contaminates: bool

    def __str__(self) -> str:
        return " ".join(filter(None, (self.losses, self.marker, "C" * self.contaminates))) or "-"


class Column(NamedTuple):
    group: str  # air defence and stand-off fire have more than one run of columns
    least: Fraction
    heading: str


class Table(Generic[R]):
    """Columns are numbered from 1. A roll or a strength beyond the table uses its end."""

    def __init__(self, pack: Pack, file: str, cell: Callable[[Row, str], R], *groups: str) -> None:
        rows = sorted(pack.table(file, "roll"), key=lambda row: row.number("roll", -20))
        if not rows:
            raise BadFile(f"{file} has no rows")
        self.rolls = range(rows[0].number("roll", -20), rows[0].number("roll", -20) + len(rows))
        for roll, row in zip(self.rolls, rows, strict=True):
            if row.number("roll", -20) != roll:
                raise row.fault("roll", f"the rolls must run on without a gap; {roll} is due here")
        found = _columns(file, rows, cell, groups)
        if missing := [group for group in groups if all(column.group != group for column, _ in found)]:
            raise BadFile(f"{file} has no column named {_EXAMPLES[missing[0]]} or the like")
        found.sort(key=lambda pair: (groups.index(pair[0].group), pair[0].least))
        self.columns = _headed([column for column, _ in found])
        self.column = lru_cache(maxsize=1024)(self._column)
        self._cells = [[cell(row, name) for _, name in found] for row in rows]
        self.provenances: list[Provenance] = [row.provenance() for row in rows]

    def _column(self, strength: int | Fraction = 0, group: str = "") -> int:
        numbers = [n for n, column in enumerate(self.columns, 1) if column.group == group]
        return max((n for n in numbers if self.columns[n - 1].least <= strength), default=numbers[0])

    def heading(self, column: int) -> str:
        return self.columns[column - 1].heading

    def result(self, column: int, roll: int) -> R:
        return self._cells[min(max(roll - self.rolls[0], 0), len(self.rolls) - 1)][column - 1]


_EXAMPLES = {
    "odds": "odds_2_to_1",
    "": "from_1",
    "line": "line_from_1",
    "air_defence": "air_defence_from_1",
    "others": "others",
    "special": "special",
}


def _columns(
    file: str, rows: list[Row], cell: Callable[[Row, str], object], groups: tuple[str, ...]
) -> list[tuple[Column, str]]:
    """Each column of results, with its name. One with a damaged heading is a fault, and not a column of notes."""
    found: list[tuple[Column, str]] = []
    for name in rows[0].header:
        column = certain(name, _head)
        if column and any(column[:2] == other[:2] for other, _ in found):
            raise BadFile(f"{file}: two columns are both {name}")
        if column and column.group in groups:
            found.append((column, name))
        elif column or _holds_results(rows, name, cell):
            examples = " or ".join(_EXAMPLES[group] for group in groups)
            raise BadFile(
                f"{file}: the column {name[:60]} is not headed like {examples}. {explained(name)}".rstrip(". ")
            )
    return found


def _holds_results(rows: list[Row], name: str, cell: Callable[[Row, str], object]) -> bool:
    try:
        return bool([cell(Row(row.file, row.line, row.cells), name) for row in rows])  # copies, which report nothing
    except BadFile:
        return False


def _head(name: str) -> Column | None:
    """Our headings are words, because a spreadsheet turns 3:1 into a time and 1-2 into a date. 3:1 and 3/1 are read."""
    if name in ("others", "special"):
        return Column(name, Fraction(0), name.capitalize())
    if odds := re.fullmatch(
        r"(?:odds_)?([1-9][0-9]?(?:\.[0-9])?)(?:_to_|_?[:/]_?|_)([1-9][0-9]?)", name.replace(",", ".")
    ):
        return Column("odds", Fraction(odds[1]) / int(odds[2]), f"{odds[1]}:{odds[2]}")
    if strength := re.fullmatch(r"(?:(line|air_defence)_)?from_([0-9]{1,2})", name):
        return Column(strength[1] or "", Fraction(strength[2]), "")
    return None


def _headed(columns: list[Column]) -> list[Column]:
    """Each strength column is headed by the range that it covers."""
    headed = []
    for column, following in zip(columns, [*columns[1:], None], strict=True):
        most = following.least - 1 if following and following.group == column.group else None
        span = f"{column.least}{'+' if most is None else '' if most == column.least else f'-{most}'}"
        title = column.group.replace("_", " ").capitalize()
        headed.append(column if column.heading else column._replace(heading=f"{title} {span}".strip()))
    return headed


def _codes(row: Row, column: str) -> str:
    return re.sub(r"[\s']", "", plain(row.name(column)).upper())


def land_result(row: Row, column: str) -> LandResult:
    attacker, slash, defender = _codes(row, column).partition("/")
    if not slash:
        raise row.fault(column, f"{row.text(column)[:60]!r} is not the attacker's and defender's results, like S/BR")
    for code in (attacker, defender):
        if code not in LAND_CODES:
            raise row.fault(column, not_one_of(code, LAND_CODES))
    return LandResult(attacker, defender)


def air_result(row: Row, column: str) -> AirResult:
    codes = re.fullmatch(r"-|(?:E([0-9]))?(?:B([0-9]))?", _codes(row, column))
    if not codes:
        raise row.fault(column, f"{row.text(column)[:60]!r} is not a result like -, B2 or E1 B3")
    return AirResult(int(codes[1] or -1), int(codes[2] or -1))


def strike_result(row: Row, column: str) -> StrikeResult:
    codes = re.fullmatch(r"-|([SBE])?([IT])?(C)?", _codes(row, column))
    if not codes:
        raise row.fault(column, f"{row.text(column)[:60]!r} is not a result like -, S I or B T C")
    return StrikeResult(codes[1] or "", codes[2] or "", bool(codes[3]))


def ratio(attack: int, defence: int) -> Fraction:
    """8.2-g to 8.2-i. Nothing against something is the worst odds there are, and anything against nothing the best."""
    if not attack or not defence:
        return Fraction(999 if attack else 0)
    if attack < defence:
        return Fraction(1, ceil(defence / attack))
    return Fraction(3, 2) if 3 * defence <= 2 * attack < 4 * defence else Fraction(attack // defence)
