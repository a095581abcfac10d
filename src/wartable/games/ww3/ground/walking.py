"""Following a path over the ground. This one walk judges every move, and shortens those that are only wished for."""

import math
from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from wartable.board.plane import Path, Point, between, cut, length, path_length
from wartable.games.ww3.ground.terrain import OPEN, Ground
from wartable.games.ww3.kit.charts import IMPASSABLE

ROUNDING = 0.499  # metres beyond a move's limit: it is measured to the nearest metre
BARRED_BY = {"H": "terrain-q", "LFA": "terrain-m", "wood": "terrain-m", "LFA_jungle": "terrain-o", "river": "ground-p"}


class Bar(Struct, frozen=True, gc=False):
    """Why something cannot be done."""

    reason: str
    rule: str


class Pace(Struct, frozen=True, gc=False):
    gait: str
    metres: tuple[int, int]  # of a whole move, in good going and in bad
    rule: str
    roads: bool = True

    def words(self, moves: float = 1) -> str:
        good, bad = (round(metres * moves) for metres in self.metres)
        return f"{good:,} m" if good == bad else f"{good:,} m in good going, {bad:,} m in bad"


class Fence(Struct, frozen=True, gc=False):
    """A circle that a stand's centre may leave but not go further into."""

    centre: Point
    radius: float
    bar: Bar


class Walk(Struct, frozen=True, gc=False):
    path: Path  # as far as it could be followed
    cost: float  # in whole moves
    stop: Bar | None = None
    terrain: tuple[tuple[str, int], ...] = ()  # metres of each kind that is not open ground


OFF_THE_TABLE = Bar("That is off the table.", "house-c")


def impassable(ground: Ground, kind: str, gait: str) -> Bar:
    if kind == "river":
        return Bar("The river can be crossed only by a bridge.", "ground-p")
    rule = BARRED_BY.get(kind, "terrain-k" if gait == "foot" else "terrain-h")
    return Bar(f"{ground.charts.terrain[kind].name} is impassable to it off the roads.", rule)


@lru_cache(maxsize=256)
def _too_far(pace: Pace, limit: float) -> Bar:
    return Bar(f"That is beyond its move: {pace.words(limit)}.", pace.rule)


def walk(ground: Ground, path: Sequence[Point], pace: Pace, limit: float = 1.0, fences: Sequence[Fence] = ()) -> Walk:
    spent, most, stretches, b = 0.0, limit + ROUNDING / pace.metres[0], OPEN, path[0]
    crossed: dict[str, float] = {}
    for n in range(1, len(path)):
        a, b = b, path[n]
        if a == b:
            continue
        x, y = b
        last, stop = 1.0, None
        if not (0 <= x <= ground.width and 0 <= y <= ground.depth):
            last, stop = _to_the_edge(ground, a, b), OFF_THE_TABLE
        if fences:
            last, stop = _first_fence(a, b, fences, last, stop)
        x, y = x - a[0], y - a[1]
        start, metres, stretches = 0.0, math.sqrt(x * x + y * y), ground.stretches(a, b, pace.gait, pace.roads)
        for end, going, kind in stretches:
            if going == IMPASSABLE:
                last, stop = start, impassable(ground, kind, pace.gait)
                break
            end, rate = end if end < last else last, metres / pace.metres[going]
            if spent + (end - start) * rate > most:
                end = last = max(start, start + (limit - spent) / rate)
                stop = _too_far(pace, limit)
            spent += (end - start) * rate
            if kind != "open":
                crossed[kind] = crossed.get(kind, 0) + (end - start) * metres
            if (start := end) >= last:
                break
        if stop:
            end_point = between(a, b, last)
            return Walk((*path[:n], end_point) if end_point != a else tuple(path[:n]), spent, stop)
    if spent and (stretches is not OPEN or ground.layout.river) and ground.bars(b, pace.gait):  # on a boundary
        return Walk(tuple(path), spent, impassable(ground, ground.going(b, pace.gait)[1], pace.gait))
    terrain = tuple([(kind, round(metres)) for kind, metres in crossed.items()]) if crossed else ()
    return Walk(tuple(path), spent, None, terrain)


def fences_near(fences: Sequence[Fence], point: Point, metres: float) -> list[Fence]:
    """Those that a path of this length could meet."""
    return [fence for fence in fences if length(point, fence.centre) <= fence.radius + metres]


def _first_fence(
    a: Point, b: Point, fences: Sequence[Fence], last: float, stop: Bar | None
) -> tuple[float, Bar | None]:
    """Where a line first goes further into a fence, if that is before `last`."""
    ax, ay = a
    dx, dy = b[0] - ax, b[1] - ay
    square = dx * dx + dy * dy
    for fence in fences:
        x, y = fence.centre
        x, y = x - ax, y - ay
        if (towards := x * dx + y * dy) > 0:
            spread = towards * towards - square * (x * x + y * y - fence.radius * fence.radius)
            if spread >= 0 and (enters := max(0.0, (towards - math.sqrt(spread)) / square)) < last:
                last, stop = enters, fence.bar
    return last, stop


def as_far_as(ground: Ground, path: Sequence[Point], pace: Pace, limit: float, fences: Sequence[Fence] = ()) -> Walk:
    """A legal walk along the start of a path. Its `stop` says why it is no longer."""
    first = tried = walk(ground, path, pace, limit, fences)
    if not first.stop:
        return first
    for back in (0, 1, 2, 10, 40) if first.stop.rule == pace.rule else (2, 2, 10, 40):
        shorter = cut(tried.path, path_length(tried.path) - back) if back else tried.path
        if not (tried := walk(ground, shorter, pace, limit, fences)).stop:
            return Walk(tried.path, tried.cost, first.stop, tried.terrain)
    return Walk((path[0],), 0.0, first.stop)


def _to_the_edge(ground: Ground, a: Point, b: Point) -> float:
    across = (min(max(b[0], 0), ground.width) - a[0]) / (b[0] - a[0]) if b[0] != a[0] else 1.0
    up = (min(max(b[1], 0), ground.depth) - a[1]) / (b[1] - a[1]) if b[1] != a[1] else 1.0
    return max(0.0, min(across, up))


def joined(ground: Ground, a: Point, b: Point, pace: Pace) -> Path:
    """A short leg: straight, or by a bend of the road if that is the only way."""
    if not walk(ground, (a, b), pace, 99).stop:
        return a, b
    bends = {end for line in ground.roads.along(a, b) for end in line}
    for detour, bend in sorted((length(a, bend) + length(bend, b), bend) for bend in bends)[:3]:
        if detour < 2.5 * length(a, b) and not walk(ground, (a, bend, b), pace, 99).stop:
            return a, bend, b
    return a, b
