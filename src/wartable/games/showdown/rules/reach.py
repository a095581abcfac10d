"""5.0, 6.1 and 13.0: where a unit can go, and why it cannot go elsewhere."""

from bisect import insort
from itertools import filterfalse

from wartable.board import grid
from wartable.board.answers import refuse
from wartable.board.grid import Hex
from wartable.board.reach import MAX_BUDGET, StepsByHex, path_to, quick_search, search
from wartable.errors import IllegalAction
from wartable.games.showdown.kit.counters import UnitNumber
from wartable.games.showdown.kit.terrain import points
from wartable.games.showdown.rules.questions import why_closed
from wartable.games.showdown.sides import INDIA
from wartable.games.showdown.state import Move, State, Ways


def steps_for(state: State, unit: UnitNumber) -> StepsByHex:
    """14.0-h, 14.2-h: over the bridges as they stand at this moment."""
    counter, going = state.kit.units[unit], state.kit.going
    occasion, kind = (state.blown, state.temporary, state.irradiated), (counter.side, counter.type == "mountain")
    if (ways := state.index.ways) is None or ways.occasion != occasion:
        ways = state.index.ways = Ways(occasion, {})
    if (steps := ways.steps.get(kind)) is None:
        # 14.2-m: temporary bridges carry Indian units alone.
        temporary = tuple([bridge.side for bridge in state.temporary]) if counter.side == INDIA else ()
        steps = ways.steps[kind] = going.steps(kind[1], state.blown, temporary, state.irradiated)
    if going.guarded and not counter.commando:
        steps = steps.copy()
        for a, b in going.guarded:
            if _guarded(state, unit, a, b):
                steps[a] = tuple(step for step in steps[a] if step[0] != b)
    return steps


def _guarded(state: State, unit: UnitNumber, a: Hex, b: Hex) -> bool:
    """6.1-h: no step from zone to zone over a minefield or into a fortification, but for commandos."""
    counter = state.kit.units[unit]
    if counter.commando or (a, b) not in state.kit.going.guarded:
        return False
    return state.in_enemy_zone(a, counter.side) and state.in_enemy_zone(b, counter.side)


def zone_toll(state: State, unit: UnitNumber) -> int:
    """6.1-f, 6.1-i: half points for each enemy-zone hex entered."""
    counter = state.kit.units[unit]
    return counter.faces[state.steps[unit]].move // 2 * 2 if counter.mobile and not counter.commando else 0


def fresh_move(state: State, unit: UnitNumber) -> Move:
    return Move(unit, state.at[unit], state.kit.allowances[unit][state.steps[unit]])


class Reach:
    """The cheapest way to every hex that a move can go on to.

    A cease fire hex is entered for an unknown price, so its cost is that of the hex before it.
    5.2-b, 5.3-b: the allowance limits it, and friends do not. 6.1-c to 6.1-e, 6.1-g: a zone halts a leg unit that
    enters it, and never a mobile one. 9.0-a: no supply is traced.
    """

    __slots__ = ("_occupant", "_own", "came_from", "costs")

    def __init__(self, state: State, move: Move) -> None:
        unit, start, left = move.unit, move.hex, move.left
        counter, going = state.kit.units[unit], state.kit.going
        occupant, hazards = state.index.occupant, state.index.hazards[counter.side]
        halts, own = not counter.mobile, state.at[unit]
        costs, came_from = quick_search(steps_for(state, unit), start, left, hazards, zone_toll(state, unit), halts)
        if going.to_gates()[start] < left:
            for hex in sorted(sorted(going.gates.keys() & [start, *came_from]), key=costs.__getitem__):
                if costs[hex] < left and not (halts and hazards[hex] and hex != start):
                    for gate in going.gates[hex]:
                        free = costs[gate] > left and (gate not in occupant or gate == own)
                        if free and gate not in state.irradiated and not _guarded(state, unit, hex, gate):
                            costs[gate], came_from[gate] = costs[hex], hex
        self.costs, self.came_from, self._occupant, self._own = costs, came_from, occupant, own

    def destinations(self) -> list[Hex]:
        """The hexes in which the unit could stop now."""
        hexes = sorted(filterfalse(self._occupant.__contains__, self.came_from))
        if self._own in self.came_from:
            insort(hexes, self._own)
        return hexes

    def hexes(self, start: Hex) -> dict[Hex, int]:
        """The cost of each hex that the unit could enter, its friends' too, and of the one that it is in."""
        costs = self.costs
        return {hex: costs[hex] for hex in sorted([start, *self.came_from])}

    def path(self, goal: Hex) -> list[Hex]:
        return path_to(goal, self.came_from)


def why_unreachable(state: State, move: Move, hex: Hex) -> IllegalAction:
    unit, label = move.unit, state.kit.map.label(hex)
    counter, other = state.kit.units[unit], state.index.occupant.get(hex)
    if hex == move.hex and other in (None, unit):
        return refuse(f"{counter.id} is already in {label}", "5.1-b", hex)
    if other is not None and state.side_of(other) != counter.side:
        return refuse(f"{label} holds an enemy unit", "5.2-e", hex)
    if other not in (None, unit):
        return refuse(f"{label} holds {state.id(other)}: a unit may pass through a friend but not stop", "5.3-c", hex)
    if closed := why_closed(state, hex, "5.2-f"):
        return closed
    if hex in grid.around(move.hex) and _guarded(state, unit, move.hex, hex):
        return refuse("No unit goes from zone to zone over a minefield or into a fortification", "6.1-h", hex)
    if hex in grid.around(move.hex) and not state.passable(move.hex, hex):
        return refuse(f"The hexside into {label} is prohibited, and the way round is too long", "5.2-f", hex)
    hazards, steps = state.index.hazards[counter.side], steps_for(state, unit)
    toll, far = zone_toll(state, unit), MAX_BUDGET
    open_costs, came_from = search(steps, move.hex, far, bytearray(len(hazards)), 0, False)
    gate_from = [near for near in state.kit.neighbours[hex] if near in open_costs and hex in state.kit.going.cease_fire]
    has = f"{counter.id} has {points(move.left)}"
    if gate_from:
        nearest = min(gate_from, key=open_costs.__getitem__)
        if open_costs[nearest] >= move.left:
            return refuse(f"{counter.id} would have no points left to enter the cease fire hex {label}", "13.0-c", hex)
        path = [*path_to(nearest, came_from), hex]
    elif hex not in open_costs or open_costs[hex] > move.left:
        if hex not in open_costs:
            return refuse(f"There is no open way to {label}; cease fire hexes are entered one at a time", "5.1-b", hex)
        return refuse(f"{label} is at least {points(open_costs[hex])} movement points away, and {has}", "5.2-d", hex)
    else:
        path = path_to(hex, came_from)
    costs, _ = search(steps, move.hex, far, hazards, toll, not counter.mobile)
    for step in path[1:]:
        if (enemy := state.index.occupant.get(step)) is not None and state.side_of(enemy) != counter.side:
            return refuse(f"{state.id(enemy)} bars the way to {label}, and the way round is too long", "5.2-e", step)
        if hazards[step] and counter.mobile:
            total = f", which makes {points(costs[hex])} to {label}" if hex in costs else ""
            return refuse(f"Each enemy-zone hex costs {points(toll)} more{total}, and {has}", "6.1-f", step)
        if hazards[step] and step != hex:
            return refuse(f"A leg unit halts in the enemy zone at {grid.name(step)}, short of {label}", "6.1-a", step)
    return refuse(f"{label} is out of reach: {has}", "5.2-d", hex)
