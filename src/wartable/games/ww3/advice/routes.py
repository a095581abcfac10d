"""Finding a way over the ground, on a hidden lattice whose points snap to the roads.

A route is advice: an answer spells out its path, and `walking.walk` alone says whether that is legal.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from heapq import heappop, heappush
from itertools import pairwise

from wartable.board.plane import Path, Point, between, box_round, length
from wartable.games.ww3.ground.terrain import AIR, Ground
from wartable.games.ww3.ground.walking import Fence, Pace, fences_near, joined, walk
from wartable.games.ww3.kit.charts import BAD, IMPASSABLE

FINE, COARSE = 125, 250  # metres between points, for tactical moves and for marches
SNAP = 1.5  # steps by which a distance on the lattice may be out, since both its ends may lie off their spots
THRIFT = 0.05  # metres nearer a goal that cannot be reached, for which one more metre of the way is worth going
ROW = 4096  # a point's key is row * ROW + column, both counted from 2
# A point's code is its going, plus these. A lane is a road that cannot be left there.
ROAD, LANE, SHUT = 2, 4, 8
NEAR = tuple((dy * ROW + dx, math.sqrt(dx * dx + dy * dy)) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy)
# A knight's move, with the two points that it passes between.
LEAPS = tuple(
    leap
    for x in (-1, 1)
    for y in (-1, 1)
    for leap in ((y * ROW + 2 * x, x, y * ROW + x), (2 * y * ROW + x, y * ROW, y * ROW + x))
)


class Codes(dict[int, int]):
    """Each point's code for one gait, worked out when it is first wanted."""

    def __init__(self, lattice: "Lattice", gait: str, roads: bool) -> None:
        self.lattice, self.gait, self.roads = lattice, gait, roads

    def __missing__(self, key: int) -> int:
        ground, point, margin = self.lattice.ground, self.lattice.point(key), round(self.lattice.step * 0.36)
        code = 0 if ground.holds(point) else SHUT
        if not code and self.gait != AIR:
            shut, paved = ground.in_river(point, margin), self.roads and key in self.lattice.paved
            for piece in ground.filed.meeting(box_round([point], margin)):
                going = piece.terrain.going[self.gait]
                shut = shut or (going == IMPASSABLE and piece.shape.depth(point) > -margin)
                if (piece.terrain.on_road if paved else going) == BAD and piece.shape.holds(point):
                    code = BAD
            code = code + (LANE + ROAD if shut else ROAD) if paved else SHUT if shut else code
        self[key] = code
        return code


class Steps(dict[int, tuple[tuple[int, float], ...]]):
    """From each point, the offset and the cost in moves of each step and leap that one pace can take."""

    def __init__(self, lattice: "Lattice", pace: Pace) -> None:
        self.lattice, self.codes = lattice, lattice.codes(pace)
        self.rates = 1 / pace.metres[0], 1 / pace.metres[1]
        self._alike: dict[object, tuple[tuple[int, float], ...]] = {}  # most points have the same steps, and share them

    def __missing__(self, key: int) -> tuple[tuple[int, float], ...]:
        codes, rates, point, step, found = self.codes, self.rates, self.lattice.point, self.lattice.step, []
        here = codes[key]
        rate = rates[here & BAD]
        for offset, span in NEAR:
            there = codes[key + offset]
            if there != SHUT and not ((here | there) & LANE and not here & there & ROAD):
                metres = length(point(key), point(key + offset)) if (here | there) & ROAD else span * step
                found.append((offset, metres * (rate + rates[there & BAD]) / 2))
        for offset, one, other in LEAPS if here < ROAD else ():
            if here == codes[key + offset] == codes[key + one] == codes[key + other]:
                found.append((offset, math.sqrt(5) * step * rate))
        steps = tuple(found)
        self[key] = steps = self._alike.setdefault(steps, steps)
        return steps


