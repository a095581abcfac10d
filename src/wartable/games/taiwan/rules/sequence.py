"""S3.0: going through the steps of a turn, whichever version of the game lists them."""

from collections.abc import Iterable

from wartable.engine.events import TurnBegan
from wartable.games.taiwan.events.turn import StepBegan
from wartable.games.taiwan.procedures import Step
from wartable.games.taiwan.rules import marches
from wartable.games.taiwan.state import LANDED, SEGMENT_FLAGS, STALLED, State


def is_played(state: State, step: Step) -> bool:
    """S3.0-a."""
    return bool(step.used(state)) and not (step.initiative_only and state.initiative is None)


async def act(state: State) -> None:
    step = state.now
    if is_played(state, step):
        if not state.announced:
            _announce(state, step)
        over = await step.play(state)
        if not state.result:
            await state.kit.procedures.upkeep(state)
        if not over or state.result:
            return
    state.clear_status(SEGMENT_FLAGS)
    state.left, state.lifted, state.unloaded, state.resolved = {}, {}, {}, ()
    state.passed = ()
    if step.who == "both" and not state.second_go and is_played(state, step):
        state.second_go = True
    else:
        _next_step(state)


def _announce(state: State, step: Step) -> None:
    """A segment has a heading of its own, and the other steps share their phase's."""
    turn = state.kit.procedures.turn
    state.announced = True
    if step is turn[0]:
        state.tell(TurnBegan("S1.0-c", state.turn, state.kit.terms.turns))
        marches.tell_of_refugees(state)
    if step.kind != "other":
        state.tell(StepBegan(step.rule, step.id, state.actor))
    elif _opens_its_phase(state, step):
        state.tell(StepBegan(step.rule, step.id))
    if step.kind == "movement":
        state.clear_status(LANDED)
        state.clear_status(STALLED, state.actor)


def _opens_its_phase(state: State, step: Step) -> bool:
    return step is _first_played(state, state.kit.procedures.phases[step.phase])


def _first_played(state: State, steps: Iterable[Step]) -> Step | None:
    for step in steps:
        if is_played(state, step):
            return step
    return None


def _next_step(state: State) -> None:
    following = _first_played(state, state.kit.procedures.after[state.step])
    state.turn += not following
    state.step = (following or state.kit.procedures.turn[0]).id
    state.second_go = state.announced = False
