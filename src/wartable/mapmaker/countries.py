"""Whose each hex is. The borders carry no names, so the towns within them say which country is which."""

from collections import Counter

import numpy as np
import shapely
from scipy import ndimage

from wartable.mapmaker.canvas import stroked
from wartable.mapmaker.earth import Array, country_named
from wartable.mapmaker.lattice import pairs
from wartable.mapmaker.plan import Plan

UNCLAIMED = "No Man's Land"
INACCURACY = 8  # km, of a border
QUORUM = 2  # towns that show a country to be in a region
GAPS = (2, 4, 8, 16)  # km, half the widths of the gaps that are looked for
LOOKOUT = 4  # degrees round the map in which a region without towns looks for one


def _nearest_abroad(plan: Plan, points: list[complex]) -> list[str]:
    """For each point, the country of the nearest town, on the map or off it, that no border parts it from."""
    window = plan.projection.window(plan.canvas.low, plan.canvas.high, LOOKOUT)
    towns = [town for town in plan.earth.towns if window.holds(town.lat, town.lon)]
    if not towns:
        return [""] * len(points)
    at = plan.projection.course([(town.lat, town.lon) for town in towns])
    borders = shapely.MultiLineString([pairs(plan.projection.line(line)) for line in plan.earth.borders(window)])
    shapely.prepare(borders)
    found = []
    for point in points:
        nearest = np.argsort(abs(at - point), kind="stable")[:500]
        sights = shapely.linestrings(pairs(np.c_[np.full(len(nearest), point), at[nearest]]))
        clear = nearest[~shapely.intersects(borders, sights)]
        found.append(towns[clear[0]].country if len(clear) else "")
    return found


def _residents(homes: Array, nations: Array, deep: Array) -> dict[int, list[int]]:
    """By region, the countries that it has towns of. One near a border may be on the wrong side of it."""
    found = {}
    for region in np.unique(homes[homes > 0]).tolist():
        here = homes == region
        sure = [nation for nation, towns in Counter(nations[here & deep].tolist()).items() if towns >= QUORUM]
        found[region] = sure or [int(np.bincount(nations[here]).argmax())]
    return found


def _nearest(claims: Array) -> Array:
    """Each unclaimed pixel takes the nearest claim."""
    if not claims.any():
        return claims
    nearest = ndimage.distance_transform_edt(claims == 0, return_distances=False, return_indices=True)
    return np.asarray(claims[tuple(nearest)])


def _parted(plan: Plan, region: Array, clearance: Array, points: Array, nations: Array, deep: Array) -> Array:
    """A region of several countries has a gap in a border. The borders are thickened until it closes."""
    for km in GAPS:
        parts, count = ndimage.label(region & (clearance > km))
        residents = _residents(plan.canvas.read(parts, points), nations, deep)
        if len(residents) > 1 and all(len(each) == 1 for each in residents.values()):
            return _nearest(np.array([residents.get(part, [0])[0] for part in range(count + 1)], np.int16)[parts])
    seeds, voters = np.zeros(region.shape, np.int16), plan.canvas.read(region, points)
    at = plan.canvas.pixels(points[voters])
    seeds[at.imag.astype(int), at.real.astype(int)] = nations[voters]
    return _nearest(seeds)


def _claims(plan: Plan, codes: list[str]) -> Array:
    """By pixel, the place in `codes` of its country, or zero. It adds to `codes`."""
    canvas = plan.canvas

    def number(code: str) -> int:
        if code not in codes:
            codes.append(code)
        return codes.index(code)

    lines = [canvas.pixels(plan.projection.line(line)) for line in plan.earth.borders(canvas.window)]
    borders = stroked(lines, canvas.shape, 3)
    regions, count = ndimage.label(~borders & (plan.survey.land > 0.5))
    steps = ndimage.distance_transform_cdt(~borders)
    clearance = np.where(steps < 0, np.inf, steps * plan.hex_km / canvas.scale)  # km from a border
    points, nations = np.array([*plan.towns.values()], complex), np.array([number(t.country) for t in plan.towns], int)
    deep = canvas.read(clearance, points) > INACCURACY
    residents = _residents(canvas.read(regions, points), nations, deep)
    owners = np.array([residents.get(region, [0])[0] for region in range(count + 1)], np.int16)
    large = np.flatnonzero(np.bincount(regions.ravel()) > canvas.scale**2 / 2)
    if empty := [region for region in large if region and region not in residents]:
        depth = ndimage.distance_transform_cdt(np.pad(regions > 0, 1))[1:-1, 1:-1]
        hearts = [canvas.low + complex(x, y) / canvas.scale for y, x in ndimage.maximum_position(depth, regions, empty)]
        owners[empty] = [*map(number, _nearest_abroad(plan, hearts))]
    claims = owners[regions]
    for region in (regions == region for region, found in residents.items() if len(found) > 1):
        claims[region] = _parted(plan, region, clearance, points, nations, deep)[region]
    return np.asarray(claims)


def claim(plan: Plan) -> None:
    """A hex goes to the country of most of its land."""
    codes = [""]
    claims = _nearest(_claims(plan, codes))
    hexes = plan.canvas.hexes.astype(np.int64)
    weights = (plan.survey.land + 0.01).ravel()
    shares = np.bincount((hexes * len(codes) + claims).ravel(), weights, (hexes.max() + 1) * len(codes))
    owners = shares.reshape(-1, len(codes)).argmax(axis=1)
    for hex, cell in plan.cells.items():
        cell.nation = codes[owners[hex]]


def names(plan: Plan) -> dict[str, str]:
    """By code."""
    given = {country_named(plan.earth, country): name for country, name in plan.recipe.names.items()}
    return {"": UNCLAIMED, **plan.earth.countries, **given}
