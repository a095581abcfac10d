"""Things on an open table, filed so that a search looks only at what is near."""

from bisect import bisect_left
from typing import Generic, TypeVar

from wartable.board.plane import Box, Point

T = TypeVar("T")
Thing = tuple[int, int, int]  # in a crowd: its x, its y and its number

FAR = 1 << 62
REMEMBERED = 20_000  # blocks of squares


class Buckets(Generic[T]):
    """For things that never move. Each has a box, and answers come in the order of filing."""

    __slots__ = ("_blocks", "_filed", "_size", "_things")

    def __init__(self, size: int = 1000) -> None:
        self._size = size
        self._things: list[tuple[T, int, int, int, int]] = []
        self._filed: dict[Point, list[int]] = {}
        self._blocks: dict[Box, list[tuple[T, int, int, int, int]]] = {}  # what is filed in a block of squares

    def add(self, thing: T, box: Box) -> None:
        for square in _squares(*(edge // self._size for edge in box)):
            self._filed.setdefault(square, []).append(len(self._things))
        self._things.append((thing, *box))
        self._blocks = {}

    def at(self, point: Point) -> list[T]:
        return self.along(point, point)

    def meeting(self, box: Box) -> list[T]:
        return self.along(box[:2], box[2:])

    def along(self, a: Point, b: Point) -> list[T]:
        """Those that meet the box round a line."""
        (left, bottom), (right, top), size, found = a, b, self._size, []
        if left > right:
            left, right = right, left
        if bottom > top:
            bottom, top = top, bottom
        if (near := self._blocks.get(block := (left // size, bottom // size, right // size, top // size))) is None:
            near = self._gather(block)
        for thing, west, south, east, north in near:
            if west <= right and left <= east and south <= top and bottom <= north:
                found.append(thing)
        return found

    def _gather(self, block: Box) -> list[tuple[T, int, int, int, int]]:
        if len(self._blocks) >= REMEMBERED:
            self._blocks = {}
        numbers = {n for square in _squares(*map(int, block)) for n in self._filed.get(square, ())}
        near = self._blocks[block] = [self._things[n] for n in sorted(numbers)]
        return near


def _squares(west: int, south: int, east: int, north: int) -> list[Point]:
    return [(x, y) for x in range(west, east + 1) for y in range(south, north + 1)]


class Crowd:
    """For numbered things that move, in order from west to east, the way that armies spread. Copies share it all.

    Distances are taken to the nearest metre.
    """

    __slots__ = ("_things", "_xs")

    def __init__(self, xs: tuple[int, ...] = (), things: tuple[Thing, ...] = ()) -> None:
        self._xs, self._things = xs, things

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Crowd) and self._things == other._things

    def copy(self) -> "Crowd":
        return Crowd(self._xs, self._things)

    def add(self, number: int, point: Point) -> None:
        xs, things = self._xs, self._things
        at = bisect_left(things, thing := (*point, number))
        self._xs, self._things = (*xs[:at], point[0], *xs[at:]), (*things[:at], thing, *things[at:])

    def remove(self, number: int, point: Point) -> None:
        xs, things = self._xs, self._things
        at = bisect_left(things, (*point, number))
        self._xs, self._things = xs[:at] + xs[at + 1 :], things[:at] + things[at + 1 :]

    def within(self, point: Point, radius: int) -> list[int]:
        """In number order."""
        px, py = point
        xs, limit, found = self._xs, radius * radius + radius, []
        for x, y, n in self._things[bisect_left(xs, px - radius) : bisect_left(xs, px + radius + 1)]:
            if (x - px) * (x - px) + (y - py) * (y - py) <= limit:
                found.append(n)
        found.sort()
        return found

    def any_within(self, point: Point, radius: int) -> bool:
        px, py = point
        xs, limit = self._xs, radius * radius + radius
        for x, y, _ in self._things[bisect_left(xs, px - radius) : bisect_left(xs, px + radius + 1)]:
            if (x - px) * (x - px) + (y - py) * (y - py) <= limit:
                return True
        return False

    def around(self, point: Point, radius: int) -> list[Thing]:
        """Those in the square round a circle."""
        (px, py), xs = point, self._xs
        strip = self._things[bisect_left(xs, px - radius) : bisect_left(xs, px + radius + 1)]
        return [thing for thing in strip if -radius <= thing[1] - py <= radius]

    def nearest(self, point: Point) -> int | None:
        """The lowest number settles a tie."""
        px, py = point
        things, least, found = self._things, FAR, 0
        middle = bisect_left(self._xs, px)
        for outwards in (things[middle:], things[middle - 1 :: -1]) if middle else (things,):
            for x, y, n in outwards:
                if (square := (x - px) * (x - px)) > least:
                    break
                square += (y - py) * (y - py)
                if square <= least and (square < least or n < found):
                    least, found = square, n
        return found if things else None
