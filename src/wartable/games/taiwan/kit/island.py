"""The map of Taiwan, laid out in tables for the rules."""

from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from wartable.board import grid
from wartable.board.edges import edge_hexes
from wartable.board.grid import Hex
from wartable.board.hexmap import HexMap
from wartable.games.taiwan.kit.counters import HALVES
from wartable.games.taiwan.kit.tables import Tables
from wartable.games.taiwan.kit.terrain import INSTALLATIONS, MOUNTAINS, ROADS, SIXTHS, Gait
from wartable.packs.pack import Pack
from wartable.packs.words import keyword

FEATURES = (
    *("city", "town", *INSTALLATIONS, "airfield", "hardened", "fortification", "tunnel", "beach", "assault"),
    *("prohibited", "partly_unplayable", "taipei", "taichung", "kaohsiung"),
)
SITES = (*INSTALLATIONS, "airfield")
RIVERS = ("minor_river", "major_river")
BARRIERS = ("water_hexside", "impassable")  # 2.8-c
KINDS = (*ROADS, *RIVERS, *BARRIERS, "bridge", "tunnel")
COASTS = ("west", "east", "north")

# 17.9-a, 17.9-b: what each road counts as, by how badly refugees clog them.
CLOGGED = (
    {road: road for road in ROADS},
    {"highway": "highway", "primary_road": "secondary_road", "secondary_road": "secondary_road"},
    {"highway": "primary_road", "primary_road": "secondary_road"},
)


# Into a neighbouring hex: the hex, and the cost in sixths of a movement point. Last, the cost without the road's rate,
# unless there is no other way in (S8.3.1-c). It is a bare tuple because marches unpack a great many.
Step = tuple[Hex, int, int]
Steps = dict[Hex, tuple[Step, ...]]
Bridges = frozenset[tuple[Hex, Hex]]  # each by its two hexes, the lower first
NO_BRIDGES: Bridges = frozenset()


class Havoc(NamedTuple):
    """What strikes have done to the roads."""

    fallen: Bridges = NO_BRIDGES
    interdicted: tuple[tuple[Hex, int], ...] = ()  # each hex with its damage


NO_HAVOC = Havoc()


