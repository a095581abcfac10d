"""The components of one scenario with its options, laid out in tables for the rules."""

import datetime
from collections.abc import Callable
from operator import itemgetter
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import force_setattr

from wartable.board import answers
from wartable.board.grid import Hex
from wartable.board.hexmap import COAST, MAP_FILES
from wartable.engine.decisions import Option
from wartable.errors import WartableError
from wartable.games.ipw.boxes import Place
from wartable.games.ipw.kit.counters import Make
from wartable.games.ipw.kit.forces import SETUPS, Gazetteer, Posting, read_forces
from wartable.games.ipw.kit.nations import ERAS, MAPS, Doctrine, Nations, doctrine_of
from wartable.games.ipw.kit.objectives import read_objectives
from wartable.games.ipw.kit.theatre import REGIONS, theatre_for
from wartable.games.ipw.scenario import ScenarioFile
from wartable.games.ipw.sides import INDIA, PAKISTAN, SIDE_OF, SIDES, SOVIET, SUPPLIER, Nation, Side
from wartable.packs.pack import Pack
from wartable.packs.scenarios import Entries
from wartable.packs.tables import Provenance

UnitNumber = int

TABLES = (
    *("land_counters", "air_counters", "unit_types", "terrain", "numbers", "modifiers", "doctrine", "reaction"),
    *("maintenance", "crt_combined_arms", "crt_air_ground", "air_superiority", "air_defence", "strike", "standoff"),
    *("standoff_ranges", "objectives", "victory_points", "victory_levels", "setup_intervention"),
    *(f"setup_{name}" for name in SETUPS),
)
COMPONENTS = (*(f"{name}.csv" for name in TABLES), *(f"{map}/{name}" for map in MAPS for name in (*MAP_FILES, COAST)))
DAYS_A_TURN = 2  # 1.1-a


class Switches(NamedTuple):
    """The game's options."""

    air: bool
    intervention: bool
    air_campaign: bool
    special_attacks: int | None  # for each side; None for no limit


class Unit(Struct, frozen=True):
    """A counter, with all that its nation and the scenario's year give it."""

    id: str
    name: str
    nation: Nation
    make: Make
    place: Place  # where it starts or arrives
    turn: int  # 0 for the set-up; in an intervention force, turns after D-Day
    intervenes: bool
    provenance: Provenance
    friendly_country: frozenset[Hex]
    doctrine: dict[str, Doctrine]  # by map
    may_react: bool
    extended_zone: bool
    standoff: bool  # and the scenario lets it fire
    stamina: int  # the highest die on which it survives or recovers: survival on land, maintenance in the air

    # These follow from its nation and class. They are fields because the rules read them so often.
    side: Side = INDIA
    superpower: bool = False
    supplier: Nation = INDIA
    land: bool = False
    aircraft: bool = False
    categories: frozenset[str] = frozenset()
    mounted: bool = False
    irregular: bool = False

    def __post_init__(self) -> None:
        nation, make = self.nation, self.make
        derived = {
            "side": SIDE_OF[nation],
            "superpower": nation in ("USA", *SOVIET),
            "supplier": SUPPLIER[nation],
            "land": make.domain == "land",
            "aircraft": make.domain == "air",
            "categories": make.categories,
            "mounted": not make.categories.isdisjoint(("mechanized", "helicopter")),
            "irregular": not make.categories.isdisjoint(("guerrilla", "special_operations")),
        }
        for name, value in derived.items():
            force_setattr(self, name, value)

    def __str__(self) -> str:
        return self.id if self.name == self.id else f"{self.name} ({self.id})"


