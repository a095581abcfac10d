"""Distance fields as the staff asks for them and reads them. lattice.py works them out."""

from collections.abc import Collection
from typing import Any

from msgspec import Struct

from wartable.board.grid import NOWHERE, Hex

Field = bytes  # by hex: a cost in half points
Gait = tuple[bool, int]  # mountain troops or not, and the dearest step that the unit can take, in half points
Ways = Any  # the cost of every step on the map, as Lattice.ways gives it

FAR = 255  # the cost of a hex that has no way to the goal, or none of less than LONGEST
LONGEST = 127


class Flood(Struct):
    """A request for every hex's least cost from the nearest source or, over ways that run backwards, to it."""

    ways: Ways
    sources: Collection[Hex]
    barred: Hex = NOWHERE


class Threats(Struct):
    """Where some units could attack from, and whom."""

    stands: bytes  # by hex: whether any could stand there
    cells: list[int]  # by hex: its place in `attacks`
    attacks: bytes  # for each place in turn, and each unit: its attack strength plus 1 if it could attack, or else 0
    units: int

    def on(self, hex: Hex) -> bytes:
        """One more than the strength of each unit that could attack a hex, in the order that they were given."""
        first = self.cells[hex] * self.units
        return self.attacks[first : first + self.units].replace(b"\0", b"")
