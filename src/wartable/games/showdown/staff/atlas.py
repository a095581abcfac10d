"""What the staff knows of the map before a game begins: marching distances, cover and ways of retreat."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from operator import itemgetter

from wartable.board import grid
from wartable.board.grid import Hex, Hexside
from wartable.games.showdown.kit import Kit
from wartable.games.showdown.kit.counters import UnitNumber
from wartable.games.showdown.kit.table import FACES
from wartable.games.showdown.sides import INDIA, PAKISTAN, SIDES
from wartable.games.showdown.staff.fields import Field, Flood, Gait, Ways
from wartable.games.showdown.state import State

ON_FOOT: Gait = (False, 6)
ON_TRACKS: Gait = (False, 10)
MEAN_DIE = 7  # half points: the usual price of a cease fire hex
LOW_DIE = 2


class Atlas:
    def __init__(self, kit: Kit) -> None:
        from wartable.games.showdown.staff.lattice import Lattice  # NumPy is slow to load, and only a staff needs it

        self.kit, self.lattice = kit, Lattice(kit)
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
        # By column, from 0: it picks the worth of each roll's result out of a table of them.
        self.columns = [itemgetter(*(table.result(n, die) for die in FACES)) for n in range(1, table.width + 1)]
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
        self._all_gaits = sorted({ON_FOOT, ON_TRACKS, *(gait for gaits in self.gaits for gait in gaits)})
        self.to = lru_cache(maxsize=1024)(self._to)
        self.distances = lru_cache(maxsize=2048)(self.lattice.distances)
        self._exposure = lru_cache(maxsize=32768)(self._exposure_of)
        # By side: the cost of marching from its own country.
        ways = self.lattice.ways(ON_FOOT, False, MEAN_DIE)
        self.from_home = {side: self.lattice.floods([Flood(ways, kit.setup_areas[side])])[0] for side in SIDES}

    def _row(self, hex: Hex, mountain_troops: bool) -> str:
        rows = [terrain.row for terrain in self.kit.going.as_met(hex, mountain_troops) if terrain.row]
        return max(rows, key=self.kit.shelter.__getitem__)

    def row(self, blown: tuple[Hexside, ...], hex: Hex, origins: Sequence[Hex], mountain_troops: bool = False) -> str:
        """The row for an attack from hexes that the attackers have yet to reach."""
        row = (self.mountain_rows if mountain_troops else self.rows)[hex]
        if not origins or not self.across[hex].issuperset(origins):
            return row
        crossing = self.bridge_row if self._bridged(blown, hex, origins) else self.river_row or row
        return max(row, crossing, key=lambda r: self.kit.shelter.get(r, -999))

    def _bridged(self, blown: tuple[Hexside, ...], hex: Hex, banks: Iterable[Hex]) -> bool:
        bridges = self.kit.going.bridges_at.get(hex, ())
        return any(side in bridges and side not in blown for side in (grid.hexside(hex, bank) for bank in banks))

    def exits(self, blown: tuple[Hexside, ...], irradiated: tuple[Hex, ...], hex: Hex) -> list[Hex]:
        """The first hexes of a retreat, were there no enemy about."""
        across = self.across[hex]
        return [
            near
            for near in self.beside[hex]
            if (near not in across or self._bridged(blown, hex, (near,))) and near not in irradiated
        ]

    def exposure(self, state: State, hex: Hex, origins: tuple[Hex, ...]) -> tuple[str, bool, bool]:
        """The row for an attack from some hexes, whether their zones cover every exit, and whether exits are few."""
        blown = state.blown if hex in self.kit.going.bridges_at else ()
        near = state.irradiated and tuple([other for other in state.irradiated if other in self.beside[hex]])
        return self._exposure(hex, origins, blown and tuple([side for side in blown if hex in side]), near)

    def _exposure_of(
        self, hex: Hex, origins: tuple[Hex, ...], blown: tuple[Hexside, ...], irradiated: tuple[Hex, ...]
    ) -> tuple[str, bool, bool]:
        cut, exits = set(origins).union(*map(self.beside.__getitem__, origins)), self.exits(blown, irradiated, hex)
        return self.row(blown, hex, origins), cut.issuperset(exits), len(exits) <= 3

    def _to(self, goal: Hex) -> dict[Gait, Field]:
        """The cost to a goal over the printed map, with every bridge standing and nobody in the way."""
        floods = [Flood(self.lattice.ways(gait, True, MEAN_DIE), [goal]) for gait in self._all_gaits]
        return dict(zip(self._all_gaits, self.lattice.floods(floods), strict=True))

    def ways(self, state: State, unit: UnitNumber, backwards: bool = False, hopeful: bool = False) -> Ways:
        """The map as it is now, with cease fire hexes at their usual price or, if `hopeful`, at a low one."""
        temporary = tuple([bridge.side for bridge in state.temporary]) if state.side_of(unit) == INDIA else ()
        gait, die = self.gaits[unit][state.steps[unit]], LOW_DIE if hopeful else MEAN_DIE
        return self.lattice.ways(gait, backwards, die, state.blown, temporary, state.irradiated)


@lru_cache(maxsize=8)
def atlas_for(kit: Kit) -> Atlas:
    return Atlas(kit)
