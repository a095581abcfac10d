"""Who takes part in a scenario: its set-up, and its schedule of reinforcements."""

from collections.abc import Callable
from functools import lru_cache
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from wartable.games.taiwan.kit.counters import ID, Kind, Unit, UnitNumber, read_counters
from wartable.games.taiwan.kit.terrain import SIXTHS
from wartable.games.taiwan.scenario import ScenarioFile, UnitEntry
from wartable.games.taiwan.sides import SIDE_OF, Nation
from wartable.packs.pack import Pack
from wartable.packs.scenarios import Entries
from wartable.packs.tables import Row, keyword, not_one_of

Entry = Literal["home", "edge", "reserve", "army", "fleet", "japan"]
Grant = Literal["replacements", "reserves", "division", "group"]

PIECES = ("unit", "formation", "pool")
GRANTS: tuple[Grant, ...] = ("replacements", "reserves", "division", "group")
WHERE: dict[Kind, tuple[str, ...]] = {
    "ground": ("corps_area", "counter_start", "prc-box", "japan-box", "taiwan-inshore"),
    "helicopter": ("airbase", "airfield", "prc-box", "japan-box"),
    "ship": ("port", "sea_hex", "prc-box", "japan-box", "taiwan-inshore"),
}
SCHEDULE = ("scenario", "first_turn", "last_turn", "segment", "kind", "item", "count", "entry_edge", "mp_left")
MOST_POINTS = 20  # of movement
REINFORCING: tuple[Nation, ...] = ("PRC", "ROC", "US", "JPN", "CW")  # the nations whose arrival has a rule
SEGMENTS = ("reaction_movement", "second_movement")
JAPANESE_BRIGADE = "japanese_brigade"

_counters = lru_cache(maxsize=8)(read_counters)


class Due(Struct, frozen=True, omit_defaults=True):
    """When and how a piece is to arrive."""

    turn: int
    entry: Entry
    step: str = ""  # a movement segment; none: the Reinforcement Phase
    edge: str = ""
    left: int = 0  # sixths of a movement point, on entering at an edge
    group: str = ""
    by_india: bool = False


class Allowance(Struct, frozen=True):
    """What a side is granted in one turn's Reinforcement Phase, other than named pieces."""

    turn: int
    kind: Grant
    nation: Nation
    item: str  # a corps, or a group's letter
    count: int


class Group(Struct, frozen=True):
    """8.1.1-a."""

    airmobile: int
    sea_transport: int
    r_number: int


def entry_of(unit: Unit) -> Entry:
    """8.1.3-a, 8.1.4-a, 8.1.4.1-c, 8.1.4.4-b, 17.8-b."""
    if unit.nation in ("PRC", "ROC"):
        return "home" if unit.nation == "PRC" else "reserve"
    if unit.nation == "JPN" or "forward_based" in unit.traits:
        return "japan"
    return "army" if "army" in unit.traits else "fleet"


def _arrival(row: Row, turn: int, unit: Unit) -> Due:
    if not row.text("entry_edge"):
        if row.text("segment"):
            raise row.fault("entry_edge", "a unit that arrives in a movement segment needs an edge: north or south")
        return Due(turn, entry_of(unit))
    if unit.kind != "ground":
        raise row.fault("entry_edge", "only a ground unit enters at an edge")
    edge = row.word("entry_edge", ("north", "south"))
    if not row.text("segment"):
        return Due(turn, "edge", edge=edge)
    if not 0 <= (left := row.decimal("mp_left")) <= MOST_POINTS:
        raise row.fault("mp_left", f"{row.text('mp_left')!r} is not a number from 0 to {MOST_POINTS}")
    return Due(turn, "edge", row.word("segment", SEGMENTS), edge, round(left * SIXTHS))


