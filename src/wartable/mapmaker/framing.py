"""Which hexes a recipe asks for, and where on Earth they lie."""

from math import ceil

import numpy as np

from wartable.errors import WartableError
from wartable.mapmaker.earth import Earth, town_named
from wartable.mapmaker.lattice import PITCH, Lattice
from wartable.mapmaker.legends import Legend
from wartable.mapmaker.projection import Projection, flattened
from wartable.mapmaker.recipe import Position, Recipe

FEWEST, MOST = 8, 99  # hexes each way
USUAL = 28  # hexes each way, when no size is given
HIGHEST = 84  # degrees of latitude


def _boxed(box: tuple[float, float, float, float]) -> tuple[Position, tuple[float, float]]:
    """The centre and size of a sheet that covers a box. One whose east is less than its west spans the date line."""
    south, west, north, east = box
    width = (east - west) % 360
    if south >= north or not 0 < width <= 180:
        raise WartableError("A box is south, west, north, east, in degrees. It must have height, and a width to 180")
    lat, lon = np.meshgrid(np.linspace(south, north, 21), np.linspace(west, west + width, 21))
    middle = (south + north) / 2, (west + width / 2 + 180) % 360 - 180
    down = flattened(lat, lon, middle).imag
    centre = middle[0] - float(down.max() + down.min()) / 2 / 111.2, middle[1]
    km = flattened(lat, lon, centre)
    return centre, (float(np.ptp(km.real)), float(np.ptp(km.imag)))


def _counted(size: tuple[float, float], hex_km: float, flat: bool) -> tuple[range, range]:
    pitches = (PITCH, 1) if flat else (1, PITCH)
    across, down = (ceil(km / hex_km / pitch - 1e-6) for km, pitch in zip(size, pitches, strict=True))
    if max(across, down) > MOST:
        least = ceil(max(km / pitch for km, pitch in zip(size, pitches, strict=True)) / MOST)
        raise WartableError(
            f"That is too many hexes: {across} by {down} of {hex_km:g} km, and the limit is {MOST} each way. "
            f"Take a smaller region{f', or hexes of {least} km or more' if least <= 60 else ''}"
        )
    lines, places = (across, down) if flat else (down, across)
    return range(1, lines + 1), range(1, places + 1)


def frame(recipe: Recipe, legend: Legend, earth: Earth) -> tuple[Lattice, Projection]:
    hex_km = recipe.hex_km or legend.hex_km
    if (recipe.box is None) == (recipe.centre is None):
        raise WartableError("Say where the map is: give either a box or a centre")
    if sum(given is not None for given in (recipe.box, recipe.size, recipe.corners)) > 1:
        raise WartableError("Give only one of a box, a size and corners: each says how large the map is")
    centre, size = _boxed(recipe.box) if recipe.box else (recipe.centre, recipe.size)
    if recipe.corners:
        (a, b), (last_a, last_b) = (divmod(int(hex), 100) for hex in recipe.corners)
        lines, places = range(a, last_a + 1), range(b, last_b + 1)
    else:
        lines, places = _counted(size or (USUAL * hex_km, USUAL * hex_km), hex_km, legend.flat)
    if min(len(lines), len(places)) < FEWEST:
        raise WartableError(
            f"That is too few hexes: a map needs {FEWEST} each way, and this has {min(len(lines), len(places))}. "
            f"Take a larger region, or hexes smaller than {hex_km:g} km"
        )
    lattice = Lattice(legend.flat, lines, places, complex(*recipe.origin))
    for hex in filter(None, (recipe.centre_hex, *(pin.hex for pin in recipe.pins))):
        if int(hex) not in lattice.centres:
            raise WartableError(f"Hex {hex} is not on the map, so nothing can be pinned to it")
    if isinstance(centre, str):
        town = town_named(earth, centre[:100], earth.towns)
        centre = town.lat, town.lon
    assert centre is not None
    at: complex | None = lattice.centres[int(recipe.centre_hex)] if recipe.centre_hex else lattice.middle
    if not recipe.centre_hex and sum(not pin.offshore for pin in recipe.pins) >= 3:
        at = None
    projection = Projection(lattice, centre, hex_km, at, recipe.pins, recipe.bend)
    if np.abs(projection.globe(np.array([*lattice.centres.values()]))[0]).max() > HIGHEST:
        raise WartableError(f"The map comes too near a pole: it must stay within {HIGHEST} degrees of the equator")
    return lattice, projection
