"""The nations, their reinforcements and the UN: their steps of the sequence of play."""

from wartable.games.taiwan.advanced.phases import REINFORCEMENT
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.places import Place
from wartable.games.taiwan.procedures import Step
from wartable.games.taiwan.rules import arrivals, reinforcements
from wartable.games.taiwan.standard import STANDARD
from wartable.games.taiwan.state import State

PREPARATIONS: tuple[Step, ...] = STANDARD.before_play
UNITED_NATIONS: tuple[Step, ...] = ()
REINFORCEMENTS = (
    Step("call_up", REINFORCEMENT, "Call-up", "S10.0-a", "both", reinforcements.call_up),
    Step("arrivals", REINFORCEMENT, "Reinforcements", "S10.0-a", "both", arrivals.bring_in),
)


def army_bases(state: State, unit: UnitNumber) -> list[Place]:
    return STANDARD.army_bases(state, unit)


def japan_attacked(state: State, struck: bool) -> None:
    """6.5.2.1-a, 18.3.3.2-a: the Japan Box is `struck` by aircraft or missiles, or else raided."""


async def upkeep(state: State) -> None:
    """Whatever must follow at once on any act."""
