"""Geometry of an open table. Points are whole metres, x east and y north; bearings are whole degrees from north.

Only arithmetic and square roots touch a fraction, and every machine agrees on those. Sines and bearings are rounded
before use, and none lies near enough to a half for the last digits of a maths library to tip it.
"""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import sqrt

Point = tuple[int, int]
Path = tuple[Point, ...]
Box = tuple[int, int, int, int]  # west, south, east, north
Span = tuple[float, float]  # part of a line: 0 is its start and 1 its end

SINES = tuple(round(math.sin(math.radians(degrees)), 9) for degrees in range(360))


def length(a: Point, b: Point) -> float:
    dx, dy = a[0] - b[0], a[1] - b[1]
    return sqrt(dx * dx + dy * dy)


def distance(a: Point, b: Point) -> int:
    dx, dy = a[0] - b[0], a[1] - b[1]
    return int(sqrt(dx * dx + dy * dy) + 0.5)  # the root of a whole number never ends in a half


def path_length(path: Sequence[Point]) -> int:
    return distance(path[0], path[1]) if len(path) == 2 else round(math.fsum(map(length, path, path[1:])))


def bearing(a: Point, b: Point) -> int:
    return round(math.degrees(math.atan2(b[0] - a[0], b[1] - a[1]))) % 360


def turn(a: int, b: int) -> int:
    """The angle between two bearings, from 0 to 180."""
    return abs((a - b + 180) % 360 - 180)


def step(start: Point, heading: int, metres: float) -> Point:
    return start[0] + round(SINES[heading % 360] * metres), start[1] + round(SINES[(heading + 90) % 360] * metres)


def turned(centre: Point, angle: int, along: float, across: float) -> Point:
    """A point of a figure whose own x axis has been turned clockwise from east."""
    sine, cosine = SINES[angle % 360], SINES[(angle + 90) % 360]
    return centre[0] + round(along * cosine + across * sine), centre[1] + round(across * cosine - along * sine)


def between(a: Point, b: Point, share: float) -> Point:
    return round(a[0] + (b[0] - a[0]) * share), round(a[1] + (b[1] - a[1]) * share)


def cut(path: Sequence[Point], metres: float) -> Path:
    """The start of a path."""
    for n in range(1, len(path)):
        a, b = path[n - 1], path[n]
        leg = length(a, b)
        if leg > metres:
            end = between(a, b, metres / leg) if metres > 0 else a
            return (*path[:n], end) if end != a else tuple(path[:n])
        metres -= leg
    return tuple(path)


def drawn_back(path: Path, stride: int, centre: Point, radius: int) -> Path:
    """Cut by a stride, again and again, until it ends at least a radius from a centre or is only its start."""
    while len(path) > 2:
        path = cut(path, path_length(path) - stride)
        if distance(path[-1], centre) >= radius:
            return path
    (ax, ay), (x, y), (cx, cy) = path[0], path[-1], centre
    while True:
        dx, dy = x - ax, y - ay
        leg = sqrt(dx * dx + dy * dy)
        if (metres := int(leg + 0.5) - stride) <= 0:
            return path[:1]
        x, y = round(ax + dx * (metres / leg)), round(ay + dy * (metres / leg))
        if (x - cx) * (x - cx) + (y - cy) * (y - cy) > radius * radius - radius:
            return path[:1] if (x, y) == path[0] else (path[0], (x, y))


def box_round(points: Iterable[Point], margin: int = 0) -> Box:
    xs, ys = zip(*points, strict=True)
    return min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin


def nearest_share(point: Point, a: Point, b: Point) -> float:
    """Where the line from a to b comes nearest to a point."""
    dx, dy = b[0] - a[0], b[1] - a[1]
    along = (point[0] - a[0]) * dx + (point[1] - a[1]) * dy
    return 0.0 if along <= 0 else min(1.0, along / (dx * dx + dy * dy))


def from_line(point: Point, a: Point, b: Point) -> float:
    share = nearest_share(point, a, b)
    dx, dy = a[0] + (b[0] - a[0]) * share - point[0], a[1] + (b[1] - a[1]) * share - point[1]
    return sqrt(dx * dx + dy * dy)


def crossing(a: Point, b: Point, c: Point, d: Point) -> float | None:
    """Where the line from a to b meets the line from c to d."""
    dx, dy, ex, ey, fx, fy = b[0] - a[0], b[1] - a[1], d[0] - c[0], d[1] - c[1], c[0] - a[0], c[1] - a[1]
    if not (slant := dx * ey - dy * ex):
        return None
    share = (fx * ey - fy * ex) / slant
    return share if 0 <= share <= 1 and 0 <= (fx * dy - fy * dx) / slant <= 1 else None


