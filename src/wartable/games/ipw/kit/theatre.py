"""The maps in play as one set of hexes, and what is printed in them."""

from functools import cached_property, lru_cache
from itertools import compress
from typing import NamedTuple

from wartable.board import answers, grid
from wartable.board.edges import EDGES, edge_hexes
from wartable.board.grid import Hex
from wartable.board.hexmap import HexMap
from wartable.engine.decisions import Option
from wartable.errors import BadFile
from wartable.games.ipw.boxes import BOX_NAMES, Place
from wartable.games.ipw.kit.masks import Mask, flags, mask_of
from wartable.games.ipw.kit.tables import tables_for
from wartable.games.ipw.kit.terrain import GAITS, Gait
from wartable.games.ipw.sides import ENEMY, SIDES, Side
from wartable.packs.pack import Pack
from wartable.packs.words import keyword

FEATURES = ("airfield", "port", "oil", "installation", "kashmir", "exit", "exit_edge")
ROUTES = frozenset(("road", "railway", "track", "bridge"))
STRUCK = {"airfield": "airfield", "port": "port", "oil": "oil field", "installation": "installation"}
REGIONS = ("India", "Pakistan", "West Pakistan", "East Pakistan", "Kashmir")


class Base(NamedTuple):
    place: Place


class Theatre:
    """1.3-b: a hex is home ground to the country that the map gives it, which in Jammu and Kashmir is India."""

    def __init__(self, pack: Pack, names: tuple[str, ...]) -> None:
        self.tables = tables_for(pack)
        self.maps = maps = {name: map_for(pack, name) for name in names}
        self.map_of = {hex: name for name, map in maps.items() for hex in map.ground}
        self.ground = ground = {hex: maps[self.map_of[hex]].ground[hex] for hex in sorted(self.map_of)}
        self.sides = {side: kinds for map in maps.values() for side, kinds in map.sides.items()}
        self.size = max(ground) + 1
        self.neighbours = {hex: tuple(near for near in grid.around(hex) if near in ground) for hex in ground}
        overlap = len(ground) < sum(len(map.ground) for map in maps.values())
        if overlap or any(self.map_of[a] != self.map_of[b] for a in ground for b in self.neighbours[a]):
            raise BadFile("east/hexes.csv: its hex numbers must neither overlap nor touch the west map's (1.3-a)")
        self.terrain = {hex: self.tables.key[at.terrain] for hex, at in ground.items()}
        self.sea, self.neutral = (
            frozenset(hex for hex, at in ground.items() if at.terrain == id) for id in ("sea", "neutral")
        )
        self.land = [hex for hex in ground if hex not in self.sea and hex not in self.neutral]
        self.coast = [hex for hex in self.land if not self.sea.isdisjoint(self.neighbours[hex])]
        self.home: dict[Side, frozenset[Hex]] = {
            side: frozenset(hex for hex in self.land if ground[hex].country == side) for side in SIDES
        }
        self.open_to = {gait: frozenset(hex for hex in self.land if self._admits(gait, hex)) for gait in GAITS}
        self.airfields, self.ports = self.having("airfield"), self.having("port")
        self.routes = {
            hex: tuple(near for near in self.neighbours[hex] if not ROUTES.isdisjoint(self.between(hex, near)))
            for hex in ground
        }
        # 14.3-h: the hexes that hold something to strike besides units.
        self.works = frozenset(hex for hex in self.land if self.routes[hex] or STRUCK.keys() & ground[hex].features)
        # 5.5-c, 12.4-h
        self.linked_by = {name: _linked_by(name, map) for name, map in maps.items()}
        self.linking_rim = [hex for name, map in maps.items() for hex in rim(map, self.linked_by[name])]
        self.linking_edge = sorted({*self.land}.intersection(self.linking_rim))
        self.north_edge = sorted({*self.land}.intersection(rim(maps["west"], "north") if "west" in maps else ()))
        self.places = {place.name: hex for map in maps.values() for hex, place in map.places.items()}
        self.airfield_mask, self.port_mask = mask_of(self.airfields), mask_of(self.ports)
        self.coast_mask, self.linking_mask = mask_of(self.coast), mask_of(self.linking_edge)
        self.sea_mask, self.works_mask = mask_of(self.sea), mask_of(self.works)
        self.open_mask = {gait: mask_of(hexes) for gait, hexes in self.open_to.items()}
        self.beyond_kashmir = {side: self.home[ENEMY[side]] - self.region("Kashmir") for side in SIDES}
        self.beyond_mask = {side: mask_of(hexes) for side, hexes in self.beyond_kashmir.items()}
        self.home_mask = {side: mask_of(hexes) for side, hexes in self.home.items()}
        self.map_mask = {name: mask_of(map.ground) for name, map in maps.items()}
        self._zones: dict[Hex, tuple[Hex, ...]] = {}
        self.standard_zone = {
            hex: tuple(near for near in self.neighbours[hex] if near not in self.neutral) for hex in ground
        }

    def _admits(self, gait: Gait, hex: Hex) -> bool:
        key, at = self.tables.key, self.ground[hex]
        return all(key[id].costs[gait] is not None for id in (at.terrain, *at.features) if id in key)

    def between(self, a: Hex, b: Hex) -> tuple[str, ...]:
        return self.sides.get((a, b) if a < b else (b, a), ())

    def having(self, feature: str) -> list[Hex]:
        return [hex for hex in self.land if feature in self.ground[hex].features]

    def label(self, place: Place) -> str:
        return BOX_NAMES.get(place) or self.maps[self.map_of[place]].label(place)

    def extended_zone(self, hex: Hex) -> tuple[Hex, ...]:
        """7.2, 7.3-c: both rings, neither entering nor passing through a neutral country."""
        if hex not in self._zones:
            inner = self.standard_zone[hex]
            self._zones[hex] = tuple(
                sorted({*inner, *(far for near in inner for far in self.standard_zone[near])} - {hex})
            )
        return self._zones[hex]

    def region(self, name: str) -> frozenset[Hex]:
        if name == "Kashmir":
            return frozenset(self.having("kashmir"))
        map, _, country = name.rpartition(" ")
        return frozenset(
            hex for hex in self.land if self.ground[hex].country == country and keyword(map) in ("", self.map_of[hex])
        )

    @cached_property
    def options(self) -> dict[Place, Option[Place]]:
        """The answer that names each hex and box."""
        hexes = {hex: Option(answers.hex_answer(hex), self.label(hex), hex) for hex in self.ground}
        return hexes | {box: Option(f"box:{keyword(name)}", name, box) for box, name in BOX_NAMES.items()}

    def options_for(self, places: Mask) -> list[Option[Place]]:
        """In order."""
        return list(compress(self._options_by_place, flags(places)))

    @cached_property
    def _options_by_place(self) -> tuple[Option[Place], ...]:
        nowhere = Option("", "", grid.NOWHERE)
        return tuple([self.options.get(place, nowhere) for place in range(self.size)])

    @cached_property
    def base_options(self) -> dict[Place, Option[Base]]:
        """An aircraft can fly over an airfield or land at it, so landing has an answer of its own."""
        fields = {
            hex: Option(f"base:{grid.name(hex)}", f"Land at {self.label(hex)}", Base(hex)) for hex in self.airfields
        }
        return fields | {box: Option(self.options[box].id, name, Base(box)) for box, name in BOX_NAMES.items()}


def rim(map: HexMap, edge: str) -> list[Hex]:
    return edge_hexes(map.settings.grid, map.ground, edge)


def _linked_by(name: str, map: HexMap) -> str:
    """5.5-c: the edge toward Central India is the one that has the exits, or else the one that faces the other map."""
    exits, usual = (
        {hex for hex, at in map.ground.items() if "exit_edge" in at.features},
        "east" if name == "west" else "west",
    )
    return max((usual, *EDGES), key=lambda edge: len(exits.intersection(rim(map, edge))))


@lru_cache(maxsize=16)
def map_for(pack: Pack, name: str) -> HexMap:
    key = tables_for(pack).key
    return HexMap(
        pack,
        name,
        terrains=[id for id in key if key[id].kind == "hex"],
        features=[*FEATURES, *(id for id in key if key[id].kind == "overlay")],
        kinds=["bridge", "border", *(id for id in key if key[id].kind in ("hexside", "route"))],
    )


@lru_cache(maxsize=16)
def theatre_for(pack: Pack, names: tuple[str, ...]) -> Theatre:
    return Theatre(pack, names)
