"""S16.2-a: missions made by turns, until both sides have passed. A side that passes is out for the step."""

from wartable.engine.decisions import END, Option
from wartable.games.taiwan.sides import ENEMY, SIDES
from wartable.games.taiwan.state import State

PASS: Option[None] = Option(END.id, "Make no more of these strikes", None)


def hand_over(state: State, passed: bool) -> bool:
    """After a side's go. Says whether the step is over."""
    side = state.actor
    state.passed += (side,) * passed
    if ENEMY[side] not in state.passed:
        state.second_go = not state.second_go
    return len(state.passed) == len(SIDES)
