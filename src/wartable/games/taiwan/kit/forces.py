"""Who takes part in a scenario: its set-up, and its schedule of reinforcements."""

from collections.abc import Callable
from functools import lru_cache
from typing import get_args

from msgspec.structs import replace

from wartable.games.taiwan.kit import mix
from wartable.games.taiwan.kit.counters import ID, Kind, Unit, UnitNumber, read_counters
from wartable.games.taiwan.kit.mix import JAPANESE_BRIGADE
from wartable.games.taiwan.kit.ratings import read_ratings, rerated
from wartable.games.taiwan.kit.schedule import BEFORE_PLAY, Allowance, Due, Entry, Grant, Group, Income, Stock, entry_of
from wartable.games.taiwan.kit.terrain import SIXTHS
from wartable.games.taiwan.politics import MINORS
from wartable.games.taiwan.scenario import ScenarioFile, UnitEntry
from wartable.games.taiwan.sides import SIDE_OF
from wartable.packs.keys import keyed
from wartable.packs.pack import Pack
from wartable.packs.scenarios import Entries
from wartable.packs.tables import Row
from wartable.packs.words import keyword, not_one_of

__all__ = ["JAPANESE_BRIGADE", "Allowance", "Due", "Entry", "Forces", "entry_of"]

PIECES = ("unit", "formation", "pool", "aircraft")
GRANTS: tuple[Grant, ...] = get_args(Grant)
STOCKS: tuple[Stock, ...] = get_args(Stock)
WHERE: dict[Kind, tuple[str, ...]] = {
    "ground": ("corps_area", "counter_start", "prc-box", "japan-box", "taiwan-inshore"),
    "helicopter": ("airbase", "airfield", "prc-box", "japan-box"),
    "ship": ("port", "sea_hex", "prc-box", "japan-box", "taiwan-inshore"),
    "air": ("home", "japan-box"),
    "sof": ("home",),
    "supply": ("town", "prc-box", "japan-box"),
}
SCHEDULE = ("scenario", "first_turn", "last_turn", "segment", "kind", "item", "count", "entry_edge", "mp_left")
MOST_POINTS = 20  # of movement
SEGMENTS = ("reaction_movement", "second_movement")
GROUP_FIGURES = Group.__struct_fields__[2:]
US_AGGRESSIVE = "us_aggressive"


