"""What the staff knows of the maps whatever the position: ways to a hex, the sweep of a move, and cover."""

from functools import lru_cache
from itertools import combinations

from wartable.ai.fields import FAR, backwards, flood
from wartable.board import grid
from wartable.board.grid import Hex
from wartable.board.reach import Steps, search
from wartable.games.ipw.kit.going import UNDAMAGED, land_steps, rail_steps
from wartable.games.ipw.kit.terrain import Gait
from wartable.games.ipw.kit.theatre import Theatre
from wartable.games.ipw.rules import strengths
from wartable.games.ipw.sides import Side

POINT = 3  # a way is measured in thirds of a movement point, and a hex by rail is one of them
NO_WAY = 255
BOARDING = 3 * POINT  # a rail move takes a whole impulse, however short it is
NEARBY = 14 * POINT
NOW, LATER = 2, 1  # in a sweep: open to attack in the unit's first impulse, or in its second


class Atlas:
    def __init__(self, theatre: Theatre) -> None:
        self._theatre = theatre
        self.cover = lru_cache(maxsize=16384)(self._cover)
        self.approach = lru_cache(maxsize=16384)(self._approach)
        self._steps_back = lru_cache(maxsize=None)(self._find_steps_back)
        self.march = lru_cache(maxsize=1024)(self._march)
        self.journey = lru_cache(maxsize=1024)(self._journey)
        self.ways_in = lru_cache(maxsize=4096)(self._ways_in)
        self.prizes = sorted({*theatre.having("oil"), *theatre.having("installation")})
        self.inshore = sorted({near for hex in theatre.coast for near in theatre.neighbours[hex]} & theatre.sea)
        self.sweep = lru_cache(maxsize=2048)(self._sweep)

    def steps(self, gait: Gait) -> Steps:
        return land_steps(self._theatre, gait, frozenset(), UNDAMAGED)

    def _ways_in(self, gait: Gait, hex: Hex) -> tuple[Hex, ...]:
        """The hexes that it can be entered from."""
        return tuple([near for near, _ in self._steps_back(gait, None)[hex]])

    def _find_steps_back(self, gait: Gait, railways: Side | None) -> Steps:
        steps = [row and tuple([(hex, cost * POINT) for hex, cost in row]) for row in self.steps(gait)]
        if railways:
            steps = [row + rails for row, rails in zip(steps, rail_steps(self._theatre, railways), strict=True)]
        return backwards(steps)

    def _march(self, gait: Gait, goal: Hex) -> bytes:
        """By hex, the cost of marching to a goal nearby."""
        return self._flood(self._steps_back(gait, None), goal, NEARBY, 0)

    def _journey(self, gait: Gait, goal: Hex, side: Side) -> bytes:
        """By hex, the cost of getting to a goal from anywhere, with the help of the side's railways."""
        by_rail = self._flood(self._steps_back(gait, side), goal, NO_WAY, BOARDING)
        return bytes([a if a < b else b for a, b in zip(self.march(gait, goal), by_rail, strict=True)])

    def _flood(self, steps: Steps, goal: Hex, limit: int, extra: int) -> bytes:
        as_byte = [min(cost + extra, NO_WAY) for cost in range(FAR + 1)]
        return bytes([as_byte[cost] for cost in flood(steps, [goal], limit=limit)])

    def _sweep(self, gait: Gait, start: Hex, allowance: int, second: int) -> bytes:
        """By hex, NOW or LATER if a unit could attack there. It keeps a movement point for entering the zone."""
        steps, swept = self.steps(gait), bytearray(self._theatre.size)
        costs = search(steps, start, min(NO_WAY - 1, max(0, allowance + second - 1)), swept, 0, False)[0]
        for here in sorted(costs, key=costs.__getitem__, reverse=True):
            when = NOW if costs[here] < allowance or here == start else LATER
            for there, _ in steps[here]:
                swept[there] = when
        return bytes(swept)

    def _cover(self, hex: Hex, origins: tuple[Hex, ...]) -> tuple[int, ...]:
        """The multiplier of the defence on foot, and mounted. With no origins, no hexside helps."""
        return tuple([strengths.cover(self._theatre, mounted, hex, origins)[0] for mounted in (False, True)])

    def _approach(self, hex: Hex, posts: frozenset[Hex]) -> tuple[tuple[Hex, ...], bool, frozenset[Hex]]:
        """Of an attack from these hexes: them in order, whether they envelop, and the hexes beside it they command."""
        origins, neighbours = tuple(sorted(posts)), self._theatre.neighbours
        enveloped = len(origins) > 2 or any(grid.opposite(hex, a, b) for a, b in combinations(origins, 2))
        return origins, enveloped, posts.union(*map(neighbours.__getitem__, origins)).intersection(neighbours[hex])


@lru_cache(maxsize=4)
def atlas_for(theatre: Theatre) -> Atlas:
    return Atlas(theatre)
