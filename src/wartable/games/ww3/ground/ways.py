"""The river and the roads, which follow from where the features lie."""

import math
from heapq import heappop, heappush
from itertools import pairwise

from wartable.board.plane import SINES, Path, Point, bearing, between, box_round, crossing, length, step
from wartable.games.ww3.ground.features import HIGH, TOWNS, Layout
from wartable.games.ww3.ground.terrain import Ground
from wartable.games.ww3.kit.charts import Charts

STRIDE = 250  # metres between the points that a river is traced through
VALLEY = 3250  # the furthest that it strays from its line
LEAST_BRIDGES = 3
BRIDGE_EVERY = 6000
EXIT_EVERY = 6000  # metres of base edge for each road that leaves by it


def river(table: Ground, diagonal: bool) -> Path:
    """ground-m, ground-n: the cheapest way from side to side, where high ground is very dear."""
    columns, rows, bank = table.width // STRIDE, table.depth // STRIDE, table.numbers.river_m // 2 + 70
    tolls: dict[Point, float] = {}

    def line(column: int) -> float:
        meander = 500 * SINES[(column * 17 + table.depth // 100) % 360] + 250 * SINES[column * 41 % 360]
        return meander + table.depth * (0.1 + 0.8 * column / columns if diagonal else 0.5)

    def toll(cell: Point) -> float:
        if cell not in tolls:
            point = cell[0] * STRIDE, cell[1] * STRIDE
            near = [piece for piece in table.filed.meeting(box_round([point], bank)) if piece.kind in HIGH]
            dry = any(piece.shape.away(point) < bank for piece in near)
            tolls[cell] = 1 + abs(point[1] - line(cell[0])) / 400 + 1000 * dry
        return tolls[cell]

    def valley(column: int) -> range:
        return range(max(1, int(line(column) - VALLEY) // STRIDE), min(rows, int(line(column) + VALLEY) // STRIDE))

    heap: list[tuple[float, Point, Point]] = sorted((toll((0, row)), (0, row), (0, row)) for row in valley(0))
    before: dict[Point, Point] = {}
    while True:
        cost, cell, last = heappop(heap)
        if cell in before:
            continue
        before[cell] = last
        if cell[0] == columns:
            break
        for dx, dy in ((1, 0), (1, 1), (1, -1), (0, 1), (0, -1)):
            if (onward := (cell[0] + dx, cell[1] + dy)) not in before and onward[1] in valley(onward[0]):
                heappush(heap, (cost + toll(onward) * math.sqrt(dx * dx + dy * dy), onward, cell))
    cells = [cell]
    while before[cells[-1]] != cells[-1]:
        cells.append(before[cells[-1]])
    points = [(x * STRIDE, y * STRIDE) for x, y in reversed(cells)]
    return points[0], *(between(a, b, 0.5) for a, b in pairwise(points)), (table.width, points[-1][1])


def roads(layout: Layout, charts: Charts) -> tuple[Path, ...]:
    """towns-c, ground-o: the shortest tree of the towns on each bank, bridges, and roads to both base edges."""
    water = Ground(Layout(layout.width, layout.depth, river=layout.river), charts)
    towns = [feature.at for feature in layout.features if feature.kind in TOWNS]
    ways: list[Path] = list(_bridges(layout, water))
    nodes = towns + [end for way in ways for end in way] or [(layout.width // 2, layout.depth // 2)]
    exits = max(1, layout.width // EXIT_EVERY)
    for n in range(exits):
        for y in (0, layout.depth):
            town = min(nodes, key=lambda node: length(node, (layout.width * (2 * n + 1) // (2 * exits), y)))
            ways.append(_winding(water, town, (town[0], y)))
    banks = [[node for node in nodes if _north_of(layout.river, node) == north] for north in (False, True)]
    for bank in banks:
        ways += [_winding(water, a, b) for a, b in _shortest_tree(bank)]
    return tuple(dict.fromkeys(way for way in ways if way[0] != way[-1]))


def _bridges(layout: Layout, water: Ground) -> list[Path]:
    if not layout.river:
        return []
    count, river, reach = max(LEAST_BRIDGES, layout.width // BRIDGE_EVERY), layout.river, water.numbers.river_m * 1.6
    found: list[Path] = []
    for n in range(count):
        middle = min(max(1, len(river) * (2 * n + 1) // (2 * count)), len(river) - 2)
        across = bearing(river[middle - 1], river[middle + 1]) + 90
        found.append(
            (_on(layout, step(river[middle], across, reach)), _on(layout, step(river[middle], across, -reach)))
        )
    return found


def _on(layout: Layout, point: Point) -> Point:
    return min(max(point[0], 0), layout.width), min(max(point[1], 0), layout.depth)


def _north_of(river: Path, point: Point) -> bool:
    return sum((a[0] <= point[0]) != (b[0] <= point[0]) and _below(a, b, point) for a, b in pairwise(river)) % 2 == 1


def _below(a: Point, b: Point, point: Point) -> bool:
    return crossing(a, b, point, (point[0], -1)) is not None


def _shortest_tree(nodes: list[Point]) -> list[tuple[Point, Point]]:
    links = []
    waiting = [((x - nodes[0][0]) ** 2 + (y - nodes[0][1]) ** 2, (x, y), nodes[0]) for x, y in nodes[1:]]
    while waiting:
        waiting.remove(nearest := min(waiting))
        _, (x, y), parent = nearest
        links.append((parent, (x, y)))
        waiting = [
            (gap, entry[1], (x, y)) if (gap := (entry[1][0] - x) ** 2 + (entry[1][1] - y) ** 2) < entry[0] else entry
            for entry in waiting
        ]
    return links


def _winding(water: Ground, a: Point, b: Point) -> Path:
    """A road with gentle bends, or with one wide one if that keeps it out of the river."""
    metres, across = length(a, b), bearing(a, b) + 90
    legs = 1 + int(metres / 700)
    bends = (step(between(a, b, n / legs), across, 70 * SINES[(a[0] + b[1] + 130 * n) % 360]) for n in range(1, legs))
    detours = ((a, step(between(a, b, 0.5), across, metres * side), b) for side in (0.2, -0.2, 0.45, -0.45))
    ways = [tuple(_on(water.layout, point) for point in way) for way in ((a, *bends, b), *detours)]
    width = water.numbers.river_m + water.numbers.road_m
    return next(
        (way for way in ways if not any(water.strips(water.river, *leg, width) for leg in pairwise(way))), ways[0]
    )
