"""A raster over the sheet, on which the data is laid and then averaged by hex."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np
from PIL import Image, ImageDraw

from wartable.mapmaker.earth import Array
from wartable.mapmaker.lattice import Lattice, pairs
from wartable.mapmaker.projection import Projection

MARGIN = 0.75 + 0.75j
USUAL_PIXELS, MOST_PIXELS = 2_500_000, 8_000_000


def resized(field: Array, shape: tuple[int, int], smooth: Image.Resampling = Image.Resampling.BILINEAR) -> Array:
    return np.array(Image.fromarray(field.astype(np.float32)).resize(shape[::-1], smooth))


def stroked(lines: Iterable[Array], shape: tuple[int, int], width: int = 1) -> Array:
    """The pixels that lines pass through. They are given in pixels."""
    picture = Image.new("L", shape[::-1])
    pen = ImageDraw.Draw(picture)
    for line in lines:
        pen.line(pairs(line).ravel().tolist(), fill=1, width=width)
    return np.array(picture, bool)


class Canvas:
    def __init__(self, lattice: Lattice, projection: Projection, pixels: int | None) -> None:
        self.lattice, self.projection = lattice, projection
        centres = np.array([*lattice.centres.values()])
        self.low = complex(centres.real.min(), centres.imag.min()) - MARGIN
        size = complex(centres.real.max(), centres.imag.max()) + MARGIN - self.low
        usual, most = (int((count / size.real / size.imag) ** 0.5) for count in (USUAL_PIXELS, MOST_PIXELS))
        self.scale = min(pixels or min(usual, 60), most)  # pixels to a hex
        self.shape = int(size.imag * self.scale), int(size.real * self.scale)
        self.high = self.low + complex(*self.shape[::-1]) / self.scale
        self.window = projection.window(self.low, self.high)

    def _points(self, rows: int, columns: int) -> Array:
        size = self.high - self.low
        across, down = ((np.arange(count) + 0.5) / count for count in (columns, rows))
        return np.asarray(self.low + across * size.real + 1j * down[:, None] * size.imag)

    @cached_property
    def hexes(self) -> Array:
        """The hex of each pixel."""
        return np.vstack([self.lattice.hexes_at(band) for band in np.array_split(self._points(*self.shape), 64)])

    @cached_property
    def lon_lat(self) -> tuple[Array, Array]:
        lat, lon = self.projection.globe(self._points(self.shape[0] // 8, self.shape[1] // 8))
        return resized(lon, self.shape), resized(lat, self.shape)

    def pixels(self, points: Array) -> Array:
        return np.asarray((points - self.low) * self.scale)

    def read(self, field: Array, points: Array) -> Array:
        at = self.pixels(points)
        rows, columns = (part.clip(0, end - 1) for part, end in zip((at.imag, at.real), self.shape, strict=True))
        return np.asarray(field[rows.astype(int), columns.astype(int)])

    def holds(self, points: Array) -> Array:
        after, before = points - self.low, self.high - points
        return np.asarray((after.real > 0) & (after.imag > 0) & (before.real > 0) & (before.imag > 0))

    def filled(self, rings: Iterable[tuple[bool, Array]]) -> Array:
        """How much of each pixel is covered, as rings are painted in or out in turn."""
        picture = Image.new("L", (self.shape[1] * 2, self.shape[0] * 2))
        pen = ImageDraw.Draw(picture)
        for solid, ring in rings:
            pen.polygon(pairs(self.pixels(ring) * 2).ravel().tolist(), fill=255 * int(solid))
        return np.asarray(np.array(picture.resize(self.shape[::-1], Image.Resampling.BOX)) / 255)

    @cached_property
    def _areas(self) -> Array:
        return np.asarray(np.bincount(self.hexes.ravel()).clip(1))

    def means(self, field: Array) -> Array:
        """By hex number."""
        return np.asarray(np.bincount(self.hexes.ravel(), field.ravel()) / self._areas)
