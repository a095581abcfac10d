"""Showdown's components, read from a pack and laid out in tables for the rules."""

from functools import lru_cache
from operator import itemgetter
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from wartable.board import answers, grid
from wartable.board.edges import opposite, toward
from wartable.board.grid import Hex, Hexside
from wartable.board.hexmap import COAST, MAP_FILES
from wartable.engine.decisions import Option
from wartable.errors import BadFile
from wartable.games.showdown.kit.counters import MarkerSheet, Unit, UnitNumber
from wartable.games.showdown.kit.region import region_for
from wartable.games.showdown.sides import INDIA, PAKISTAN, SIDES, Side
from wartable.packs.numbers import read_numbers
from wartable.packs.pack import Pack
from wartable.packs.tables import Provenance

COMPONENTS = (
    "counters.csv",
    "support_markers.csv",
    "crt.csv",
    "crt_columns.csv",
    "terrain.csv",
    "turn_track.csv",
    "numbers.csv",
    *(f"map/{name}" for name in MAP_FILES),
    *(f"meghna/{name}" for name in (*MAP_FILES, COAST)),
)


class Numbers(Struct, frozen=True):
    """The figures that the rules' text gives; numbers.csv explains each."""

    india_stock_bonus: int
    pakistan_stock_bonus: int
    sam_hits_up_to: int
    dud_up_to: int
    demolition_up_to: int
    repair_from: int
    india_needs: int
    pakistan_needs: int

    def stock_bonus(self, side: Side) -> int:
        return self.india_stock_bonus if side == INDIA else self.pakistan_stock_bonus


class TurnBox(Struct, frozen=True):
    markers: dict[Side, int]
    provenance: Provenance


class Arrival(Struct, frozen=True):
    turn: int
    hex: Hex
    steps: int


class Terms(NamedTuple):
    """What a scenario makes of a pack."""

    map: str
    lines: tuple[int, int]
    units: tuple[Unit, ...]
    arrivals: tuple[tuple[UnitNumber, Arrival], ...]
    india_edge: str
    india_needs: int | None
    pakistan_needs: int | None
    turns: int  # if it outlasts the turn track


class Kit(answers.Roster):
    units: list[Unit]

    def __init__(self, pack: Pack, terms: Terms) -> None:
        region = region_for(pack, terms.map, terms.lines)
        self.table, self.key, self.map, self.hexes = region.table, region.key, region.map, region.hexes
        self.hex_options, self.bits, self.discs = region.options, region.bits, region.discs
        self.going = going = region.going
        self.neighbours = going.neighbours
        self.units, self.arrivals = list(terms.units), dict(terms.arrivals)
        self.markers = MarkerSheet(pack)
        self.turns = _read_turn_track(pack)
        self.turns += self.turns[-1:] * (terms.turns - len(self.turns))
        numbers = read_numbers(pack, "numbers.csv", Numbers)
        self.numbers = replace(
            numbers,
            india_needs=terms.india_needs or numbers.india_needs,
            pakistan_needs=terms.pakistan_needs or numbers.pakistan_needs,
        )

        self.unit_numbers = {unit.id: number for number, unit in enumerate(self.units)}
        self.armies = {side: [n for n, unit in enumerate(self.units) if unit.side == side] for side in SIDES}
        self.mobiles = {side: [n for n in self.armies[side] if self.units[n].mobile] for side in SIDES}
        self.fighters = {side: [n for n in self.armies[side] if self.units[n].type != "sam"] for side in SIDES}
        self.fastest = {
            side: max((face.move for n in self.armies[side] for face in self.units[n].faces), default=0)
            for side in SIDES
        }
        self.climbs = [unit.type == "mountain" for unit in self.units]
        self.allowances = [[2 * face.move for face in unit.faces] for unit in self.units]  # by steps left, in halves
        self.sams = {side: [n for n in self.armies[side] if self.units[n].type == "sam"] for side in SIDES}
        self.engineers = [n for n in self.armies[INDIA] if self.units[n].type == "engineer"]
        self.country = {hex: self.map.ground[hex].country for hex in self.hexes}
        self.bridgeheads = frozenset(hex for hex in going.bridges_at if self.country[hex] == PAKISTAN)  # in Pakistan
        cities = going.having("city")
        places = sorted(cities | going.having("town"))
        self.places = {side: [hex for hex in places if self.country[hex] == side] for side in SIDES}
        # 17.0: what each side is fighting for.
        self.objectives: dict[Side, list[Hex]] = {
            INDIA: [hex for hex in self.places[PAKISTAN] if hex in cities],
            PAKISTAN: self.places[INDIA],
        }
        barred = going.closed | going.cease_fire
        self.setup_areas = {
            side: [hex for hex in self.hexes if self.country[hex] == side and hex not in barred] for side in SIDES
        }
        self.shelter = {row: self.table.shelter(row) for row in self.table.tops}
        self.unit_options = [
            Option(answers.unit_answer(unit.id), f"{unit.id}, {unit.name}", n) for n, unit in enumerate(self.units)
        ]
        self.edges: dict[Side, str] = {INDIA: terms.india_edge, PAKISTAN: opposite(terms.india_edge)}
        self.homeward = {side: toward(self.map.settings.grid, edge) for side, edge in self.edges.items()}

    def options_for(self, hexes: list[Hex]) -> list[Option[Any]]:
        if len(hexes) < 2:
            return [self.hex_options[hex] for hex in hexes]
        return list(itemgetter(*hexes)(self.hex_options))

    def hexside_label(self, side: Hexside) -> str:
        towns = [self.map.places[hex].name for hex in side if hex in self.map.places]
        return grid.hexside_name(side) + (f" at {towns[0]}" if towns else "")


kit_for = lru_cache(maxsize=16)(Kit)


def _read_turn_track(pack: Pack) -> list[TurnBox]:
    rows = pack.table("turn_track.csv", "turn", "india_markers", "pakistan_markers")
    if not rows:
        raise BadFile("turn_track.csv lists no turns")
    boxes = []
    for turn, row in enumerate(sorted(rows, key=lambda row: row.number("turn", 1)), 1):
        if row.number("turn", 1) != turn:
            raise row.fault("turn", f"the turns must run 1, 2, 3 and on; {turn} is due here")
        boxes.append(TurnBox({side: row.number(f"{side.lower()}_markers") for side in SIDES}, row.provenance()))
    return boxes
