"""9.2, 9.4 and 15.0: who is in supply, and by what line."""

from functools import cached_property, lru_cache
from typing import NamedTuple

from wartable.board.grid import Hex
from wartable.games.ipw.boxes import LAST_BOX
from wartable.games.ipw.kit import UnitNumber
from wartable.games.ipw.kit.going import supply_routes, supply_steps, supply_ways
from wartable.games.ipw.kit.masks import Mask, around, fixed_mask, flags, mask_of
from wartable.games.ipw.kit.theatre import Theatre
from wartable.games.ipw.sides import ENEMY, SIDE_OF, Nation, Side
from wartable.games.ipw.state import State


def blocked(state: State, side: Side) -> Mask:
    """9.4-d to 9.4-h, 9.4-l: the hexes that a side's supply cannot enter."""
    kit, at, enemy = state.kit, state.at, ENEMY[side]
    zoned = mask_of({at[unit] for unit in kit.armies[enemy] if at[unit] > LAST_BOX and state.has_zone(unit)})
    parked = mask_of({at[unit] for unit in kit.aircraft[enemy] if unit not in state.flying and at[unit] > LAST_BOX})
    return state.index.held[enemy] | around(zoned) | parked | fixed_mask(state.contaminated)


def network(state: State, supplier: Nation, closed: Mask | None = None) -> "Network":
    """`closed` replaces the hexes that are blocked now, to see what another position would bring.

    9.2-a to 9.2-c: a source serves any number of units, broken or not.
    """
    kit, side = state.kit, SIDE_OF[supplier]
    roles: dict[str, list[Hex]] = {"source": [], "relay": []}
    for unit in kit.suppliers[side]:
        if kit.units[unit].supplier == supplier and state.at[unit] > LAST_BOX:
            roles[kit.units[unit].make.role].append(state.at[unit])
    closed, marked = blocked(state, side) if closed is None else closed, frozenset(state.interdicted + state.destroyed)
    return _network(kit.theatre, tuple(roles["source"]), tuple(roles["relay"]), closed, marked)


