"""A fault in a user's file, and where it lies."""

import re

from msgspec import Struct

from wartable.errors import BadFile


class Fault(Struct, frozen=True):
    file: str
    row: int | None  # as a spreadsheet numbers it
    column: str  # or, without a row, a TOML file's key; empty for the whole row or file
    problem: str

    @property
    def place(self) -> str:
        """Within the file."""
        if self.row is None:
            return self.column
        return f"row {self.row}, column {self.column}" if self.column else f"row {self.row}"

    @property
    def misspelling(self) -> tuple[str, str] | None:
        """The name that is not known, and the one suggested for it."""
        found = re.search(r"['`]([^'`]+)(?:' is not known|`)\. Did you mean '([^']+)'\?", self.problem)
        return (found[1], found[2]) if found else None

    def __str__(self) -> str:
        return f"{', '.join(filter(None, (self.file, self.place)))}: {self.problem}"


class Faulty(BadFile):
    """A file that cannot be used, for faults whose places are known. The message is the first."""

    def __init__(self, fault: Fault, *others: Fault) -> None:
        super().__init__(fault, *others)
        self.faults = fault, *others

    def __str__(self) -> str:
        return str(self.faults[0])
