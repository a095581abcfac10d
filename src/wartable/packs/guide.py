"""What a pack's tables and columns mean, from the columns.toml of its game and then from the one that games share."""

from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path
from typing import NamedTuple

from wartable.packs.files import parse_toml, read_text

GUIDE = "columns.toml"
ABOUT = "about"  # the key of a table's own line
Entries = dict[str, dict[str, str | list[str]]]


class Meaning(NamedTuple):
    words: str = ""
    choices: tuple[str, ...] = ()  # every value that the column takes, if they are few and fixed

    def __str__(self) -> str:
        return self.words + (f" One of: {', '.join(self.choices)}." if self.choices else "")


class Guide:
    def __init__(self, folder: Path) -> None:
        tables = [*_read(folder / GUIDE).items(), *_read(Path(__file__).parent / GUIDE).items()]
        self._tables = sorted(tables, key=lambda table: table[0] == "*")

    def about(self, file: str) -> str:
        return self.meaning(file, ABOUT).words

    def meaning(self, file: str, column: str) -> Meaning:
        for table, columns in self._tables:
            if fnmatchcase(file, table):
                name = column if column in columns else next((c for c in columns if fnmatchcase(column, c)), None)
                if name:
                    found = columns[name]
                    return Meaning(found) if isinstance(found, str) else Meaning(found[0], tuple(found[1:]))
        return Meaning()

    def place(self, file: str) -> int:
        """What an owner wants most comes first."""
        explained = (
            n for n, (table, columns) in enumerate(self._tables) if ABOUT in columns and fnmatchcase(file, table)
        )
        return next(explained, -1)


@cache
def _read(path: Path) -> Entries:
    return parse_toml(str(path), read_text(path), Entries) if path.is_file() else {}