class Forces:
    def __init__(self, pack: Pack, entries: Entries, file: ScenarioFile) -> None:
        self._counters, self._file = _counters(pack), file
        self.units: list[Unit] = []
        self.numbers: dict[str, UnitNumber] = {}
        self.setup: dict[UnitNumber, tuple[str, ...]] = {}
        self.due: dict[UnitNumber, Due] = {}
        self.allowances: list[Allowance] = []
        self.groups: dict[str, Group] = {}
        self.stated: dict[UnitNumber, UnitEntry] = {}
        if file.forces is not None:
            self._read_tables(pack, entries, file.forces)
        for id, given in file.units.items():
            self._read_entry(entries, id, given if isinstance(given, UnitEntry) else UnitEntry(given))

    def in_the_pack(self, id: str) -> bool:
        return id in self._counters

    def _take(self, unit: Unit) -> UnitNumber:
        if unit.id not in self.numbers:
            self.numbers[unit.id] = len(self.units)
            self.units.append(unit)
        return self.numbers[unit.id]

    def _takes_part(self, unit: Unit) -> bool:
        """1.4-a, 18.2.4-d: its nation has gone far enough."""
        levels = {"us": self._file.us_level, "jpn": self._file.japan_level}
        met = {f"{nation}{n}" for nation, level in levels.items() for n in range(level + 1)}
        return {*unit.needs} <= {*met, JAPANESE_BRIGADE} and (self._file.rules == "advanced" or not unit.advanced)

    def _take_all(self, wanted: Callable[[Unit], bool]) -> list[UnitNumber]:
        return [self._take(unit) for unit in self._counters.values() if wanted(unit) and self._takes_part(unit)]

    def _pieces(self, row: Row) -> list[UnitNumber]:
        kind, item = row.word("kind", PIECES), row.name("item").upper()
        if kind == "pool":
            ids = [id for id in self._counters if id.startswith(f"{item}-") and id not in self.numbers]
            if len(ids) < (wanted := row.number("count", 1)):
                raise row.fault("count", f"only {len(ids)} counters whose ids begin {item[:60]}- are left")
            return self._take_once(row, "item", ids[:wanted])
        if kind == "unit":
            return self._take_once(row, "item", [row.word("item", self._counters)])
        regulars = [unit for unit in self._counters.values() if unit.traits.isdisjoint(("reserve", "task_force"))]
        formation = row.word("item", dict.fromkeys(unit.formation for unit in regulars if unit.formation))
        return self._take_once(row, "item", [unit.id for unit in regulars if unit.formation == formation])

    def _take_once(self, row: Row, column: str, ids: list[str]) -> list[UnitNumber]:
        pieces = self._take_all(lambda unit: unit.id in ids)
        if again := [unit for unit in pieces if unit in self.setup or unit in self.due]:
            raise row.fault(column, f"{self.units[again[0]].id} is already in this scenario's set-up or schedule")
        return pieces

    def _read_tables(self, pack: Pack, entries: Entries, name: str) -> None:
        setup = pack.table("setup.csv", "scenario", "kind", "item", "count", "where")
        schedule = pack.table("schedule.csv", *SCHEDULE)
        name = keyword(entries.word("forces", name, dict.fromkeys(row.name("scenario") for row in setup + schedule)))
        for row in setup:
            if keyword(row.name("scenario")) == name:
                row.name("where")
                self.setup |= {unit: row.words("where", WHERE[self.units[unit].kind]) for unit in self._pieces(row)}
        groups = {row.name("group").upper(): row for row in pack.table("groups.csv", "group", "units", "r_number")}
        for row in schedule:
            if keyword(row.name("scenario")) == name:
                first = row.number("first_turn", 1)
                for turn in range(first, min(row.number("last_turn", first), self._file.turns) + 1):
                    self._schedule(row, turn, groups)

    def _schedule(self, row: Row, turn: int, groups: dict[str, Row]) -> None:
        kind = row.word("kind", (*PIECES, *GRANTS))
        if kind in PIECES:
            self.due |= {unit: _arrival(row, turn, self.units[unit]) for unit in self._pieces(row)}
        elif kind == "group":
            self._schedule_group(turn, row.word("item", groups), groups)
        elif kind == "replacements":
            self.allowances.append(Allowance(turn, "replacements", row.word("item", SIDE_OF), "", row.number("count")))
        elif kind == "division":
            self.allowances.append(Allowance(turn, "division", "PRC", "", row.number("count")))
            self._take_all(lambda unit: "pool_division" in unit.traits)
        else:
            reserves = [unit for unit in self._counters.values() if "reserve" in unit.traits]
            corps = row.word("item", ["ROC", *(unit.formation for unit in reserves)])
            self.allowances.append(Allowance(turn, "reserves", "ROC", corps, row.number("count")))
            self._take_all(lambda unit: unit in reserves and unit.formation.startswith(corps))

    def _schedule_group(self, turn: int, letter: str, groups: dict[str, Row]) -> None:
        row = groups[letter]
        ids = row.text("units").upper().replace(";", " ").split()
        if unknown := [id for id in ids if id not in self._counters]:
            raise row.fault("units", not_one_of(unknown[0], self._counters))
        for unit in self._take_once(row, "units", ids):
            self.due[unit] = Due(turn, entry_of(self.units[unit]), group=letter)
        self.groups[letter] = Group(*(row.number(column, most=10) for column in Group.__struct_fields__))
        self.allowances.append(Allowance(turn, "group", "US", letter, 1))

    def _read_entry(self, entries: Entries, id: str, entry: UnitEntry) -> None:
        where = f"units.{id[:60]}"
        unit = self._counters[entries.word(where, entry.like or id, self._counters)]
        if entry.like:
            if not ID.fullmatch(id) or id.upper() in self._counters:
                raise entries.fault(where, "a copy needs a new id, of up to 40 letters, digits and hyphens")
            unit = replace(unit, id=id, name=id)
        if (number := self._take(unit)) in self.stated:
            raise entries.fault(where, f"{unit.id} is listed twice")
        if problem := _impossible(entry, unit):
            raise entries.fault(where, problem)
        if entry.name:
            self.units[number] = replace(unit, name=entry.name)
        self.stated[number] = entry
        if entry.at is not None or entry.turn:
            self.setup.pop(number, None)
            self.due.pop(number, None)
        if entry.turn:
            self.due[number] = Due(entry.turn, entry_of(unit))


def _impossible(entry: UnitEntry, unit: Unit) -> str | None:
    if entry.turn and entry.at is not None:
        return "give at for a piece that is in play, or turn for a reinforcement, but not both"
    if entry.turn and unit.nation not in REINFORCING:
        return f"only pieces of {', '.join(REINFORCING)} arrive as reinforcements"
    if entry.damage and unit.kind not in ("ship", "ground", "supply"):
        return "it carries no damage; a unit that has lost a step has the status reduced"
    return "only a helicopter flies missions" if entry.missions and unit.kind != "helicopter" and not unit.hq else None