class Island:
    def __init__(self, pack: Pack, tables: Tables, rows: tuple[int, int]) -> None:
        self.tables, self.rows = tables, rows
        terrains = [name for name, terrain in tables.terrain.items() if terrain.kind == "hex"]
        self.map = HexMap(pack, "map", terrains, FEATURES, KINDS)
        ground = self.map.ground
        self.size = max(ground) + 1
        self.terrain = {hex: at.terrain for hex, at in ground.items()}
        self.features = {hex: frozenset(at.features) for hex, at in ground.items()}
        barred = self.having("prohibited")  # 2.8-a
        self.land = frozenset(hex for hex in ground if self.terrain[hex] != "sea" and hex not in barred)
        self.sea = frozenset(hex for hex in ground if self.terrain[hex] == "sea" and hex not in barred)
        self.in_play = frozenset(hex for hex in ground if rows[0] <= hex // 100 <= rows[1])
        self.open_land, self.open_sea = sorted(self.land & self.in_play), sorted(self.sea & self.in_play)
        self.neighbours = {hex: tuple(near for near in grid.around(hex) if near in self.land) for hex in ground}
        self.urban = frozenset(hex for hex in self.land if self.terrain[hex] == "urban")
        numbers = tables.numbers
        self.stacking = {  # S8.1-a, in halves
            hex: HALVES * (numbers.stacking_mountain if terrain in MOUNTAINS else numbers.stacking)
            for hex, terrain in self.terrain.items()
        }
        self.cities = self.having("city")
        self.installations = frozenset().union(*map(self.having, INSTALLATIONS))
        self.clearable = self.urban | self.cities | self.installations  # S8.4.1-a
        self.ports, self.airbases = sorted(self.having("port")), sorted(self.having("airbase"))
        self.bases = sorted(self.having("airbase") | self.having("airfield"))
        # S8.3.1.7-a: a beach is a feature, and its hex keeps its terrain.
        self.beaches, self.assault_hexes = self.having("beach") & self.land, self.having("assault") & self.sea
        self.roads = frozenset(hex for side, kinds in self.map.sides.items() if {*ROADS} & {*kinds} for hex in side)
        sides = [side for a, b in self.map.sides for side in ((a, b), (b, a))]
        self._rivers = {side for side in sides if any(kind in RIVERS for kind in self.map.between(*side))}
        self._hindered = {side for side in sides if {*BARRIERS, "major_river"}.intersection(self.map.between(*side))}
        self.bridges = sorted(side for side in self.map.sides if self.river(*side) and self.bridged(*side))
        self.sites = {hex: tuple(kind for kind in SITES if kind in self.features[hex]) for hex in ground}
        for a, b in self.bridges:
            self.sites[a] += (f"bridge {b:04d}",)
        self._read_coasts(pack)
        self.zone_of_control = {hex: self._zone_of_control(hex) for hex in self.land}
        edge = edge_hexes(self.map.settings.grid, ground, "west")
        self.from_west_edge = {hex: 1 + min(grid.distance(hex, start) for start in edge) for hex in ground}
        self._steps: dict[tuple[Gait, bool, int], Steps] = {}
        self.steps_amid = lru_cache(maxsize=64)(self._steps_amid)
        self.supply_steps = lru_cache(maxsize=16)(self._supply_steps)

    def having(self, feature: str) -> frozenset[Hex]:
        return frozenset(hex for hex, features in self.features.items() if feature in features)

    def _read_coasts(self, pack: Pack) -> None:
        """2.6.1-a, 2.6.2-a, 2.7-a."""
        self.zones: dict[Hex, str] = {}  # the invasion zone of each beach and assault hex
        self.coast: dict[Hex, str] = dict.fromkeys(self.ports, "west")
        self.unloading = dict.fromkeys(self.ports, self.tables.numbers.port_unloading)  # S8.5.7.4-a
        wet = (self.clearable | {*self.bases}) - self.land
        for row in pack.table("map/hexes.csv", "hex"):
            if (hex := row.hex("hex")) in wet:
                raise row.fault("features", f"{grid.name(hex)} is at sea, and cannot hold a town or an installation")
            if hex in self.beaches or hex in self.assault_hexes:
                self.zones[hex] = zone = keyword(row.name("zone"))
                if zone.partition("_")[0] not in COASTS:
                    raise row.fault("zone", "a zone's name begins with west, east or north")
                self.coast[hex] = zone.partition("_")[0]
        for row in pack.table("map/places.csv", "hex"):
            if (hex := row.hex("hex")) in self.unloading:
                if row.text("port_side"):
                    self.coast[hex] = row.word("port_side", COASTS)
                if row.text("port_capacity"):
                    self.unloading[hex] = row.number("port_capacity", 1, 9)

    def coastal(self, hex: Hex) -> bool:
        return hex in self.land and any(self.terrain.get(near) == "sea" for near in grid.around(hex))

    def _between(self, a: Hex, b: Hex, fallen: Bridges) -> Collection[str]:
        """S27.3-a: a destroyed bridge takes its road with it."""
        kinds = self.map.between(a, b)
        if fallen and (min(a, b), max(a, b)) in fallen:
            return [kind for kind in kinds if kind not in ROADS and kind != "bridge"]
        return kinds

    def bridged(self, a: Hex, b: Hex, fallen: Bridges = NO_BRIDGES) -> bool:
        """S8.3.1-c."""
        return any(kind in ROADS or kind == "bridge" for kind in self._between(a, b, fallen))

    def river(self, a: Hex, b: Hex) -> bool:
        return (a, b) in self._rivers

    def road(self, a: Hex, b: Hex, fallen: Bridges = NO_BRIDGES) -> bool:
        return any(kind in ROADS for kind in self._between(a, b, fallen))

    def impassable(self, a: Hex, b: Hex) -> bool:
        """2.8-c."""
        return (a, b) in self._hindered and "impassable" in self.map.between(a, b)

    def severed(self, a: Hex, b: Hex, fallen: Bridges = NO_BRIDGES) -> bool:
        """No move, attack or zone of control crosses the side."""
        if (a, b) not in self._hindered:
            return False
        kinds = self.map.between(a, b)
        return any(kind in BARRIERS for kind in kinds) or ("major_river" in kinds and not self.bridged(a, b, fallen))

    def _zone_of_control(self, hex: Hex) -> tuple[Hex, ...]:
        """S8.2-b. A unit outside the play area takes no part until it moves in."""
        if hex not in self.in_play:
            return ()
        return tuple(
            near
            for near in self.neighbours[hex]
            if not (self.severed(hex, near) or near in self.urban | self.cities or self.terrain[near] in MOUNTAINS)
        )

    def steps(self, gait: Gait, storm: bool = False, clogged: int = 0) -> Steps:
        """From each land hex, the steps that a class of unit can take into the play area."""
        key = gait, storm, clogged
        if key not in self._steps:
            self._steps[key] = {
                hex: tuple(filter(None, (self._step(hex, near, *key) for near in self.neighbours[hex])))
                for hex in self.land
            }
        return self._steps[key]

    def _steps_amid(self, gait: Gait, storm: bool, clogged: int, havoc: Havoc) -> Steps:
        """The same, with the steps around each fallen bridge and interdicted hex worked out again."""
        banks = {hex for bridge in havoc.fallen for hex in bridge}
        touched = banks.union(*(self.neighbours[hex] for hex, _ in havoc.interdicted))
        return self.steps(gait, storm, clogged) | {
            hex: tuple(filter(None, (self._step(hex, to, gait, storm, clogged, havoc) for to in self.neighbours[hex])))
            for hex in touched
        }

    def _supply_steps(self, havoc: Havoc) -> dict[Hex, list[tuple[Hex, int]]]:
        """S19.1-b: for each hex, where a supply line can enter it from, and at what cost."""
        ways_in: dict[Hex, list[tuple[Hex, int]]] = {hex: [] for hex in self.land}
        for hex, steps in self.steps_amid("motorized", False, 0, havoc).items():
            for there, cost, _ in steps:
                ways_in[there].append((hex, cost))
        return ways_in

    def _step(self, a: Hex, b: Hex, gait: Gait, storm: bool, clogged: int, havoc: Havoc = NO_HAVOC) -> Step | None:
        """S8.3.1-a to S8.3.1-c, 2.8-b, and S23.4.2-a."""
        if b not in self.in_play or self.severed(a, b, havoc.fallen):
            return None
        chart, kinds = self.tables.terrain, self._between(a, b, havoc.fallen)
        delay = SIXTHS * dict(havoc.interdicted).get(b, 0)
        parts = [self.terrain[b], *(feature for feature in self.features[b] if feature in chart)]
        parts += ["minor_river"] * ("minor_river" in kinds and not self.bridged(a, b, havoc.fallen))
        costs = [chart[part].costs[gait, storm] for part in parts]
        off_road = None if None in costs else sum(filter(None, costs))
        roads = [CLOGGED[clogged][kind] for kind in kinds if kind in CLOGGED[clogged]]
        rates = [chart[ROADS[-1] if delay else road].costs[gait, storm] for road in roads]
        cost = min(filter(None, (off_road, *rates)), default=None)
        if cost is None:
            return None
        return b, cost + delay, (cost if off_road is None or "major_river" in kinds else off_road) + delay

    def can_stand(self, gait: Gait, hex: Hex) -> bool:
        """A unit that is set down in a hex needs ground that it could have entered."""
        return self.tables.terrain[self.terrain[hex]].costs[gait, False] is not None or hex in self.roads

    def zone_name(self, zone: str) -> str:
        """By the nearest port."""
        hexes = [hex for hex in self.zones if self.zones[hex] == zone]
        named = [port for port in self.ports if port in self.map.places]
        port = min(named, key=lambda port: sum(grid.distance(port, hex) for hex in hexes), default=None)
        return f"the {self.map.places[port].name} beaches" if port else f"the zone {zone}"