class Network:
    """One nation's sources, the routes that lead to them, and the General Support units linked to either.

    9.4-i: a marked hex may be crossed, but not by its routes. 9.4-m: a source in an enemy zone serves its own hex
    alone.
    """

    def __init__(
        self, theatre: Theatre, sources: tuple[Hex, ...], relays: tuple[Hex, ...], closed: Mask, marked: frozenset[Hex]
    ) -> None:
        self._theatre, self._length, self._steps = theatre, theatre.tables.numbers.supply_hexes, supply_steps(theatre)
        self.sources, self._marked = sources, marked
        self._closed = flags(closed).ljust(theatre.size, b"\0")
        self._heads = [hex for hex in dict.fromkeys(sources) if not self._closed[hex] and hex not in marked]
        routes = supply_ways(theatre).flood(mask_of(self._heads), closed | mask_of(marked))
        # By hex, whether a line can end there.
        self._ends = bytearray(flags(routes | mask_of(sources) & ~closed).ljust(theatre.size, b"\0"))
        self._links: dict[Hex, tuple[Hex, ...] | None] = {}
        self.relays: dict[Hex, tuple[Hex, ...]] = {}  # each with the hexes that it goes on by
        waiting = [hex for hex in relays if not self._closed[hex] and not self._ends[hex]]
        while links := {hex: link for hex in waiting if (link := self._link(hex, marked, onward=True))}:
            for hex, link in links.items():
                self._ends[hex], self.relays[hex] = 1, link[1:]
            waiting = [hex for hex in waiting if hex not in links]

    @cached_property
    def _onward(self) -> dict[Hex, Hex]:
        """For each hex of the routes, the next on the shortest way to a source."""
        onward, routes, frontier = {}, supply_routes(self._theatre), self._heads.copy()
        waiting = self._ends.copy()
        for hex in (*self.sources, *self.relays):
            waiting[hex] = 0
        for here in frontier:
            for there in routes[here]:
                if waiting[there]:
                    waiting[there] = 0
                    onward[there] = here
                    frontier.append(there)
        return onward

    def _first_link(self, hex: Hex) -> tuple[Hex, ...] | None:
        if hex not in self._links:
            self._links[hex] = (hex,) if hex in self.sources else self._link(hex, self._marked)
        return self._links[hex]

    def _link(self, start: Hex, marked: frozenset[Hex], onward: bool = False) -> tuple[Hex, ...] | None:
        """A short path to where a line can end. Its first hex is free of every limit, unless a line runs `onward`."""
        terrain, closed, ends = self._theatre.terrain, self._closed, self._ends
        if ends[start]:
            return (start,)
        seen = {start}
        paths: list[tuple[Hex, ...]] = [(start,)]
        for path in paths:
            here = path[-1]
            if len(path) > self._length:
                break
            free = (here == start and not onward) or terrain[here].supply == "yes"
            for there, open, routed in self._steps[here]:
                if there in seen or closed[there]:
                    continue
                if (open and free) or (routed and here not in marked and there not in marked):
                    if ends[there]:
                        return (*path, there)
                    seen.add(there)
                    paths.append((*path, there))
        return None

    def reaches(self, hex: Hex) -> bool:
        return bool(self._ends[hex] or self._first_link(hex))

    def would_reach(self, hex: Hex) -> bool:
        """9.1-b: were the hex's own Interdiction lifted. A marker does not stop the line that clears it."""
        return hex in self.sources or self._link(hex, self._marked - {hex}) is not None

    def line(self, hex: Hex) -> list[Hex]:
        """From the hex to a source. Empty if there is none."""
        line, onward = list(self._first_link(hex) or ()), self._onward
        while line and line[-1] in self.relays:
            line += self.relays[line[-1]]
        while line and (nearer := onward.get(line[-1])):
            line.append(nearer)
        return line


_network = lru_cache(maxsize=256)(Network)


class Status(NamedTuple):
    supplied: bool
    rule: str
    line: list[Hex]


class Supply:
    """The supply of any unit, in one position."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._networks: dict[Nation, Network] = {}

    def network(self, supplier: Nation) -> Network:
        if supplier not in self._networks:
            self._networks[supplier] = network(self._state, supplier)
        return self._networks[supplier]

    def exemption(self, unit: UnitNumber) -> str | None:
        """The rule by which a unit needs no line."""
        counter, place = self._state.kit.units[unit], self._base(unit)
        if place <= LAST_BOX:
            return "15.0-a" if counter.aircraft else "9.2-m"
        if counter.make.domain == "naval":
            return "9.2-l"
        if "logistical" in counter.categories:
            return "9.2-j"
        if counter.irregular and place in counter.friendly_country:
            return "10.1-g"
        return "9.2-k" if place in self.network(counter.supplier).sources else None

    def _base(self, unit: UnitNumber) -> Hex:
        return self._state.flying.get(unit, self._state.at[unit])

    def has(self, unit: UnitNumber) -> bool:
        place, supplier = self._base(unit), self._state.kit.units[unit].supplier
        return (place > LAST_BOX and self.network(supplier).reaches(place)) or bool(self.exemption(unit))

    def status(self, unit: UnitNumber) -> Status:
        if rule := self.exemption(unit):
            return Status(True, rule, [])
        counter = self._state.kit.units[unit]
        network = self.network(counter.supplier)
        line = network.line(self._base(unit))
        if not line:
            return Status(False, "15.0-b" if counter.aircraft else "9.2-g", line)
        if any(hex in network.relays for hex in line):
            return Status(True, "9.4-c", line)
        return Status(True, "9.4-a" if len(line) <= self._state.kit.numbers.supply_hexes + 1 else "9.4-b", line)
