"""A fault in a user's file, and where it lies."""

from msgspec import Struct

from wartable.errors import BadFile


class Fault(Struct, frozen=True):
    file: str
    row: int | None  # as a spreadsheet numbers it, or a TOML file's line
    column: str  # or a TOML file's key; empty for the whole row or file
    problem: str

    def __str__(self) -> str:
        table = self.file.lower().endswith(".csv") or (self.row and self.column)
        row = f"{'line' if self.file.endswith('.toml') else 'row'} {self.row}" if self.row else ""
        column = f"column {self.column}" if table and self.column else self.column
        return f"{', '.join(filter(None, (self.file, row, column)))}: {self.problem}"


class Faulty(BadFile):
    """A file that cannot be used, for a fault whose place is known."""

    def __init__(self, fault: Fault) -> None:
        super().__init__(fault)
        self.fault = fault
