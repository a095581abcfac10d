"""The charts, modifiers and fixed numbers."""

import re
from fractions import Fraction
from typing import NamedTuple

from wartable.errors import BadFile
from wartable.games.taiwan.kit.chart_names import DICE, MODIFIERS
from wartable.games.taiwan.kit.numbers import BOUNDS, Numbers, Points
from wartable.games.taiwan.kit.terrain import read_terrain
from wartable.games.taiwan.sides import SIDES, Side
from wartable.packs.keys import keyed
from wartable.packs.numbers import read_numbers
from wartable.packs.pack import Pack
from wartable.packs.tables import Provenance, Row
from wartable.packs.words import keyword, plain

FACES = range(10)  # S1.0-a
RATIOS = ("1:3", "1:2", "1:1", "1.5:1", *(f"{n}:1" for n in range(2, 11)))
RATIO_VALUES = tuple(Fraction(a) / Fraction(b) for a, b in (ratio.split(":") for ratio in RATIOS))
LAST_COLUMN = 13
LEVELS = ("contested", "advantage", "superiority", "supremacy")
ADVANTAGE, SUPERIORITY, SUPREMACY = 1, 2, 3
AIR_COLUMNS = {
    level: LEVELS[0] if not level else f"{'own' if level > 0 else 'enemy'}_{LEVELS[abs(level)]}"
    for level in range(-SUPREMACY, SUPREMACY + 1)
}

Term = tuple[str, int]  # a modifier's key, and what it comes to
Terms = tuple[Term, ...]


class Modifier(NamedTuple):
    value: int
    rule: str
    label: str
    provenance: Provenance


class Band(NamedTuple):
    """One result of a die chart, and the highest total that gives it. The last has no top."""

    top: int | None
    result: str
    provenance: Provenance


class Result(NamedTuple):
    """S9.7-a."""

    attacker: int
    defender: int
    retreat: bool

    def __str__(self) -> str:
        return f"{self.attacker or '-'}/{self.defender or '-'}{'R' * self.retreat}"


def total(terms: Terms) -> int:
    found = 0
    for _, value in terms:
        found += value
    return found


class Tables:
    def __init__(self, pack: Pack) -> None:
        self.numbers = numbers = read_numbers(pack, "numbers.csv", Numbers, BOUNDS)
        if not numbers.advantage_lead <= numbers.superiority_lead <= numbers.supremacy_lead:
            raise BadFile("numbers.csv: advantage_lead, superiority_lead and supremacy_lead must rise in that order")
        self.points = read_numbers(pack, "victory_points.csv", Points)
        self.terrain = read_terrain(pack)
        self.modifiers = _read_modifiers(pack)
        self.dice = _read_dice(pack)
        self._chances: dict[tuple[str, int, str], dict[str, float]] = {}
        self.crt = _read_crt(pack)
        self._rolls = min(self.crt), max(self.crt)
        rows = pack.table("crt_columns.csv", "terrain", *RATIOS)
        named = keyed(rows, "terrain", lambda row: row.word("terrain", self.terrain))
        self.columns = {name: _read_columns(row) for name, row in named.items()}
        for name, terrain in self.terrain.items():
            if terrain.kind == "hex" and name != "sea":
                if name not in self.columns:
                    raise BadFile(f"crt_columns.csv has no row for {name}")
                if terrain.paradrop and ("paradrop", name) not in self.dice:
                    raise BadFile(f"dice.csv has no paradrop column for {name}")
        self.air_points = _read_air_points(pack)
        rows = pack.table("clearing_markers.csv", "clearing_number", "markers")
        numbered = keyed(rows, "clearing_number", lambda row: row.number("clearing_number", 1, 9))
        self.clearing_markers = {number: row.number("markers", 1) for number, row in numbered.items()}
        rows = pack.table("victory_levels.csv", "level", "min_lead")
        leads = keyed(rows, "min_lead", lambda row: row.number("min_lead", most=999))
        self.levels = sorted((lead, row.name("level").lower()) for lead, row in leads.items())
        if not self.clearing_markers:
            raise BadFile("clearing_markers.csv lists no marker")
        if len(self.levels) < 2 or self.levels[0][0]:
            raise BadFile("victory_levels.csv needs a draw from a lead of 0, and a level above it")

    def terms(self, table: str, **times: int) -> Terms:
        """Each of a table's modifiers, so many times over, leaving out those that come to nothing."""
        values = self.modifiers[table]
        return tuple([(key, values[key].value * n) for key, n in times.items() if n and values[key].value])

    def read(self, table: str, roll: int, column: str = "all") -> str:
        return next(band.result for band in self.dice[table, column] if band.top is None or roll <= band.top)

    def chances(self, table: str, modifier: int, column: str = "all") -> dict[str, float]:
        if (key := (table, modifier, column)) not in self._chances:
            results = [self.read(table, die + modifier, column) for die in FACES]
            self._chances[key] = {result: results.count(result) / len(FACES) for result in results}
        return self._chances[key].copy()

    def result(self, column: int, roll: int) -> Result:
        lowest, highest = self._rolls
        return self.crt[max(lowest, min(roll, highest))][column - 1]


