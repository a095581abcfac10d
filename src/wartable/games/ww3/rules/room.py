"""house-c: no stand ends a move on another. A move that is only wished for is drawn back until it has room."""

from collections.abc import Collection, Sequence

from wartable.board.buckets import Thing
from wartable.board.plane import Path, Point, drawn_back, path_length
from wartable.games.ww3.ground.walking import Bar, Fence, Pace, Walk, as_far_as
from wartable.games.ww3.state import State

NOBODY = -1  # stands where another is about to
BACK_OFF = 30  # metres at a time, to find room at the end of a path


def to_a_free_spot(
    state: State,
    path: Path,
    pace: Pace,
    limit: float,
    fences: Sequence[Fence],
    ignoring: Collection[int],
    others: Sequence[Point] = (),
) -> Walk:
    """`others` are places that will be taken."""
    walked = as_far_as(state.ground, path, pace, limit, fences)
    near = neighbours(state, walked.path[-1], path_length(walked.path) + 1, ignoring)
    return freed(state, walked, pace, limit, fences, near + [(x, y, NOBODY) for x, y in others])


def neighbours(state: State, point: Point, reach: int, ignoring: Collection[int]) -> list[Thing]:
    """Those that a stand could touch within a reach of a point, with a stand's width to spare."""
    reach += 2 * state.kit.numbers.stand_m
    return [thing for crowd in state.index.crowds for thing in crowd.around(point, reach) if thing[2] not in ignoring]


def in_the_way(point: Point, near: list[Thing], size: int) -> Thing | None:
    (px, py), limit = point, size * size - size
    west, east = px - size, px + size
    for x, y, n in near:
        if west < x and x < east and (x - px) * (x - px) + (y - py) * (y - py) <= limit:
            return x, y, n
    return None


def freed(state: State, walked: Walk, pace: Pace, limit: float, fences: Sequence[Fence], near: list[Thing]) -> Walk:
    stop, size = walked.stop, state.kit.numbers.stand_m
    while len(short := walked.path) > 1 and (other := in_the_way(short[-1], near, size)):
        stop = stop if other[2] == NOBODY else standing_there(state, other[2])
        while other:
            short = drawn_back(short, BACK_OFF, other[:2], size)
            other = in_the_way(short[-1], near, size) if len(short) > 1 else None
        walked = as_far_as(state.ground, short, pace, limit, fences)
    return walked if stop is walked.stop else Walk(walked.path, walked.cost, stop, walked.terrain)


def standing_there(state: State, n: int) -> Bar:
    return Bar(f"{state.units[n].name} is standing there.", "house-c")
