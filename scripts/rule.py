"""Leads from a rule's id to its wording, its rulings, the code and the tables that cite it, and its tests.

    python scripts/rule.py showdown 8.3.1-f

A section, such as 8.3.1, gives each of its rules. `8.2-g to 8.2-i` in the source cites 8.2-h too.
"""

import argparse
import ast
import re
import textwrap
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from wartable.engine import registry
from wartable.engine.reference import reference
from wartable.engine.rules import Title

ROOT = Path(__file__).resolve().parent.parent
ID = r"(?<![\w.-])\w+(?:\.\d+)*-[a-z](?![\w-])"
CITATION = re.compile(rf"({ID})(?: to ({ID}))?")
PROSE = ("rules.csv", "rulings.csv", "hints.csv")
# Code that words a rule, shows it or plays by it, and does not enforce it.
ONLOOKERS = {"events", "view", "staff", "strategy", "calculator", "drafting", "luck.py", "orders.py", "research.py"}


class Place(NamedTuple):
    path: Path
    line: int
    enforces: bool


def citations(title: Title) -> dict[str, list[Place]]:
    """Where the game's source and pack cite each rule."""
    order = {rule.id: n for n, rule in enumerate(reference(title).rules)}
    ids, package = list(order), title.folder.parent
    found: dict[str, list[Place]] = defaultdict(list)
    for path in sorted(path for kind in ("py", "csv", "toml") for path in package.rglob(f"*.{kind}")):
        if path.name in PROSE:
            continue
        text, enforces = path.read_text(encoding="utf-8"), path.relative_to(package).parts[0] not in ONLOOKERS
        for number, line in enumerate(text.splitlines(), 1):
            for first, last in CITATION.findall(line) if "-" in line else ():
                if first in order:
                    for id in ids[order[first] : max(order[first], order.get(last, 0)) + 1]:
                        found[id].append(Place(path, number, enforces))
    return found


def _holder(place: Place) -> str:
    """The class and function that a line is in."""
    if place.path.suffix != ".py":
        return ""
    nodes = ast.walk(ast.parse(place.path.read_text(encoding="utf-8")))
    named = (node for node in nodes if isinstance(node, ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef))
    return ".".join(node.name for node in named if node.lineno <= place.line <= (node.end_lineno or 0))


def _tests(game: str, id: str) -> Iterator[str]:
    for path in sorted((ROOT / "tests").rglob("test_*.py")):
        if f'"{id}"' in (text := path.read_text(encoding="utf-8")):
            for test in (node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.FunctionDef)):
                marks = " ".join(map(ast.unparse, test.decorator_list))
                if re.search(rf"mark\.rule\('{game}'[^)]*'{re.escape(id)}'", marks):
                    yield f"{path.relative_to(ROOT)}::{test.name}"


def _where(places: list[Place]) -> list[str]:
    """A line for each function or table, at its first citation."""
    first: dict[tuple[Path, str], int] = {}
    for place in places:
        first.setdefault((place.path, _holder(place)), place.line)
    return [
        f"{path.relative_to(ROOT) if path.is_relative_to(ROOT) else path}:{line} {holder}".strip()
        for (path, holder), line in first.items()
    ]


def describe(title: Title, wanted: str) -> Iterator[str]:
    book, cited = reference(title), citations(title)
    for rule in (rule for rule in book.rules if wanted in (rule.id, rule.id.rpartition("-")[0])):
        yield textwrap.fill(f"{rule.id}  {rule.text}", 120, subsequent_indent="  ")
        for heading, lines in {
            "Rulings": [f"{each.number}. {each.title}" for each in book.rulings if rule.id in each.rules],
            "Code and tables": _where([place for place in cited[rule.id] if place.enforces]),
            "Shown or used by": _where([place for place in cited[rule.id] if not place.enforces]),
            f"Tests (pytest tests/{title.id} --rule {rule.id})": list(_tests(title.id, rule.id)),
        }.items():
            if lines:
                yield "\n    ".join([f"  {heading}", *lines])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("game", choices=registry.titles())
    parser.add_argument("id", help="a rule's id, or a section")
    asked = parser.parse_args()
    if not (lines := list(describe(registry.title(asked.game), asked.id))):
        parser.error(f"{asked.game} has no rule {asked.id!r}; `wartable rules {asked.game}` lists them")
    print("\n".join(lines))


if __name__ == "__main__":
    main()
