"""The moves that are listed for programs. They are a convenience: any legal move is accepted."""

from wartable.board.plane import Point, bearing, distance, path_length, step
from wartable.engine.decisions import Option
from wartable.games.ww3.advice.spots import cover_near
from wartable.games.ww3.events.wording import where
from wartable.games.ww3.rules import marches, movement
from wartable.games.ww3.rules.movement import Move
from wartable.games.ww3.rules.questions import spell
from wartable.games.ww3.state import Stand, State

COVER_SPOTS = 6
ENEMIES = 3
MARGIN = 20  # metres inside or outside a range


def move_option(stand: Stand, move: Move) -> Option[Move]:
    if len(move.path) == 2 and stand.place == "table" and move.path[0] != move.path[1]:  # most are, and this is quicker
        x, y = end = move.path[1]
        return Option(f"move:{x},{y}@{move.facing}", f"Move {distance(move.path[0], end):,} m to ({x}, {y})", move)
    metres = path_length(move.path)
    label = f"Move {metres:,} m to {where(move.path[-1])}" if metres else f"Turn to face {move.facing}°"
    return Option(f"move:{spell(move.path[stand.place == 'table' :], move.facing)}", label, move)


def reach_of(state: State, stand: Stand) -> int:
    weapons = state.kit.charts.weapons
    return max([0, *[weapons[weapon].range or 0 for weapon in state.make(stand).weapons]])


def goals(state: State, stand: Stand, start: Point, metres: int) -> list[Point]:
    """Eight bearings, cover, the roads, each near enemy's range and flank, and the HQ."""
    side, size = state.side(stand), state.kit.numbers.stand_m
    enemy = state.nearest_enemy(side, start)
    half = metres / 2 - 0.25  # so that no rounding takes it past half a move
    ahead, reach = bearing(start, enemy), reach_of(state, stand)
    found = [step(start, ahead + turn, far) for far in (metres, half) for turn in range(0, 360, 45)]
    found += cover_near(state.ground, start, metres, enemy)[:COVER_SPOTS]
    found += [end for line in state.ground.roads.at(start) for end in line]
    near = sorted(state.near(1 - side, start, reach + metres), key=lambda other: distance(start, other.at))
    for other in near[:ENEMIES]:
        back, own = bearing(other.at, start), reach + size - MARGIN
        right, left = step(other.at, other.facing + 60, own), step(other.at, other.facing - 60, own)
        flank = left if distance(start, left) < distance(start, right) else right
        spots = step(other.at, back, own), step(other.at, back, reach_of(state, other) + size + MARGIN), flank
        found += [spot for spot in spots if distance(start, spot) <= metres]
    hq = state.point_of(state.stands[state.command(stand).hq])
    return [*found, hq] if hq else found


def moves(state: State, stand: Stand, limit: float) -> list[Option[Move]]:
    mover, start, found = movement.Mover(state, stand, limit), marches.entry(state, stand), dict[Point, Move]()
    for goal in dict.fromkeys(goals(state, stand, start, round(mover.pace.metres[0] * limit))):
        if move := mover.towards((start, goal))[0]:
            found.setdefault(move.path[-1], move)
    facing = movement.facing_the_enemy(state, stand, start)
    pivot = [Move((start,), facing, 0)] * (stand.place == "table" and facing != stand.facing)
    return [move_option(stand, move) for move in (*found.values(), *pivot)]