def through_circle(a: Point, b: Point, centre: Point, radius: float) -> Span | None:
    dx, dy, fx, fy = b[0] - a[0], b[1] - a[1], a[0] - centre[0], a[1] - centre[1]
    square, half, outside = dx * dx + dy * dy, fx * dx + fy * dy, fx * fx + fy * fy - radius * radius
    if not square:
        return (0.0, 1.0) if outside <= 0 else None
    if (spread := half * half - square * outside) < 0:
        return None
    root = sqrt(spread)
    enters, leaves = max(0.0, (-half - root) / square), min(1.0, (-half + root) / square)
    return (enters, leaves) if enters <= leaves else None


def through_strip(a: Point, b: Point, c: Point, d: Point, radius: float) -> Span | None:
    """The part of the line from a to b that is within a radius of the line from c to d."""
    ex, ey = d[0] - c[0], d[1] - c[1]
    square = ex * ex + ey * ey
    ax, ay, dx, dy = a[0] - c[0], a[1] - c[1], b[0] - a[0], b[1] - a[1]
    reach = radius * sqrt(square)
    beside = _within(ax * ey - ay * ex, dx * ey - dy * ex, -reach, reach, (0.0, 1.0))
    if not beside:
        return None
    body = _within(ax * ex + ay * ey, dx * ex + dy * ey, 0, square, beside) if square else None
    if body == beside:
        return body
    parts = [part for part in (body, through_circle(a, b, c, radius), through_circle(a, b, d, radius)) if part]
    return (min(part[0] for part in parts), max(part[1] for part in parts)) if parts else None


def _within(start: float, change: float, low: float, high: float, span: Span) -> Span | None:
    if not change:
        return span if low <= start <= high else None
    one, other = (low - start) / change, (high - start) / change
    if one > other:
        one, other = other, one
    enters, leaves = one if one > span[0] else span[0], other if other < span[1] else span[1]
    return (enters, leaves) if enters <= leaves else None


def hull(points: Iterable[Point]) -> Path:
    """The convex outline, anticlockwise."""

    def half(ordered: Iterable[Point]) -> list[Point]:
        kept: list[Point] = []
        for x, y in ordered:
            while len(kept) > 1:
                (ax, ay), (bx, by) = kept[-2:]
                if (bx - ax) * (y - ay) > (by - ay) * (x - ax):
                    break
                kept.pop()
            kept.append((x, y))
        return kept[:-1]

    ordered = sorted(set(points))
    return (*half(ordered), *half(reversed(ordered)))


class Shape:
    """A convex area. Its boundary belongs to it."""

    __slots__ = ("_circle", "box", "corners", "sides")

    def __init__(self, points: Iterable[Point]) -> None:
        self.corners = corners = hull(points)
        self.box = box_round(corners)
        centre = between(self.box[:2], self.box[2:], 0.5)
        self._circle = *centre, (max(distance(centre, corner) for corner in corners) + 1) ** 2  # that holds it all
        # Each side as its inward normal, and the value of that normal on the side.
        self.sides = tuple(
            (ay - by, bx - ax, (ay - by) * ax + (bx - ax) * ay)
            for (ax, ay), (bx, by) in pairwise(corners + corners[:1])
        )

    @property
    def area(self) -> float:
        return -sum(level for _, _, level in self.sides) / 2

    def holds(self, point: Point) -> bool:
        x, y = point
        west, south, east, north = self.box
        if not (west <= x <= east and south <= y <= north):
            return False
        for nx, ny, level in self.sides:  # noqa: SIM110 (a generator takes twice as long)
            if nx * x + ny * y < level:
                return False
        return True

    def depth(self, point: Point) -> float:
        """How far inside the boundary a point lies. Outside it is negative, and near a corner too small."""
        x, y = point
        return min((nx * x + ny * y - level) / sqrt(nx * nx + ny * ny) for nx, ny, level in self.sides)

    def away(self, point: Point) -> float:
        if self.holds(point):
            return 0.0
        return min(from_line(point, a, b) for a, b in pairwise(self.corners + self.corners[:1]))

    def apart(self, other: "Shape") -> float:
        if any(other.crossed(a, b) for a, b in pairwise(self.corners + self.corners[:1])):
            return 0.0
        return min(*map(self.away, other.corners), *map(other.away, self.corners))

    def crossed(self, a: Point, b: Point) -> Span | None:
        """The part of the line from a to b that lies in it."""
        x, y, dx, dy = a[0], a[1], b[0] - a[0], b[1] - a[1]
        cx, cy, square = self._circle
        aside = (cx - x) * dy - (cy - y) * dx
        if aside * aside > square * (dx * dx + dy * dy):
            return None
        enters, leaves = 0.0, 1.0
        for nx, ny, level in self.sides:
            inside, change = nx * x + ny * y - level, nx * dx + ny * dy
            if inside < 0:
                if inside + change < 0:
                    return None
                if (share := -inside / change) > enters:
                    enters = share
            elif inside + change < 0 and (share := -inside / change) < leaves:
                leaves = share
        return (enters, leaves) if enters <= leaves else None


def rectangle(centre: Point, width: int, depth: int, angle: int = 0) -> Shape:
    return Shape(turned(centre, angle, x * width / 2, y * depth / 2) for x in (-1, 1) for y in (-1, 1))
