"""The general's plans. Each is a set of weights for the staff, with a line that says what it is after."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from wartable.engine.strategy import Plan
from wartable.games.ww3.rules import morale
from wartable.games.ww3.rules.muster import group_name
from wartable.games.ww3.staff.weights import Weights
from wartable.games.ww3.state import State

ADVANCE = Plan("Advance from cover to cover", Weights())
WAIT = Plan("Lie in wait, and shoot at whatever moves", replace(ADVANCE.posture, daring=0))
ASSAULT = Plan("Close with the enemy, and accept the losses", replace(ADVANCE.posture, daring=1.6, wavering=0.7))
VARIED = "caution", "pull", "prospect", "reply"


def plans(state: State, side: int) -> list[Plan[Weights]]:
    return [ADVANCE, WAIT, *_objectives(state, side), ASSAULT]


def _objectives(state: State, side: int) -> Iterator[Plan[Weights]]:
    groups = [n for n in state.groups_of(1 - side) if not (state.commands[n].broken or state.groups[n].support)]
    if len(groups) > 1:
        weakest = max(groups, key=lambda group: morale.shaken(state, group))
        yield Plan(f"Mass against {group_name(state.groups[weakest])}", replace(ADVANCE.posture, quarry=weakest))
    for flank, name in ((-1, "west"), (1, "east")):
        yield Plan(f"Fall on the {name} end of the enemy's line", replace(ADVANCE.posture, flank=flank))


def variations(plan: Plan[Weights], random: Random) -> list[Plan[Weights]]:
    """One weight, half as much again and a third less."""
    name = random.choice(VARIED)
    postures = (replace(plan.posture, **{name: getattr(plan.posture, name) * times}) for times in (1.5, 1 / 1.5))
    return [Plan(plan.idea, posture, plan.merit - 0.1) for posture in postures]