def _read_columns(row: Row) -> tuple[int, ...]:
    columns: list[int] = []
    for ratio in RATIOS:
        columns.append(row.number(ratio, max(columns, default=1), LAST_COLUMN))
    return tuple(columns)


def _read_modifiers(pack: Pack) -> dict[str, dict[str, Modifier]]:
    found: dict[str, dict[str, Modifier]] = {table: {} for table in MODIFIERS}
    for row in pack.table("modifiers.csv", "table", "key", "value", "rule", "label"):
        table = row.word("table", MODIFIERS)
        key = row.word("key", MODIFIERS[table].split())
        if key in found[table]:
            raise row.fault("key", f"{key} is listed twice")
        found[table][key] = Modifier(row.number("value", -9, 9), row.name("rule"), row.name("label"), row.provenance())
    if missing := [f"{table} {key}" for table in found for key in MODIFIERS[table].split() if key not in found[table]]:
        raise BadFile(f"modifiers.csv has no row for {', '.join(missing)}")
    return found


def _read_dice(pack: Pack) -> dict[tuple[str, str], list[Band]]:
    rows: dict[tuple[str, str], list[Row]] = {}
    for row in pack.table("dice.csv", "table", "column", "roll_min", "roll_max", "result"):
        table = row.word("table", DICE)
        column = keyword(row.name("column")) if table == "paradrop" else row.word("column", DICE[table][1])
        rows.setdefault((table, column), []).append(row)
    for table, (_, columns) in DICE.items():
        if missing := [column for column in columns if (table, column) not in rows]:
            raise BadFile(f"dice.csv has no {table} column for {', '.join(missing)}")

    def bound(row: Row, column: str) -> int | None:
        return row.number(column, -20, 30) if row.text(column) else None

    charts: dict[tuple[str, str], list[Band]] = {}
    for (table, column), listed in rows.items():
        bands = charts[table, column] = []
        for row in sorted(listed, key=lambda row: 99 if (top := bound(row, "roll_max")) is None else top):
            if bands and (bands[-1].top is None or bound(row, "roll_min") != bands[-1].top + 1):
                raise row.fault("roll_min", "it leaves a gap after the row before, or overlaps it")
            least, top = bound(row, "roll_min"), bound(row, "roll_max")
            if least is not None and top is not None and least > top:
                raise row.fault("roll_max", "it is less than roll_min")
            bands.append(Band(top, row.word("result", DICE[table][0]), row.provenance()))
        bands[-1] = bands[-1]._replace(top=None)
    return charts


def _read_crt(pack: Pack) -> dict[int, tuple[Result, ...]]:
    def parse(text: str) -> Result | None:
        found = re.fullmatch(r"([0-9])/([0-9])(R?)", plain(text).upper().replace(" ", "").replace("-", "0"))
        return Result(int(found[1]), int(found[2]), bool(found[3])) if found else None

    def result(row: Row, column: str) -> Result:
        return row.read(column, parse, "a result such as 1/2R or -/1")

    columns = [f"c{n}" for n in range(1, LAST_COLUMN + 1)]
    rows = keyed(pack.table("crt.csv", "roll", *columns), "roll", lambda row: row.number("roll", -20, 30))
    crt = {roll: tuple(result(row, column) for column in columns) for roll, row in rows.items()}
    if not crt or len(crt) != max(crt) - min(crt) + 1:
        gap = next((f": {roll + 1} has none" for roll in sorted(crt) if roll + 1 not in crt), "")
        raise BadFile(f"crt.csv needs one row for each roll from its lowest to its highest{gap}")
    return dict(sorted(crt.items()))


def _read_air_points(pack: Pack) -> dict[Side, list[tuple[int, ...]]]:
    """By turn, the points for each face of the die."""
    spans = {"roll_0_2": 3, "roll_3_6": 4, "roll_7_9": 3}
    found: dict[Side, dict[int, tuple[int, ...]]] = {side: {} for side in SIDES}
    rows = pack.table("air_points.csv", "turn", "side", *spans)
    for (side, turn), row in keyed(rows, "turn", lambda row: (row.word("side", SIDES), row.number("turn", 1))).items():
        found[side][turn] = tuple(row.number(column) for column, width in spans.items() for _ in range(width))
    for side, turns in found.items():
        if not turns or max(turns) != len(turns):
            gap = min({*range(1, len(turns) + 2)} - turns.keys())
            raise BadFile(f"air_points.csv needs a row for {side} in each turn from 1 to its last: {gap} has none")
    return {side: [turns[turn] for turn in sorted(turns)] for side, turns in found.items()}
