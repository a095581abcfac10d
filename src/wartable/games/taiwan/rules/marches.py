"""S8.2, S8.3: movement over the ground."""

from __future__ import annotations

from collections.abc import Iterable
from heapq import heappop, heappush
from itertools import pairwise

from wartable.board.grid import Hex
from wartable.board.reach import path_to
from wartable.games.taiwan.events.movement import Marched
from wartable.games.taiwan.events.turn import News
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.kit.island import Steps
from wartable.games.taiwan.kit.terrain import SIXTHS
from wartable.games.taiwan.places import LAST_AREA, PRC_BOX, Place
from wartable.games.taiwan.rules import access, control, entering, readiness, stacking
from wartable.games.taiwan.rules.questions import OUT_OF_AREA, Bar
from wartable.games.taiwan.sides import ENEMY, Side
from wartable.games.taiwan.state import MOVED, State

REFUGEES = (2, 1, 1)  # 17.9-a, 17.9-b, 17.9-c: how badly the roads are clogged, by turn


def clogging(state: State) -> int:
    return REFUGEES[state.turn - 1] if state.kit.switches.refugees and state.turn <= len(REFUGEES) else 0


def tell_of_refugees(state: State) -> None:
    if clogging(state) > 1:
        state.tell(News("17.9-a", "roads_jammed"))
    elif clogging(state):
        state.tell(News("17.9-b", "roads_slow"))


def steps_for(state: State, unit: UnitNumber) -> Steps:
    kit = state.kit
    gait, storm, clogged = kit.units[unit].gait, state.stormy(), clogging(state)
    if state.interdicted or state.index.fallen:
        return kit.island.steps_amid(gait, storm, clogged, state.havoc())
    return kit.island.steps(gait, storm, clogged)


def shut_to_msus(state: State, side: Side) -> set[Hex]:
    """S19.4-d: with no strength, an MSU takes no place from the enemy and drives nothing away."""
    kit, enemy = state.kit, ENEMY[side]
    hexes = {state.at[piece] for piece in kit.pieces[enemy]} | {*access.beachheads(state, enemy)}
    return hexes | {hex for hex in kit.island.clearable if state.owner(hex) != side and not state.stack(hex, side)}


def no_ground(state: State, side: Side, hex: Hex) -> Bar:
    """Why no unit of a side can enter a hex, from anywhere."""
    island = state.kit.island
    if hex not in island.land:
        return ("is at sea", "S8.3.1-a") if hex in island.sea else ("is unplayable", "2.8-a")
    if hex not in island.in_play:
        return OUT_OF_AREA
    return ("holds enemy units", "S8.3-a") if state.stack(hex, ENEMY[side]) else None


