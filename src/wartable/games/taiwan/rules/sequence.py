"""S3.0: going through the steps of a turn, whichever version of the game lists them."""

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
    phase = [each for each in state.kit.procedures.steps.values() if each.phase == step.phase]
    return step is next(each for each in phase if is_played(state, each))


def _next_step(state: State) -> None:
    steps = [*state.kit.procedures.steps.values()]
    later = [step for step in steps[steps.index(state.now) + 1 :] if is_played(state, step)]
    state.turn += not later
    state.step = (later or state.kit.procedures.turn)[0].id
    state.second_go = state.announced = False
