"""Showdown's components, read from a pack and laid out in tables for the rules."""

from functools import lru_cache
from operator import itemgetter
from typing import Any

from msgspec import Struct

from wartable.board import answers, grid
from wartable.board.grid import Hex, Hexside
from wartable.board.hexmap import MAP_FILES, HexMap
from wartable.engine.decisions import Option
from wartable.errors import BadFile
from wartable.games.showdown.kit.counters import MarkerSheet, UnitNumber, read_units
from wartable.games.showdown.kit.table import CombatTable
from wartable.games.showdown.kit.terrain import Going, read_key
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


class Kit:
    def __init__(self, pack: Pack, lines: tuple[int, int]) -> None:
        """`lines` are the first and last line of hexes in play."""
        pack.check_game("showdown")
        self.table = CombatTable(pack)
        self.key = key = read_key(pack, self.table)
        self.map = HexMap(
            pack,
            "map",
            terrains=[id for id in key if key[id].kind == "hex"],
            features=[id for id in key if key[id].kind != "hexside"],
            kinds=[id for id in key if key[id].kind == "hexside"],
        )
        self.hexes = [hex for hex in self.map.ground if lines[0] <= hex // 100 <= lines[1]]
        if not self.hexes:
            raise BadFile(f"The map has no hexes on lines {lines[0]} to {lines[1]}")
        self.going = going = Going(self.map, key, self.hexes)
        self.neighbours = going.neighbours
        self.units = read_units(pack, self.map.ground)
        self.markers = MarkerSheet(pack)
        self.turns = _read_turn_track(pack)
        self.numbers = read_numbers(pack, "numbers.csv", Numbers)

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
        self.hex_options = {hex: Option(answers.hex_answer(hex), self.map.label(hex), hex) for hex in self.hexes}
        self.bits = {hex: 1 << n for n, hex in enumerate(self.hexes)}  # a set of hexes is the sum of theirs
        self.discs = lru_cache(maxsize=8)(self._discs)

    def _discs(self, radius: int) -> dict[Hex, int]:
        """By hex: the bits of the hexes no farther off than the radius."""
        bits = self.bits
        return {hex: sum(map(bits.__getitem__, bits.keys() & grid.within(hex, radius))) for hex in bits}

    def options_for(self, hexes: list[Hex]) -> list[Option[Any]]:
        if len(hexes) < 2:
            return [self.hex_options[hex] for hex in hexes]
        return list(itemgetter(*hexes)(self.hex_options))

    def unit_named(self, answer: str) -> UnitNumber | None:
        return self.unit_numbers.get(answers.named_unit(answer) or "")

    def ids(self, units: tuple[UnitNumber, ...] | list[UnitNumber]) -> list[str]:
        return [self.units[unit].id for unit in units]

    def hexside_label(self, side: Hexside) -> str:
        towns = [self.map.places[hex].name for hex in side if hex in self.map.places]
        return grid.hexside_name(side) + (f" at {towns[0]}" if towns else "")


@lru_cache(maxsize=16)
def kit_for(pack: Pack, lines: tuple[int, int]) -> Kit:
    return Kit(pack, lines)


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
