"""Where a stand may go, and what follows when it does."""

import math
from collections.abc import Collection, Sequence

from msgspec import Struct
from msgspec.structs import replace

from wartable.board.plane import (
    Path,
    Point,
    bearing,
    distance,
    length,
)
from wartable.games.ww3.events.moves import Trip
from wartable.games.ww3.events.turn import Befell
from wartable.games.ww3.ground.walking import OFF_THE_TABLE, Bar, Fence, Walk, as_far_as, impassable, walk
from wartable.games.ww3.kit.charts import IMPASSABLE
from wartable.games.ww3.rules import gaits, obstacles, room
from wartable.games.ww3.sides import NAMES
from wartable.games.ww3.state import Stand, State

ENEMY = Bar("A stand cannot pass through an enemy.", "house-c")


class Move(Struct, frozen=True, gc=False):
    path: Path  # from the stand's own place, or from its base edge
    facing: int
    cost: float
    terrain: tuple[tuple[str, int], ...] = ()


def enemy_fences(state: State, stand: Stand, reach: int) -> list[Fence]:
    if state.make(stand).kind == "helicopter":
        return []
    radius, enemies = state.kit.numbers.stand_m - 0.5, state.near(1 - state.side(stand), stand.at, reach)
    return [Fence(enemy.at, radius, ENEMY) for enemy in enemies if state.make(enemy).kind != "helicopter"]


def tactical_fences(state: State, stand: Stand) -> list[Fence]:
    return enemy_fences(state, stand, max(state.kit.charts.moves[state.make(stand).mobility]))


def no_room(state: State, stand: Stand, point: Point, ignoring: Collection[int] = ()) -> Bar | None:
    """Why a stand cannot be put down at a point."""
    if not state.ground.holds(point):
        return OFF_THE_TABLE
    going, kind = state.ground.going(point, gaits.gait(state, stand))
    if going == IMPASSABLE:
        return impassable(state.ground, kind, gaits.gait(state, stand))
    return taken(state, point, (stand.n, *ignoring))


def taken(state: State, point: Point, ignoring: Collection[int]) -> Bar | None:
    for crowd in state.index.crowds:
        for n in crowd.within(point, state.kit.numbers.stand_m - 1):
            if n not in ignoring:
                return room.standing_there(state, n)
    return None


def held_back(state: State, stand: Stand, start: Point, end: Point) -> Bar | None:
    """results-q."""
    if not (stand.pinned or stand.repulsed) or state.command(stand).broken:
        return None
    side = state.side(stand)
    if distance(end, state.nearest_enemy(side, end)) >= distance(start, state.nearest_enemy(side, start)):
        return None
    how = "pinned" if stand.pinned else "repulsed"
    return Bar(f"{state.name(stand)} is {how}, and cannot go nearer to the enemy.", "results-q")


def facing_the_enemy(state: State, stand: Stand, point: Point) -> int:
    enemy = state.nearest_enemy(state.units[stand.n].side, point)
    return stand.facing if enemy == point else bearing(point, enemy)


def from_its_place(state: State, stand: Stand, points: Sequence[Point]) -> Path | Bar:
    """The whole path. A helicopter's first point is where it comes on."""
    if stand.place == "table":
        return stand.at, *points
    if not points or points[0][1] != state.edge(state.side(stand)) or not state.ground.holds(points[0]):
        return Bar("A helicopter comes on at a point of its own base edge.", "deploy-b")
    return tuple(points)


def judge(state: State, stand: Stand, points: Sequence[Point], facing: int | None, limit: float) -> Move | Bar:
    """A tactical move of at most `limit` whole moves."""
    if isinstance(path := from_its_place(state, stand, points), Bar):
        return path
    walked = walk(state.ground, path, gaits.pace(state, stand), limit, tactical_fences(state, stand))
    bar = walked.stop or taken(state, path[-1], (stand.n,)) or held_back(state, stand, path[0], path[-1])
    return bar or _move(state, stand, walked, facing)


def _move(state: State, stand: Stand, walked: Walk, facing: int | None) -> Move:
    facing = facing_the_enemy(state, stand, walked.path[-1]) if facing is None else facing
    return Move(walked.path, facing, walked.cost, walked.terrain)


def towards(
    state: State, stand: Stand, path: Path, limit: float, facing: int | None = None
) -> tuple[Move | None, Bar | None]:
    """As much of a whole path as is a legal tactical move, if any is, and why no more."""
    return Mover(state, stand, limit).towards(path, facing)


