"""The names of countries and rivers, each where it covers least."""

from collections import defaultdict

import numpy as np
import shapely

from wartable.board.grid import Hex
from wartable.board.sheet import Label
from wartable.mapmaker import countries
from wartable.mapmaker.earth import Array
from wartable.mapmaker.lattice import pairs
from wartable.mapmaker.plan import Plan

LETTER = {"country": 0.6, "neutral": 0.28}  # widths, in hexes
FEWEST_HEXES = 12  # of a country that is named
FEWEST_CORNERS = 7  # of a river that is named


def _stroke(a: complex, b: complex, width: float) -> shapely.Polygon:
    return shapely.LineString(pairs(np.array([a, b]))).buffer(width)


def _room(label: Label) -> shapely.Polygon:
    half = LETTER[label.kind] * len(label.text) / 2
    return shapely.box(label.x - half, label.y - 0.4, label.x + half, label.y + 0.4)


def _clutter(plan: Plan) -> shapely.STRtree:
    shapes = [_room(label) for label in plan.labels if label.kind == "country"]
    for hex, sited in plan.places.items():
        at, half = plan.cells[hex].spot, 0.1 * len(sited.place.name) + 0.1
        shapes.append(shapely.box(at.real - half, at.imag - 0.4, at.real + half, at.imag + 0.6))
    shapes += [
        _stroke(plan.cells[a].spot, plan.cells[b].spot, 0.06) for net in plan.routes.values() for a, b in sorted(net)
    ]
    return shapely.STRtree(shapes)


def _covered(shape: shapely.Polygon, clutter: shapely.STRtree) -> float:
    return float(shapely.area(shapely.intersection(shape, clutter.geometries[np.sort(clutter.query(shape))])).sum())


def _name_country(plan: Plan, name: str, hexes: list[Hex], clutter: shapely.STRtree) -> None:
    """Deep in its own land. Large letters are for a country in play that has room for them."""
    centres, own = plan.lattice.centres, set(hexes)
    middle = sum(centres[hex] for hex in hexes) / len(hexes)
    for kind in ("country", "neutral") if plan.in_play(hexes[0]) else ("neutral",):
        line = np.linspace(-0.5, 0.5, 15) * (LETTER[kind] * len(name) + 1)
        fitting = [
            Label(name, kind, centres[hex].real, centres[hex].imag, 0)
            for hex in sorted(hexes, key=lambda hex: abs(centres[hex] - middle))[:300]
            if own.issuperset(plan.lattice.hexes_at(centres[hex] + line).tolist())
        ]
        if fitting:
            costs = [_covered(_room(each), clutter) + 0.08 * abs(complex(each.x, each.y) - middle) for each in fitting]
            plan.labels.append(fitting[int(np.argmin(costs))])
            return


def _name_river(plan: Plan, name: str, share: float, corners: Array, clutter: shapely.STRtree) -> None:
    corners = corners[plan.canvas.holds(corners)]
    if len(corners) < FEWEST_CORNERS:
        return
    wanted, river, tried = int(len(corners) * share), shapely.LineString(pairs(corners)), []
    for n in range(max(2, wanted - 8), min(len(corners) - 2, wanted + 9)):
        run = corners[n + 2] - corners[n - 2]
        along = run / abs(run) * (1 if run.real > 1e-6 else -1)
        for bank in (-0.4j, 0.4j):
            at = corners[n - 2 : n + 3].mean() + along * bank
            room = _stroke(at - along * 0.06 * len(name), at + along * 0.06 * len(name), 0.14)
            cost = _covered(room, clutter) + abs(n - wanted) / 500 + room.intersection(river).length / 10
            tried.append((cost, Label(name, "river", at.real, at.imag, round(np.degrees(np.angle(along))))))
    plan.labels.append(min(tried, key=lambda each: each[0])[1])


def letter(plan: Plan) -> None:
    for label in plan.recipe.labels:
        at = plan.projection.point(label.at)
        plan.labels.append(Label(label.text, label.kind, at.real, at.imag, label.angle))
    if plan.recipe.finds("labels"):
        names, lands, clutter = countries.names(plan), defaultdict(list), _clutter(plan)
        for hex in plan.land:
            lands[plan.cells[hex].nation].append(hex)
        for code, hexes in lands.items():
            if code and len(hexes) >= FEWEST_HEXES and all(label.text != names[code] for label in plan.labels):
                _name_country(plan, names[code], plan.lattice.groups(hexes)[0], clutter)
    clutter = _clutter(plan)
    for name, share, corners in plan.courses:
        _name_river(plan, name, share, corners, clutter)
