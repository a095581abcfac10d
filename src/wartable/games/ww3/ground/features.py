"""Terrain as it is saved, and the shapes that follow from it."""

from functools import lru_cache
from random import Random
from typing import Annotated, Literal

from msgspec import Meta, Struct

from wartable.board.plane import SINES, Path, Point, Shape, rectangle, turned

FeatureKind = Literal["H", "LFA", "LFA_jungle", "SFH", "SFH_jungle", "wood", "BUA", "MBUA", "rise"]
Size = Annotated[int, Meta(ge=50, le=12_000)]
Side = Annotated[int, Meta(ge=1000, le=200_000)]

MAJOR = ("H", "LFA", "LFA_jungle", "SFH", "SFH_jungle")
MINOR = ("wood", "BUA", "rise")
HIGH = ("H", "SFH", "SFH_jungle", "rise")
FORESTS = ("LFA", "LFA_jungle", "SFH", "SFH_jungle")
TOWNS = ("BUA", "MBUA")


class Feature(Struct, frozen=True, array_like=True, gc=False):
    kind: FeatureKind
    at: Point
    width: Size
    depth: Size
    angle: int = 0
    levels: Annotated[int, Meta(ge=0, le=12)] = 0
    form: int = 0  # picks an irregular outline within the rectangle; 0 is the rectangle itself


class Layout(Struct, frozen=True, cache_hash=True):
    width: Side = 6000
    depth: Side = 6000
    zone: str = ""
    features: tuple[Feature, ...] = ()
    roads: tuple[Path, ...] = ()
    river: Path = ()


@lru_cache(maxsize=256)
def _blob(form: int) -> tuple[tuple[float, float], ...]:
    """A rounded outline that touches each side of the square from -1 to 1."""
    random = Random(f"outline/{form}").random
    squareness, lean, taper = 0.05 + 0.25 * random(), 0.3 * random() - 0.15, 0.5 * random() - 0.25
    points = []
    for degrees in range(0, 360, 20):
        x, y = SINES[degrees], SINES[(degrees + 90) % 360]
        radius = (1 - squareness + squareness / max(abs(x), abs(y))) * (0.93 + 0.07 * random())
        points.append(((x + lean * y) * radius, y * (1 + taper * x) * radius))
    xs, ys = zip(*points, strict=True)
    return tuple(
        (2 * (x - min(xs)) / (max(xs) - min(xs)) - 1, 2 * (y - min(ys)) / (max(ys) - min(ys)) - 1) for x, y in points
    )


def contour(feature: Feature, level: int = 0) -> Shape:
    """Level 0 is the outline. Each one above draws in towards the crest."""
    climbed = level / feature.levels if level else 0
    along, across = 1 - 0.55 * climbed, 1 - 0.9 * climbed
    wide, deep = (along, across) if feature.width >= feature.depth else (across, along)
    width, depth = feature.width * wide, feature.depth * deep
    if not feature.form:
        return rectangle(feature.at, round(width), round(depth), feature.angle)
    return Shape(turned(feature.at, feature.angle, x * width / 2, y * depth / 2) for x, y in _blob(feature.form))


def crest(feature: Feature, outline: Shape) -> tuple[Point, Point]:
    """The long axis, from one side of the outline to the other."""
    x, y = (feature.width / 2, 0.0) if feature.width >= feature.depth else (0.0, feature.depth / 2)
    a, b = turned(feature.at, feature.angle, -x, -y), turned(feature.at, feature.angle, x, y)
    enters, leaves = (2 * share - 1 for share in outline.crossed(a, b) or (0, 1))
    return (
        turned(feature.at, feature.angle, x * enters, y * enters),
        turned(feature.at, feature.angle, x * leaves, y * leaves),
    )
