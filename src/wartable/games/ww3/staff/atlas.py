"""How far every place is from the enemy, by the ground that a kind of stand can cross."""

import math
from collections.abc import Iterable
from heapq import heappop, heappush

from wartable.board.plane import Point, length
from wartable.games.ww3.advice.routes import COARSE, LANE, NEAR, ROAD, ROW, SHUT, lattice
from wartable.games.ww3.ground.terrain import Ground
from wartable.games.ww3.ground.walking import Pace
from wartable.games.ww3.kit.charts import BAD

SLOW = 2.6  # bad going against good, between a march's ratio and a tactical move's
CUT_OFF = 100_000  # metres added where no way leads to the enemy
AROUND = tuple(dy * ROW + dx for dx in range(-3, 4) for dy in range(-3, 4))
Steps = tuple[tuple[int, float], ...]


class Links(dict[int, Steps]):
    """Each lattice point's neighbours, with the metres of good going that a step is worth."""

    def __init__(self, ground: Ground, gait: str) -> None:
        self.grid = lattice(ground, COARSE)
        self.codes = self.grid.codes(Pace(gait, (1, 1), ""))
        self._alike: dict[Steps, Steps] = {}  # most points have the same steps, and share them

    def __missing__(self, key: int) -> Steps:
        codes, point, found = self.codes, self.grid.point, []
        here = codes[key]
        for offset, span in NEAR:
            there = codes[key + offset]
            if there != SHUT and not ((here | there) & LANE and not here & there & ROAD):
                metres = length(point(key), point(key + offset)) if (here | there) & ROAD else span * COARSE
                found.append((offset, metres * (1 + (SLOW - 1) * ((here & BAD) + (there & BAD)) / 2)))
        links = tuple(found)
        self[key] = links = self._alike.setdefault(links, links)
        return links


class Field:
    """It spreads from the goals only as far as it is asked about. Each goal has a handicap in metres."""

    def __init__(self, ground: Ground, gait: str, goals: Iterable[tuple[Point, float]]) -> None:
        if ("links", gait) not in ground.memo:
            ground.memo["links", gait] = Links(ground, gait)
        self.links: Links = ground.memo["links", gait]
        self.grid, self.codes, self.goals = self.links.grid, self.links.codes, list(goals)
        self._best: dict[int, float] = {}
        self._metres: dict[Point, float] = {}
        self._onward: dict[int, int] = {}
        self._heap: list[tuple[float, int]] = []
        for goal, handicap in self.goals:
            home = self.grid.key(goal)
            for key in [home] if self.codes[home] != SHUT else [home + offset for offset in AROUND]:
                cost = handicap + length(goal, self.grid.point(key))
                if key % ROW < ROW // 2 and self.codes[key] != SHUT and cost < self._best.get(key, math.inf):
                    self._best[key] = cost
                    heappush(self._heap, (cost, key))

    def _settled(self, wanted: int) -> float:
        best, heap, links, onward, far = self._best, self._heap, self.links, self._onward, math.inf
        while heap and heap[0][0] < best.get(wanted, far):
            cost, key = heappop(heap)
            if cost <= best[key]:
                for offset, metres in links[key]:
                    if (total := cost + metres) < best.get(next := key + offset, far):
                        best[next], onward[next] = total, key
                        heappush(heap, (total, next))
        return best.get(wanted, far)

    def _entry(self, point: Point) -> tuple[float, int]:
        """The best of the lattice points round a point."""
        corner = (point[1] // COARSE + 2) * ROW + point[0] // COARSE + 2
        codes, best = self.codes, (math.inf, 0)
        keys = [key for key in (corner, corner + 1, corner + ROW, corner + ROW + 1) if codes[key] != SHUT]
        for key in keys or [key for offset, _ in NEAR if codes[key := self.grid.key(point) + offset] != SHUT]:
            cost = self._best.get(key, math.inf)
            if self._heap and self._heap[0][0] < cost:
                cost = self._settled(key)
            if cost <= best[0]:
                cost += length(point, self.grid.point(key)) * (SLOW if codes[key] & BAD else 1.0)
                if (cost, key) < best:
                    best = cost, key
        return best

    def metres(self, point: Point) -> float:
        if (cost := self._metres.get(point)) is None:
            if (cost := self._entry(point)[0]) == math.inf:
                cost = CUT_OFF + min((length(point, goal) for goal, _ in self.goals), default=0)
            self._metres[point] = cost
        return cost

    def trail(self, start: Point, metres: float) -> list[Point]:
        """The way from a point towards the enemy, for about this many metres of good going."""
        cost, key = self._entry(start)
        if cost == math.inf:
            return [start, *sorted((goal for goal, _ in self.goals), key=lambda goal: length(start, goal))[:1]]
        points = [start, self.grid.point(key)]
        while key in self._onward and cost - self._best[key] < metres:
            key = self._onward[key]
            points.append(self.grid.point(key))
        return points
