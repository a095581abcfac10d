"""Many distance fields at once, with NumPy.

The map is laid out as one row of bytes in which a hex's six neighbours lie at fixed offsets, and each field has such
a row. One addition and one comparison then carry every field a step in one direction.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from wartable.board import grid
from wartable.board.grid import Hex, Hexside
from wartable.games.showdown.kit import Kit
from wartable.games.showdown.staff.fields import FAR, LONGEST, Field, Flood, Gait, Threats, Ways

Bytes = NDArray[np.uint8]  # no cost exceeds LONGEST, so that the sum of two fits


class Lattice:
    def __init__(self, kit: Kit) -> None:
        self._going = going = kit.going
        width = 2 + max(hex % 100 for hex in kit.hexes) - min(hex % 100 for hex in kit.hexes)
        self._offsets = (-width, 1 - width, -1, 1, width - 1, width)  # in the order of grid.around
        self._margin = width
        skewed = {hex: hex // 100 * width + hex % 100 - hex // 200 for hex in kit.hexes}
        first = min(skewed.values()) - 1
        self._size = max(skewed.values()) - first + 1
        self._cells = [skewed[hex] - first if hex in skewed else 0 for hex in range(going.size)]  # cell 0 is no hex
        self._lowest = min(kit.hexes)
        self._cells_from_lowest = np.array(self._cells[self._lowest :])
        self._hexes = np.zeros(self._size, np.intp)
        self._hexes[[self._cells[hex] for hex in kit.hexes]] = kit.hexes
        self._open, self._gates = np.zeros((2, 6, self._size), np.bool_)  # by direction and cell
        for hex in kit.hexes:
            for direction, near in enumerate(grid.around(hex)):
                if near in kit.neighbours and going.passable(hex, near):
                    self._open[direction, self._cells[hex]] = True
                    self._gates[direction, self._cells[hex]] = near in going.cease_fire
        self._printed = lru_cache(maxsize=2)(self._printed_exits)
        self._exits = lru_cache(maxsize=64)(self._altered_exits)
        self.ways = lru_cache(maxsize=256)(self._ways)

    def _printed_exits(self, mountain_troops: bool) -> Bytes:
        exits = np.full((6, self._size), LONGEST, np.uint8)
        for hex, links in self._going.steps(mountain_troops, (), (), ()).items():
            for near, cost in links:
                exits[grid.around(hex).index(near), self._cells[hex]] = min(cost, LONGEST)
        return exits

    def _altered_exits(
        self, mountain_troops: bool, blown: tuple[Hexside, ...], temporary: tuple[Hexside, ...]
    ) -> Bytes:
        exits, steps = self._printed(mountain_troops).copy(), self._going.steps(mountain_troops, blown, temporary, ())
        for side in (*blown, *temporary):
            for bank, far in (side, side[::-1]):
                cost = dict(steps[bank]).get(far, LONGEST)
                exits[grid.around(bank).index(far), self._cells[bank]] = min(cost, LONGEST)
        return exits

    def _ways(
        self,
        gait: Gait,
        backwards: bool,
        die: int,
        blown: tuple[Hexside, ...] = (),
        temporary: tuple[Hexside, ...] = (),
        irradiated: tuple[Hex, ...] = (),
    ) -> Ways:
        """By direction and cell: the step from the neighbour there or, if `backwards`, to it. A cease fire hex costs
        `die` half points.
        """
        exits = self._exits(gait[0], blown, temporary).copy()
        exits[exits > gait[1]] = LONGEST
        exits[self._gates] = max(1, min(die, gait[1] - 1))
        for hex in irradiated:
            for direction, near in enumerate(grid.around(hex)):
                exits[5 - direction, self._cells[near]] = LONGEST
        if backwards:
            return exits
        _, row, beside = self._rows(1, LONGEST)
        entries = np.empty_like(exits)
        for direction, shifted in enumerate(beside):
            row[:] = exits[5 - direction]
            entries[direction] = shifted
        return entries

    def floods(
        self, floods: Sequence[Flood], tolls: Sequence[bytes | bytearray] = (), limit: int = LONGEST
    ) -> list[Field]:
        """Going on from any hex but a source costs its toll too. There is one table of `tolls` for all, or one each.

        A cost above the `limit` may be overstated.
        """
        before, costs = bytes([FAR]) * self._lowest, self._flood(floods, tolls, limit)
        costs |= (costs == LONGEST).view(np.uint8) * np.uint8(FAR)
        return [before + row.take(self._cells_from_lowest).tobytes() for row in costs]

    def _flood(self, floods: Sequence[Flood], tolls: Sequence[bytes | bytearray], limit: int) -> Bytes:
        size, cells = self._size, self._cells
        steps = np.concatenate([flood.ways for flood in floods], axis=1)
        padded, costs, beside = self._rows(len(floods), LONGEST)
        costs[[n * size + cells[hex] for n, flood in enumerate(floods) for hex in flood.sources]] = 0
        if barred := [n * size + cells[flood.barred] for n, flood in enumerate(floods) if flood.barred]:
            steps[:, barred] = LONGEST
        if tolls:  # each is charged on arrival, and paid back at the end
            charges = np.array([np.frombuffer(table, np.uint8).take(self._hexes) for table in tolls])
            tolled = steps.reshape(6, len(floods), size)
            tolled += charges
            np.minimum(steps, np.full_like(costs, LONGEST), out=steps)
        trial, directions, last = np.empty_like(costs), list(zip(beside, steps, strict=True)), b""
        for _ in range(min(limit, LONGEST)):
            for near, step in directions:
                np.add(near, step, trial)
                np.minimum(costs, trial, out=costs)
            if last == (last := padded.tobytes()):
                break
        rows = costs.reshape(len(floods), size)
        if tolls:
            rows -= charges * ((rows > 0) & (rows < LONGEST))
        return rows

    def _rows(self, count: int, value: int) -> tuple[Bytes, Bytes, list[Bytes]]:
        """Rows end to end: with their margins, without, and as seen from each direction."""
        margin, length = self._margin, count * self._size
        padded = np.full(length + 2 * margin, value, np.uint8)
        shifted = [padded[margin + offset : margin + offset + length] for offset in self._offsets]
        return padded, padded[margin : margin + length], shifted

    def threats(
        self, marches: Sequence[Flood], budgets: list[int], strengths: list[int], tolls: bytes | bytearray
    ) -> Threats:
        """Each unit makes its march, within its budget, and attacks any hex that it could then enter."""
        if not marches:
            return Threats(bytes(len(self._cells)), self._cells, b"", 0)
        shape = len(marches), self._size
        within = (
            self._flood(marches, [tolls], max(budgets)) <= np.minimum(budgets, LONGEST - 1).astype(np.uint8)[:, None]
        )
        _, stands, beside = self._rows(len(marches), 0)
        stands[:] = within.ravel()
        attacks = np.zeros(shape, np.uint8)
        for near, open in zip(beside, self._open.view(np.uint8), strict=True):
            attacks |= near.reshape(shape) & open
        attacks *= np.minimum(np.add(strengths, 1), 255).astype(np.uint8)[:, None]
        anyone = bytes(self._lowest) + within.any(axis=0).take(self._cells_from_lowest).tobytes()
        return Threats(anyone, self._cells, attacks.T.tobytes(), len(marches))

    def distances(self, centre: Hex) -> bytes:
        """By hex, as `grid.distance` counts."""
        line, place = np.divmod(np.arange(len(self._cells), dtype=np.int16), 100)
        lines, places = line - centre // 100, place - line // 2 - centre % 100 + centre // 200
        return bytes(((abs(lines) + abs(places) + abs(lines + places)) // 2).astype(np.uint8).tobytes())
