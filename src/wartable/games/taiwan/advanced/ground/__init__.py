"""HQs, supply and repairs: their steps of the sequence of play."""

from wartable.games.taiwan.advanced.phases import REINFORCEMENT
from wartable.games.taiwan.procedures import Step
from wartable.games.taiwan.rules import replacements, supply
from wartable.games.taiwan.state import State


def supply_phase(id: str, phase: str, initiative_only: bool) -> tuple[Step, ...]:
    return (Step(id, phase, phase, "S19.3-a", "nobody", supply.judge, initiative_only=initiative_only),)


ISOLATION: tuple[Step, ...] = ()
TRACK_REPAIR: tuple[Step, ...] = ()
REPAIRS: tuple[Step, ...] = ()
TASK_FORCES: tuple[Step, ...] = ()
REPLACEMENTS = (Step("replacements", REINFORCEMENT, "Replacements", "S16.4-a", "both", replacements.replace_or_end),)


async def upkeep(state: State) -> None:
    """Whatever must follow at once on any act."""
