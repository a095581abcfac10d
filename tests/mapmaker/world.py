"""A small invented Earth, laid out in kilometres east and south of any centre.

The sea lies west of x = -130, with an island in it. Westland and Eastland meet at x = 20, and Southland lies beyond y
= 130. The Long River runs west along y = -30, and a nameless one north along x = -60 to join it. There is a range of
mountains round (120, -100), a forest round (-70, 90) and a desert round (120, 70).
"""

import csv
import io
from itertools import pairwise

import msgspec
import numpy as np

from wartable.mapmaker import files, method
from wartable.mapmaker.earth import Town
from wartable.mapmaker.lattice import Lattice
from wartable.mapmaker.projection import Projection, flattened
from wartable.mapmaker.recipe import Recipe, River

HOME = (20.0, 30.0)
FAR = 900
CROPS, FOREST, BARE = 12, 1, 16


class World:
    def __init__(self, centre=HOME, coast=-130, gap=0, peopled=True):
        """`gap` is the length of a break in the border between Westland and Eastland."""
        self.centre, self.coast, self.gap = centre, coast, gap
        self._km = Projection(Lattice(False, range(1, 2), range(1, 2)), centre, 1, 0j, (), 1)
        self.countries = {"WE": "Westland", "EA": "Eastland", "SO": "Southland", "IN": "India"}
        spots = [complex(x + y % 17, y + x % 13) for x in range(-110, 300, 52) for y in range(-205, 250, 48)]
        towns = [self._town(f"Town {n}", at, 2000 + n * 7919 % 50_000) for n, at in enumerate(spots)]
        towns += [self._town("Westburg", -90 - 60j, 900_000), self._town("Östby", 110 + 10j, 800_000)]
        towns += [self._town("Portsea", -126 + 40j, 700_000), self._town("Westburg", 60 + 90j, 20_000)]
        self.towns = sorted(towns, key=lambda town: -town.population) if peopled else []
        self.great_rivers = [River("Long River", (self.at(400, -30), self.at(0, -30), self.at(-90, -30)), major=True)]

    def at(self, x, y):
        return self._km.position(complex(x, y))

    def _town(self, name, at, people):
        return Town(name, *self.at(at.real, at.imag), "SO" if at.imag > 130 else "EA" if at.real > 20 else "WE", people)

    def _line(self, *corners):
        lat, lon = self._km.globe(np.hstack([np.linspace(a, b, 30) for a, b in pairwise(corners)]))
        return np.c_[lon, lat]

    def _box(self, low, high):
        return self._line(low, complex(high.real, low.imag), high, complex(low.real, high.imag), low)

    def other_names(self, town):
        return ["Old Port"] if town.name == "Portsea" else []

    def heights(self, lon, lat):
        return 20 + 3600 * np.exp(-((abs(flattened(lat, lon, self.centre) - (120 - 100j)) / 45) ** 2))

    def fine_heights(self, lon, lat):
        return np.full(lon.shape, np.nan)

    def cover(self, lon, lat):
        at = flattened(lat, lon, self.centre)
        return np.select([abs(at - (-70 + 90j)) < 35, abs(at - (120 + 70j)) < 45], [FOREST, BARE], CROPS)

    def shores(self, window, least):
        mainland, island = (complex(self.coast, -FAR), FAR + FAR * 1j), (-195 - 20j, -170 + 20j)
        return [(True, self._box(*mainland)), (True, self._box(*island))]

    def lakes(self, window):
        return []

    def borders(self, window):
        halves = self._line(20 - FAR * 1j, 20 + 0j), self._line(20 + self.gap * 1j, 20 + 130j)
        return [*halves, self._line(-FAR + 130j, FAR + 130j)]

    def rivers(self, window):
        return [self._line(FAR - 30j, -135 - 30j), self._line(-60 + 125j, -60 - 30j)]


class Made:
    """A map of the world, 400 km square unless the keys say otherwise."""

    def __init__(self, game="showdown", world=None, **keys):
        self.world = world = world or World()
        usual = {"game": game, "centre": world.centre, "size": (400, 400), "hex_km": 22, "pixels": 12}
        self.plan = method.follow(msgspec.convert(usual | keys, Recipe), world)
        self.files = files.written(self.plan)
        self.hexes = {row["hex"]: row for row in self.rows("hexes")}
        self.places = {row["name"]: row for row in self.rows("places")}

    def rows(self, table):
        return list(csv.DictReader(io.StringIO(self.files[f"{table}.csv"])))

    def hex(self, x, y):
        return f"{self.plan.lattice.hex_at(self.plan.projection.point(self.world.at(x, y))):04d}"

    def ground(self, x, y):
        row = self.hexes[self.hex(x, y)]
        return row["terrain"], row["country"]

    def having(self, feature):
        return {hex for hex, row in self.hexes.items() if feature in row["features"].split()}

    def sides(self, *kinds):
        return [(row["hex_a"], row["hex_b"]) for row in self.rows("hexsides") if row["kind"] in kinds]

    def reached(self, start, sides):
        found, count = {start}, 0
        while len(found) > count:
            count = len(found)
            found |= {hex for side in sides if found.intersection(side) for hex in side}
        return found
