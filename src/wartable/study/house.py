"""A pack's house values, in groups that a sensitivity study can nudge down and up."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase

from wartable.engine.rules import Setup
from wartable.packs.provenance import is_house
from wartable.packs.tables import Row
from wartable.packs.words import keyword
from wartable.study import edits
from wartable.study.batch import Change, Untried
from wartable.study.edits import Edit

# Columns that say what a row is, where it lies or where it came from. Their numbers are no quantities.
NO_VALUE = re.compile(
    r".*provenance|.*note|source|exceptions|fixed_by_text|rule|label|id|name|side|nation|x|y|lat|lon|"
    r"hex|hex_.|era|eras|turn|die|roll|roll_min|roll_max|table|column|row|key|group"
)
NO_QUANTITY = re.compile(r".*_hex|place|where|start|steps|.*_number|m(in|ax)_differential|result")
ROLLS = "die", "roll", "roll_min", "modified_die"
OWNERS = "side", "nation"
REVERSES = "depleted", "broken", "red", "sag"
LABELS = "labels.csv"  # which no rule reads
MINOR = 1 / 8  # of a roster: the nations that have less are one group
FEW = 8  # house numbers in a table, up to which each row is a group
NO_STEP = "It has no next value: it is a name, a place, a kind or a zero"


@dataclass
class Group:
    """Values that move together. Its name is an address that `--only` takes."""

    name: str
    ways: tuple[str, str]  # down and up, in words
    down: list[Edit] = field(default_factory=list)
    up: list[Edit] = field(default_factory=list)

    def changes(self) -> list[Change]:
        both = zip(self.ways, (self.down, self.up), strict=True)
        return [Change(self.name, way, edits=tuple(made)) for way, made in both]


def groups(setup: Setup, only: Sequence[str] = (), by_row: bool = False) -> tuple[list[Group], list[Untried]]:
    """`only` holds addresses, whose rows and column may be left off."""
    found: dict[str, Group] = {}
    untried = []
    wanted = [(edits.file_named(setup, each.partition(":")[0]), *_parts(each)) for each in only]
    for file in setup.pack.files:
        narrowed = [(selector or "*", keyword(column) or "*") for name, selector, column in wanted if name == file]
        if not file.endswith(".csv") or file.endswith(LABELS) or (only and not narrowed):
            continue
        rows, left = edits.rows_of(setup, file), Counter[str]()
        table = _Table(file, rows, by_row)
        for n, row in enumerate(rows):
            for column in table.columns:
                if not row.text(column) or not is_house(row, column):
                    continue
                names = column, table.front(column)
                if only and not any(
                    edits.chooses(selector, row) and any(fnmatchcase(name, pattern) for name in names)
                    for selector, pattern in narrowed
                ):
                    continue
                if not (nudge := table.nudge(n, column)):
                    left[column] += 1
                    continue
                name, ways, texts = nudge
                group = found.setdefault(name, Group(name, ways))
                for made, text in zip((group.down, group.up), texts, strict=True):
                    made += [Edit(file, row.line, column, text)] * (text != row.text(column))
        if left:
            untried.append(Untried(f"{file}: {', '.join(left)}", left.total(), NO_STEP))
    return [group for group in found.values() if group.down or group.up], untried


def _parts(address: str) -> tuple[str, str]:
    selector, _, column = address.partition(":")[2].partition(":")
    return selector, column


class _Table:
    def __init__(self, file: str, rows: list[Row], by_row: bool) -> None:
        self._file, self._rows = file, rows
        self._header = header = rows[0].header if rows else ()
        self.columns = [column for column in header[1:] if column and not NO_VALUE.fullmatch(column)]
        self._roll = next((column for column in ROLLS if column in header), None)
        named = "value" in header and ("name" in header or "key" in header)
        figures = (row for row in rows for each in self.columns if edits.number(row.text(each)) and is_house(row, each))
        self._by_row = by_row or named or len(list(figures)) <= FEW
        self._owner = next((column for column in OWNERS if column in header), None)
        owners = Counter(row.text(self._owner or "") for row in rows)
        self._minors = [owner for owner in owners if owners[owner] < MINOR * len(rows)]
        self._keys = Counter(map(edits.key_of, rows))

    def front(self, column: str) -> str:
        """A counter's reverse, such as depleted_attack, moves with its front, and a line of odds moves as one."""
        face, _, front = column.partition("_")
        return "*" if ":" in column else front if face in REVERSES and front in self.columns else column

    def nudge(self, n: int, column: str) -> tuple[str, tuple[str, str], list[str]] | None:
        """A cell's group, what is done to that, and the cell's text when it is nudged down and up."""
        row = self._rows[n]
        text = row.text(column)
        if self._roll:
            table = f"table={row.text('table')}" if "table" in self._header else "*"
            faces = [self._beside(n, step, column, "table", "column") for step in (-1, 1)]
            return f"{self._file}:{table}:*", ("as on a die 1 lower", "as on a die 1 higher"), faces
        if column == "terrain" and "hex" in self._header:
            shore = [self._beside(n, step, column, "country") for step in (-1, 1)]
            ground = [text if "sea" in (text, each) else each for each in shore]
            return f"{self._file}:*:terrain", ("as in the hex before", "as in the next hex"), ground
        if not (value := edits.number(text)) or NO_QUANTITY.fullmatch(column):
            return None
        step = max(1, round(abs(value) / 10)) if value.is_integer() else 0.5
        moved = [edits.written_like(text, new) if new * value > 0 else text for new in (value - step, value + step)]
        return f"{self._file}:{self._selector(row)}:{self.front(column)}", ("a step lower", "a step higher"), moved

    def _selector(self, row: Row) -> str:
        if self._by_row:
            key = edits.key_of(row)
            if self._keys[key] == 1 and re.fullmatch(r"[\w .-]+", key):
                return key
            return f"{key},key={row.text('key')}" if "key" in self._header else f"#{row.line}"
        if not self._owner:
            return "*"
        owner = row.text(self._owner)
        return f"{self._owner}={'|'.join(self._minors) if owner in self._minors else owner}"

    def _beside(self, n: int, step: int, column: str, *alike: str) -> str:
        """The cell in the nearest row before or after that is alike in some columns; or its own, at the end."""
        own = self._rows[n]
        others: Iterator[Row] = (self._rows[at] for at in range(n + step, len(self._rows) if step > 0 else -1, step))
        near = next((row for row in others if all(row.text(each) == own.text(each) for each in alike)), own)
        return near.text(column) or own.text(column)
