"""A sheet's hexes by name and by position. It reads only their centres, so any numbering will do."""

from cmath import rect
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from math import pi, sqrt

from wartable.board.sheet import Cell, Picture, Sheet
from wartable.picture.shapes import Frame, chains, hexagon, whole

HEX = 100  # from one centre to the next
CORNER = HEX / sqrt(3)
COUNTER = 70
SEA = "sea"

Side = tuple[complex, complex]


@dataclass(eq=False, slots=True)
class Hex:
    cell: Cell
    at: complex
    spot: complex
    corners: list[complex] = field(default_factory=list)  # hexes that share one have the very same number
    around: list["Hex | None"] = field(default_factory=list)  # each lies over the side that starts at that corner

    def side(self, n: int) -> Side:
        return self.corners[n], self.corners[(n + 1) % 6]

    def sides(self) -> Iterator[tuple["Hex | None", Side]]:
        return ((other, self.side(n)) for n, other in enumerate(self.around))

    def has(self, name: str) -> bool:
        return name == self.cell.terrain or name in self.cell.features


def frame_of(picture: Picture, origin: complex = 0) -> Frame:
    corner = origin + complex(picture.left, picture.top) * HEX
    return Frame.around([corner, corner + complex(picture.width, picture.height) * HEX])


def play_area(sheet: Sheet) -> Frame:
    cells = [cell for cell in sheet.cells if cell.in_play] or sheet.cells
    return Frame.around(complex(cell.x, cell.y) * HEX for cell in cells).grown(HEX * 1.1)


class Grid:
    """The part of a sheet that lies in a frame."""

    def __init__(self, sheet: Sheet, frame: Frame) -> None:
        self.sheet, self.frame, self.pointy = sheet, frame, sheet.orientation == "pointy"
        reach = frame.grown(HEX * 1.6)
        self.named = {
            cell.hex: Hex(cell, at, complex(*cell.spot) * HEX)
            for cell in sheet.cells
            if reach.holds(at := complex(cell.x, cell.y) * HEX)
        }
        self.hexes = list(self.named.values())
        origin = self.hexes[0].at if self.hexes else 0
        pitch = (HEX / 2, CORNER / 2) if self.pointy else (CORNER / 2, HEX / 2)

        def knot(point: complex) -> tuple[int, int]:
            """Every centre and corner lies on one lattice."""
            return round((point - origin).real / pitch[0]), round((point - origin).imag / pitch[1])

        centres = {knot(hex.at): hex for hex in self.hexes}
        corners: dict[tuple[int, int], complex] = {}
        rim = hexagon(0, CORNER, self.pointy)
        steps = [rect(HEX, (n + (not self.pointy) / 2) * pi / 3) for n in range(6)]
        for hex in self.hexes:
            hex.corners = [corners.setdefault(knot(hex.at + out), whole(hex.at + out)) for out in rim]
            hex.around = [centres.get(knot(hex.at + step)) for step in steps]

    def having(self, name: str) -> list[Hex]:
        return [hex for hex in self.hexes if hex.has(name)]

    def pairs(self, kind: str) -> list[tuple[Hex, Hex]]:
        """The hexes on either side of each hexside of a kind."""
        found = ((self.named.get(row.a), self.named.get(row.b)) for row in self.sheet.hexsides if row.kind == kind)
        return [(a, b) for a, b in found if a and b and b in a.around]


def between(a: Hex, b: Hex) -> Side:
    return a.side(a.around.index(b))


def outline(hexes: Iterable[Hex]) -> list[list[complex]]:
    """The rings around some hexes, holes included. Each ends where it began."""
    among = dict.fromkeys(hexes)
    return chains(side for hex in among for other, side in hex.sides() if other not in among)
