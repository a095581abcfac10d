"""An outside game's pack and scenario, read and checked."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Annotated, Any

from msgspec import Meta, Struct

from wartable.board import grid
from wartable.board.hexmap import COAST, MAP_FILES, HexMap
from wartable.engine.layout import house_values
from wartable.engine.rules import Scenario
from wartable.engine.views import TerrainEntry
from wartable.errors import BadFile
from wartable.packs.files import parse_toml
from wartable.packs.pack import Pack
from wartable.packs.tables import Row
from wartable.packs.words import hex_number, keyword, not_one_of

REQUIRED = ("units.csv", "terrain.csv", *(f"map/{name}" for name in MAP_FILES[:2]))
BLANK = {  # what stands for a file that a map does without
    "map/hexsides.csv": "hex_a,hex_b,kind",
    "map/places.csv": "name,hex,kind",
    "map/labels.csv": "text,kind,x,y,angle",
}
OPTIONAL = (*BLANK, f"map/{COAST}")
COLUMN = math.sqrt(3) / 2  # from one column of hexes to the next
MOST = 999  # of any figure


@dataclass(frozen=True)
class Unit:
    """One counter. `unit["strength"]` is one of its ratings."""

    id: str
    name: str
    side: str
    symbol: str
    size: str
    _ratings: Mapping[str, int] = field(compare=False, repr=False)

    def __getitem__(self, rating: str) -> int:
        return self._ratings[rating]


class Opening(Struct, forbid_unknown_fields=True):
    title: str
    turns: Annotated[int, Meta(ge=1, le=200)]
    setup: dict[str, str]  # hexes, by unit
    description: str = ""
    control: dict[str, str] = {}  # sides, by hex


class Kit:
    def __init__(self, pack: Pack, sides: Sequence[str], ratings: Sequence[str], effects: Sequence[str]) -> None:
        self.sides = sides
        terrain = _by(pack.table("terrain.csv", "terrain", "name", *effects), "terrain")
        self.key = [TerrainEntry(kind, row.name("name"), row.text("text")) for kind, row in terrain.items()]
        self.effects = {
            kind: {name: row.number(name, -MOST, MOST) if row.text(name) else 0 for name in effects}
            for kind, row in terrain.items()
        }
        self.map = HexMap(_completed(pack), "map", terrain, terrain, terrain)
        self.hexes = {grid.name(hex): hex for hex in self.map.ground}
        self.neighbours = {
            name: tuple(grid.name(near) for near in grid.around(hex) if near in self.map.ground)
            for name, hex in self.hexes.items()
        }
        units = _by(pack.table("units.csv", "id", "name", "side", "symbol", *ratings), "id").values()
        self.units = {
            row.name("id"): Unit(
                *(row.name("id"), row.name("name"), row.word("side", sides)),
                *(keyword(row.text("symbol")), keyword(row.text("size"))),
                {name: row.number(name, most=MOST) for name in ratings},
            )
            for row in units
        }
        self.house = ["The map holds house values."] * ("house" in self.map.provenances) + house_values(
            set(),
            {
                "units' ratings": [row.provenance() for row in units],
                "terrain effects": [row.provenance() for row in terrain.values()],
            },
        )

    def opening(self, scenario: Scenario) -> Opening:
        def hex(written: str) -> str:
            if (name := grid.name(hex_number(written) or 0)) not in self.hexes:
                raise BadFile(f"{scenario.name}: {written[:60]!r} is not a hex of the map")
            return name

        opening = parse_toml(scenario.name, scenario.text, Opening)
        for what, named, known in (("unit", opening.setup, self.units), ("side", opening.control.values(), self.sides)):
            if (stranger := next((each for each in named if each not in known), None)) is not None:
                raise BadFile(f"{scenario.name}: the {what} {not_one_of(stranger, known)}")
        opening.setup = {unit: hex(at) for unit, at in opening.setup.items()}
        opening.control = {hex(at): side for at, side in opening.control.items()}
        return opening


@lru_cache(maxsize=8)
def kit(pack: Pack, sides: tuple[str, ...], ratings: tuple[str, ...], effects: tuple[str, ...]) -> Kit:
    return Kit(pack, sides, ratings, effects)


def _by(rows: list[Row], column: str) -> dict[str, Row]:
    found: dict[str, Row] = {}
    for row in rows:
        if found.setdefault(keyword(row.name(column)), row) is not row:
            raise row.fault(column, f"{row.name(column)[:60]!r} is listed twice")
    return found


def _completed(pack: Pack) -> Pack:
    """A map that states no grid has its hexes in columns, with 0101 at the top left."""
    given = pack.settings("map/map.toml", dict[str, Any])
    if ("grid" in given) != ("picture" in given):
        raise BadFile("map/map.toml: give both [grid] and [picture], or neither")
    hexes = [divmod(row.hex("hex"), 100) for row in pack.table("map/hexes.csv", "hex")] or [(1, 1)]
    (left, right), (top, bottom) = ((min(each), max(each)) for each in zip(*hexes, strict=True))
    layout = f"""
        [grid]
        orientation = "flat"
        step_a = [{COLUMN}, 0]
        step_b = [0, 1]
        odd_shift = [0, 0.5]
        [picture]
        left = {left * COLUMN - 0.8}
        top = {top - 0.7}
        width = {(right - left) * COLUMN + 1.6}
        height = {bottom - top + 1.9}
    """
    return Pack(BLANK | pack.files | {"map/map.toml": pack.files["map/map.toml"] + layout * ("grid" not in given)})
