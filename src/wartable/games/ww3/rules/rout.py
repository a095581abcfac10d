"""The retreat of a battle group that has failed its morale test."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from wartable.board.plane import Path, Point, between, path_length, step
from wartable.games.ww3.advice.routes import route
from wartable.games.ww3.events.moves import Moved
from wartable.games.ww3.events.turn import Befell
from wartable.games.ww3.ground.walking import Bar
from wartable.games.ww3.rules import gaits, movement
from wartable.games.ww3.rules.movement import Move
from wartable.games.ww3.sides import NAMES
from wartable.games.ww3.state import NOWHERE, Stand, State

TURNS = (0, 20, -20, 40, -40, 60, -60)


def gain(state: State, stand: Stand, move: Move) -> int:
    edge = state.edge(state.side(stand))
    return abs(stand.at[1] - edge) - abs(move.path[-1][1] - edge)


def leaves(state: State, stand: Stand, move: Move) -> bool:
    return move.path[-1][1] == state.edge(state.side(stand))


def owed(state: State, stand: Stand, move: Move) -> float:
    """morale-f: half a tactical move, in the going that this move meets."""
    metres = path_length(move.path)
    return (metres / move.cost if move.cost else gaits.pace(state, stand).metres[0]) / 2


def homeward(state: State, stand: Stand) -> list[Move]:
    """The ways back that are good enough, the longest first; or else the best that the ground allows."""
    side, pace, mover = state.side(stand), gaits.pace(state, stand), movement.Mover(state, stand, 1)
    edge, home = state.edge(side), state.forward(side) + 180
    if stand.at[1] == edge:
        return [Move((stand.at,), stand.facing, 0)]

    def goal(turn: int, metres: int) -> Point:
        end = step(stand.at, home + turn, metres)
        if abs(end[1] - stand.at[1]) <= abs(edge - stand.at[1]):
            return end
        return between(stand.at, end, (edge - stand.at[1]) / (end[1] - stand.at[1]))

    def tried(paths: Sequence[Path]) -> list[Move]:
        moves = [move for path in paths if (move := mover.towards(path)[0])]
        return sorted(
            (move for move in moves if gain(state, stand, move) > 0), key=lambda move: -gain(state, stand, move)
        )

    moves = tried([(stand.at, goal(turn, pace.metres[0])) for turn in TURNS])
    if not any(_enough(state, stand, move) for move in moves):
        way = route(state.ground, stand.at, goal(0, 2 * pace.metres[0]), pace, 2, mover.fences)
        moves = tried([way, *(move.path for move in moves)])
    return [move for move in moves if _enough(state, stand, move)] or moves[:1]


def _enough(state: State, stand: Stand, move: Move) -> bool:
    return leaves(state, stand, move) or gain(state, stand, move) >= owed(state, stand, move) - 1


def too_short(state: State, stand: Stand, move: Move) -> Bar | None:
    if _enough(state, stand, move):
        return None
    best = homeward(state, stand)[:1]
    if all(not _enough(state, stand, way) and gain(state, stand, way) <= gain(state, stand, move) for way in best):  # noqa: SIM102
        if gain(state, stand, move) >= 0:
            return None
    return Bar(f"A broken stand must come at least {owed(state, stand, move):,.0f} m nearer its base edge.", "morale-f")


async def retreat(state: State, stand: Stand, move: Move) -> None:
    """morale-f, morale-i."""
    side, move = NAMES[state.side(stand)], await movement.past_obstacles(state, stand, move)
    if path_length(move.path) or move.facing != stand.facing:
        trip = movement.trip(state, stand, move.path, move.facing)
        state.tell(Moved("morale-f", side, trip, "retreats", move.terrain))
    stand = state.put(replace(movement.go(state, stand, move.path, move.facing), done=True))
    if leaves(state, stand, move):
        for n in (stand.n, *[stand.passenger or 0] * (stand.passenger is not None)):
            state.put(Stand(n, "gone", NOWHERE))
            state.tell(Befell("morale-f", side, state.units[n].name, "leaves the table"))
    movement.part_company(state, stand)


def still_to_retreat(state: State) -> list[Stand]:
    """Those nearest home go first, to clear the way."""
    broken = [group for group in state.groups_of(state.phasing) if state.commands[group].broken]
    stands = [stand for group in broken for stand in state.members(group) if stand.place == "table" and not stand.done]
    return sorted(stands, key=lambda stand: abs(stand.at[1] - state.edge(state.phasing)))


async def retreat_the_rest(state: State) -> None:
    for waiting in still_to_retreat(state):
        stand = state.stands[waiting.n]
        if moves := homeward(state, stand):
            await retreat(state, stand, moves[0])
        else:
            state.tell(Befell("morale-f", NAMES[state.phasing], state.name(stand), "has no way back"))
