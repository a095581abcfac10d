"""The components of one scenario with its options, laid out in tables for the rules."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from wartable.board import answers, grid
from wartable.board.grid import Hex
from wartable.board.hexmap import COAST, MAP_FILES
from wartable.engine.decisions import Option
from wartable.games.taiwan.kit.counters import Unit, UnitNumber
from wartable.games.taiwan.kit.diplomacy import Diplomacy
from wartable.games.taiwan.kit.display import Display
from wartable.games.taiwan.kit.forces import Forces
from wartable.games.taiwan.kit.island import Island
from wartable.games.taiwan.kit.strike_charts import StrikeCharts
from wartable.games.taiwan.kit.switches import Switches
from wartable.games.taiwan.kit.tables import Tables
from wartable.games.taiwan.places import (
    ABOARD,
    AREA_IDS,
    AREAS,
    ELIMINATED,
    GUAM,
    INSHORE,
    LAST_AREA,
    PRC_BOX,
    STRAIT,
    TAIWAN,
    Place,
)
from wartable.games.taiwan.scenario import ScenarioFile
from wartable.games.taiwan.sides import ALLIES, PRC, SIDES, Side
from wartable.packs.pack import Pack
from wartable.packs.scenarios import Entries, HexText
from wartable.packs.words import hex_number, keyword

if TYPE_CHECKING:
    from wartable.games.taiwan.procedures import Procedures

TABLES = (
    *("ground", "helicopters", "ships", "groups", "setup", "schedule", "areas", "links", "terrain", "crt"),
    *("crt_columns", "dice", "modifiers", "numbers", "air_points", "clearing_markers", "victory_points"),
    *("victory_levels", "air", "headquarters", "markers", "strike_columns", "sof_columns", "air_superiority"),
    *("detection_attempts", "postures", "prices", "diplomacy"),
)
COMPONENTS = (*(f"{name}.csv" for name in TABLES), *(f"map/{name}" for name in (*MAP_FILES, COAST)))

_tables = lru_cache(maxsize=8)(Tables)
_strike_charts = lru_cache(maxsize=8)(StrikeCharts)
_diplomacy = lru_cache(maxsize=8)(Diplomacy)
_displays = lru_cache(maxsize=16)(Display)


class Aims(NamedTuple):
    """What a short scenario is fought for."""

    rule: str
    major: int
    minor: int
    urban: frozenset[Hex]
    ports: frozenset[Hex]  # and whatever else counts without being urban
    as_one_port: frozenset[Hex]


@lru_cache(maxsize=16)
def _island(pack: Pack, rows: tuple[int, int]) -> Island:
    """18.2.1-a, 18.2.2-a, 18.2.3-a: only the scenario's `rows` are in play."""
    return Island(pack, _tables(pack), rows)


def _display(pack: Pack, entries: Entries, file: ScenarioFile) -> Display:
    ids = AREA_IDS if file.areas is None else [entries.word("areas", id, AREA_IDS) for id in file.areas]
    display = _displays(pack, frozenset((PRC_BOX, STRAIT, INSHORE, *(AREAS[id] for id in ids))))
    for place in display.in_play:
        if (outer := display.areas[place].inside) and outer not in display.in_play:
            raise entries.fault("areas", f"{AREA_IDS[place - 1]} needs {AREA_IDS[outer - 1]}, in which it lies")
    return display


def _likenesses(units: list[Unit]) -> list[int]:
    """For each counter, the first that differs from it only in its name and its chain of command."""
    first: dict[object, int] = {}
    printed = [(u.kind, u.nation, u.side, u.type, u.size, u.gait, u.faces, u.traits, u.range) for u in units]
    return [first.setdefault(each, n) for n, each in enumerate(printed)]


