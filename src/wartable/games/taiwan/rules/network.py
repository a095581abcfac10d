"""S19.1, S19.2, S19.4 and 10.0: the sources and relays of the advanced game, and the hexes that they reach."""

from __future__ import annotations

from functools import cache
from heapq import heapify, heappop, heappush
from typing import Literal, NamedTuple

from wartable.board.grid import Hex
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.kit.terrain import SIXTHS
from wartable.games.taiwan.missions import NO_UNIT
from wartable.games.taiwan.places import LAST_AREA
from wartable.games.taiwan.rules import access, headquarters, stacking, supply
from wartable.games.taiwan.sides import ALLIES, PRC, Nation, Side
from wartable.games.taiwan.state import STOCKED, State, Units

SourceKind = Literal["urban", "port", "beachhead", "depot", "msu", "hq", "marine_hq"]

RULES: dict[SourceKind, str] = {
    "urban": "S19.1-a",
    "port": "10.1-a",
    "beachhead": "10.1-a",
    "depot": "S19.4-c",
    "msu": "S19.4-b",
    "hq": "S19.2-a",
    "marine_hq": "10.4.3-a",
}
HOSTS: dict[Side, tuple[Nation, ...]] = {PRC: ("PRC",), ALLIES: ("ROC", "US")}  # no other has a source of its own


class Source(NamedTuple):
    kind: SourceKind
    hex: Hex
    points: int  # its range, in whole movement points
    unit: UnitNumber = NO_UNIT


class Line(NamedTuple):
    source: Source
    path: tuple[Hex, ...]  # from the hex that is supplied, to the source


Sources = tuple[Source, ...]
Coverage = dict[Hex, Line]


