"""The moves that are listed for programs. They are a convenience: any legal move is accepted."""

from wartable.board.plane import Path, Point, bearing, distance, path_length, step
from wartable.engine.decisions import Option
from wartable.games.ww3.events.wording import where
from wartable.games.ww3.ground.spots import cover_near
from wartable.games.ww3.rules import marches, movement
from wartable.games.ww3.rules.movement import Move
from wartable.games.ww3.rules.questions import spell
from wartable.games.ww3.state import Stand, State

COVER_SPOTS = 6
ENEMIES = 3
MARGIN = 20  # metres inside or outside a range


def move_option(stand: Stand, move: Move) -> Option[Move]:
    metres = path_length(move.path)
    label = f"Move {metres:,} m to {where(move.path[-1])}" if metres else f"Turn to face {move.facing}°"
    return Option(f"move:{spell(move.path[stand.place == 'table' :], move.facing)}", label, move)


def reach_of(state: State, stand: Stand) -> int:
    weapons = state.kit.charts.weapons
    return max((weapons[weapon].range or 0 for weapon in state.make(stand).weapons), default=0)


def goals(state: State, stand: Stand, start: Point, metres: int) -> list[Point]:
    """Eight bearings, cover, the roads, each near enemy's range and flank, and the HQ."""
    side, size = state.side(stand), state.kit.numbers.stand_m
    enemy = state.nearest_enemy(side, start)
    half = metres / 2 - 0.25  # so that no rounding takes it past half a move
    found = [step(start, bearing(start, enemy) + turn, far) for far in (metres, half) for turn in range(0, 360, 45)]
    found += cover_near(state.ground, start, metres, enemy)[:COVER_SPOTS]
    found += [end for line in state.ground.roads.at(start) for end in line]
    near = sorted(
        state.near(1 - side, start, reach_of(state, stand) + metres), key=lambda other: distance(start, other.at)
    )
    for other in near[:ENEMIES]:
        back, own = bearing(other.at, start), reach_of(state, stand) + size - MARGIN
        flank = min(
            (step(other.at, other.facing + turn, own) for turn in (60, -60)), key=lambda at: distance(start, at)
        )
        spots = step(other.at, back, own), step(other.at, back, reach_of(state, other) + size + MARGIN), flank
        found += [spot for spot in spots if distance(start, spot) <= metres]
    hq = state.point_of(state.stands[state.command(stand).hq])
    return [*found, hq] if hq else found


def moves(state: State, stand: Stand, limit: float) -> list[Option[Move]]:
    start, metres = marches.entry(state, stand), round(movement.pace(state, stand).metres[0] * limit)
    fences, found = movement.tactical_fences(state, stand), dict[Point, Move]()
    for goal in dict.fromkeys(goals(state, stand, start, metres)):
        path: Path = start, goal
        if move := movement.towards(state, stand, path, limit, fences=fences)[0]:
            found.setdefault(move.path[-1], move)
    facing = movement.facing_the_enemy(state, stand, start)
    pivot = [Move((start,), facing, 0)] * (stand.place == "table" and facing != stand.facing)
    return [move_option(stand, move) for move in (*found.values(), *pivot)]
