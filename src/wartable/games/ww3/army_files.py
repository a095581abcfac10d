"""An army list as a CSV file that a spreadsheet can edit. docs/ww3-armies.md describes it."""

import csv
import io
from collections.abc import Callable, Collection, Iterator
from typing import ParamSpec, TypeVar

from wartable.engine import armies
from wartable.engine.armies import ArmyList, Design, Draft, GroupList
from wartable.engine.views.tabletop import Muster
from wartable.errors import BadFile
from wartable.games.ww3.kit.charts import COLUMNS, GRADES, MOBILITIES, WEAPONS, ZONES
from wartable.games.ww3.kit.makes import CLASSES, FEATURES, TRAITS, Armoury
from wartable.packs.faults import Fault, Faulty
from wartable.packs.files import decode_text
from wartable.packs.guard import guarded
from wartable.packs.tables import Row, parse_table
from wartable.packs.words import keyword, not_one_of

P = ParamSpec("P")
V = TypeVar("V")

FORMAT = 1
MOST_FAULTS = 20
LONGEST_CELL = armies.MOST_WORDS * armies.LONGEST_NAME
SETTINGS = (
    *("format", "game", "army", "points", "defends", "traits", "climate", "invented", "home", "insignia"),
    *("dug_in", "obstacles"),
)
# The columns that each kind of row fills in.
FILLS = {
    "group": ("value", "group", "grade", "hq", "traits", "command_stand"),
    "stand": ("value", "group", "count"),
    "type": ("value", "class", "armour", "speed", "weapons", "features"),
    **dict.fromkeys(SETTINGS, ("value",)),
}
HEADER = (
    *("entry", "group", "value", "count", "grade", "hq", "traits", "command_stand"),
    *("class", "armour", "speed", "weapons", "features"),
)


def _yes(flag: bool) -> str:
    return "yes" if flag else "no"


class _Faults:
    """Reading goes on past a faulty cell, so that one refusal names them all."""

    def __init__(self) -> None:
        self._found: dict[tuple[int, str], Fault] = {}

    def add(self, error: Faulty) -> None:
        for fault in error.faults:
            self._found.setdefault((fault.row or 0, fault.column), fault)
        if len(self._found) >= MOST_FAULTS:
            self.refuse("There may be more faults.")

    def past(self, otherwise: V, read: Callable[P, V], *args: P.args, **kwargs: P.kwargs) -> V:
        try:
            return read(*args, **kwargs)
        except Faulty as error:
            self.add(error)
            return otherwise

    def refuse(self, *notes: str) -> None:
        if faults := sorted(self._found.values(), key=lambda fault: fault.row or 0):
            raise BadFile("\n".join((*map(str, faults), *notes)))


class _Types:
    """A type of stand is written by its name, or by its id where two share a name. Either is read."""

    def __init__(self, armoury: Armoury, designs: Collection[Design]) -> None:
        self._names = {make.id: make.name for make in armoury.makes.values()}
        self._ids: dict[str, list[str]] = {}
        for make in armoury.makes.values():
            self._ids.setdefault(keyword(make.name), []).append(make.id)
        self._ids |= {keyword(design.name): [design.name] for design in designs}
        self._ids |= {id: [id] for id in armoury.makes}

    def written(self, id: str) -> str:
        name = self._names.get(id, id)
        return guarded(name if self._ids.get(keyword(name)) == [id] else id)

    def read(self, row: Row, column: str) -> str:
        row.name(column)
        name = _text(row, column, 2 * armies.LONGEST_NAME)
        ids = self._ids.get(keyword(name))
        if ids is None:
            known = [self._names.get(ids[0], ids[0]) if len(ids) == 1 else key for key, ids in self._ids.items()]
            raise row.fault(column, f"the type {not_one_of(name, known)}")
        if len(ids) > 1:
            raise row.fault(column, f"{name!r} could be {' or '.join(ids)}: write one of those")
        return ids[0]


