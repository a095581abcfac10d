"""Obstacles: whom they stop, when their type is declared, and the die to cross one."""

from itertools import pairwise

from msgspec.structs import replace

from wartable.board.plane import (
    Path,
    cut,
    from_line,
    length,
    nearest_share,
    through_circle,
)
from wartable.games.ww3.events.moves import ObstacleMet, ObstacleSeen
from wartable.games.ww3.events.wording import total
from wartable.games.ww3.ground.terrain import AIR
from wartable.games.ww3.ground.walking import Bar, Fence, Walk
from wartable.games.ww3.rules import gaits, room
from wartable.games.ww3.rules.questions import die
from wartable.games.ww3.sides import NAMES
from wartable.games.ww3.state import Stand, State

OBSTACLE = Bar("An obstacle is in the way. Only a tactical move may try to cross it.", "engineering-g")


def fences_for(state: State, stand: Stand) -> list[Fence]:
    """For moves that roll no dice. An obstacle of unknown type stops them all, so that its secret is kept."""
    if not state.obstacles:
        return []
    return [
        Fence(obstacle.at, state.kit.numbers.stand_m - 0.5, OBSTACLE)
        for number, obstacle in enumerate(state.obstacles)
        if state.make(stand).kind != "helicopter" and (not obstacle.known or stops(state, number, stand))
    ]


def stops(state: State, obstacle: int, stand: Stand) -> bool:
    """engineering-d, engineering-e."""
    kind = gaits.gait(state, stand)
    return kind != AIR and (kind == "tracked") == (state.obstacle_kinds[obstacle] == "anti-tank")


async def cross(state: State, stand: Stand, path: Path) -> Walk | None:
    """engineering-f to engineering-j: as much of a path as the obstacles allow, or None if it is the whole."""
    charts = state.kit.charts
    for metres, number in met_by(state, stand, path):
        declare(state, stand, cut(path, metres))
        if not stops(state, number, stand):
            continue
        key = "heavily_suppressed" if stand.markers >= charts.numbers.heavy_markers else "suppressed"  # engineering-h
        mods = ((key, charts.modifiers[key]),) if stand.markers else ()
        face = await die("engineering-g", f"{state.name(stand)} tries to cross an obstacle")
        state.tell(ObstacleMet("engineering-g", NAMES[state.side(stand)], state.name(stand), number, face, mods))
        if face + total(mods) < charts.numbers.obstacle_score:
            return room.to_a_free_spot(state, cut(path, metres), gaits.pace(state, stand), 99, (), (stand.n,))
    return None


def met_by(state: State, stand: Stand, path: Path) -> list[tuple[float, int]]:
    """How far along a path it first presses against each obstacle."""
    met: dict[int, float] = {}
    radius, so_far = state.kit.numbers.stand_m - 0.5, 0.0
    for a, b in pairwise(path) if state.make(stand).kind != "helicopter" else ():
        for number, obstacle in enumerate(state.obstacles):
            if a != b and (span := through_circle(a, b, obstacle.at, radius)) and nearest_share(obstacle.at, a, b):
                met.setdefault(number, so_far + span[0] * length(a, b))
        so_far += length(a, b)
    return sorted((metres, number) for number, metres in met.items())


def seen_by(state: State, stand: Stand, path: Path) -> list[int]:
    """engineering-f: those whose type is declared to a stand that follows a path."""
    if not state.obstacles or state.side(stand) == state.kit.terms.defender:
        return []
    reach, legs = state.kit.numbers.reveal_m + state.kit.numbers.stand_m + 0.5, list(pairwise((path[0], *path)))
    return [
        number
        for number, obstacle in enumerate(state.obstacles)
        if not obstacle.known and any(from_line(obstacle.at, a, b) < reach for a, b in legs)
    ]


def declare(state: State, stand: Stand, path: Path) -> None:
    for number in seen_by(state, stand, path):
        state.obstacles[number] = replace(state.obstacles[number], known=True)
        state.tell(ObstacleSeen("engineering-f", state.name(stand), number, state.obstacle_kinds[number]))