class Kit(answers.Roster):
    units: list[Unit]

    def __init__(self, pack: Pack, entries: Entries, file: ScenarioFile, switches: Switches) -> None:
        self.switches = switches
        self.era = era = entries.word("era", str(file.era), ERAS)
        maps = {entries.word("maps", name, MAPS) for name in file.maps}
        self.theatre = theatre = theatre_for(pack, tuple(name for name in MAPS if name in maps))
        self.tables = theatre.tables
        self.numbers = theatre.tables.numbers
        self.gazetteer = Gazetteer(pack, theatre)
        self.start, self.turns = file.start, file.turns
        self.year = file.year or (file.start.year if file.start else int(era[:4]))
        self.modern = self.year >= self.numbers.modern_year
        self.first = entries.word("first", file.first, SIDES)
        self.allied = tuple(
            side for side in SIDES if side in [entries.word("intervened", s, SIDES) for s in file.intervened]
        )
        if switches.air_campaign and not (self.modern and PAKISTAN in self.allied):
            raise WartableError(
                "The option air_campaign needs a scenario of the 1990s with the Americans in from the start, "
                "such as 1990c (rule 18.0-a)"
            )
        self.nations = Nations(pack, era)
        self._read_doctrine(entries, file)
        self._friendly_country = {nation: theatre.home[side] for nation, side in SIDE_OF.items()}
        for name, regions in file.friendly_country.items():
            found = [theatre.region(entries.word("friendly_country", region, REGIONS)) for region in regions]
            self._friendly_country[entries.word("friendly_country", name, SIDE_OF)] = frozenset().union(*found)
        self.kashmir_only_until = file.kashmir_only_until
        self.beyond_kashmir = theatre.beyond_kashmir

        postings, self.unit_entries = read_forces(pack, theatre, entries, file, era)
        reacting = {entries.word("reacting", id, [posting.id for posting in postings]) for id in file.reacting}
        self.units = [self._unit(entries, p, p.id in reacting) for p in postings if self._takes_part(p)]
        self.setup_rows = {posting.id: posting.row for posting in postings if posting.row}
        self.unit_numbers = {unit.id: number for number, unit in enumerate(self.units)}
        self.unit_options = [Option(answers.unit_answer(unit.id), str(unit), n) for n, unit in enumerate(self.units)]
        self.faces = [unit.make.faces for unit in self.units]
        self.forces = {side: [n for n, unit in enumerate(self.units) if unit.side == side] for side in SIDES}
        self.of_forces = {side: _picker(self.forces[side]) for side in SIDES}  # a side's part of a list by unit
        self.armies = {side: [n for n in self.forces[side] if self.units[n].land] for side in SIDES}
        self.aircraft = {side: [n for n in self.forces[side] if self.units[n].aircraft] for side in SIDES}
        self.reactors = {side: [n for n in self.forces[side] if self.units[n].may_react] for side in SIDES}
        self.air_defence = {
            side: [n for n in self.armies[side] if "air_defence" in self.units[n].categories] for side in SIDES
        }
        self.suppliers = {side: [n for n in self.armies[side] if self.units[n].make.role] for side in SIDES}
        self.gunners = {
            side: [n for n in self.forces[side] if self.units[n].standoff and not self.units[n].aircraft]
            for side in SIDES
        }
        self.echelons = {
            side: [n for n in self.forces[side] if any(rated.echelon for rated in self.units[n].doctrine.values())]
            for side in SIDES
        }
        self.most_impulses = {
            side: max([1, *(rated.level for n in self.forces[side] for rated in self.units[n].doctrine.values())])
            for side in SIDES
        }
        fleets = [n for n, unit in enumerate(self.units) if unit.make.domain == "naval"]
        if len(fleets) > 1 or any(self.units[n].nation != "USA" for n in fleets):
            raise entries.fault("units", "there is one Task Force, and it is American (17.0-a)")
        self.task_force = fleets[0] if fleets else None
        self.objectives = read_objectives(pack, theatre, self.gazetteer, entries, file)

    def _read_doctrine(self, entries: Entries, file: ScenarioFile) -> None:
        self.doctrine = doctrine = dict(self.nations.doctrine)
        for name, given in file.doctrine.items():
            level = given if isinstance(given, int) else None
            for map in MAPS:
                key = entries.word("doctrine", name, SIDE_OF), map
                doctrine[key] = doctrine_of(
                    level, 1 if level is None else level, key in doctrine and doctrine[key].awacs
                )
        if file.awacs is None:
            self.awacs = {nation for (nation, _), rated in doctrine.items() if rated.awacs}
        else:
            self.awacs = {entries.word("awacs", name, SIDE_OF) for name in file.awacs}
        if self.switches.air_campaign:
            doctrine |= {key: rated.under_air_campaign() for key, rated in doctrine.items() if SIDE_OF[key[0]] == INDIA}

    def _takes_part(self, posting: Posting) -> bool:
        """18.0-c: the air campaign leaves India no aircraft."""
        side, switches = SIDE_OF[posting.nation], self.switches
        if posting.make.domain == "air" and (not switches.air or (switches.air_campaign and side == INDIA)):
            return False
        return not posting.intervenes or switches.intervention or side in self.allied

    def _unit(self, entries: Entries, posting: Posting, reacts: bool) -> Unit:
        """10.1-h: its friendly country is the scenario's. 10.2-a: a helicopter is a land unit."""
        make, nation, numbers = posting.make, posting.nation, self.numbers
        categories, aircraft = make.categories, make.domain == "air"
        if any((nation, map) not in self.doctrine for map in self.theatre.maps):
            raise entries.fault(f"units.{posting.id}", f"doctrine.csv gives {nation} no level in {self.era}")
        if aircraft and nation not in self.nations.maintenance:
            raise entries.fault(f"units.{posting.id}", f"maintenance.csv gives {nation} no level in {self.era}")
        zones = (
            (nation == "USA", "helicopter", numbers.american_helicopter_year),
            (nation == "USA", "mechanized", numbers.american_mechanized_year),
            (nation in SOVIET, "helicopter", numbers.soviet_helicopter_year),
        )
        listed = reacts or any((nation, category) in self.nations.reacting for category in categories)
        return Unit(
            id=posting.id,
            name=posting.name,
            nation=nation,
            make=make,
            place=posting.place,
            turn=posting.turn,
            intervenes=posting.intervenes,
            provenance=posting.provenance,
            friendly_country=self._friendly_country[nation],
            doctrine={map: self.doctrine[nation, map] for map in self.theatre.maps},
            may_react=aircraft or (listed and make.domain == "land"),
            extended_zone=any(its and category in categories and self.year >= year for its, category, year in zones),
            standoff=make.standoff and self.modern and self.switches.air,
            stamina=self.nations.maintenance[nation] if aircraft else make.survival,
        )

    def date(self, turn: int) -> str:
        if not self.start:
            return ""
        first, last = (self.start + datetime.timedelta(DAYS_A_TURN * turn - back) for back in (DAYS_A_TURN, 1))
        month = "" if first.month == last.month else f" {_MONTHS[first.month - 1]}"
        return f"{first.day}{month}-{last.day} {_MONTHS[last.month - 1]} {last.year}"

    def label(self, place: Place) -> str:
        return self.theatre.label(place)


def _picker(units: list[UnitNumber]) -> Callable[[list[int]], tuple[int, ...]]:
    return itemgetter(*units) if len(units) > 1 else lambda by_unit: tuple([by_unit[unit] for unit in units])


_MONTHS = "January February March April May June July August September October November December".split()  # noqa: SIM905