def write(armoury: Armoury, draft: Draft) -> bytes:
    file = io.StringIO()
    writer = csv.DictWriter(file, HEADER)
    writer.writeheader()
    writer.writerows(_rows(draft.army, draft.terms, _Types(armoury, draft.army.designs)))
    return file.getvalue().encode("utf-8-sig")  # Excel takes a file without the mark for its own code page


def _rows(army: ArmyList, terms: Muster, types: _Types) -> Iterator[dict[str, str | int]]:
    values: tuple[str | int, ...] = (
        *(FORMAT, "ww3", guarded(army.name), terms.points, _yes(terms.defends), _yes(terms.traits)),
        *(guarded(army.zone), _yes(army.invented), guarded(army.home), guarded(army.insignia)),
        *(army.dug_in, army.obstacles),
    )
    for entry, value in zip(SETTINGS, values, strict=True):
        yield {"entry": entry, "value": value}
    for design in army.designs:
        cells = design.name, design.price_class, design.armour, design.mobility
        texts = map(guarded, (*cells, " ".join(design.weapons), " ".join(design.features)))
        yield {"entry": "type", **dict(zip(FILLS["type"], texts, strict=True))}
    for number, group in enumerate(army.groups, 1):
        yield {
            "entry": "group",
            "group": number,
            "value": guarded(group.name),
            "grade": guarded(group.grade),
            "hq": types.written(group.hq),
            "traits": guarded(" ".join(group.traits)),
            "command_stand": _yes(group.command_stand),
        }
        for id, count in group.stands:
            yield {"entry": "stand", "group": number, "value": types.written(id), "count": count}


def read(armoury: Armoury, name: str, data: bytes) -> Draft:
    """A list that breaks a rule still loads, so that it can be put right in the builder."""
    if len(data) > armies.MAX_LIST_BYTES:
        raise BadFile(f"{name} is too large: the limit for an army list is {armies.MAX_LIST_BYTES // 2**20} MiB")
    text = decode_text(name, data)
    _check_format(name, parse_table(name, text, ("entry", "value")))
    faults = _Faults()
    found, past = _sorted(parse_table(name, text, HEADER), faults), faults.past
    given = {entry: found[entry][0] for entry in SETTINGS if found[entry] and found[entry][0].text("value")}
    if "game" in given:
        given["game"].word("value", ("ww3",))
    if "points" not in given:
        faults.refuse()
        raise BadFile(f"{name} needs a row whose entry is points and whose value is the army's budget")

    def words(entry: str, longest: int = armies.LONGEST_NAME) -> str:
        return past("", _text, given[entry], "value", longest) if entry in given else ""

    def flag(entry: str) -> bool:
        return entry in given and past(False, given[entry].flag, "value")

    def count(entry: str, most: int = armies.MOST_COUNT) -> int:
        return past(0, given[entry].number, "value", 0, most) if entry in given else 0

    designs = tuple(_design(row, faults) for row in found["type"])
    army = ArmyList(
        name=words("army"),
        groups=_groups(found["group"], found["stand"], _Types(armoury, designs), faults),
        designs=designs,
        zone=past("", _word, given["climate"], "value", ZONES) if "climate" in given else "",
        invented=flag("invented"),
        home=words("home"),
        insignia=words("insignia", armies.LONGEST_INSIGNIA),
        dug_in=count("dug_in"),
        obstacles=count("obstacles"),
    )
    terms = Muster(count("points", armies.MOST_POINTS), flag("defends"), flag("traits"))
    faults.refuse()
    return Draft(army, terms)


def _check_format(name: str, rows: list[Row]) -> None:
    row = next((row for row in rows if keyword(row.text("entry")[:40]) == "format"), None)
    if row is None:
        raise BadFile(f"{name} is not an army list: it needs a row whose entry is format and whose value is {FORMAT}")
    _text(row, "value")
    if (number := row.number("value", 1, 999)) > FORMAT:
        raise row.fault("value", f"format {number} comes from a newer Wartable; this one reads format {FORMAT}")


