"""A board as a rectangle of cells, with a plane for each kind of terrain."""

from collections import defaultdict
from itertools import pairwise

import numpy as np

from wartable.board.plane import Point
from wartable.board.sheet import Sheet
from wartable.engine.research import LAST_BOX, STRIDE, Floats, Numbers, Place, point_place
from wartable.engine.views import Board, Counter
from wartable.engine.views.tabletop import Tabletop

OFF = -1  # the cell of a place that is not on the grid
HEXES = 10_000
TABLE_CELLS = 32  # each way


def hex_place(name: str | None) -> Place:
    return int(name) if name and len(name) == 4 and name.isdecimal() else 0


def counter_place(counter: Counter) -> Place:
    stance = counter.stance
    return point_place(stance.at) if stance and stance.at and not stance.destroyed else hex_place(counter.hex)


class HexGrid:
    """The hexes in play, by the two halves of their numbers. Sheets share no number, so they lie side by side."""

    def __init__(self, sheets: list[Sheet]) -> None:
        cells = {hex_place(cell.hex): cell for sheet in sheets for cell in sheet.cells if cell.in_play}
        cells = {hex: cell for hex, cell in cells.items() if hex > LAST_BOX}
        columns, rows = [hex // 100 for hex in cells], [hex % 100 for hex in cells]
        self.origin = min(columns, default=0), min(rows, default=0)
        self.shape = (max(columns) - self.origin[0] + 1, max(rows) - self.origin[1] + 1) if cells else (0, 0)
        self._cell = {hex: (hex // 100 - self.origin[0]) * self.shape[1] + hex % 100 - self.origin[1] for hex in cells}
        self._cells, self._spots = np.full(HEXES, OFF), np.zeros((HEXES, 2), np.float32)
        for hex, cell in self._cell.items():
            self._cells[hex], self._spots[hex] = cell, np.divide(divmod(cell, self.shape[1]), self.shape)
        planes: dict[str, Floats] = defaultdict(lambda: np.zeros(self.shape[0] * self.shape[1], np.float32))
        for hex, each in cells.items():
            features = [f"feature {feature}" for feature in each.features]
            for name in "in play", f"terrain {each.terrain}", f"country {each.country or 'none'}", *features:
                planes[name][self._cell[hex]] = 1
        for side in (side for sheet in sheets for side in sheet.hexsides):
            for hex in {hex_place(side.a), hex_place(side.b)} & cells.keys():
                planes[f"hexsides {side.kind}"][self._cell[hex]] += 1 / 6
        self.terrain = dict(sorted(planes.items()))

    def cell(self, place: Place) -> int:
        return self._cell.get(place, OFF)

    def cells(self, places: Numbers) -> Numbers:
        return self._cells.take(places)

    def spots(self, places: Numbers) -> Floats:
        """How far each place lies along and down the grid, from 0 to 1."""
        return self._spots.take(places, axis=0)

    def name(self, place: Place) -> str:
        return f"{place:04d}"


class TableGrid:
    """An open table cut into the same number of cells whatever its size."""

    shape = TABLE_CELLS, TABLE_CELLS
    origin = 0, 0

    def __init__(self, board: Board, table: Tabletop) -> None:
        self._size = table.width + 1, table.depth + 1
        names = [f"terrain {entry.terrain}" for entry in board.terrain] + ["height", "roads", "river", "bridges"]
        self.terrain = {name: np.zeros(TABLE_CELLS**2, np.float32) for name in names}
        fine = (np.arange(4 * TABLE_CELLS) + 0.5) / (4 * TABLE_CELLS)  # a cell holds the share of 16 samples
        self._samples = fine * self._size[0], fine * self._size[1]
        covered = {name: np.zeros((len(fine), len(fine)), np.float32) for name in names}
        for patch in table.patches:
            if (name := f"terrain {patch.kind}") in covered:
                window, inside = self._inside(patch.outline)
                covered[name][window][inside] = 1
            for contour in patch.contours:
                window, inside = self._inside(contour)
                covered["height"][window][inside] += 0.25
        for name, samples in covered.items():
            self.terrain[name][:] = samples.reshape(TABLE_CELLS, 4, TABLE_CELLS, 4).mean(axis=(1, 3)).ravel()
        for name, paths in ("roads", table.roads), ("river", [table.river]), ("bridges", table.bridges):
            for a, b in (leg for path in paths for leg in pairwise(path)):
                x, y = np.linspace(a, b, 4 * TABLE_CELLS).astype(np.intp).T
                self.terrain[name][self._cells_at(x, y)] = 1

    def _inside(self, corners: list[Point]) -> tuple[tuple[slice, slice], np.typing.NDArray[np.bool_]]:
        """The samples round a convex outline, and which of them lie in it."""
        ring, (xs, ys) = np.array(corners, float), self._samples
        low, high = ring.min(axis=0), ring.max(axis=0)
        window = slice(*xs.searchsorted([low[0], high[0]])), slice(*ys.searchsorted([low[1], high[1]]))
        along = np.roll(ring, -1, axis=0) - ring
        x, y = xs[window[0], None, None] - ring[:, 0], ys[None, window[1], None] - ring[:, 1]
        turns = along[:, 0] * y - along[:, 1] * x
        return window, np.logical_or((turns >= 0).all(axis=2), (turns <= 0).all(axis=2))

    def _cells_at(self, x: Numbers, y: Numbers) -> Numbers:
        across, up = x * TABLE_CELLS // self._size[0], y * TABLE_CELLS // self._size[1]
        last = TABLE_CELLS - 1
        cells: Numbers = np.maximum(np.minimum(across, last), 0) * TABLE_CELLS + np.maximum(np.minimum(up, last), 0)
        return cells

    def cell(self, place: Place) -> int:
        x, y = place // STRIDE - 1, place % STRIDE
        if not (0 <= x < self._size[0] and y < self._size[1]):
            return OFF
        return x * TABLE_CELLS // self._size[0] * TABLE_CELLS + y * TABLE_CELLS // self._size[1]

    def cells(self, places: Numbers) -> Numbers:
        x, y = np.divmod(places, STRIDE)
        return np.where(x > 0, self._cells_at(x - 1, y), OFF)

    def spots(self, places: Numbers) -> Floats:
        x, y = np.divmod(places, STRIDE)
        spots: Floats = (np.array((x - 1, y)) * (x > 0)).T / np.array(self._size, np.float32)
        return spots

    def name(self, place: Place) -> str:
        return f"{place // STRIDE - 1},{place % STRIDE}"


Grid = HexGrid | TableGrid


def grid_of(board: Board) -> Grid:
    return TableGrid(board, board.tabletop) if board.tabletop else HexGrid(board.sheets)
