"""4.0: the sequence of play."""

from collections.abc import Awaitable, Callable, Mapping

from wartable.board.grid import Hex
from wartable.engine.events import TurnBegan
from wartable.games.showdown.events.turn import PhaseBegan
from wartable.games.showdown.kit.counters import UnitNumber
from wartable.games.showdown.rules import bombardment, bridges, combat, engineers, movement, nuclear, setup, support
from wartable.games.showdown.rules.reinforcements import arrive
from wartable.games.showdown.rules.victory import end_game
from wartable.games.showdown.sides import INDIA, PAKISTAN
from wartable.games.showdown.state import (
    ADVANCED,
    ATTACKED,
    BRIDGED,
    DISPLACED,
    FIRED,
    LAID,
    MOVED,
    PINNED,
    REPAIRED,
    TARGETED,
    Phase,
    State,
)

PLAYER_TURN: tuple[Phase, ...] = ("movement", "bombardment", "combat", "mobile_movement", "mobile_combat")

# Each plays one act of its phase, and says whether the phase is over.
ACTS: dict[Phase, Callable[[State], Awaitable[bool]]] = {
    "markers": support.allot_markers,
    "release": nuclear.roll_for_release,
    "movement": movement.move_or_end,
    "bombardment": bombardment.bombard_or_end,
    "combat": combat.attack_or_end,
    "mobile_movement": movement.move_or_end,
    "mobile_combat": combat.attack_or_end,
}


async def act(state: State, plan: Mapping[UnitNumber, Hex]) -> None:
    if not state.announced:
        state.announced = True
        if state.phase == "markers":
            state.tell(TurnBegan("4.1-a", state.turn, state.last_turn))
        state.tell(PhaseBegan(_PHASE_RULES.get(state.phase, "4.1-c"), state.phasing, state.phase))
        if state.phase == "movement" and not state.moves_begun:
            arrive(state)
    if len(state.stocks) < 2:
        await nuclear.roll_stocks(state)
    elif await (setup.place_unit(state, plan) if state.phase == "setup" else ACTS[state.phase](state)):
        _close_phase(state)
        _open_next_phase(state)


_PHASE_RULES: dict[Phase, str] = {"setup": "16.0-f", "markers": "4.1-b", "release": "12.1-d"}


def _close_phase(state: State) -> None:
    if state.phase in ("movement", "combat", "mobile_movement", "mobile_combat"):
        engineers.close_phase(state)
    # 11.1-h: a SAM that fired at a bombardment stays Fired through the Combat Phase.
    state.clear_status(TARGETED | PINNED | (FIRED if state.phase in ("combat", "mobile_combat") else 0))
    state.moves_begun = state.announced = False
    state.bombarded = ()


def _open_next_phase(state: State) -> None:
    """4.1-f, 8.5-m: what a player turn has marked ends with it."""
    if state.phase == "setup":
        _begin_game_turn(state)
    elif state.phase in ("markers", "release"):
        state.phase = PLAYER_TURN[0]
    elif state.phase != PLAYER_TURN[-1]:
        state.phase = PLAYER_TURN[PLAYER_TURN.index(state.phase) + 1]
    else:
        state.clear_status(MOVED | ATTACKED | ADVANCED | DISPLACED)
        if state.phasing == INDIA:
            state.phasing, state.phase = PAKISTAN, PLAYER_TURN[0] if state.released else "release"
        elif state.turn >= state.last_turn:
            end_game(state)
        else:
            state.turn += 1
            _begin_game_turn(state)


def _begin_game_turn(state: State) -> None:
    """10.2-a: India goes first. 16.0-a: no marker is on the map."""
    state.phasing, state.phase = INDIA, "markers"
    support.return_markers(state)
    state.clear_status(REPAIRED | BRIDGED | LAID)
    state.guarded = bridges.guarded_now(state)
    state.demolition_tried = state.repair_tried = state.mended = ()