def _sorted(rows: list[Row], faults: _Faults) -> dict[str, list[Row]]:
    """By their entry. A cell that would be ignored is a fault, since its author meant something by it."""
    found: dict[str, list[Row]] = {entry: [] for entry in FILLS}
    lost = False  # a row that others may name
    for row in rows:
        if not (entry := faults.past("", _word, row, "entry", FILLS)):
            lost = True
            continue
        for column in HEADER[1:]:
            if len(row.text(column)) > LONGEST_CELL:
                raise row.fault(column, f"a cell holds at most {LONGEST_CELL} characters")
            if row.text(column) and column not in FILLS[entry]:
                faults.add(row.fault(column, f"a row for {entry} fills in only {', '.join(FILLS[entry])}"))
        if entry in SETTINGS and found[entry]:
            faults.add(row.fault("entry", f"{entry} is already given in row {found[entry][0].line}"))
        if entry != "stand" and len(found[entry]) == armies.MOST_ENTRIES:
            raise row.fault("entry", f"a list holds at most {armies.MOST_ENTRIES} rows for {entry}")
        found[entry].append(row)
    if lost:
        faults.refuse()
    return found


def _groups(heads: list[Row], stands: list[Row], types: _Types, faults: _Faults) -> tuple[GroupList, ...]:
    """Stands name their group by its number, so the rows may be sorted."""
    rows: dict[int, Row] = {}
    past = faults.past
    for row in heads:
        number = past(0, row.number, "group", 1, armies.MOST_COUNT)
        if number and (first := rows.setdefault(number, row)) is not row:
            faults.add(row.fault("group", f"the group in row {first.line} has this number too"))
    lines: dict[int, list[tuple[str, int]]] = {number: [] for number in rows}
    for row in stands:
        number = past(0, row.number, "group", 1, armies.MOST_COUNT)
        line = past("", types.read, row, "value"), past(0, row.number, "count", 0, armies.MOST_COUNT)
        if number in rows:
            if len(lines[number]) == armies.MOST_LINES:
                raise row.fault("group", f"a group holds at most {armies.MOST_LINES} rows of stands")
            lines[number].append(line)
        elif len(rows) == len(heads):  # or else it may be that of a group whose own number is faulty
            faults.add(row.fault("group", f"no group has the number {number}"))
    return tuple(
        GroupList(
            name=past("", _text, row, "value"),
            grade=past("", _word, row, "grade", GRADES),
            hq=past("", types.read, row, "hq") if row.text("hq") else "",
            stands=tuple(lines[number]),
            traits=past((), _words, row, "traits", TRAITS),
            command_stand=bool(row.text("command_stand")) and past(False, row.flag, "command_stand"),
        )
        for number, row in sorted(rows.items())
    )


def _design(row: Row, faults: _Faults) -> Design:
    past = faults.past
    past("", row.name, "value")
    return Design(
        name=past(row.text("value"), _text, row, "value"),
        price_class=past("", _word, row, "class", CLASSES),
        armour=past("", _word, row, "armour", COLUMNS) if row.text("armour") else "",
        mobility=past("", _word, row, "speed", MOBILITIES) if row.text("speed") else "",
        weapons=past((), _words, row, "weapons", WEAPONS),
        features=past((), _words, row, "features", FEATURES),
    )


def _word(row: Row, column: str, known: Collection[str]) -> str:
    return row.word(column, known)


def _text(row: Row, column: str, longest: int = armies.LONGEST_NAME) -> str:
    text = row.name(column).replace("\n", " ") if row.text(column) else ""
    if len(text) > longest:
        raise row.fault(column, f"{text[:60]!r} is longer than {longest} characters")
    return text


def _words(row: Row, column: str, known: Collection[str]) -> tuple[str, ...]:
    if len(words := row.words(column, known)) > armies.MOST_WORDS:
        raise row.fault(column, f"at most {armies.MOST_WORDS} may be listed")
    return words
