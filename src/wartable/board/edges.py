"""The four edges of a sheet, whichever way its hex numbers run."""

from collections.abc import Collection

from wartable.board.grid import Hex
from wartable.board.hexmap import Grid

EDGES = ("north", "east", "south", "west")


def opposite(edge: str) -> str:
    return EDGES[EDGES.index(edge) - 2]


def toward(lattice: Grid, edge: str) -> tuple[int, int]:
    """The step in each half of a hex's number that leads to an edge."""
    axis, sign = {"north": (1, -1), "east": (0, 1), "south": (1, 1), "west": (0, -1)}[edge]
    a, b = sign * lattice.step_a[axis], sign * lattice.step_b[axis]
    return (1 if a > 0 else -1, 0) if abs(a) > abs(b) else (0, 1 if b > 0 else -1)


def edge_hexes(lattice: Grid, hexes: Collection[Hex], edge: str) -> list[Hex]:
    """Those from which that step leaves the map."""
    a, b = toward(lattice, edge)
    return [hex for hex in hexes if hex + 100 * a + b not in hexes]
