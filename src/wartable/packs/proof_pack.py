"""A pack under check. After a fault it is mended, in memory, so that it can be read again for the next."""

import re
import secrets
from collections.abc import Collection, Iterator, Mapping, Sequence

from msgspec.structs import replace

from wartable.packs.faults import Fault
from wartable.packs.pack import Pack
from wartable.packs.proof_table import ProofTable
from wartable.packs.tables import Row
from wartable.packs.words import likeness, not_one_of

MOST_FAULTS = 100
MOST_CELLS = 3000  # that are faulty, counting those that repeat a fault
MOST_REREAD = 400_000  # rows, after the first fault
SHOWN_ROWS = 5
OURS = "This is the game's own file, which no longer fits the pack: put a changed copy in the pack"
REFERENCE = re.compile(r"'([^']+)' is not (?:known|one of|a hex in play)|hex (\d{4}) is not on")


class Enough(Exception):
    """No more faults are to be looked for."""


class Findings:
    """The faults so far. One that may only follow from an earlier one is held back."""

    def __init__(self, given: Collection[str]) -> None:
        self._given = given  # the owner's files
        self._rows: dict[Fault, dict[int, None]] = {}  # where each fault recurs, by the fault without its row
        self._lost: set[str] | None = None
        self._missing: dict[str, str] = {}  # the file that lacks each
        self._unfit: set[str] = set()  # the game's own files that have had a fault, and the problems
        self._cells = 0

    def __bool__(self) -> bool:
        return bool(self._rows)

    def report(self, fault: Fault) -> None:
        self._cells += 1
        if not self._rows or not self._follows(fault):
            if fault.file not in self._given:
                self._unfit |= {fault.file, fault.problem}
                fault = self._outgrown(fault)
            self._rows.setdefault(replace(fault, row=None), {}).update({fault.row: None} if fault.row else {})
        if len(self._rows) >= MOST_FAULTS or self._cells >= MOST_CELLS:
            raise Enough

    def _follows(self, fault: Fault) -> bool:
        if fault.file not in self._given:  # one is enough to say that it must be replaced
            return self._lost is not None or not self._unfit.isdisjoint((fault.file, fault.problem))
        named = REFERENCE.search(fault.problem)
        return (fault.row or 0) < 0 or bool(named and likeness(named[1] or named[2]) in (self._lost or ()))

    def _outgrown(self, fault: Fault) -> Fault:
        """A fault in one of the game's own files is the pack's doing."""
        found = REFERENCE.search(fault.problem)
        if found and (file := self._missing.get(likeness(name := found[1] or found[2]))):
            cure = f"Put the row back, or put a changed {fault.file} in the pack"
            where = ", ".join(filter(None, (fault.file, fault.place)))
            return Fault(file, None, "", f"it has no row for {name}, which the game's own {where} names. {cure}")
        return replace(fault, problem=f"{fault.problem.rstrip('.')}. {OURS}".replace("?. ", "? "))

    def miss(self, file: str, *names: str) -> None:
        self._missing |= {likeness(name): file for name in names}

    def lose(self, *texts: str) -> None:
        self._lost = (self._lost or set()) | {*map(likeness, texts)}

    def listed(self) -> list[Fault]:
        faults = []
        for fault, found in self._rows.items():
            first, *others = sorted(found) or [0]
            also = ", ".join(map(str, others[:SHOWN_ROWS]))
            also += f" and {len(others) - SHOWN_ROWS} more" if len(others) > SHOWN_ROWS else ""
            recurs = f" (also in row{'s' * (len(others) > 1)} {also})" if others else ""
            faults.append(replace(fault, row=first or None, problem=fault.problem + recurs))
        return sorted(faults, key=lambda fault: (fault.file, fault.row or 0))


class ProofPack(Pack):
    """It equals no other pack, nor itself before a mend, so nothing that is built from it is ever played."""

    def __init__(self, files: Mapping[str, str], stock: Mapping[str, str], findings: Findings) -> None:
        self.files, self.digest = dict(files), secrets.token_hex()
        self._stock, self._findings = stock, findings
        self._tables: dict[str, ProofTable] = {}
        self._mends: dict[Fault, Iterator[None]] = {}
        self._reread = 0
        self.read_lately: set[str] = set()

    def table(self, name: str, *columns: str, optional: Sequence[str] = ()) -> list[Row]:
        if name not in self._stock:
            return super().table(name, *columns, optional=optional)
        if name not in self._tables:
            self._tables[name] = ProofTable(self._findings, name, self.files[name], self._stock[name], columns)
        table = self._tables[name]
        for column in columns:
            if column not in table.header:
                table.supply(column)
        self.read_lately.add(name)
        self._reread += len(table.rows) * bool(self._findings)
        if self._reread > MOST_REREAD:
            raise Enough
        return list(table.rows)

    def _owners(self) -> dict[str, ProofTable]:
        return {name: table for name, table in self._tables.items() if self.files[name] != self._stock[name]}

    def traced(self, fault: Fault) -> Fault:
        """A fault that names no row, put in the owner's row that it speaks of, if there is one."""
        tables = self._owners()
        if fault.row or (fault.file in self.files and fault.file not in self._tables):
            return fault
        text = f" {fault.column.replace('.', ' ')} {fault.problem} ".lower()

        def named(cell: str) -> bool:
            return len(cell) > 2 and bool(re.search(rf"(?<![\w-]){re.escape(cell.lower())}(?![\w-])", text))

        if fault.file in tables:
            for row, column, meant in tables[fault.file].misspelt_keys():
                if named(meant):
                    return Fault(fault.file, row.line, column, not_one_of(row.text(column), [meant]))
        for name in [fault.file] if fault.file in tables else sorted(self.read_lately & tables.keys()):
            table = tables[name]
            first = table.keys[0]
            for row in table.rows:
                by_key = named(row.text(first)) and len(table.keys) == 1
                if row.line > 0 and (by_key or named(row.text("place"))) and (changed := table.changed(row)):
                    column = next((each for each in changed if each != first and named(row.text(each))), "")
                    return Fault(name, row.line, changed[0] if len(changed) == 1 else column, fault.problem)
        return fault

    def doubtful(self, fault: Fault) -> bool:
        """Whether a fault of meaning may be the work of a stand-in."""
        table = self._tables.get(fault.file)
        if table and fault.row is None:
            return any(each.file == fault.file for each in self._mends) or any(row.guessed for row in table.rows)
        row = table and table.row_at(fault.row)
        return replace(fault, problem="") in self._mends or bool(row and row.guessed)

    def mend(self, fault: Fault) -> None:
        place = replace(fault, problem="")
        if place not in self._mends:
            self._mends[place] = self._steps(fault)
        if next(self._mends[place], "none is left"):
            raise Enough
        self.digest = secrets.token_hex()

    def _steps(self, fault: Fault) -> Iterator[None]:
        name = fault.file
        if self.files[name] == self._stock.get(name):
            if [table for table in self._owners().values() if table.restore()]:
                yield
            return
        if table := self._tables.get(name):
            yield from table.mends(fault)
        self._findings.lose(*re.split(r'[,;\t|\n"]', self.files.pop(name)))
        self._tables.pop(name, None)
        self.files |= {name: self._stock[name]} if name in self._stock else {}
        yield

    def unread(self) -> Iterator[Fault]:
        """The rows that were passed over for a misspelt first cell, such as the name of their scenario."""
        for name, table in self._owners().items():
            for row, column, meant in table.misspelt_keys():
                if row.asked == {column} and len(table.keys) > 1:
                    yield Fault(name, row.line, column, not_one_of(row.text(column), [meant]))
