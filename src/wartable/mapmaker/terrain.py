"""Sea and terrain, from the survey and the recipe's outlines."""

from collections import Counter

import numpy as np

from wartable.errors import WartableError
from wartable.mapmaker.earth import DRY, FORESTS, ICE, WETLAND, WOODLAND, Array
from wartable.mapmaker.legends import SEA, TAIWAN
from wartable.mapmaker.plan import Plan, known

LEAST_LAND = 0.12  # of a hex that is not sea
LEAST_SEA = 4  # hexes, of water that does not reach the edge
FEWEST_LAND_HEXES = 40
OPEN = ("clear", "desert")
TUNDRA = 52  # degrees of latitude, beyond which bare ground is no desert


def flood(plan: Plan) -> None:
    survey, lattice = plan.survey, plan.lattice
    dry = survey.dry if plan.recipe.islands else np.minimum(survey.dry, survey.mainland())
    for water in lattice.groups(hex for hex in plan.cells if dry[hex] < LEAST_LAND):
        if len(water) >= LEAST_SEA or any(len(lattice.around[hex]) < 6 for hex in water):
            for hex in water:
                plan.cells[hex].sea = True
    for pin in plan.recipe.pins:
        plan.cells[int(pin.hex)].sea &= pin.offshore
    for hex, override in plan.overrides.items():
        if override.terrain:
            plan.cells[hex].sea = override.terrain == SEA
    land = len(plan.land)
    if not land:
        raise WartableError("That region is all sea. Latitude comes before longitude, and south and west are negative")
    if land < FEWEST_LAND_HEXES:
        raise WartableError(
            f"That region is nearly all sea: {land} of its hexes are land, and a game needs {FEWEST_LAND_HEXES}. "
            "Move it, or take smaller hexes"
        )
    if plan.legend is TAIWAN and land == len(plan.cells):
        raise WartableError("Next War: Taiwan is a game of landings, and that region has no sea. Move it to a coast")


def _rise(plan: Plan, lowland: float, level: float) -> Array:
    """Heights, counted on a plateau from the plateau. A level hex has none."""
    survey = plan.survey
    datum = max(0, np.percentile(survey.height[plan.land], 10) - lowland)
    return np.where(survey.spread >= level * _span(plan), survey.height - datum, 0)


def _span(plan: Plan) -> float:
    """The same hills give a larger hex more spread. The thresholds are for 26 to 30 km."""
    return float((plan.hex_km / min(max(plan.hex_km, 26), 30)) ** 0.6)


def _by_spread(plan: Plan, woods: Array) -> list[tuple[str, Array]]:
    survey = plan.survey
    rise, spread, forest = _rise(plan, 300, plan.recipe.level), survey.spread / _span(plan), woods > 0.42
    if survey.is_fine:
        rough, steep = ((spread > 95) | (rise > 1300)) & ~forest, spread > 300
    else:
        rough, steep = (spread > np.where(forest, 176, 110)) | (rise > 1300), spread > 330
    return [
        ("glacier", survey.share(ICE) > 0.22),
        ("mountain", steep & (rise > 900) | (rise > 2700)),
        ("rough", rough),
        ("forest", forest),
        ("desert", (survey.share(DRY) > 0.5) & (rise < 1200) & (abs(survey.latitude) < TUNDRA)),
    ]


def _by_height(plan: Plan, woods: Array) -> list[tuple[str, Array]]:
    """Its lowest hills are gentle, so less ground counts as level."""
    rise, wooded = _rise(plan, 50, plan.recipe.level / 4), (woods > 0.6) & (plan.survey.dry > 0.2)
    bands = [("highland", rise > 550), ("rough", rise > 130)]
    return [
        ("high_mountain", rise > 2600),
        ("mountain", (rise > 1400) | (plan.survey.share(ICE) > 0.22)),
        *(each for name, band in bands for each in ((f"{name}_woods", band & wooded), (name, band))),
        ("flat_woods", wooded),
    ]


def classify(plan: Plan) -> None:
    survey, legend, cells = plan.survey, plan.legend, plan.cells
    woods = survey.share(FORESTS) + 0.6 * survey.share(WOODLAND)
    tests, plain = (_by_height(plan, woods), "flat") if legend is TAIWAN else (_by_spread(plan, woods), "clear")
    if plan.recipe.wetlands:
        tests.insert(0, ("marsh", (survey.share(WETLAND) > 0.6) & (survey.dry > 0.5) & (survey.spread < 20)))
    for outline in plan.recipe.outlines:
        kind = known("outlines", outline.kind, ["marsh", *legend.colours, *legend.features])
        if kind != SEA and (kind == "marsh" or kind in legend.colours):
            inside = plan.canvas.filled([(True, plan.projection.course(outline.points))])
            tests.insert(0, (kind, plan.canvas.means(inside) > 0.42))
    for hex, cell in cells.items():
        cell.terrain = next((name for name, passed in tests if passed[hex]), plain)
    for hex, cell in cells.items():  # a lone hex of desert in the open, or the reverse, is noise
        near = Counter(cells[each].terrain for each in plan.lattice.around[hex])
        if cell.terrain in OPEN and not near[cell.terrain] and (usual := near.most_common(1)[0][0]) in OPEN:
            cell.terrain = usual
    renamed = legend.renamed | {"marsh": legend.marsh}
    for cell in cells.values():
        cell.terrain = renamed.get(cell.terrain, cell.terrain)
