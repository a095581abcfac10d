"""S16.0-a: the names of the phases, and the segments that both versions of the game have."""

from wartable.games.taiwan.procedures import Step
from wartable.games.taiwan.standard import STANDARD
from wartable.games.taiwan.state import State

SET_UP, INITIATIVE, AIR_NAVAL = "Set-up", "Initiative", "Air and Naval"
REORGANIZATION, REINFORCEMENT = "Reorganization", "Reinforcement and Replacement"


def segments(initiative: bool) -> tuple[Step, ...]:
    """S14.0-a."""
    return tuple(step for step in STANDARD.turn if step.kind != "other" and step.initiative_only == initiative)


def ground_war(state: State) -> bool:
    """18.3.7-g, 18.3.7-x."""
    return not state.kit.terms.air_naval_only
