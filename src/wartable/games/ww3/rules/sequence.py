"""The order of play, from the army lists to the last round."""

from wartable.engine.events import TurnBegan
from wartable.games.ww3.events.turn import PhaseBegan
from wartable.games.ww3.events.wording import clock
from wartable.games.ww3.rules import (
    air,
    battlefield,
    command,
    conditions,
    deployment,
    links,
    marches,
    morale,
    muster,
    obstacles,
    raids,
    screens,
    tactical,
)
from wartable.games.ww3.sides import NAMES
from wartable.games.ww3.state import TURN, State

# Each gives False when the player has finished with it.
PHASES = {"march": marches.act, "air": air.act, "raid": raids.act, "tactical": tactical.act}


async def act(state: State) -> None:
    if state.phase == "command":
        await _begin_turn(state)
    elif state.phase not in PHASES:
        await _prepare(state)
    elif not (_has_work(state) and await PHASES[state.phase](state)):
        _next_phase(state)


async def _prepare(state: State) -> None:
    if state.phase == "muster":
        await muster.act(state)
    elif state.phase == "climate":
        await battlefield.climate(state)
    elif state.phase == "dicing":
        await battlefield.dice_terrain(state)
    elif state.phase == "terrain":
        await battlefield.arrange(state)
    elif state.phase == "edges":
        await battlefield.pick_edges(state)
    elif state.phase == "conditions":
        await conditions.settle(state)
        await _begin_deployment(state, state.first)
    elif not await deployment.act(state):
        if state.phasing == state.first:
            await _begin_deployment(state, 1 - state.first)
            return
        for stand in state.stands:
            if stand.place == "table":
                obstacles.declare(state, stand, (stand.at,))
        state.phase, state.phasing, state.turn = "command", state.first, 1


async def _begin_deployment(state: State, side: int) -> None:
    state.phase, state.phasing = "deploy", side
    state.tell(PhaseBegan("deploy-a", NAMES[side], "deploy"))
    await deployment.draw_up(state)


async def _begin_turn(state: State) -> None:
    """time-a, time-b, sequence-a."""
    if state.phasing == state.first:
        state.tell(
            TurnBegan("time-a", state.turn, state.kit.terms.rounds, "" if state.start is None else clock(state.minutes))
        )
    state.tell(PhaseBegan("sequence-a", NAMES[state.phasing], "command"))
    conditions.keep_time(state)
    await command.act(state)
    _next_phase(state)


def _has_work(state: State) -> bool:
    """The last phase always waits for its player, who can then see the turn's end and take moves back."""
    if state.phase == "march":
        return links.any_leader(state)
    return state.phase == "tactical" or bool(
        air.flights(state, air.cannot_fly if state.phase == "air" else raids.cannot_raid)
    )


def _next_phase(state: State) -> None:
    """sequence-a. A phase with nothing to do is passed over."""
    for phase in TURN[TURN.index(state.phase) + 1 :]:
        state.phase = phase
        if state.phase == "air":
            air.stand_down(state)
        if _has_work(state):
            state.tell(PhaseBegan("sequence-a", NAMES[state.phasing], state.phase))
            return
    screens.clear(state)
    if state.phasing != state.first and state.turn == state.kit.terms.rounds:
        state.finish("house-a", morale.at_the_limit(state))
        return
    state.turn += state.phasing != state.first
    state.phase, state.phasing = "command", 1 - state.phasing
