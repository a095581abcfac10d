"""What the data says of each hex: its land, height and cover."""

from collections.abc import Collection

import numpy as np
import shapely
from scipy import ndimage

from wartable.mapmaker.canvas import Canvas
from wartable.mapmaker.earth import Array, Earth
from wartable.mapmaker.lattice import pairs
from wartable.mapmaker.recipe import Recipe

LEAST_ISLAND, LEAST_LAKE = 0.03, 0.12  # in square hex widths


class Survey:
    """`land` and the heights are by pixel, and the rest by hex number."""

    def __init__(self, recipe: Recipe, canvas: Canvas, earth: Earth, hex_km: float) -> None:
        self.canvas = canvas
        projection = canvas.projection
        shores = [(solid, projection.line(ring)) for solid, ring in earth.shores(canvas.window, hex_km**2 / 100)]
        self.shores = [
            (solid, ring)
            for solid, ring in shores
            if shapely.Polygon(pairs(ring)).area >= (LEAST_ISLAND if solid else LEAST_LAKE)
        ]
        self.shores += [(False, projection.course(each.points)) for each in recipe.outlines if each.kind == "sea"]
        self.land: Array = ndimage.gaussian_filter(canvas.filled(self.shores), canvas.scale * 0.03)
        self.dry = canvas.means(self.land)

        self.fine = earth.fine_heights(*canvas.lon_lat)
        self.is_fine = not np.isnan(self.fine).any()
        self.heights = self.fine if self.is_fine else earth.heights(*canvas.lon_lat)
        self.height = self._ashore(self.heights)
        self.spread = np.sqrt((self._ashore(self.heights**2) - self.height**2).clip(0))
        self.latitude = canvas.means(canvas.lon_lat[1])
        self._cover = earth.cover(*canvas.lon_lat)

    def _ashore(self, field: Array) -> Array:
        return np.asarray(self.canvas.means(field * self.land) / (self.dry + 1e-9))

    def share(self, classes: Collection[int]) -> Array:
        """Of each hex's land."""
        return self._ashore(np.isin(self._cover, [*classes]))

    def mainland(self) -> Array:
        """How much of each hex belongs to the largest piece of land."""
        pieces = ndimage.label(self.land > 0.5)[0]
        return self.canvas.means(pieces == np.bincount(pieces.ravel(), minlength=2)[1:].argmax() + 1)

    def wetness(self, a: complex, b: complex) -> float:
        """How much of a straight line is over water."""
        return float((self.canvas.read(self.land, np.linspace(a, b, 15)) < 0.5).mean())
