"""The combat results table."""

from bisect import bisect_left
from typing import Literal, get_args

from msgspec import Struct

from wartable.engine.wording import signed
from wartable.errors import BadFile
from wartable.packs.pack import Pack
from wartable.packs.tables import Provenance, Row
from wartable.packs.words import keyword

Code = Literal["De", "D3", "D2", "Ex", "NE", "A1", "A2", "A3", "(A)", "Ae"]
CODES: tuple[Code, ...] = get_args(Code)
FACES = range(1, 7)
MEANINGS: dict[Code, str] = {
    "De": "the defender is eliminated",
    "D3": "the defender retreats three hexes",
    "D2": "the defender retreats two hexes",
    "Ex": "each side loses a step",
    "NE": "no effect",
    "A1": "the attackers retreat one hex",
    "A2": "the attackers retreat two hexes",
    "A3": "the attackers retreat three hexes",
    "(A)": "one attacker loses a step",
    "Ae": "all attackers are eliminated",
}
RULES: dict[Code, str] = {
    "De": "8.2.4-a",
    "D3": "8.2.4-b",
    "D2": "8.2.4-c",
    "Ex": "8.2.4-d",
    "NE": "8.2.4-k",
    "A1": "8.2.4-e",
    "A2": "8.2.4-f",
    "A3": "8.2.4-g",
    "(A)": "8.2.4-h",
    "Ae": "8.2.4-j",
}


class TerrainRow(Struct, frozen=True):
    """The row that a combat is read on, and why."""

    id: str
    terrain: str
    rule: str


class CombatTable:
    """CRT-a, CRT-f: from crt_columns.csv and crt.csv. terrain.csv says which terrains share a row (CRT-b)."""

    def __init__(self, pack: Pack) -> None:
        self.tops: dict[str, list[int]] = {}  # by row: the highest differential of each column but the last
        self.column_provenance: dict[tuple[str, int], Provenance] = {}
        self.results: dict[tuple[int, int], Code] = {}  # by column and die
        self.result_provenance: dict[tuple[int, int], Provenance] = {}
        by_row: dict[str, list[Row]] = {}
        for row in pack.table("crt_columns.csv", "row", "column", "min_differential", "max_differential"):
            by_row.setdefault(keyword(row.name("row")), []).append(row)
        for name, rows in by_row.items():
            self._read_row(name, sorted(rows, key=lambda row: row.number("column", 1)))
        self.width = max((len(tops) + 1 for tops in self.tops.values()), default=0)
        for row in pack.table("crt.csv", "die", "column", "result"):
            cell = row.number("column", 1), row.number("die", 1, 6)
            if cell[0] > self.width > 0:
                raise row.fault("column", f"no row of crt_columns.csv goes past column {self.width}")
            if cell in self.results:
                raise row.fault("column", f"column {cell[0]}, die {cell[1]} is listed twice")
            self.results[cell] = "NE" if row.text("result") == "•" else row.word("result", CODES)
            self.result_provenance[cell] = row.provenance()
        for column in range(1, self.width + 1):
            for die in FACES:
                if (column, die) not in self.results:
                    raise BadFile(f"crt.csv has no result for column {column}, die {die}")

    def _read_row(self, name: str, rows: list[Row]) -> None:
        tops = self.tops[name] = []
        for column, row in enumerate(rows, 1):
            if row.number("column", 1) != column:
                raise row.fault("column", f"the {name} row's columns must run 1, 2, 3 and on; {column} is due here")
            if tops and row.number("min_differential", -99) != tops[-1] + 1:
                raise row.fault("min_differential", f"the column before ends at {tops[-1]}: a gap or an overlap")
            if column < len(rows):
                tops.append(row.number("max_differential", tops[-1] + 1 if tops else -99))
            self.column_provenance[name, column] = row.provenance()

    def column(self, row: str, differential: int) -> int:
        """CRT-d, CRT-e: a differential beyond either end of the row uses that end."""
        return bisect_left(self.tops[row], differential) + 1

    def result(self, column: int, die: int) -> Code:
        """CRT-c: every row reads the same grid."""
        return self.results[column, die]

    def shelter(self, row: str) -> int:
        """How good a row is for the defender: the higher, the more it takes to reach each column."""
        return -sum(self.column(row, differential) for differential in range(-12, 13))

    def heading(self, row: str, column: int) -> str:
        tops = self.tops[row]
        if not tops:
            return "any"
        if column == 1:
            return f"≤{signed(tops[0])}"
        low = tops[column - 2] + 1
        if column > len(tops):
            return f"≥{signed(low)}"
        return signed(low) if low == tops[column - 1] else f"{signed(low)} to {signed(tops[column - 1])}"


def row_name(row: str) -> str:
    return row.replace("_", ", ").title()
