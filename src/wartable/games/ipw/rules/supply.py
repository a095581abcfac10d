"""9.2, 9.4 and 15.0: who is in supply, and by what line."""

from typing import NamedTuple

from wartable.board.grid import Hex
from wartable.games.ipw.boxes import LAST_BOX
from wartable.games.ipw.kit import UnitNumber
from wartable.games.ipw.kit.going import supply_routes, supply_steps
from wartable.games.ipw.sides import ENEMY, SIDE_OF, Nation, Side
from wartable.games.ipw.state import State


def blocked(state: State, side: Side) -> set[Hex]:
    """9.4-d to 9.4-h, 9.4-l: the hexes that a side's supply cannot enter."""
    kit, at, hexes = state.kit, state.at, set(state.contaminated)
    for unit in kit.armies[ENEMY[side]]:
        if at[unit] > LAST_BOX:
            hexes.add(at[unit])
            if state.has_zone(unit):
                hexes.update(kit.theatre.neighbours[at[unit]])
    hexes.update(at[unit] for unit in kit.aircraft[ENEMY[side]] if unit not in state.flying)
    return hexes


class Network:
    """One nation's sources, the routes that lead to them, and the General Support units linked to either."""

    def __init__(self, state: State, supplier: Nation, closed: set[Hex] | None = None) -> None:
        """`closed` replaces the hexes that are blocked now, to see what another position would bring."""
        kit, side = state.kit, SIDE_OF[supplier]
        self._theatre, self._length = kit.theatre, kit.numbers.supply_hexes
        self._steps = supply_steps(kit.theatre)
        self._closed = closed = blocked(state, side) if closed is None else closed
        self._marked = {*state.interdicted, *state.destroyed}
        roles: dict[str, list[Hex]] = {"source": [], "relay": []}
        for unit in kit.suppliers[side]:
            counter = kit.units[unit]
            if counter.supplier == supplier and state.at[unit] > LAST_BOX:
                roles[counter.make.role].append(state.at[unit])
        self.sources = roles["source"]
        # Each hex where a line can end, and the hexes that it goes on by. A source has none.
        self._onward: dict[Hex, tuple[Hex, ...]] = {hex: () for hex in self.sources if hex not in closed}
        self.relays: list[Hex] = []
        self._links: dict[Hex, tuple[Hex, ...] | None] = {}
        self._follow_routes()
        waiting = [hex for hex in roles["relay"] if hex not in closed and hex not in self._onward]
        while links := {hex: link for hex in waiting if (link := self._link(hex, onward=True))}:
            self._onward |= {hex: link[1:] for hex, link in links.items()}
            self.relays += links
            waiting = [hex for hex in waiting if hex not in links]

    def _follow_routes(self) -> None:
        onward, routes = self._onward, supply_routes(self._theatre)
        frontier = [hex for hex in onward if hex not in self._marked]
        shut = bytearray(len(routes))
        for hex in (*onward, *self._closed, *self._marked):
            shut[hex] = 1
        for here in frontier:
            for there in routes[here]:
                if not shut[there]:
                    shut[there] = 1
                    onward[there] = (here,)
                    frontier.append(there)

    def _first_link(self, hex: Hex) -> tuple[Hex, ...] | None:
        if hex not in self._links:
            self._links[hex] = (hex,) if hex in self.sources else self._link(hex)
        return self._links[hex]

    def _link(self, start: Hex, onward: bool = False) -> tuple[Hex, ...] | None:
        """A short path to where a line can end. Its first hex is free of every limit, unless a line runs `onward`."""
        if start in self._onward:
            return (start,)
        terrain, marked = self._theatre.terrain, self._marked
        seen = {start}
        paths: list[tuple[Hex, ...]] = [(start,)]
        for path in paths:
            here = path[-1]
            if len(path) > self._length:
                break
            free = (here == start and not onward) or terrain[here].supply == "yes"
            for there, open, routed in self._steps[here]:
                if there in seen or there in self._closed:
                    continue
                if (open and free) or (routed and here not in marked and there not in marked):
                    if there in self._onward:
                        return (*path, there)
                    seen.add(there)
                    paths.append((*path, there))
        return None

    def reaches(self, hex: Hex) -> bool:
        return hex in self._onward or self._first_link(hex) is not None

    def would_reach(self, hex: Hex) -> bool:
        """9.1-b: were the hex's own Interdiction lifted. A marker does not stop the line that clears it."""
        self._marked.remove(hex)
        reached = hex in self.sources or self._link(hex) is not None
        self._marked.add(hex)
        return reached

    def line(self, hex: Hex) -> list[Hex]:
        """From the hex to a source. Empty if there is none."""
        line = list(self._first_link(hex) or ())
        while line and (onward := self._onward.get(line[-1])):
            line += onward
        return line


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
            self._networks[supplier] = Network(self._state, supplier)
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
        return bool(self.exemption(unit)) or self.network(self._state.kit.units[unit].supplier).reaches(
            self._base(unit)
        )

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
