"""Sheets of paper, and how a map is cut up to fit them. Lengths are millimetres."""

from math import ceil
from typing import Literal, NamedTuple

Paper = Literal["a4", "letter", "poster"]  # a poster is the map in one piece, with the rest on A4

SHEETS: dict[Paper, tuple[float, float]] = {"a4": (210, 297), "letter": (215.9, 279.4), "poster": (210, 297)}
MARGIN = 10
OVERLAP = 8  # of each tile by the next, to glue on


class Tiling(NamedTuple):
    columns: int
    rows: int
    width: float  # of a tile, overlap included
    height: float

    @property
    def pages(self) -> int:
        return self.columns * self.rows


def printable(paper: Paper) -> tuple[float, float]:
    width, height = SHEETS[paper]
    return width - 2 * MARGIN, height - 2 * MARGIN


def tiling(paper: Paper, width: float, height: float) -> Tiling:
    """Upright or on its side, whichever takes fewer pages."""
    if paper == "poster":
        return Tiling(1, 1, width, height)

    def needed(length: float, tile: float) -> int:
        return max(1, ceil((length - OVERLAP) / (tile - OVERLAP)))

    short, long = printable(paper)
    ways = (Tiling(needed(width, a), needed(height, b), a, b) for a, b in ((short, long), (long, short)))
    return min(ways, key=lambda way: way.pages)
