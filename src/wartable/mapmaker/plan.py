"""A map while it is being made. Each step of the method fills in a part."""

from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from wartable.board.grid import Hex, Hexside
from wartable.board.sheet import Label
from wartable.errors import WartableError
from wartable.mapmaker.canvas import Canvas
from wartable.mapmaker.earth import Array, Earth, Town
from wartable.mapmaker.framing import frame
from wartable.mapmaker.legends import legend_of
from wartable.mapmaker.recipe import Place, Position, Recipe
from wartable.mapmaker.survey import Survey
from wartable.packs.words import not_one_of


@dataclass
class Cell:
    spot: complex  # where routes meet and symbols stand
    bank: complex  # the point that rivers pass to one side of
    terrain: str = ""  # of its land, even at sea
    sea: bool = False
    nation: str = ""  # the code of the real country
    country: str = ""  # a side, or a third country's name
    features: list[str] = field(default_factory=list)
    zone: str = ""

    def add(self, *features: str) -> None:
        self.features = [*dict.fromkeys([*self.features, *features])]


class Sited(NamedTuple):
    place: Place
    at: Position


class Reach(NamedTuple):
    """One hexside of a river."""

    kind: str
    name: str


class Plan:
    def __init__(self, recipe: Recipe, earth: Earth) -> None:
        self.recipe, self.earth = recipe, earth
        self.legend = legend_of(recipe.game)
        self.hex_km = recipe.hex_km or self.legend.hex_km
        self.lattice, self.projection = frame(recipe, self.legend, earth)
        self.canvas = Canvas(self.lattice, self.projection, recipe.pixels)
        self.cells = {hex: Cell(centre, centre) for hex, centre in self.lattice.centres.items()}
        self.overrides = {self.hex("hexes", name): override for name, override in recipe.hexes.items()}
        self.holdings: dict[str, str] = {}  # by side: what it holds, in words
        self.places: dict[Hex, Sited] = {}
        self.rivers: dict[Hexside, Reach] = {}  # downstream
        self.courses: list[tuple[str, float, Array]] = []  # to be lettered: name, how far down, corners
        self.waters: set[Hexside] = set()
        self.routes: dict[str, set[Hexside]] = {kind: set() for kind in self.legend.routes}
        self.labels: list[Label] = []

    @cached_property
    def survey(self) -> Survey:
        return Survey(self.recipe, self.canvas, self.earth, self.hex_km)

    @cached_property
    def towns(self) -> dict[Town, complex]:
        """Those on the picture, the largest first."""
        near = [town for town in self.earth.towns if self.canvas.window.holds(town.lat, town.lon)]
        points = self.projection.points(np.array([town.lat for town in near]), np.array([town.lon for town in near]))
        return {town: at for town, at, on in zip(near, points, self.canvas.holds(points), strict=True) if on}

    @property
    def land(self) -> list[Hex]:
        return [hex for hex, cell in self.cells.items() if not cell.sea]

    def in_play(self, hex: Hex) -> bool:
        cell, sides = self.cells[hex], self.legend.sides
        return not cell.sea and (not sides or cell.country in sides)

    def coastal(self, hex: Hex) -> bool:
        return any(self.cells[near].sea for near in self.lattice.around[hex])

    def hex(self, where: str, name: str) -> Hex:
        if int(name) not in self.cells:
            raise WartableError(f"{where}: hex {name} is not on the map, which runs from {self.corners}")
        return int(name)

    @property
    def corners(self) -> str:
        return f"{min(self.cells):04d} to {max(self.cells):04d}"


def known(where: str, word: str, choices: Collection[str]) -> str:
    if word not in choices:
        raise WartableError(f"{where}: {not_one_of(word, choices)}")
    return word
