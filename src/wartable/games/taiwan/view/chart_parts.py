"""What the charts are made of: figures with their provenance, lists of modifiers, and die charts."""

from collections.abc import Callable, Iterable, Mapping
from itertools import groupby
from typing import NamedTuple

from wartable.engine.layout import cells
from wartable.engine.views import Chart, ChartCell
from wartable.games.taiwan.kit import Kit
from wartable.games.taiwan.kit.tables import RATIOS, Band
from wartable.packs.tables import PROVENANCES, Provenance, Row

# The files whose rows are read again for their provenance, and the columns by which each one's header is found.
HEADERS = {
    "crt.csv": ("roll", "c1"),
    "crt_columns.csv": ("terrain", *RATIOS),
    "terrain.csv": ("terrain", "kind"),
    "dice.csv": ("table", "result"),
    "clearing_markers.csv": ("clearing_number", "markers"),
    "air_points.csv": ("turn", "side"),
    "numbers.csv": ("name", "value"),
    "diplomacy.csv": ("name", "value"),
    "victory_points.csv": ("name", "value"),
    "victory_levels.csv": ("level", "min_lead"),
}
INITIALS = ("SAG", "AMPH", "CV", "CVN", "HQ", "MSU", "US", "PRC", "ROC", "JPN", "UN", "X")
CAPITALS = {word.lower(): word for word in (*INITIALS, "Taipei")}
CAPITALS |= {"f22": "F-22", "f35b": "F-35B", "f35c": "F-35C", "ah1z": "AH-1Z", "plus": "+", "minus": "-"}


class Die(NamedTuple):
    title: str
    rule: str
    about: str = ""  # what its columns are
    notes: tuple[str, ...] = ()
    words: Mapping[str, str] = {}  # for its results
    by_roll: bool = False  # it has too many results for a column each


def worded(id: str) -> str:
    words = " ".join(CAPITALS.get(word, word) for word in id.lower().replace("_", " ").split())
    return words[0].upper() + words[1:].replace("+ ", "+") if words[0] not in "+-" else words.replace(" ", "")


def valued(provenance: Provenance, values: Iterable[object]) -> list[ChartCell]:
    return [ChartCell(str(value), provenance if value != "" else None) for value in values]


def rows_of(kit: Kit, file: str) -> list[Row]:
    return kit.pack.table(file, *HEADERS[file])


def sources_of(kit: Kit, file: str, key: Callable[[Row], object]) -> dict[object, Provenance]:
    return {key(row): row.provenance() for row in rows_of(kit, file)}


def modifiers(kit: Kit, table: str, title: str, rule: str, notes: Iterable[str] = ()) -> Chart:
    rows = [
        [ChartCell(each.label), ChartCell(f"{each.value:+d}", each.provenance), ChartCell(each.rule)]
        for each in kit.tables.modifiers[table].values()
    ]
    return Chart(title, rule, [cells("For", "Columns" if table == "shift" else "Die", "Rule")], rows, [*notes])


def _spans(bands: list[Band]) -> dict[str, ChartCell]:
    """The rolls that give each result."""
    spans: dict[str, ChartCell] = {}
    low: int | None = None
    for result, run in groupby(bands, lambda band: band.result):
        alike = [*run]
        top, provenance = alike[-1].top, max((band.provenance for band in alike), key=PROVENANCES.index)
        if top is None:
            text = "Any" if low is None else f"{low} or more"
        else:
            text = f"{top} or less" if low is None else str(top) if low == top else f"{low} to {top}"
            low = top + 1
        spans[result] = ChartCell(f"{spans[result].text}, {text}" if result in spans else text, provenance)
    return spans


def _result(die: Die, result: str) -> str:
    return die.words.get(result) or ("No effect" if result == "-" else worded(result) if result.islower() else result)


def _by_result(die: Die, columns: dict[str, list[Band]]) -> Chart:
    spans = {column: _spans(bands) for column, bands in columns.items()}
    results = dict.fromkeys(result for each in sorted(spans.values(), key=len, reverse=True) for result in each)
    rows = [
        [ChartCell(worded(column) if die.about else "Roll"), *(each.get(result, ChartCell("")) for result in results)]
        for column, each in spans.items()
    ]
    head = cells(die.about or "Result", *(_result(die, result) for result in results))
    return Chart(die.title, die.rule, [head], rows, [*die.notes])


def _by_roll(die: Die, columns: dict[str, list[Band]]) -> Chart:
    rows = []
    for column, bands in columns.items():
        spans = _spans(bands)
        text = "; ".join(
            f"{cell.text}: {_result(die, result).lower()}" for result, cell in spans.items() if result != "-"
        )
        rows.append([ChartCell(worded(column)), ChartCell(text, bands[0].provenance)])
    return Chart(die.title, die.rule, [cells(die.about, "Roll and loss")], rows, [*die.notes])


def die_chart(kit: Kit, table: str, die: Die) -> list[Chart]:
    """The chart, and its modifiers if it has any."""
    columns = {column: bands for (name, column), bands in kit.tables.dice.items() if name == table}
    changes = [modifiers(kit, table, f"{die.title}: modifiers", die.rule)] if table in kit.tables.modifiers else []
    return [(_by_roll if die.by_roll else _by_result)(die, columns), *changes]
