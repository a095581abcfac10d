"""The terrain key, and what it makes of the map: the cost of every step, in half points."""

from functools import cache, lru_cache
from operator import itemgetter
from typing import Literal

from msgspec import Struct

from wartable.board import grid
from wartable.board.grid import Hex, Hexside
from wartable.board.hexmap import HexMap
from wartable.board.reach import MAX_BUDGET, StepsByHex
from wartable.errors import BadFile
from wartable.games.showdown.kit.table import CombatTable
from wartable.packs.pack import Pack
from wartable.packs.tables import Provenance
from wartable.packs.words import keyword

REQUIRED = ("clear", "river", "bridge", "demolished_bridge", "temporary_bridge", "road")


class Terrain(Struct, frozen=True):
    id: str
    kind: Literal["hex", "overlay", "hexside"]
    price: Literal["flat", "plus", "die", "prohibited"]  # a flat price on a hexside makes it a route
    cost: int
    row: str  # of the combat table; empty for none
    move_provenance: Provenance
    row_provenance: Provenance

    @property
    def name(self) -> str:
        return self.id.replace("_", " ")


class Step(Struct, frozen=True):
    cost: int
    words: str
    rule: str


@lru_cache(maxsize=512)
def points(halves: int) -> str:
    whole, half = divmod(halves, 2)
    return f"{whole or ''}½" if half else str(whole)


def read_key(pack: Pack, table: CombatTable) -> dict[str, Terrain]:
    key: dict[str, Terrain] = {}
    kinds: tuple[Literal["hex", "overlay", "hexside"], ...] = ("hex", "overlay", "hexside")
    for row in pack.table("terrain.csv", "terrain", "kind", "move_cost", "crt_row"):
        id, kind, text = keyword(row.name("terrain")), row.word("kind", kinds), row.text("move_cost").lower()
        if id in key:
            raise row.fault("terrain", f"{id} is listed twice")
        price: Literal["flat", "plus", "die", "prohibited"]
        cost = 0.0
        if text in ("1d6", "prohibited"):
            price = "die" if text == "1d6" else "prohibited"
            if price == "die" and kind == "hexside":
                raise row.fault("move_cost", "only a hex can cost a die roll")
        else:
            cost = 2 * row.decimal("move_cost", 2)
            if not cost.is_integer() or not 0 <= cost < 200:
                raise row.fault("move_cost", f"{text!r} is not a number of whole or half points below 100")
            # A spreadsheet drops the plus from +2, so only the routes are taken at a flat price without it.
            adds = kind == "overlay" or (kind == "hexside" and id not in ("road", "bridge", "trail"))
            price = "plus" if adds else "flat"
            if price == "flat" and not cost:
                raise row.fault("move_cost", f"{id} must cost at least half a point")
        combat_row = row.word("crt_row", table.tops) if row.text("crt_row") or kind == "hex" else ""
        provenances = row.provenance("move_provenance"), row.provenance("crt_provenance")
        key[id] = Terrain(id, kind, price, int(cost), combat_row, *provenances)
    if missing := [id for id in REQUIRED if id not in key]:
        raise BadFile(f"terrain.csv has no row for {', '.join(missing)}")
    return key


