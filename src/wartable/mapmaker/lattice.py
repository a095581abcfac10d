"""The hexes of a sheet. A point is a complex number: x right, y down, and neighbouring centres 1 apart."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from wartable.board import grid
from wartable.board.grid import Hex, Hexside
from wartable.mapmaker.earth import Array

PITCH = 3**0.5 / 2  # between lines of hexes


@dataclass(frozen=True)
class Lattice:
    flat: bool
    lines: range  # AA
    places: range  # BB
    origin: complex = 0

    @property
    def step_a(self) -> complex:
        return PITCH if self.flat else -PITCH * 1j

    @property
    def step_b(self) -> complex:
        return 1j if self.flat else 1

    def point(self, a: int, b: int) -> complex:
        """The centre of a hex, on the sheet or off it."""
        return self.origin + a * self.step_a + (b + a % 2 / 2) * self.step_b

    @cached_property
    def centres(self) -> dict[Hex, complex]:
        return {100 * a + b: self.point(a, b) for a in self.lines for b in self.places}

    @cached_property
    def around(self) -> dict[Hex, list[Hex]]:
        return {hex: [near for near in grid.around(hex) if near in self.centres] for hex in self.centres}

    @cached_property
    def sides(self) -> list[Hexside]:
        return [(hex, near) for hex, around in self.around.items() for near in around if near > hex]

    @cached_property
    def middle(self) -> complex:
        return sum(self.centres.values()) / len(self.centres)

    def hexes_at(self, points: Array) -> Array:
        """Zero for a point off the sheet."""
        turned = (points - self.origin) / self.step_b
        across, along = turned.imag / (self.step_a / self.step_b).imag, turned.real
        lines = np.floor(across) + np.arange(2).reshape(2, *[1] * points.ndim)
        places = np.rint(along - lines % 2 / 2)
        misses = ((across - lines) * PITCH) ** 2 + (along - lines % 2 / 2 - places) ** 2
        a, b = (np.where(misses[0] <= misses[1], pair[0], pair[1]) for pair in (lines, places))
        on = (a >= self.lines[0]) & (a <= self.lines[-1]) & (b >= self.places[0]) & (b <= self.places[-1])
        return np.where(on, 100 * a + b, 0).astype(np.int16)

    def hex_at(self, point: complex) -> Hex:
        return int(self.hexes_at(np.array([point]))[0])

    def groups(self, hexes: Iterable[Hex]) -> list[list[Hex]]:
        """Those that hang together, the largest first."""
        left = set(hexes)
        found = []
        for first in sorted(left):
            if first in left:
                left.remove(first)
                found.append(group := [first])
                for hex in group:
                    group += (joined := [near for near in self.around[hex] if near in left])
                    left.difference_update(joined)
        return sorted(found, key=len, reverse=True)

    def rim(self, edge: str) -> list[Hex]:
        """The hexes along one edge, in order."""
        end = -1 if edge in (("east", "south") if self.flat else ("east", "north")) else 0
        if (edge in ("east", "west")) == self.flat:
            return [100 * self.lines[end] + b for b in self.places]
        return [100 * a + self.places[end] for a in self.lines]


def ends(a: complex, b: complex) -> tuple[complex, complex]:
    """Of the side between two centres."""
    half = (b - a) * 1j / 12**0.5
    return (a + b) / 2 - half, (a + b) / 2 + half


def pairs(points: Array) -> Array:
    """As Shapely and Pillow take them."""
    return np.stack([points.real, points.imag], axis=-1)