class Mover:
    """One stand, about to try many paths. It looks round once, for the stands that could be in its way."""

    def __init__(self, state: State, stand: Stand, limit: float) -> None:
        self.state, self.stand, self.limit = state, stand, limit
        self.pace, self.fences = gaits.pace(state, stand), tactical_fences(state, stand)
        self._ground, self._size = state.ground, state.kit.numbers.stand_m
        self._reach = round(max(self.pace.metres) * limit) + 1
        self._neighbours = room.neighbours(state, stand.at, self._reach, (stand.n,))
        self._enemies: list[tuple[float, int, int, int]] = []
        self._free = stand.place == "table" and not (stand.pinned or stand.repulsed)

    def _look_for_enemies(self) -> list[tuple[float, int, int, int]]:
        """All that could be the nearest after a move, by their distance now."""
        state, at, side = self.state, self.stand.at, self.state.side(self.stand)
        farthest = distance(at, state.nearest_enemy(side, at)) + 2 * self._reach + 1
        return sorted([(length(at, (x, y)), x, y, n) for x, y, n in state.index.crowds[1 - side].around(at, farthest)])

    def _facing(self, end: Point) -> int:
        """As `facing_the_enemy`."""
        if not self._enemies and self.stand.place == "table":
            self._enemies = self._look_for_enemies()
        if not self._enemies:
            return facing_the_enemy(self.state, self.stand, end)
        (px, py), gone = end, length(self.stand.at, end) + 1
        least, nearest, enemy = math.inf, 0, end
        for gap, x, y, n in self._enemies:
            if gap > gone and (gap - gone) * (gap - gone) > least:
                break
            square = (x - px) * (x - px) + (y - py) * (y - py)
            if square <= least and (square < least or n < nearest):
                least, nearest, enemy = square, n, (x, y)
        return bearing(end, enemy) if least else self.stand.facing

    def towards(self, path: Path, facing: int | None = None) -> tuple[Move | None, Bar | None]:
        state, stand, near = self.state, self.stand, self._neighbours
        walked = as_far_as(self._ground, path, self.pace, self.limit, self.fences)
        if stand.place != "table":
            near = room.neighbours(state, path[0], self._reach, (stand.n,))
        if room.in_the_way(walked.path[-1], near, self._size):
            walked = room.freed(state, walked, self.pace, self.limit, self.fences, near)
        end = walked.path[-1]
        if not self._free and (
            bar := held_back(state, stand, path[0], end) or (stand.place != "table" and taken(state, end, ()))
        ):
            return None, bar
        if len(walked.path) == 1:
            return None, walked.stop
        return Move(
            walked.path, self._facing(end) if facing is None else facing, walked.cost, walked.terrain
        ), walked.stop


async def past_obstacles(state: State, stand: Stand, move: Move) -> Move:
    walked = await obstacles.cross(state, stand, move.path)
    return Move(walked.path, move.facing, move.cost, walked.terrain) if walked else move


def after(stand: Stand, path: Path, facing: int) -> Stand:
    """move-e, initiative-m: a pivot is no move."""
    if stand.place == "table" and all(point == path[0] for point in path):
        return replace(stand, facing=facing)
    return replace(stand, place="table", at=path[-1], facing=facing, moved=True, fire=False, dug_in=False)


def go(state: State, stand: Stand, path: Path, facing: int) -> Stand:
    """Moves the stand. Its event is told first, so that what it comes to see follows in the log."""
    was = state.stands[stand.n]
    stand = state.put(after(was, path, facing))
    if was.dug_in and not stand.dug_in:
        state.tell(Befell("engineering-b", NAMES[state.side(stand)], state.name(stand), "is no longer dug in"))
    obstacles.declare(state, stand, path)
    return stand


def part_company(state: State, stand: Stand) -> None:
    """tactical-o: foot that are now clear of their carrier no longer share its fate."""
    for foot in state.members(state.units[stand.n].group):
        if foot.carrier is not None and foot.place == "table":
            carrier = state.stands[foot.carrier]
            if carrier.place != "table" or state.gap(foot.at, carrier.at) >= state.kit.numbers.dismount_m:
                state.put(replace(foot, carrier=None))
                state.tell(Befell("tactical-o", NAMES[state.side(foot)], state.name(foot), "is clear of its carrier"))


def trip(state: State, stand: Stand, path: Path, facing: int) -> Trip:
    return Trip(state.name(stand), path, facing, stand.fire)