@lru_cache(maxsize=8)
def counters_of(pack: Pack) -> dict[str, Unit]:
    return mix.with_allied_malaysia(read_counters(pack))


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
    def __init__(self, pack: Pack, entries: Entries, file: ScenarioFile, options: frozenset[str]) -> None:
        self._counters, self._file, self._advanced = counters_of(pack), file, file.rules == "advanced"
        self._options, self._substitutes = options, mix.substitutes(self._counters, options) if self._advanced else {}
        self._without = {entries.word("without", id, self._counters) for id in file.without}
        self.units: list[Unit] = []
        self.numbers: dict[str, UnitNumber] = {}
        self.setup: dict[UnitNumber, tuple[str, ...]] = {}
        self.due: dict[UnitNumber, Due] = {}
        self.allowances: list[Allowance] = []
        self.income: list[Income] = []
        self.carriers: dict[UnitNumber, UnitNumber] = {}  # of the air units that arrive aboard one
        self.last_bcts: set[UnitNumber] = set()  # 17.11-d
        self.groups: dict[str, Group] = {}
        self.stated: dict[UnitNumber, UnitEntry] = {}
        if file.forces is not None:
            self._read_tables(pack, entries, file.forces)
            if self._advanced:
                self._add_the_rest()
        for id, given in file.units.items():
            self._read_entry(entries, id, given if isinstance(given, UnitEntry) else UnitEntry(given))

    def in_the_pack(self, id: str) -> bool:
        return id in self._counters

    def _take(self, unit: Unit) -> UnitNumber:
        if unit.id not in self.numbers:
            self.numbers[unit.id] = len(self.units)
            self.units.append(unit)
        return self.numbers[unit.id]

    def _take_all(self, wanted: Callable[[Unit], bool]) -> list[UnitNumber]:
        units = [unit for unit in self._counters.values() if wanted(unit) and unit.id not in self._without]
        return [self._take(unit) for unit in units if mix.takes_part(unit, self._file, self._options)]

    def _pieces(self, row: Row) -> list[UnitNumber]:
        kind, item = row.word("kind", PIECES), row.name("item").upper()
        if kind == "pool":
            ids = [id for id in self._counters if id.startswith(f"{item}-") and id not in self.numbers]
            everything = keyword(row.name("count")) == "all" or (self._file.air_naval_only and item.endswith("-SOF"))
            if len(ids) < (wanted := max(1, len(ids)) if everything else row.number("count", 1)):
                raise row.fault("count", f"only {len(ids)} counters whose ids begin {item[:60]}- are left")
            return self._take_once(row, "item", ids[:wanted])
        if kind == "aircraft":
            nation, aircraft = row.word("item", SIDE_OF), [u for u in self._counters.values() if u.kind == "air"]
            return self._take_once(
                row, "item", [u.id for u in aircraft if u.nation == nation and "naval_air" not in u.traits]
            )
        if kind == "unit":
            return self._take_once(row, "item", [row.word("item", self._counters)])
        regulars = [unit for unit in self._counters.values() if unit.traits.isdisjoint(("reserve", "task_force"))]
        formation = row.word("item", dict.fromkeys(unit.formation for unit in regulars if unit.formation))
        return self._take_once(row, "item", [unit.id for unit in regulars if unit.formation == formation])

    def _take_once(self, row: Row, column: str, ids: list[str]) -> list[UnitNumber]:
        wanted = {self._substitutes.get(id, id) for id in ids}
        pieces = self._take_all(lambda unit: unit.id in wanted)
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
                for unit in self._pieces(row):
                    self._set_up(unit, row.words("where", WHERE[self.units[unit].kind]))
        groups = keyed(
            pack.table("groups.csv", "group", "units", *GROUP_FIGURES), "group", lambda row: row.name("group").upper()
        )
        for row in schedule:
            if keyword(row.name("scenario")) == name:
                first = row.number("first_turn", BEFORE_PLAY if self._advanced else 1)
                for turn in range(first, min(row.number("last_turn", first), self._file.turns) + 1):
                    self._schedule(row, turn, groups)

    def _set_up(self, unit: UnitNumber, where: tuple[str, ...]) -> None:
        """18.1.4.1-a, 18.1.4.2-a: in the advanced game, a piece that needs a level comes when that is known.

        setup.csv lists the forces of 18.2-c, 18.2.1-b, 18.2.2-b, 18.2.3-b and 18.2.4-c.
        """
        if self._advanced and mix.ANY_LEVEL.intersection(self.units[unit].needs):
            self.due[unit] = Due(BEFORE_PLAY, "japan" if "japan-box" in where else entry_of(self.units[unit]))
        else:
            self.setup[unit] = where

    def _schedule(self, row: Row, turn: int, groups: dict[str, Row]) -> None:
        """schedule.csv lists the arrivals of 18.2.1-d, 18.2.2-e and 18.2.3-d."""
        kind = row.word("kind", dict.fromkeys((*PIECES, *GRANTS, *STOCKS * self._advanced)))
        if kind in PIECES:
            self.due |= {unit: _arrival(row, turn, self.units[unit]) for unit in self._pieces(row)}
        elif kind == "group":
            self._schedule_group(turn, row.word("item", groups), groups)
        elif self._advanced and kind in STOCKS:
            needs = row.words("needs", (*sorted(mix.ANY_LEVEL), US_AGGRESSIVE))
            if not (self._file.air_naval_only and kind in ("replacements", "supply")):
                stock, nation = row.word("kind", STOCKS), row.word("item", SIDE_OF)
                self.income.append(Income(turn, stock, nation, row.number("count"), needs))
        elif kind == "replacements":
            self.allowances.append(Allowance(turn, "replacements", row.word("item", SIDE_OF), "", row.number("count")))
        elif kind == "division":
            self.allowances.append(Allowance(turn, "division", "PRC", "", row.number("count")))
            self._take_all(lambda unit: "pool_division" in unit.traits)
        elif not self._file.air_naval_only:
            reserves = [unit for unit in self._counters.values() if "reserve" in unit.traits]
            corps = row.word("item", ["ROC", *(unit.formation for unit in reserves)])
            self.allowances.append(Allowance(turn, "reserves", "ROC", corps, row.number("count")))
            self._take_all(lambda unit: unit in reserves and unit.formation.startswith(corps))

    def _schedule_group(self, turn: int, letter: str, groups: dict[str, Row]) -> None:
        row = groups[letter]
        budget = self._advanced and "budget_restored" in self._options  # 17.11-a
        members = self._take_once(row, "units", self._ids(row, "units") + self._ids(row, "budget_units") * budget)
        for unit in members:
            self.due[unit] = Due(turn, entry_of(self.units[unit]), group=letter)
        if carrier := [unit for unit in members if self.units[unit].type == "CVN"]:
            self.carriers |= {unit: carrier[0] for unit in members if self.due[unit].entry == "wing"}  # 3.4.1-a
        self.last_bcts |= {unit for unit in members if budget and self.units[unit].id in self._ids(row, "last_bct")}
        self.groups[letter] = Group(turn, tuple(members), *(row.number(column, most=20) for column in GROUP_FIGURES))
        self.allowances.append(Allowance(turn, "group", "US", letter, 1))

    def _ids(self, row: Row, column: str) -> list[str]:
        ids = row.text(column).upper().replace(";", " ").split()
        if unknown := [id for id in ids if id not in self._counters]:
            raise row.fault(column, not_one_of(unknown[0], self._counters))
        return ids

    def _add_the_rest(self) -> None:
        """Whatever else may come into an advanced game: 18.1.4.3-a, 17.13-a, 17.5-a, and the markers."""
        for unit in self._take_all(lambda u: u.nation in MINORS or (u.nation, u.kind) == ("CW", "sof")):
            if unit not in self.setup:
                self.due.setdefault(unit, Due(BEFORE_PLAY, "home"))
        self._take_all(lambda u: u.kind in ("supply", "sof") or "task_force" in u.traits or "f35c" in u.needs)
        self._add_bombers(self._add_raptors())
        flankers = self._take_all(lambda unit: "prc_carrier_air" in unit.needs)  # 17.12.1-b
        decks = [number for number, unit in enumerate(self.units) if unit.type == "CV"]
        for unit, ship in zip(flankers, decks, strict=False):
            self.carriers[unit] = ship
            self.due[unit] = Due(self.due[ship].turn if ship in self.due else BEFORE_PLAY, "wing")

    def _add_raptors(self) -> list[UnitNumber]:
        """17.1-b, 17.1-c."""
        raptors = self._take_all(lambda unit: unit.type == "F-22A")
        eagles = [due for n, due in self.due.items() if self.units[n].type in ("F-15C", "F-15E") and due.group]
        if eagles:
            self.due |= dict.fromkeys(raptors, min(eagles, key=lambda due: due.turn))
        return raptors

    def _add_bombers(self, raptors: list[UnitNumber]) -> None:
        """17.2-a, 17.2-b, 17.2-c, 17.3-a, 17.3-b, 17.11-b."""
        at_guam = "long_range_bombers" in self._options
        if at_guam:
            bombers = [u for u in self._counters.values() if (u.nation, u.kind) == ("US", "air")]
            bombers = [unit for unit in bombers if "cruise_launcher" in unit.traits]
            cut = [] if "budget_restored" in self._options else [unit for unit in bombers if unit.type == "B-52H"][-1:]
            self.due |= dict.fromkeys(self._take_all(lambda u: u in bombers and u not in cut), Due(1, "recovery"))
        if "early_deployment" in self._options:
            spirit = [unit for unit in self._counters.values() if unit.type == "B-2A"][-1:]
            self.due |= dict.fromkeys(
                self._take_all(spirit.__contains__), Due(BEFORE_PLAY, "guam" if at_guam else "japan")
            )
            self.due |= dict.fromkeys(raptors[:1], Due(BEFORE_PLAY, "japan"))

    def _read_entry(self, entries: Entries, id: str, entry: UnitEntry) -> None:
        where = f"units.{id[:60]}"
        unit = self._counters[entries.word(where, entry.like or id, self._counters)]
        if entry.like:
            if not ID.fullmatch(id) or id.upper() in self._counters:
                raise entries.fault(where, "a copy needs a new id, of up to 40 letters, digits and hyphens")
            unit = replace(unit, id=id, name=id)
        if (number := self._take(unit)) in self.stated:
            raise entries.fault(where, f"{unit.id} is listed twice")
        if problem := _impossible(entry, unit, self._advanced):
            raise entries.fault(where, problem)
        if entry.ratings:
            self.units[number] = unit = rerated(unit, read_ratings(entries, f"{where}.ratings", unit, entry.ratings))
        if entry.name:
            self.units[number] = replace(unit, name=entry.name)
        self.stated[number] = entry
        if entry.at is not None or entry.turn:
            self.setup.pop(number, None)
            self.due.pop(number, None)
        if entry.turn:
            self.due[number] = _due(entries, where, entry.turn, entry, unit)


