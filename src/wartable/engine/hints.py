"""The line that explains each kind of question when it is first put, from any hints.csv in a game's pack folder."""

from functools import cache

from wartable.engine.rules import Title
from wartable.packs.files import read_text
from wartable.packs.tables import parse_table

FILE = "hints.csv"


@cache
def first_hints(title: Title) -> dict[str, str]:
    """By kind of question. Each ends by citing its rule."""
    path = title.folder / FILE
    rows = parse_table(FILE, read_text(path), ("kind", "rule", "hint")) if path.exists() else []
    return {row.name("kind"): f"{row.name('hint').removesuffix('.')} ({row.name('rule')})." for row in rows}
