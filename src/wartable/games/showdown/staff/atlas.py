"""What the staff knows of the map before a game begins: marching distances, cover and ways of retreat."""

from functools import lru_cache

from wartable.ai.fields import Field, flood
from wartable.board import grid
from wartable.board.grid import Hex, Hexside
from wartable.board.reach import Steps
from wartable.games.showdown.kit import Kit
from wartable.games.showdown.kit.counters import UnitNumber
from wartable.games.showdown.kit.table import FACES, Code
from wartable.games.showdown.sides import INDIA, PAKISTAN, SIDES
from wartable.games.showdown.state import State

Gait = tuple[bool, int]  # mountain troops or not, and the dearest step that the unit can take, in half points

ON_FOOT: Gait = (False, 6)
ON_TRACKS: Gait = (False, 10)
MEAN_DIE = 7  # half points: the usual price of a cease fire hex
LOW_DIE = 2


class Atlas:
    def __init__(self, kit: Kit) -> None:
        self.kit = kit
        going, table = kit.going, kit.table
        self.rows = {hex: self._row(hex, False) for hex in kit.hexes}
        self.mountain_rows = {hex: self._row(hex, True) for hex in kit.hexes}
        self.river_row, self.bridge_row = kit.key["river"].row, kit.key["bridge"].row
        plain = table.column(kit.key["clear"].row, 0)
        self.cover = {hex: plain - table.column(row, 0) for hex, row in self.rows.items()}  # in columns
        # The places that are hard to take back once lost: in the mountains, or where every step costs a die roll.
        self.strongholds = [
            hex
            for hex in kit.objectives[PAKISTAN]
            if self.rows[hex] != self.mountain_rows[hex] or hex in going.cease_fire
        ]
        self.columns: list[tuple[Code, ...]] = [
            tuple(table.result(column, die) for die in FACES) for column in range(1, table.width + 1)
        ]
        self.beside = {hex: tuple(n for n in kit.neighbours[hex] if going.passable(hex, n)) for hex in kit.hexes}
        self.across = {
            hex: frozenset(n for n in kit.neighbours[hex] if grid.hexside(hex, n) in going.rivers) for hex in kit.hexes
        }
        self.within_two = {
            hex: frozenset(far for near in kit.neighbours[hex] for far in (near, *kit.neighbours[near])) - {hex}
            for hex in kit.hexes
        }
        self.gaits: list[list[Gait]] = [  # by unit and steps left
            [(unit.type == "mountain", min(2 * face.move, ON_TRACKS[1])) for face in unit.faces] for unit in kit.units
        ]
        self.budgets = [[max(1, 2 * face.move) for face in unit.faces] for unit in kit.units]
        self.to = lru_cache(maxsize=512)(self._to)
        self._printed = lru_cache(maxsize=32)(self._printed_steps)
        self._altered = lru_cache(maxsize=64)(self._altered_steps)
        # By side: the cost of marching from its own country.
        self.from_home = {side: flood(self._printed(ON_FOOT, False, MEAN_DIE), kit.setup_areas[side]) for side in SIDES}

    def _row(self, hex: Hex, mountain_troops: bool) -> str:
        rows = [terrain.row for terrain in self.kit.going.as_met(hex, mountain_troops) if terrain.row]
        return max(rows, key=self.kit.shelter.__getitem__)

    def row(self, state: State, hex: Hex, origins: list[Hex], mountain_troops: bool = False) -> str:
        """The row for an attack from hexes that the attackers have yet to reach."""
        row = (self.mountain_rows if mountain_troops else self.rows)[hex]
        if not origins or not self.across[hex].issuperset(origins):
            return row
        bridged = any(state.bridge_stands(grid.hexside(hex, origin)) for origin in origins)
        return max(
            row, self.bridge_row if bridged else self.river_row or row, key=lambda r: self.kit.shelter.get(r, -999)
        )

    def exits(self, state: State, hex: Hex) -> list[Hex]:
        """The first hexes of a retreat, were there no enemy about."""
        across = self.across[hex]
        return [
            near
            for near in self.beside[hex]
            if (near not in across or state.bridge_stands(grid.hexside(hex, near))) and near not in state.irradiated
        ]

    def _to(self, goal: Hex, gait: Gait) -> Field:
        """The cost to a goal over the printed map, with every bridge standing and nobody in the way."""
        return flood(self._printed(gait, True, MEAN_DIE), [goal])

    def steps(self, state: State, unit: UnitNumber, backwards: bool = False, hopeful: bool = False) -> Steps:
        """The map as it is now, with cease fire hexes at their usual price or, if `hopeful`, at a low one."""
        temporary = tuple(bridge.side for bridge in state.temporary) if state.side_of(unit) == INDIA else ()
        gait = self.gaits[unit][state.steps[unit]]
        return self._altered(
            gait, backwards, LOW_DIE if hopeful else MEAN_DIE, state.blown, temporary, state.irradiated
        )

    def _printed_steps(self, gait: Gait, backwards: bool, die: int) -> Steps:
        steps = self.kit.going.steps(gait[0], (), (), ())
        return [
            self._links(steps, hex, gait, backwards, die, ()) if hex in self.rows else () for hex in range(len(steps))
        ]

    def _altered_steps(
        self,
        gait: Gait,
        backwards: bool,
        die: int,
        blown: tuple[Hexside, ...],
        temporary: tuple[Hexside, ...],
        irradiated: tuple[Hex, ...],
    ) -> Steps:
        steps, links = (
            self.kit.going.steps(gait[0], blown, temporary, irradiated),
            list(self._printed(gait, backwards, die)),
        )
        for hexes in (*blown, *temporary, irradiated, *(self.kit.neighbours[hex] for hex in irradiated)):
            for hex in hexes:
                links[hex] = self._links(steps, hex, gait, backwards, die, irradiated)
        return links

    def _links(
        self, steps: Steps, hex: Hex, gait: Gait, backwards: bool, die: int, irradiated: tuple[Hex, ...]
    ) -> tuple[tuple[Hex, int], ...]:
        links = []
        for near in self.beside[hex]:
            a, b = (near, hex) if backwards else (hex, near)
            if b in self.kit.going.cease_fire and b not in irradiated:
                links.append((near, max(1, min(die, gait[1] - 1))))
            else:
                links += [(near, cost) for there, cost in steps[a] if there == b and cost <= gait[1]]
        return tuple(links)


@lru_cache(maxsize=8)
def atlas_for(kit: Kit) -> Atlas:
    return Atlas(kit)
