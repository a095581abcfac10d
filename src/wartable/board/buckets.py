"""Things on an open table, filed by square so that a search looks only at what is near."""

from collections.abc import Iterator
from typing import Generic, TypeVar

from wartable.board.plane import Box, Point

T = TypeVar("T")


class Buckets(Generic[T]):
    """For things that never move. Each has a box, and answers come in the order of filing."""

    __slots__ = ("_filed", "_size", "_things")

    def __init__(self, size: int = 1000) -> None:
        self._size = size
        self._things: list[T] = []
        self._filed: dict[Point, list[tuple[int, int, int, int, int]]] = {}

    def add(self, thing: T, box: Box) -> None:
        for square in self._squares(box):
            self._filed.setdefault(square, []).append((len(self._things), *box))
        self._things.append(thing)

    def at(self, point: Point) -> list[T]:
        x, y = point
        filed = self._filed.get((x // self._size, y // self._size), ())
        return [self._things[n] for n, west, south, east, north in filed if west <= x <= east and south <= y <= north]

    def meeting(self, box: Box) -> list[T]:
        left, bottom, right, top = box
        filed, things = self._filed, self._things
        found = {
            n
            for square in self._squares(box)
            for n, west, south, east, north in filed.get(square, ())
            if west <= right and left <= east and south <= top and bottom <= north
        }
        return [things[n] for n in sorted(found)]

    def along(self, a: Point, b: Point) -> list[T]:
        (ax, ay), (bx, by) = a, b
        west, east = (ax, bx) if ax < bx else (bx, ax)
        return self.meeting((west, ay, east, by) if ay < by else (west, by, east, ay))

    def _squares(self, box: Box) -> Iterator[Point]:
        size = self._size
        rows = range(box[1] // size, box[3] // size + 1)
        return ((x, y) for x in range(box[0] // size, box[2] // size + 1) for y in rows)


class Crowd:
    """For numbered things that move. Copies share what they can, and equal contents compare equal."""

    __slots__ = ("squares",)
    SIZE = 2000

    def __init__(self, squares: dict[Point, tuple[tuple[int, int, int], ...]] | None = None) -> None:
        self.squares = squares or {}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Crowd) and self.squares == other.squares

    def copy(self) -> "Crowd":
        return Crowd(self.squares.copy())

    def add(self, number: int, point: Point) -> None:
        square = point[0] // self.SIZE, point[1] // self.SIZE
        self.squares[square] = tuple(sorted((*self.squares.get(square, ()), (number, *point))))

    def remove(self, number: int, point: Point) -> None:
        square = point[0] // self.SIZE, point[1] // self.SIZE
        if left := tuple(entry for entry in self.squares.pop(square) if entry[0] != number):
            self.squares[square] = left

    def within(self, point: Point, radius: int) -> list[int]:
        """In number order, those whose distance, to the nearest metre, is no more than the radius."""
        (px, py), size, squares = point, self.SIZE, self.squares
        columns = range((px - radius) // size, (px + radius) // size + 1)
        rows = range((py - radius) // size, (py + radius) // size + 1)
        if len(columns) * len(rows) > len(squares):
            near = [filed for (x, y), filed in squares.items() if x in columns and y in rows]
        else:
            near = [squares[x, y] for x in columns for y in rows if (x, y) in squares]
        limit = radius * radius + radius
        return sorted([n for filed in near for n, x, y in filed if (x - px) ** 2 + (y - py) ** 2 <= limit])

    def nearest(self, point: Point) -> int | None:
        """The lowest number settles a tie."""
        (px, py), size = point, self.SIZE
        column, row = px // size, py // size
        rings = [(max(abs(x - column), abs(y - row)), x, y) for x, y in self.squares]
        best: tuple[int, int] | None = None
        for ring, x, y in sorted(rings):
            if best and ring and ((ring - 1) * size) ** 2 > best[0]:
                break
            here = min([((ax - px) ** 2 + (ay - py) ** 2, n) for n, ax, ay in self.squares[x, y]])
            best = min(best, here) if best else here
        return best[1] if best else None
