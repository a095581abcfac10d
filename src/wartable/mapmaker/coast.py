"""The shoreline that is drawn. For play, each hex's terrain says what is sea."""

import shapely

from wartable.mapmaker.lattice import pairs
from wartable.mapmaker.plan import Plan

Ring = list[tuple[float, float]]
MOST_POINTS = 20_000


def _ring(ring: shapely.LinearRing) -> Ring:
    return [(round(x, 3), round(y, 3)) for x, y in ring.coords]


def land(plan: Plan) -> list[list[Ring]] | None:
    """Polygons, each an outer ring and then its lakes. None if no hex is sea or cut off by water."""
    if len(plan.land) == len(plan.cells) and not plan.waters:
        return None
    low, high = plan.canvas.low, plan.canvas.high
    runs: list[tuple[bool, list[shapely.Polygon]]] = []
    for solid, ring in plan.survey.shores:
        if not runs or runs[-1][0] != solid:
            runs.append((solid, []))
        runs[-1][1].append(shapely.Polygon(pairs(ring)).simplify(0.01, preserve_topology=False).buffer(0))
    ground = shapely.Polygon()
    for solid, shapes in runs:
        ground = (ground.union if solid else ground.difference)(shapely.union_all(shapes))
    # Creeks and spits too thin to see are closed and cut off.
    for width in (0.02, -0.04, 0.02):
        ground = shapely.union_all(shapely.buffer(shapely.get_parts(ground), width, quad_segs=2))
    ground &= shapely.box(low.real, low.imag, high.real, high.imag)
    tolerance = 0.012
    while shapely.count_coordinates(drawn := ground.simplify(tolerance)) > MOST_POINTS and tolerance < 0.2:
        tolerance *= 1.5
    return [
        [_ring(part.exterior), *(_ring(lake) for lake in part.interiors if shapely.Polygon(lake).area > 0.05)]
        for part in sorted(shapely.get_parts(drawn), key=lambda part: -part.area)
        if part.area > 0.02
    ]