class Network:
    """One side's supply as the position stands. It remembers what it works out, so make a new one after a change.

    10.5-a: every line ends at a port, a beachhead or an urban hex, or at a Marine HQ. No higher HQ stands behind them.
    """

    def __init__(self, state: State, side: Side, emptied: Units = ()) -> None:
        """`emptied` are MSUs that give out what they carry, and so need no source (S19.4-b)."""
        self.state, self.side, self._emptied = state, side, emptied
        self._ways_in = state.kit.island.supply_steps(state.havoc())
        self._open = cache(lambda hex: supply.open_to_supply(state, side, hex))
        self._covered: dict[Sources, Coverage] = {}
        self._sources: dict[Nation, tuple[Sources, Sources, Sources]] = {}

    def covered_by(self, sources: Sources) -> Coverage:
        """S19.1-b, searched outward from all the sources at once."""
        if sources in self._covered:
            return self._covered[sources]
        lines = self._covered[sources] = {}
        frontier: list[tuple[int, tuple[Hex, ...], Source]]
        frontier = [(-SIXTHS * source.points, (source.hex,), source) for source in sources]
        heapify(frontier)
        while frontier:
            spent, path, source = heappop(frontier)
            if (here := path[0]) in lines and len(path) > 1:
                continue
            lines.setdefault(here, Line(source, path))
            if self._open(here) or (len(path) == 1 and source.kind == "beachhead"):
                for there, cost in self._ways_in[here]:
                    if spent + cost <= 0 and there not in lines:
                        heappush(frontier, (spent + cost, (there, *path), source))
        for source in sources:
            for near in self.state.kit.island.neighbours[source.hex]:
                lines.setdefault(near, Line(source, (near, source.hex)))
        return lines

    def _units(self, nation: Nation, type: Literal["depot", "msu"]) -> Sources:
        """10.4-a, 10.4.2-b: an Allied supply unit serves its own nation. S27.2-a: damage halves its range."""
        state, kit = self.state, self.state.kit
        points = kit.numbers.depot_range if type == "depot" else kit.numbers.msu_range
        return tuple(
            Source(type, state.at[unit], stacking.halved(points) if state.damage.get(unit) else points, unit)
            for unit in kit.supply[self.side]
            if kit.units[unit].type == type and state.at[unit] > LAST_AREA
            if self.side == PRC or kit.units[unit].nation == nation
        )

    def _fixed(self, nation: Nation) -> Sources:
        state, found = self.state, []
        for hex in dict.fromkeys(supply.sources(state, nation)):
            urban = nation == "ROC" and hex in state.kit.island.urban
            kind: SourceKind = "beachhead" if hex in state.beachheads else "urban" if urban else "port"
            found.append(Source(kind, hex, state.kit.numbers.supply_range))
        return tuple(found)

    def depot_works(self, nation: Nation, hex: Hex, fixed: Sources | None = None) -> bool:
        """10.3-c, S19.4-c: whether a depot in a hex has its line."""
        fixed = self._tiers(nation)[0] if fixed is None else fixed
        if self.side == PRC:  # a beachhead will not do
            ports = [port for port in access.ports(self.state, PRC) if not self.state.in_enemy_zone(port, PRC)]
            return hex in self.covered_by(tuple(source for source in fixed if source.hex in ports))
        return hex in self.covered_by(fixed) or self._joined(hex, fixed)

    def _joined(self, hex: Hex, sources: Sources) -> bool:
        """By a line of any length."""
        return bool(sources) and supply.line(self.state, self.side, hex, {each.hex for each in sources}) is not None

    def _tiers(self, nation: Nation) -> tuple[Sources, Sources, Sources]:
        """The fixed sources, the depots that work, and the MSUs that relay."""
        if nation not in self._sources:
            fixed = self._fixed(nation)
            depots = tuple(each for each in self._units(nation, "depot") if self.depot_works(nation, each.hex, fixed))
            msus = tuple(
                each
                for each in self._units(nation, "msu")
                if each.unit in self._emptied or any(each.hex in self.covered_by(tier) for tier in (fixed, depots))
            )
            self._sources[nation] = fixed, depots, msus
        return self._sources[nation]

    def depots(self, nation: Nation) -> Sources:
        return self._tiers(nation)[1]

    def sources(self, nation: Nation) -> Sources:
        """All that work, HQs aside."""
        return tuple(source for tier in self._tiers(nation) for source in tier)

    def coverage(self, nation: Nation) -> Coverage:
        """Every hex in which a nation's units are in supply without an HQ."""
        fixed, depots, msus = map(self.covered_by, self._tiers(nation))
        return msus | depots | fixed

    def _direct(self, nation: Nation, hex: Hex) -> Line | None:
        return next((lines[hex] for lines in map(self.covered_by, self._tiers(nation)) if hex in lines), None)

    def relays(self, unit: UnitNumber) -> Sources:
        """S19.2-a, 10.4.3-a: the HQs that can supply a unit."""
        state, kit, found = self.state, self.state.kit, []
        marine, above = "usmc" in kit.units[unit].traits, headquarters.commanders(kit)[unit]
        for hq in kit.hqs[self.side] if marine else above:
            counter, hex = kit.units[hq], state.at[hq]
            if marine and "usmc" in counter.traits and kit.island.coastal(hex):
                found.append(Source("marine_hq", hex, kit.numbers.hq_supply_range, hq))
            elif hq in above and hex > LAST_AREA and self._direct(counter.nation, hex):
                found.append(Source("hq", hex, kit.numbers.hq_supply_range, hq))
        return tuple(found)

    def line(self, unit: UnitNumber, hex: Hex) -> Line | None:
        """The line that a ground unit has in a hex, or would have there."""
        if direct := self._direct(self.state.kit.units[unit].nation, hex):
            return direct
        near = (hq for hq in self.relays(unit) if headquarters.in_reach(self.state, hq.unit, hex))  # S18.1-a
        return next((lines[hex] for hq in near if hex in (lines := self.covered_by((hq,)))), None)

    def trace(self, unit: UnitNumber) -> tuple[bool, str, list[Hex]]:
        """As `supply.trace`."""
        state, place = self.state, self.state.at[unit]
        if place <= LAST_AREA:
            found = supply.trace(state, unit)
        elif line := self.line(unit, place):
            rule = "10.3-c" if line.source.kind == "depot" and self.side == PRC else RULES[line.source.kind]
            found = True, rule, list(line.path)
        else:
            found = False, "S19.1-a", []
        return (True, "S19.1-d", []) if not found[0] and state.status[unit] & STOCKED else found

    def in_touch(self, unit: UnitNumber) -> bool:
        """S19.7-a: a unit on the map has a line of any length to a working source."""
        return self._joined(self.state.at[unit], self.sources(self.state.kit.units[unit].nation) + self.relays(unit))

    def serves(self, hex: Hex) -> bool:
        """S27.7-b: a hex has a line of any length to a working source of any of the side's nations."""
        return self._joined(hex, tuple(source for nation in HOSTS[self.side] for source in self.sources(nation)))
