"""Everything in a pack that does not depend on the scenario."""

from functools import lru_cache
from typing import Literal, NamedTuple

from msgspec import Struct

from wartable.errors import BadFile
from wartable.games.ipw.kit.charts import Table, air_result, land_result, strike_result
from wartable.games.ipw.kit.counters import read_makes
from wartable.games.ipw.kit.terrain import GAITS, read_key
from wartable.packs.keys import keyed, one_each
from wartable.packs.numbers import read_numbers
from wartable.packs.pack import Pack
from wartable.packs.tables import Provenance, Row
from wartable.packs.words import keyword

Crt = Literal["combined_arms", "air_ground"]

CRT_NAMES: dict[Crt, str] = {"combined_arms": "Combined arms", "air_ground": "Air-ground"}
BOUNDS = dict.fromkeys(("stacking", "air_stacking", "greatest_multiplier", "box_radius", "air_defence_radius"), (1, 99))


class Numbers(Struct, frozen=True):
    """The figures that the rules' text gives; numbers.csv explains each."""

    stacking: int
    air_stacking: int
    airfield_capacity: int
    rail_hexes: int
    supply_hexes: int
    greatest_multiplier: int
    box_radius: int
    air_defence_radius: int
    intervention_lead: int
    world_war_from: int
    american_helicopter_year: int
    american_mechanized_year: int
    soviet_helicopter_year: int
    modern_year: int


class Points(Struct, frozen=True):
    """Victory points gained and paid; victory_points.csv explains each."""

    division: int
    brigade: int
    aircraft: int
    superpower: int
    works: int
    intervention: int
    first_special: int
    later_special: int
    answering_special: int
    air_campaign: int


class Modifier(NamedTuple):
    drm: int
    terrains: tuple[str, ...]
    provenance: Provenance


class Launcher(NamedTuple):
    range: int
    divisor: int  # of its strength
    provenance: Provenance


class Tables:
    def __init__(self, pack: Pack) -> None:
        pack.check_game("ipw")
        self.key = read_key(pack)
        zones = ("enter_enemy_zoc", "leave_enemy_zoc", "zoc_to_zoc")
        self.tolls = {gait: tuple(self.key[id].costs[gait] or 0 for id in zones) for gait in GAITS}
        self.makes = read_makes(pack)
        self.numbers = read_numbers(pack, "numbers.csv", Numbers, BOUNDS)
        self.points = read_numbers(pack, "victory_points.csv", Points)
        self.crts = {name: Table(pack, f"crt_{name}.csv", land_result, "odds") for name in CRT_NAMES}
        self.air_superiority = Table(pack, "air_superiority.csv", air_result, "")
        self.air_defence = Table(pack, "air_defence.csv", air_result, "others", "line", "air_defence")
        self.strike = Table(pack, "strike.csv", strike_result, "")
        self.standoff = Table(pack, "standoff.csv", strike_result, "", "special")
        modifiers = _by_name(pack, "modifiers.csv", "id drm terrains", "combined_arms envelopment irregulars")
        self.modifiers = {
            id: Modifier(row.number("drm", -9, 9), row.words("terrains", self.key), row.provenance())
            for id, row in modifiers.items()
        }
        firers = "aircraft strategic missile land task_force"
        self.launchers = {
            id: Launcher(row.number("range_hexes"), row.number("strength_divisor", 1), row.provenance())
            for id, row in _by_name(pack, "standoff_ranges.csv", "firer range_hexes strength_divisor", firers).items()
        }
        rows = pack.table("victory_levels.csv", "min_margin", "level")
        margins = keyed(rows, "min_margin", lambda row: row.number("min_margin", 0, 999))
        self.levels = sorted((margin, keyword(row.name("level")).replace("_", " ")) for margin, row in margins.items())
        if len(self.levels) < 2 or self.levels[0][0]:
            raise BadFile("victory_levels.csv needs a tie from margin 0, and at least one level of victory above it")


@lru_cache(maxsize=8)
def tables_for(pack: Pack) -> Tables:
    return Tables(pack)


def _by_name(pack: Pack, file: str, columns: str, names: str) -> dict[str, Row]:
    """Exactly one row for each name, which the first column holds."""
    return one_each(file, pack.table(file, *columns.split()), columns.split()[0], names.split())
