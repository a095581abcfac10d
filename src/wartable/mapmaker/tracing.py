"""A river's centre line between given points. The data has gaps and braids, so it is the cheapest path along them."""

from itertools import pairwise

import numpy as np
from scipy import ndimage, sparse
from scipy.sparse.csgraph import dijkstra

from wartable.mapmaker.canvas import stroked
from wartable.mapmaker.earth import Array
from wartable.mapmaker.lattice import pairs
from wartable.mapmaker.plan import Plan

FINEST = 12  # pixels to a hex, and never more than one to a kilometre
LARGEST = 400_000  # pixels searched for one leg
WANDER = 0.4  # of a leg's length, that a river may stray to either side
STEPS = ((0, 1), (1, 0), (1, 1), (1, -1))


def _costs(wet: Array, start: complex, goal: complex) -> sparse.csr_matrix:
    """Of ways that cost the same, the one nearest the straight line is a little cheaper. The points are in pixels."""
    rows, columns = wet.shape
    away = ndimage.distance_transform_edt(~wet) if wet.any() else np.full(wet.shape, 3)
    offsets = np.arange(columns) + 0.5 + 1j * (np.arange(rows)[:, None] + 0.5) - start
    astray = abs((offsets * np.exp(-1j * np.angle(goal - start))).imag)
    cost = (1 + 1.5 * np.minimum(away, 3) + astray / 1e6).ravel()
    pixels = np.arange(wet.size).reshape(wet.shape)
    starts = [pixels[: rows - down, max(0, -right) : columns - max(0, right)].ravel() for down, right in STEPS]
    stops = [start + down * columns + right for start, (down, right) in zip(starts, STEPS, strict=True)]
    weights = [(cost[a] + cost[b]) * np.hypot(*step) for a, b, step in zip(starts, stops, STEPS, strict=True)]
    return sparse.csr_matrix((np.hstack(weights), (np.hstack(starts), np.hstack(stops))), (wet.size, wet.size))


def _bounds(a: complex, b: complex) -> tuple[complex, complex]:
    margin = (abs(b - a) * WANDER + 1.5) * (1 + 1j)
    low, high = (complex(end(a.real, b.real), end(a.imag, b.imag)) for end in (min, max))
    return low - margin, high + margin


def _leg(plan: Plan, start: complex, goals: Array, lakes: bool) -> Array:
    """To whichever goal is cheapest to reach."""
    nearest = goals[abs(goals - start).argmin()]
    low, high = _bounds(start, nearest)
    scale = min(FINEST, plan.hex_km, (LARGEST / pairs(np.array(high - low)).prod()) ** 0.5)
    shift = (low - plan.canvas.low) * scale
    low = plan.canvas.low + complex(shift.real // 1, shift.imag // 1) / scale  # every leg shares one grid of pixels
    rows, columns = int((high - low).imag * scale) + 1, int((high - low).real * scale) + 1

    def numbers(points: Array) -> Array:
        x, y = np.floor(pairs((points - low) * scale)).astype(int).T
        return np.asarray((y * columns + x)[(x >= 0) & (x < columns) & (y >= 0) & (y < rows)])

    window = plan.projection.window(low, high, 0.1)
    lines = plan.earth.rivers(window) + (plan.earth.lakes(window) if lakes else [])
    wet = stroked([(plan.projection.line(line) - low) * scale for line in lines], (rows, columns))
    first, last = numbers(np.array([start]))[0], numbers(goals)
    steps = _costs(wet, (start - low) * scale, (nearest - low) * scale)
    costs, before = dijkstra(steps, directed=False, indices=first, return_predecessors=True)
    path = [last[costs[last].argmin()]]
    while path[-1] != first:
        path.append(before[path[-1]])
    y, x = np.divmod(path[::-1], columns)
    return np.asarray(low + (x + 0.5 + 1j * (y + 0.5)) / scale)


def trace(plan: Plan, points: Array, parent: Array | None = None, lakes: bool = False) -> Array:
    """Through the points, and then on to the line of the river that it joins. Far from the map it runs straight.

    The data leaves out a river where it is a reservoir. With `lakes`, it may follow their shores.
    """
    legs = [(a, np.array([b])) for a, b in pairwise(points)] + ([] if parent is None else [(points[-1], parent)])
    canvas, traced = plan.canvas, [points[:0]]
    for start, goals in legs:
        goal = goals[abs(goals - start).argmin()]
        low, high = _bounds(start, goal)
        near = min((high - canvas.low).real, (high - canvas.low).imag, *pairs(np.array(canvas.high - low))) > 0
        traced.append(
            _leg(plan, start, goals, lakes) if near and abs(goal - start) < 400 else np.linspace(start, goal, 20)
        )
    return np.hstack(traced)