def _due(entries: Entries, where: str, turn: int, entry: UnitEntry, unit: Unit) -> Due:
    if entry.arrives is not None:
        return Due(turn, "home")
    if not (way := entry.way):
        return Due(turn, entry_of(unit))
    kind = entries.word(f"{where}.way", way.entry, get_args(Entry))
    step = entries.word(f"{where}.way", way.step, SEGMENTS) if way.step else ""
    edge = entries.word(f"{where}.way", way.edge, ("north", "south")) if kind == "edge" else ""
    return Due(turn, kind, step, edge, way.left, way.group, way.by_india)


def _impossible(entry: UnitEntry, unit: Unit, advanced: bool) -> str | None:
    if entry.turn and entry.at is not None:
        return "give at for a piece that is in play, or turn for a reinforcement, but not both"
    if not entry.turn and (entry.arrives is not None or entry.way):
        return "a reinforcement needs its turn"
    if entry.arrives is not None and unit.kind in ("air", "sof"):
        return "aircraft and special forces arrive where their nation's do"
    if entry.turn and unit.nation in MINORS and not advanced:
        return "only pieces of PRC, ROC, US, JPN, CW arrive as reinforcements in the standard game"
    if entry.damage and unit.kind != "ship" and not advanced:
        return "only a ship has damage in the standard game; a unit that has lost a step has the status reduced"
    if entry.damage and unit.kind not in ("ship", "ground", "supply"):
        return "it carries no damage; a unit that has lost a step has the status reduced"
    sent = advanced or unit.kind == "helicopter" or unit.hq
    return "only a helicopter flies missions" if entry.missions and not sent else None