@lru_cache(maxsize=1024)
def _inside(centre: Point, metres: float, step: int) -> list[tuple[int, int]]:
    """The points of a circle: each row, with a bit for each of its columns."""
    x, y, radius, rows = centre[0] / step, centre[1] / step, metres / step, []
    for row in range(max(0, math.ceil(y - radius)), math.floor(y + radius) + 1):
        half = math.sqrt(max(0, radius * radius - (row - y) * (row - y)))
        first, last = max(0, math.ceil(x - half)), math.floor(x + half)
        if first <= last:
            rows.append((row + 2, (8 << last) - (4 << first)))
    return rows


class Lattice:
    def __init__(self, ground: Ground, step: int) -> None:
        self.ground, self.step = ground, step
        self.paved: dict[int, Point] = {}
        self._codes: dict[tuple[str, bool], Codes] = {}
        self._steps: dict[tuple[str, bool, tuple[int, int]], Steps] = {}
        off: dict[int, float] = {}
        for a, b in (line for road in ground.layout.roads for line in pairwise(road)):
            samples = int(length(a, b) * 3 / step) + 1
            for n in range(samples + 1):
                key = self.key(point := between(a, b, n / samples))
                gap = length(point, self.spot(key)) if 0 < n < samples else 0  # a bend has first claim
                if gap < off.get(key, math.inf):
                    off[key], self.paved[key] = gap, point

    def key(self, point: Point) -> int:
        half = self.step // 2
        return ((point[1] + half) // self.step + 2) * ROW + (point[0] + half) // self.step + 2

    def spot(self, key: int) -> Point:
        """Where the point would be if there were no roads."""
        return (key % ROW - 2) * self.step, (key // ROW - 2) * self.step

    def point(self, key: int) -> Point:
        return self.paved.get(key) or self.spot(key)

    def codes(self, pace: Pace) -> Codes:
        if (kind := (pace.gait, pace.roads)) not in self._codes:
            self._codes[kind] = Codes(self, *kind)
        return self._codes[kind]

    def steps(self, pace: Pace) -> Steps:
        if (kind := (pace.gait, pace.roads, pace.metres)) not in self._steps:
            self._steps[kind] = Steps(self, pace)
        return self._steps[kind]

    def _approach(self, goal: Point, fenced: dict[int, int], most: float) -> float:
        """How near a goal the nearest point is that is not fenced, if that is less than `most`."""
        (home, middle), step, ground = divmod(self.key(goal), ROW), self.step, self.ground
        for off in range(ground.depth // step + 2):
            if (off - SNAP) * step > most:
                break
            for row in (home - off, home + off):
                bits = fenced.get(row, 0)
                east, west = ~bits >> middle, ~bits & (1 << middle) - 1  # the nearest free column on each side
                for column, way in ((middle + (east & -east).bit_length() - 1, 1), (west.bit_length() - 1, -1)):
                    while 2 <= row <= ground.depth // step + 3 and 2 <= column <= ground.width // step + 3:
                        if off * off + (column - middle) ** 2 > (most / step + SNAP) ** 2:
                            break
                        if not bits >> column & 1:
                            most = min(most, length(self.point(row * ROW + column), goal))
                        column += way
        return most

    def search(
        self, start: Point, pace: Pace, limit: float, fences: Sequence[Fence] = (), goal: Point | None = None
    ) -> tuple[dict[int, float], dict[int, int]]:
        """The cost in moves of each point reached, and the point before it. With a goal it stops on coming near."""
        steps, ground, far = self.steps(pace), self.ground, math.inf
        fenced = defaultdict[int, int](int)
        for fence in fences:
            for row, columns in _inside(fence.centre, fence.radius, self.step):
                fenced[row] |= columns
        costs, before, heap = dict[int, float](), dict[int, int](), list[tuple[float, float, int]]()
        target = self.key(goal) if goal else None
        goal_row, goal_column = divmod(target or 0, ROW)
        haste = self.step * min(steps.rates) if goal else 0

        best: dict[int, float] = {}  # as `costs`, and nothing beats it at a point that is fenced

        def reach(key: int, cost: float) -> None:
            row, column = divmod(key, ROW)
            if fenced[row] >> column & 1:
                best[key] = -1
            else:
                best[key] = costs[key] = cost
                row, column = row - goal_row, column - goal_column
                heappush(heap, (cost + haste * math.sqrt(row * row + column * column), cost, key))

        fences = fences_near(fences, start, 8 * self.step)  # a first leg is short, even by a bend of the road
        for key in (self.key(start), *(self.key(start) + offset for offset, _ in NEAR)):
            if steps.codes[key] != SHUT and not fenced[key // ROW] >> key % ROW & 1:
                first = walk(ground, leg := (start, self.point(key)), pace, 99, fences)
                if first.stop and (way := joined(ground, *leg, pace)) != leg:
                    first = walk(ground, way, pace, 99, fences)
                if not first.stop:
                    reach(key, first.cost)
        known, toll = best.get, THRIFT * pace.metres[0]
        # A fenced goal is never reached. The search is over when no point that is left could beat the best so far.
        barred = goal if goal and fenced[goal_row] >> goal_column & 1 else None
        floor = (1 - THRIFT) * self._approach(barred, fenced, length(start, barred)) if barred else -far
        floor, least = floor - 2 * THRIFT * SNAP * self.step, far
        while heap:
            ahead, cost, key = heappop(heap)
            if key == target or floor + toll * ahead > least:
                break
            if barred and (score := length(self.point(key), barred) + toll * cost) < least:
                least = score
            if cost <= costs[key] and cost <= limit:
                for offset, more in steps[key]:
                    if cost + more < known(key + offset, far):
                        before[key + offset] = key
                        reach(key + offset, cost + more)
        return costs, before


def lattice(ground: Ground, step: int) -> Lattice:
    if ("lattice", step) not in ground.memo:
        ground.memo["lattice", step] = Lattice(ground, step)
    found: Lattice = ground.memo["lattice", step]
    return found


def route(ground: Ground, start: Point, goal: Point, pace: Pace, limit: float, fences: Sequence[Fence] = ()) -> Path:
    """A quick way to the goal, or to as near it as can be come, looking no further than `limit` moves."""
    straight = walk(ground, (start, goal), pace, 99, fences)
    if not straight.stop and straight.cost <= length(start, goal) / pace.metres[0] + 1e-9:
        return start, goal
    grid = lattice(ground, FINE if pace.metres[0] * limit <= 2500 else COARSE)
    costs, before = grid.search(start, pace, limit, fences, goal)
    if not costs:
        return start, goal
    key = grid.key(goal)
    if key not in costs:
        key = min(costs, key=lambda key: length(grid.point(key), goal) + THRIFT * pace.metres[0] * costs[key])
    keys = [key]
    while keys[-1] in before:
        keys.append(before[keys[-1]])
    found = straightened(ground, [start, *map(grid.point, reversed(keys)), goal], pace, fences)
    return found if straight.stop or walk(ground, found, pace, 99).cost < straight.cost else (start, goal)


def straightened(ground: Ground, points: Sequence[Point], pace: Pace, fences: Sequence[Fence] = ()) -> Path:
    """The same way with every corner cut that costs nothing to cut."""

    def cost(a: Point, b: Point) -> float:
        leg = walk(ground, (a, b), pace, 99, fences)
        return math.inf if leg.stop else leg.cost

    distinct = list(dict.fromkeys(points))
    kept, last, so_far = [distinct[0]], distinct[0], 0.0
    for point in distinct[1:]:
        leg, direct = cost(last, point), cost(kept[-1], point)
        if direct < math.inf and direct <= so_far + leg + 1e-4:
            so_far = direct
        else:
            kept += [last] * (last != kept[-1])
            if leg == math.inf:
                kept += joined(ground, last, point, pace)[1:-1]
                leg = cost(kept[-1], point)
            so_far = leg
        last = point
    return (*kept, last) if last != kept[-1] else tuple(kept)