class Kit(answers.Roster):
    units: list[Unit]

    def __init__(
        self, pack: Pack, entries: Entries, file: ScenarioFile, switches: Switches, procedures: Procedures
    ) -> None:
        pack.check_game("taiwan")
        self.pack, self.terms, self.switches, self.procedures = pack, file, switches, procedures
        self.tables = _tables(pack)
        self.charts, self.advanced = _strike_charts(pack), file.rules == "advanced"
        self.numbers = self.tables.numbers
        self.diplomacy = _diplomacy(pack)
        own_levels = sorted((lead, name) for name, lead in file.victory_levels.items())
        self.victory_levels = [self.tables.levels[0], *own_levels] if own_levels else self.tables.levels
        self.island = island = _island(pack, file.rows)
        if not island.open_land:
            raise entries.fault("rows", "the play area holds no land")
        self.display = display = _display(pack, entries, file)
        self.forces = Forces(pack, entries, file, switches.on)
        self.units = [self._with_options(unit) for unit in self.forces.units]
        self.faces = [unit.faces for unit in self.units]
        self.likeness = _likenesses(self.units)
        self.unit_numbers = self.forces.numbers
        self.unit_options = [Option(answers.unit_answer(unit.id), str(unit), n) for n, unit in enumerate(self.units)]
        self.ground, self.helicopters, self.ships, self.supply, self.aircraft, self.teams = (
            self._by_side(kind) for kind in ("ground", "helicopter", "ship", "supply", "air", "sof")
        )
        self.pieces = self._by_side("ground", "helicopter", "ship", "supply")  # those that move on the board
        self.marchers = self._by_side("ground", "supply")
        self.hqs = {side: [n for n in self.ground[side] if self.units[n].hq] for side in SIDES}
        self.marines = {side: [n for n in self.ground[side] if "marine" in self.units[n].traits] for side in SIDES}
        self.options = {hex: Option(answers.hex_answer(hex), island.map.label(hex), hex) for hex in island.terrain}
        for place in (*display.in_play, *(TAIWAN, GUAM) * self.advanced):
            self.options[place] = Option(f"box:{keyword(self.label(place))}", self.label(place), place)
        self.places = {option.id: place for place, option in self.options.items()}

        words = [entries.word("initiative_turns", word, (*SIDES, "contested")) for word in file.initiative_turns]
        self.fixed_initiative = [next((side for side in SIDES if side == word), None) for word in words]
        self.opener: Side = next(filter(None, self.fixed_initiative[:1]), PRC)
        self.fixed_air = {entries.word("air.fixed", side, SIDES): turns for side, turns in file.air.fixed.items()}
        if len(self.fixed_air) == 1:
            raise entries.fault("air.fixed", f"it needs the points of both {PRC} and {ALLIES}")
        self.aims = self._read_aims(entries, file)
        self.corps_rows = {name.upper(): range(first, last + 1) for name, (first, last) in file.corps_rows.items()}
        self.arrivals = {
            number: self.place_named(entries, f"units.{self.units[number].id}", entry.arrives)
            for number, entry in self.forces.stated.items()
            if entry.arrives is not None
        }

    def _by_side(self, *kinds: str) -> dict[Side, list[UnitNumber]]:
        units = [*enumerate(self.units)]
        return {side: [n for n, unit in units if unit.side == side and unit.kind in kinds] for side in SIDES}

    def _with_options(self, unit: Unit) -> Unit:
        """17.10-a."""
        if not (self.switches.us_unprepared and unit.kind == "ground" and "army" in unit.traits):
            return unit
        return replace(unit, faces=tuple(replace(face, efficiency=max(1, face.efficiency - 1)) for face in unit.faces))

    def _read_aims(self, entries: Entries, file: ScenarioFile) -> Aims | None:
        """18.2.1-f, 18.2.2-g, 18.2.3-f."""
        given, island = file.objectives, self.island
        if given is None:
            return None
        if not 0 < given.minor <= given.major:
            raise entries.fault("objectives", "minor must be at least 1, and no more than major")
        as_urban, also, as_one = (
            frozenset(entries.hex("objectives", text, island.land) for text in texts)
            for texts in (given.as_urban, given.also, given.as_one_port)
        )
        urban = (island.urban | as_urban) & island.in_play
        rule = entries.word("objectives.rule", given.rule, ("18.2.1-e", "18.2.2-f", "18.2.3-e"))
        ports = ((also | {*island.ports}) & island.in_play) - urban
        return Aims(rule, given.major, given.minor, urban, ports, as_one)

    def place_named(self, entries: Entries, where: str, text: HexText) -> Place:
        """A hex by its number or its place's name, or an area in play by its id or name."""
        if hex_number(str(text)) is not None:
            return entries.hex(where, text, self.island.land | self.island.sea)
        named = {place.name: hex for hex, place in self.island.map.places.items()} | {"eliminated": ELIMINATED}
        for place in self.display.areas:
            named |= {self.label(place): place, AREA_IDS[place - 1]: place}
        place = named[entries.word(where, str(text), named)]
        if place in self.display.areas and place not in self.options:
            raise entries.fault(where, f"{self.label(place)} is not among this scenario's areas")
        return place

    def label(self, place: Place) -> str:
        if place > LAST_AREA:
            return self.island.map.label(place)
        if place in self.display.areas:
            return self.display.areas[place].name
        return {grid.NOWHERE: "Not in play", ABOARD: "Aboard", ELIMINATED: "Eliminated"}[place]