class March:
    """Where a unit on the map can go with the points that it has."""

    def __init__(self, state: State, unit: UnitNumber, first_only: bool = False) -> None:
        """With `first_only`, the search stops at the first hex in which the unit could end."""
        self.state, self.unit, self.start = state, unit, state.at[unit]
        self.points = readiness.points_left(state, unit)
        self.costs: dict[Hex, int] = {}  # of each hex that it can enter
        self.came_from: dict[Hex, Hex] = {}
        self.halts: dict[Hex, str] = {}  # the rule that ends a move there
        self._weight, self._side = state.face(unit).stack, state.kit.units[unit].side
        self._msu = state.kit.units[unit].kind == "supply"
        self._shut = shut_to_msus(state, self._side) if self._msu else ()
        if self.start > LAST_AREA and self.points:
            self._search(first_only)

    def _search(self, first_only: bool) -> None:
        state, side, start, points, costs = self.state, self._side, self.start, self.points, self.costs
        kit, steps, zones = state.kit, steps_for(state, self.unit), state.index.zones[side]
        units, stacks, clearable = kit.units, state.index.stacks, kit.island.clearable
        light, whole, shut = units[self.unit].gait == "light", self.unit not in state.left, self._shut
        toll = SIXTHS * kit.numbers.light_zone_cost
        halts, came_from, frontier, beyond = self.halts, self.came_from, [(0, start)], points + 1
        while frontier:
            spent, here = heappop(frontier)
            under_way = here != start
            if under_way and spent > costs[here]:
                continue
            for there, cost, off_road in steps[here]:
                if under_way and (spent + cost >= costs.get(there, beyond) or there == start):
                    continue
                stack, halt = stacks.get(there), ""
                if (stack and units[stack[0]].side != side) or there in shut:
                    continue
                if there in clearable and control.needs_clearing(state, side, there):
                    cost, halt = off_road, "S8.4.1-a"
                if zones[there]:
                    if light:  # S8.2-d
                        cost += toll
                    elif zones[here] and not stack:
                        continue
                    else:
                        halt = halt or "S8.2-c"
                cost += spent
                if cost > points:
                    if under_way or not whole:
                        continue
                    cost, halt = points + 1, "S8.3.1-d"  # any way there that it can afford is better
                if cost < costs.get(there, points + 2):
                    costs[there], came_from[there] = cost, here
                    if halt:
                        halts[there] = halt
                    elif there in halts:
                        del halts[there]
                    if first_only and self.has_room(there):
                        return
                    if cost < points and not halt:
                        heappush(frontier, (cost, there))

    def has_room(self, hex: Hex) -> bool:
        return self._msu or self._weight <= stacking.room(self.state, hex, self._side)

    def ends(self) -> list[Hex]:
        stacks, limits, weight = self.state.index.stacks, self.state.kit.island.stacking, self._weight
        return sorted(
            [hex for hex in self.costs if (hex not in stacks and weight <= limits[hex]) or self.has_room(hex)]
        )

    def cost(self, hex: Hex) -> int:
        return min(self.costs.get(hex, 0), self.points)

    def path(self, hex: Hex) -> list[Hex]:
        return path_to(hex, self.came_from)

    def can_pause(self, hex: Hex) -> bool:
        return hex in self.costs and hex not in self.halts and self.costs[hex] < self.points and self.has_room(hex)

    def no_pause(self, place: Place) -> Bar:
        """Why the move cannot be kept open in a place."""
        if (bar := self.bar(place)) or self.can_pause(place):
            return bar
        return "is where the move would have to end", self.halts.get(place, "S8.3-a")

    def bar(self, place: Place) -> Bar:
        """Why the move cannot end in a place."""
        if place == self.start:
            return "is where it stands", "S8.3-a"
        if min(self.start, place) <= LAST_AREA:
            rule = "6.5.1-b" if PRC_BOX in (self.start, place) else "S8.3-a"
            return "cannot be reached on foot: use a ship, a transport or a drop", rule
        if place in self.costs:
            return stacking.crowding(self.state, (self.unit,), place)
        return no_ground(self.state, self._side, place) or self._out_of_reach(place)

    def _out_of_reach(self, hex: Hex) -> Bar:
        state, island, start = self.state, self.state.kit.island, self.start
        steps, near = steps_for(state, self.unit), island.neighbours[hex]
        ways_in = [there for there in near if any(to == hex for to, _, _ in steps[there])]
        if hex in self._shut:
            return "is held by the enemy, and an MSU cannot take it", "S19.4-d"
        if start in near and start not in ways_in:
            if (min(start, hex), max(start, hex)) in state.index.fallen:
                return "lies beyond a destroyed bridge", "S27.3-a"
            if island.impassable(start, hex):
                return "cannot be entered across that side", "2.8-c"
            return "cannot be entered from there without a road or a bridge", "S8.3.1-b"
        if not ways_in:
            return "is prohibited to this unit", "S8.3.1-a"
        pinned = state.in_enemy_zone(start, self._side) and state.kit.units[self.unit].gait != "light"
        if pinned and start in near and state.bare_zone(hex, self._side):
            return "is in an enemy zone, and the unit cannot step straight into it from another", "S8.2-c"
        for there in ways_in:
            if self.halts.get(there) in ("S8.2-c", "S8.4.1-a") and self.costs[there] < self.points:
                return "lies beyond a hex in which the unit must stop", self.halts[there]
        return "is too far for its movement points", "S8.3-a"


def reaches(state: State, units: Iterable[UnitNumber]) -> dict[UnitNumber, set[Place]]:
    """Where each of some troops could be after a march. Those that are together and move alike share one set."""
    known: dict[object, set[Place]] = {}
    found = {}
    for unit in units:
        counter, here = state.kit.units[unit], state.at[unit]
        case = counter.side, counter.gait, here, readiness.points_left(state, unit), unit in state.left
        found[unit] = known.get(case) or known.setdefault(case, {here, *March(state, unit).costs})
    return found


def can_march(state: State, unit: UnitNumber) -> bool:
    """A step into open ground nearly always settles it. S8.3.1-d: with its whole allowance a unit can afford any."""
    here, counter = state.at[unit], state.kit.units[unit]
    if here > LAST_AREA and counter.kind == "ground" and (face := state.face(unit)).move:
        stacks, zones, limits = state.index.stacks, state.index.zones[counter.side], state.kit.island.stacking
        for there, _, off_road in steps_for(state, unit)[here]:
            open_ground = there not in stacks and not zones[there] and face.stack <= limits[there]
            if open_ground and off_road <= state.left.get(unit, off_road):
                return True
    return bool(March(state, unit, first_only=True).ends())


async def go(march: March, hex: Hex, pause: bool = False) -> None:
    state, unit, path = march.state, march.unit, march.path(hex)
    costs = tuple(march.cost(there) - march.cost(here) for here, there in pairwise(path))
    state.tell(Marched("S8.3-a", unit, tuple(path), costs, march.halts.get(hex, "")))
    if pause:
        state.left[unit] = march.points - march.cost(hex)
    else:
        state.status[unit] |= MOVED
    eventful = [there for there in path[1:-1] if entering.is_eventful(state, state.kit.units[unit].side, there)]
    await entering.enter(state, (unit,), *eventful, hex)
