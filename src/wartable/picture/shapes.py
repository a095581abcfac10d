"""Plane figures and their path data. A point is a complex number, with x to the right and y down."""

import math
from cmath import rect
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeVar

T = TypeVar("T")
K = TypeVar("K", bound=Hashable)
Points = Sequence[complex]


class Frame(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, points: Iterable[complex]) -> "Frame":
        xs, ys = zip(*((point.real, point.imag) for point in points), strict=True)
        return cls(min(xs), min(ys), max(xs), max(ys))

    @classmethod
    def centred(cls, at: complex, width: float, height: float) -> "Frame":
        return cls(at.real - width / 2, at.imag - height / 2, at.real + width / 2, at.imag + height / 2)

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def corner(self) -> complex:
        return complex(self.left, self.top)

    @property
    def centre(self) -> complex:
        return complex(self.left + self.right, self.top + self.bottom) / 2

    @property
    def ring(self) -> list[complex]:
        left, top, right, bottom = self
        return [complex(left, top), complex(right, top), complex(right, bottom), complex(left, bottom)]

    def grown(self, by: float) -> "Frame":
        return Frame(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def moved(self, by: complex) -> "Frame":
        return Frame.around(point + by for point in self.ring)

    def cut(self, to: "Frame") -> "Frame":
        return Frame(*map(max, self[:2], to[:2]), *map(min, self[2:], to[2:]))

    def holds(self, point: complex) -> bool:
        return self.left <= point.real <= self.right and self.top <= point.imag <= self.bottom

    def nearest(self, to: complex) -> complex:
        return complex(min(self.right, max(self.left, to.real)), min(self.bottom, max(self.top, to.imag)))

    def meets(self, other: "Frame") -> bool:
        return (
            self.left < other.right and other.left < self.right and self.top < other.bottom and other.top < self.bottom
        )


def union(frames: Iterable[Frame]) -> Frame:
    return Frame.around(point for frame in frames for point in frame.ring)


def grouped(items: Iterable[T], key: Callable[[T], K]) -> dict[K, list[T]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return dict(groups)


def chains(links: Iterable[tuple[K, K]], stop: Callable[[K], bool] = lambda _: False) -> list[list[K]]:
    """Links joined end to end. A chain ends at a fork or a stop, and a ring ends where it began."""
    arms: dict[K, list[K]] = defaultdict(list)
    for a, b in links:
        arms[a].append(b)
        arms[b].append(a)
    ends = {joint: None for joint, others in arms.items() if len(others) != 2 or stop(joint)}
    found = []
    for start in [*ends, *arms]:
        while arms[start]:
            chain = [start]
            while len(chain) == 1 or (arms[chain[-1]] and chain[-1] not in ends):
                onward = arms[chain[-1]].pop()
                arms[onward].remove(chain[-1])
                chain.append(onward)
            found.append(chain)
    return found


def unit(vector: complex) -> complex:
    return vector / abs(vector) if vector else 1


def figure(value: float, places: int = 1) -> str:
    return f"{round(value, places) + 0.0:.8g}"


def xy(point: complex, places: int = 1) -> str:
    return f"{figure(point.real, places)} {figure(point.imag, places)}"


def whole(point: complex) -> complex:
    return complex(round(point.real), round(point.imag))


def _steps(steps: Iterable[complex]) -> str:
    return " ".join(f"{int(step.real)} {int(step.imag)}" for step in steps).replace(" -", "-")


def line(points: Points) -> str:
    """Through the nearest whole points, by steps, which is a third as long as naming each."""
    points = [*map(whole, points)]
    return f"M{xy(points[0])}l{_steps(b - a for a, b in pairwise(points)) or '0 0'}" if points else ""


def lines(many: Iterable[Points]) -> str:
    return "".join(map(line, many))


def rings(many: Iterable[Points]) -> str:
    return "".join(f"{line(ring)}z" for ring in many if ring)


def polygon(points: Iterable[complex]) -> str:
    """For a figure too small for whole numbers."""
    return f"M{' '.join(map(xy, points))}Z"


def curve(points: Points, reach: float = math.inf, closed: bool = False) -> str:
    """A line whose corners are bends, which begin at most `reach` from them."""
    if len(points) < 3:
        return line(points)

    def towards(corner: complex, other: complex) -> complex:
        return whole(corner + unit(other - corner) * min(reach, abs(other - corner) / 2))

    around = [points[-1], *points, points[0]] if closed else points
    at = towards(points[0], points[-1]) if closed else whole(points[0])
    data = [f"M{xy(at)}"]
    for before, corner, after in zip(around, around[1:], around[2:], strict=False):
        start, end = towards(corner, before), towards(corner, after)
        if abs(start - at) > 1.5:
            data.append(f"l{_steps([start - at])}")
            at = start
        data.append(f"q{_steps([whole(corner) - at, end - at])}")
        at = end
    return "".join(data) + ("z" if closed else f"L{xy(whole(points[-1]))}")


def star(points: int, inner: float, outer: float, at: complex = 0) -> str:
    """With a point upwards."""
    return polygon(at + rect(inner if n % 2 else outer, math.pi * (n / points - 0.5)) for n in range(2 * points))


def hexagon(at: complex, radius: float, pointy: bool = True) -> list[complex]:
    return [at + rect(radius, (n - pointy / 2) * math.pi / 3) for n in range(6)]


def disc(at: complex, radius: float) -> str:
    r, across = figure(radius), figure(2 * radius)
    return f"M{xy(at - radius)}a{r} {r} 0 1 0 {across} 0a{r} {r} 0 1 0-{across} 0"


def inside(point: complex, ring: Points) -> bool:
    crossings = 0
    for a, b in pairwise([*ring, ring[0]]):
        if (a.imag > point.imag) != (b.imag > point.imag):
            crossings += point.real < a.real + (point.imag - a.imag) / (b.imag - a.imag) * (b.real - a.real)
    return crossings % 2 == 1


def from_line(point: complex, a: complex, b: complex) -> float:
    share = ((point - a) / (b - a)).real if a != b else 0
    return abs(point - a - (b - a) * min(1, max(0, share)))