class Going:
    """The ground within the play area."""

    def __init__(self, map: HexMap, key: dict[str, Terrain], hexes: list[Hex]) -> None:
        self.map = map
        self.key = key
        self.size = max(hexes) + 102
        self.terrains = {hex: [key[id] for id in (map.ground[hex].terrain, *map.ground[hex].features)] for hex in hexes}
        # One object for each hex and each step keeps the tables small enough for the processor's cache.
        own = {hex: hex for hex in hexes}
        self._links: dict[tuple[Hex, int], tuple[Hex, int]] = {}
        self.neighbours = {hex: tuple(own[near] for near in grid.around(hex) if near in own) for hex in hexes}
        self.closed = frozenset(hex for hex in hexes if any(t.price == "prohibited" for t in self.terrains[hex]))
        self.cease_fire = frozenset(hex for hex in hexes if any(t.price == "die" for t in self.terrains[hex]))
        self.forts = self.having("fortification")
        sides = {side: kinds for side, kinds in sorted(map.sides.items()) if set(side) <= self.terrains.keys()}
        self.barriers = frozenset(s for s, kinds in sides.items() if any(key[k].price == "prohibited" for k in kinds))
        self.rivers = frozenset(side for side, kinds in sides.items() if "river" in kinds)
        self.rivers_at = {
            hex: banks
            for hex in hexes
            if (banks := tuple(side for n in self.neighbours[hex] if (side := grid.hexside(hex, n)) in self.rivers))
        }
        self.sea = frozenset(hex for hex in hexes if map.ground[hex].terrain == "sea")
        self.awkward = self.closed.union(self.rivers_at, *self.barriers)  # any other hex is open from every side
        # 8.2.2-e: wherever a road crosses a river there is a bridge.
        self.bridges = tuple(
            side for side, kinds in sides.items() if "river" in kinds and {"road", "bridge"} & {*kinds}
        )
        self.bridges_at = {hex: tuple(b for b in self.bridges if hex in b) for side in self.bridges for hex in side}
        self.bridge_banks = frozenset(self.bridges_at)
        self.unbridged_at = {
            hex: tuple(side for side in banks if side not in self.bridges) for hex, banks in self.rivers_at.items()
        }
        self.roads = frozenset(hex for side, kinds in sides.items() if "road" in kinds for hex in side)
        # 13.0: cease fire hexes are left out of the steps, because no move can be planned through one.
        self.gates = {
            hex: gates
            for hex in hexes
            if (gates := tuple(n for n in self.neighbours[hex] if n in self.cease_fire and self.passable(hex, n)))
        }
        # 6.1-h: the steps that cannot be made from one enemy zone to another.
        self.guarded = frozenset(
            (a, b) for a in hexes for b in self.neighbours[a] if b in self.forts or "minefield" in map.between(a, b)
        )
        self.to_gates = cache(self._to_gates)
        self.steps = lru_cache(maxsize=64)(self._steps)
        self._exits = lru_cache(maxsize=4096)(self._exits_of)
        self._open_steps = lru_cache(maxsize=2)(self._all_steps)

    def _to_gates(self) -> dict[Hex, int]:
        """By hex: no unit gets next to a cease fire hex for less, wherever bridges stand."""
        entries: dict[Hex, list[tuple[Hex, int]]] = {hex: [] for hex in self.terrains}
        for mountain_troops in (False, True):
            for here, steps in self._open_steps(mountain_troops).items():
                for there, cost in steps:
                    entries[there].append((here, 1 if grid.hexside(here, there) in self.rivers else cost))
        least = dict.fromkeys(self.terrains, MAX_BUDGET) | dict.fromkeys(self.gates, 0)
        for there in (queue := list(self.gates)):
            for here, cost in entries[there]:
                if least[there] + cost < least[here]:
                    least[here] = least[there] + cost
                    queue.append(here)
        return least

    def having(self, terrain: str) -> frozenset[Hex]:
        return frozenset(hex for hex, terrains in self.terrains.items() if any(t.id == terrain for t in terrains))

    def passable(self, a: Hex, b: Hex) -> bool:
        return b not in self.closed and not (self.barriers and grid.hexside(a, b) in self.barriers)

    def as_met(self, hex: Hex, mountain_troops: bool) -> list[Terrain]:
        """10.4.1: to mountain units, mountains are clear."""
        terrains = self.terrains[hex]
        return [self.key["clear"] if t.id == "mountain" else t for t in terrains] if mountain_troops else terrains

    def step(self, a: Hex, b: Hex, mountain_troops: bool, blown: bool = False, temporary: bool = False) -> Step:
        """5.4: the cost of a passable step into any hex but a cease fire hex, and the reason for it.

        5.4-c, 5.4.1-b: off a route, the dearest terrain counts.
        """
        key = self.key
        side = [key[kind] for kind in self.map.between(a, b)]
        if blown:
            side = [key["demolished_bridge"], *(t for t in side if t.price == "plus" and t.id != "river")]
        elif temporary:
            if a in self.roads or b in self.roads:
                return Step(key["road"].cost, "temporary bridge and road", "14.2-j")
            side = [key["temporary_bridge"] if t.id == "river" else t for t in side]
        if routes := [t for t in side if t.price == "flat"]:
            route = min(routes, key=lambda t: (t.cost, t.id != "road"))
            return Step(route.cost, route.name, "5.4.2-a" if route.id == "trail" else "5.4.1-a")
        terrains = self.as_met(b, mountain_troops)
        dearest = max((t for t in terrains if t.price == "flat"), key=lambda t: t.cost, default=key["clear"])
        extras = [t for t in (*terrains, *side) if t.price == "plus" and (t.cost or t.id == "temporary_bridge")]
        words = " + ".join(f"{t.name} {points(t.cost)}" for t in (dearest, *extras)) if extras else dearest.name
        if terrains != self.terrains[b]:
            words, rule = f"mountain, as {words}", "10.4.1-a"
        elif extras:
            rule = (
                "14.2-j" if temporary else "14.0-i" if blown else "5.4-d" if extras[-1].kind == "hexside" else "5.4-e"
            )
        else:
            rule = "5.4-a" if dearest.id == "clear" else "5.4-b"
        return Step(dearest.cost + sum(t.cost for t in extras), words, rule)

    def _exits_of(
        self,
        a: Hex,
        mountain_troops: bool,
        blown: tuple[Hexside, ...] = (),
        temporary: tuple[Hexside, ...] = (),
    ) -> tuple[tuple[Hex, int], ...]:
        links = [
            (b, self.step(a, b, mountain_troops, (side := grid.hexside(a, b)) in blown, side in temporary).cost)
            for b in self.neighbours[a]
            if self.passable(a, b) and b not in self.cease_fire
        ]
        links.sort(key=itemgetter(1))
        return tuple(map(self._links.setdefault, links, links))

    def _all_steps(self, mountain_troops: bool) -> StepsByHex:
        return {hex: self._exits_of(hex, mountain_troops) for hex in self.terrains}

    def _steps(
        self,
        mountain_troops: bool,
        blown: tuple[Hexside, ...],
        temporary: tuple[Hexside, ...],
        irradiated: tuple[Hex, ...],
    ) -> StepsByHex:
        """The printed map's steps, with those that play has altered worked out again."""
        steps = self._open_steps(mountain_troops).copy()
        banks: dict[Hex, list[tuple[Hexside, ...]]] = {}
        for kind, sides in enumerate((blown, temporary)):
            for side in sides:
                for bank in side:
                    banks.setdefault(bank, [(), ()])[kind] += (side,)
        for bank, altered in banks.items():
            steps[bank] = self._exits(bank, mountain_troops, *altered)
        for hex in irradiated:
            for near in self.neighbours[hex]:
                steps[near] = tuple([step for step in steps[near] if step[0] != hex])
        return steps
